import type { Estimate } from '../verdict/estimate.ts';
import { type Model, type ModelSpace, toCoefficients, toModel } from '../law/model.ts';
import { counted } from '../limits.ts';
import { intervalsOf } from '../report/plainTerms.ts';
import { describeVerdict } from '../report/verdict.ts';
import type { LawScorer } from './lawScore.ts';
import { scorer } from './score.ts';
import type { Round } from './types.ts';

export type Reported = Omit<Estimate, 'spread' | 'members'>;

export type Findings = Pick<
  Round,
  | 'model'
  | 'intervals'
  | 'inclusion'
  | 'alternatives'
  | 'settled'
  | 'verdict'
  | 'summary'
  | 'noise'
  | 'notes'
  | 'parameters'
  | 'resolution'
>;

/** An estimate as plain data, by name. */
function describeEstimate(space: ModelSpace, estimate: Reported): Findings {
  const { coefficients, inclusion, rivals, judgement, noise, outliers, parameters, resolution, law } =
    estimate;
  // A run goes on whatever its first points look like, so a round has no verdict of no signal.
  const verdict = judgement.verdict === 'no-signal' ? 'open' : judgement.verdict;
  const summary = describeVerdict({ space, judgement, rivals, resolution, fitted: law?.space });
  const isNoted =
    verdict === 'library-short' ||
    ['few-rows', 'confounded', 'contested', 'diverged'].includes(judgement.reason);
  return {
    model: toModel(space, coefficients),
    intervals: intervalsOf(space, estimate),
    inclusion: toModel(space, inclusion),
    alternatives: rivals.map((rival) => ({
      model: toModel(space, rival.coefficients),
      probability: rival.probability,
    })),
    settled: verdict === 'settled' || verdict === 'agreed',
    verdict,
    summary,
    ...(noise && { noise }),
    ...(parameters && { parameters }),
    ...(resolution && {
      resolution: Object.fromEntries(space.variables.map((name, e) => [name, resolution[e]])),
    }),
    notes: [
      ...(isNoted ? [summary] : []),
      ...(outliers ? [`The fit leaves out ${counted(outliers, 'outlier')}.`] : []),
    ],
  };
}

/** Describes each estimate, and scores it against the truth. `lawScore` judges a model whose terms are not the library's. */
export function reporter(
  space: ModelSpace,
  truth: Model,
  lawScore?: LawScorer,
): (estimate: Reported) => Findings & Pick<Round, 'score'> {
  const score = scorer(space, truth);
  return (estimate) => {
    const findings = describeEstimate(estimate.space ?? space, estimate);
    const coefficients = estimate.space ? toCoefficients(space, findings.model) : estimate.coefficients;
    const byRates = estimate.law && lawScore?.(findings.model);
    return { ...findings, score: byRates ?? score(findings.model, coefficients) };
  };
}
