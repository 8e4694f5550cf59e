import { useCallback } from 'react';
import type { Settings } from '../../engine/settings/types.ts';
import type { Scene } from '../../engine/lab/types.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import { exploreWorkers } from '../../worker/kinds.ts';

/** The backdrop of a run, without the run. */
export function useScene(settings: Settings) {
  return useJob(
    useCallback<Task<Scene>>(
      ({ signal }) => exploreWorkers.ask<Scene>(signal, (api) => api.scene({ id: 'main', settings })),
      [settings],
    ),
  );
}
