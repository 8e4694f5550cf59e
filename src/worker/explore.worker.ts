import { createExperiment } from '../engine/simulation/run.ts';
import type { Experiment, Place } from '../engine/simulation/types.ts';
import type { SettingsInput } from '../engine/settings/types.ts';
import { serve } from './serve.ts';

/** A run under the name of the part that it plays in a view. */
export interface Lane {
  id: string;
  settings: SettingsInput;
  picks?: Place[];
  drawing?: boolean;
}

interface Progress {
  key: string;
  experiment: Experiment;
  /** The pick behind each round taken, as text. */
  taken: string[];
}

let progress: Progress | undefined;

const pickFor = (lane: Lane, index: number) => lane.picks?.[index - 1];

/** The lane's experiment with at least `least` rounds taken. Runs are repeatable, so a lost one is replayed. */
function reach(lane: Lane, least: number, most = Infinity): Progress {
  const key = JSON.stringify([lane.settings, lane.drawing]);

  if (
    progress?.key !== key ||
    progress.taken.length > most ||
    progress.taken.some((pick, i) => pick !== String(pickFor(lane, i)))
  ) {
    progress = { key, experiment: createExperiment(lane.settings, { drawing: lane.drawing }), taken: [] };
  }
  while (progress.taken.length < least) step(lane, progress);
  return progress;
}

function step(lane: Lane, { experiment, taken }: Progress) {
  const pick = pickFor(lane, taken.length);
  try {
    const round = experiment.step(pick);
    taken.push(String(pick));
    return round;
  } catch (error) {
    progress = undefined;
    throw error;
  }
}

const api = {
  scene: (lane: Lane) => reach(lane, 0).experiment.scene(),
  /** The round that follows `taken` earlier ones. */
  next(lane: Lane, taken: number) {
    const reached = reach(lane, taken, taken);
    return { round: step(lane, reached), spent: !reached.experiment.hasBudget() };
  },
  inspect: (lane: Lane, round: number) => reach(lane, round).experiment.inspect(round),
};

export type ExploreApi = typeof api;

serve(api);
