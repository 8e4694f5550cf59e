import { useDeferredValue, useMemo } from 'react';
import { packTour, type Tour } from '../../engine/classroom/tour.ts';
import { attempt } from '../../engine/errors.ts';
import { type Playing, useShare } from '../../state/share.ts';

/** A draft's own address means nothing in another browser, so Share gives the whole tour, from its start. */
export function useTourShare(latest: Tour | undefined, playing?: Playing): void {
  const draft = useDeferredValue(latest);
  const patch = useMemo(
    () =>
      attempt(() =>
        draft ? { tour: packTour(draft), draft: undefined, edit: undefined, step: undefined } : {},
      ),
    [draft],
  );
  useShare(
    useMemo(
      () => (typeof patch === 'string' ? { refusal: patch } : { link: () => patch, playing }),
      [patch, playing],
    ),
  );
}
