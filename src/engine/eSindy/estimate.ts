import { lawOf } from '../law/law.ts';
import type { Rows } from '../numerics/gram.ts';
import type { Estimate } from '../verdict/estimate.ts';
import {
  coefficientOfVariation,
  commonestTermSets,
  type EnsembleStatistics,
  spreadAbout,
} from './statistics.ts';

/** The paper's stop: the committee agrees once its coefficients vary by less than this. */
const AGREEMENT = 0.05;

export interface EnsembleOptions {
  seed: number;
  members: number;
  threshold: number;
  solver: string;
}

interface EnsembleParts {
  rows: Rows;
  coefficients: Float64Array;
  members: Float64Array[];
  statistics: EnsembleStatistics;
  /** What disagreement is measured from. */
  centre: Float64Array;
  /** The statistics in the units that the regression was done in, if those are not the user's. */
  regressionStatistics?: EnsembleStatistics;
}

export function ensembleEstimate(parts: EnsembleParts): Estimate {
  const { rows, coefficients, members, statistics, centre } = parts;
  const size = rows.design.length / rows.count;
  const variation = coefficientOfVariation(parts.regressionStatistics ?? statistics);
  // With no more rows than terms, any resample fits exactly and agreement means nothing.
  const determined = rows.count > size;
  return {
    coefficients,
    // The model is refitted on all rows, so it can fall just outside its members' range.
    low: statistics.low.map((end, i) => Math.min(end, coefficients[i])),
    high: statistics.high.map((end, i) => Math.max(end, coefficients[i])),
    inclusion: statistics.inclusion,
    rivals: commonestTermSets(members),
    judgement: determined
      ? { verdict: variation < AGREEMENT ? 'agreed' : 'open', reason: 'committee' }
      : { verdict: 'open', reason: 'few-rows', rows: rows.count },
    spread: () => spreadAbout(members, centre, size),
    resamples: members,
    members: (space) => members.map((member) => lawOf(space, member)),
  };
}
