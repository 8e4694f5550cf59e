import { useMemo } from 'react';
import type { Settings } from '../../engine/settings/types.ts';
import type { FieldScene } from '../../engine/lab/types.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import type { ExploreApi } from '../../worker/explore.worker.ts';
import { exploreWorkers } from '../../worker/kinds.ts';
import type { Heat } from '../chart/heatmaps.ts';
import type { StageState } from './useStage.ts';

type Simulation = Awaited<ReturnType<ExploreApi['simulateField']>>;

/** The true field beside the found equation's own simulation from the same start. Without a scene it does nothing. */
export function useFoundField(
  { settings, round }: StageState,
  scene?: FieldScene,
): { heat?: Heat; problem?: string } {
  const model = scene && round?.model;
  const task: Task<{ settings: Settings; simulation: Simulation }> | undefined = useMemo(
    () =>
      model &&
      (async ({ signal }) => ({
        settings,
        simulation: await exploreWorkers.ask<Simulation>(
          signal,
          (api) => api.simulateField(settings, model),
          'simulation',
        ),
      })),
    [settings, model],
  );
  const { result, stale, failure } = useJob(task);
  const latest = result ?? stale;
  const found = latest?.settings === settings ? latest.simulation : undefined;
  const heat = useMemo(
    () =>
      scene && {
        name: 'u',
        across: { title: 'position x', points: scene.xs },
        up: { title: 'time t', points: scene.ts },
        maps: [
          { title: 'True field', z: scene.u },
          { title: 'Found equation', z: scene.u.map((row, i) => found?.u[i] ?? row.map(() => null)) },
        ],
        scaleOf: scene.u.flat(),
      },
    [scene, found],
  );
  return { heat, problem: failure?.message ?? found?.problem };
}
