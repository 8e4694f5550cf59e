import type { ModelSpace } from '../../law/model.ts';
import type { RowPlan } from '../../design/recordingRows.ts';
import { rowsRecorded } from '../../settings/recording.ts';
import type { Settings } from '../../settings/types.ts';
import { PAPER_RECORDINGS } from '../../systems/recordings.ts';
import type { RecordingOptions } from './learner.ts';

const GENERIC_ROWS = 100;
const GENERIC_SYSTEMATIC_SHARE = 0.8;

/** Copies out what the learner may know. The paper's tuned numbers go in only when they are asked for. */
export function recordingOptions(settings: Settings, space: ModelSpace): RecordingOptions {
  const { system, sampler, seed, alpha, polish, published } = settings;
  return {
    sampler,
    seed,
    alpha,
    polish,
    plans: rowPlans(settings, space),
    ...(published && {
      published: PAPER_RECORDINGS[system].published.map((numbers) => ({
        ...numbers,
        alpha: alpha ?? numbers.alpha,
      })),
    }),
  };
}

/** A budget keeps the paper's interval, and its shares of evenly spaced and random rows. */
function rowPlans(settings: Settings, { variables, library }: ModelSpace): RowPlan[] {
  const { system, budget } = settings;
  const split = (total: number, share: number) => {
    const systematic = Math.round(total * share);
    return { systematic, random: total - systematic };
  };
  const paper = PAPER_RECORDINGS[system];
  if (paper) {
    return paper.rows.map(({ interval, systematic, random }) => ({
      interval,
      ...split(budget ?? systematic + random, systematic / (systematic + random)),
    }));
  }
  const available = rowsRecorded(settings);
  const total = budget ?? Math.min(available, Math.max(GENERIC_ROWS, 2 * library.terms.length));
  return variables.map(() => ({ interval: available, ...split(total, GENERIC_SYSTEMATIC_SHARE) }));
}
