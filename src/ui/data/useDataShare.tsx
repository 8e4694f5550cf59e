import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { attempt } from '../../engine/errors.ts';
import { packWork } from '../../engine/savedWork/link.ts';
import { useDataWork } from '../../state/dataWork.ts';
import { useShare } from '../../state/share.ts';
import { Notice } from '../kit/Notice.tsx';
import { Switch } from '../kit/Switch.tsx';

/** The `chart` of a link that opens the view empty, where a bare one shows the visitor's own last work. */
export const EMPTY_VIEW = 'start';

const useConsent = create(() => false);

function ConsentStep() {
  const agreed = useConsent();
  const hasTables = useDataWork(({ work }) => work.tables.length > 0);
  // Agreeing holds for this one link only.
  useEffect(() => () => useConsent.setState(false, true), []);
  if (!hasTables) return null;
  return (
    <>
      <Switch
        label="Put my tables in the link"
        checked={agreed}
        onChange={(next) => useConsent.setState(next, true)}
      />
      <Notice tone={agreed ? 'warn' : 'info'}>
        {agreed
          ? 'Anyone who gets this link can read your tables in full, with their file names, other sheets and ignored columns.'
          : 'Your tables are not in the link, so it opens this view empty.'}
      </Notice>
    </>
  );
}

/** Has the Share dialog ask before it puts the work in a link. */
export function useDataShare(fingerprint?: string): void {
  const agreed = useConsent();
  const work = useDataWork((state) => state.work);
  const contribution = useMemo(() => {
    const link = attempt(() =>
      agreed ? { data: packWork({ ...work, fingerprint }) } : { data: undefined, chart: EMPTY_VIEW },
    );
    return { Step: ConsentStep, ...(typeof link === 'string' ? { refusal: link } : { link: () => link }) };
  }, [agreed, work, fingerprint]);
  useShare(contribution);
}
