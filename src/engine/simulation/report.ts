import type { Estimate } from '../fit/types.ts';
import { byTerm, type Model, type ModelSpace, toModel } from '../library/model.ts';
import { counted } from '../limits.ts';
import { describeVerdict } from '../report/verdict.ts';
import { scorer } from './score.ts';
import type { Round } from './types.ts';

type Reported = Pick<
  Estimate,
  'coefficients' | 'low' | 'high' | 'inclusion' | 'rivals' | 'judgement' | 'noise' | 'outliers'
>;

export type Findings = Pick<
  Round,
  'model' | 'intervals' | 'inclusion' | 'alternatives' | 'settled' | 'verdict' | 'summary' | 'noise' | 'notes'
>;

/** An estimate as plain data, by name. */
function describeEstimate(space: ModelSpace, estimate: Reported): Findings {
  const { coefficients, low, high, inclusion, rivals, judgement, noise, outliers } = estimate;
  // A run goes on whatever its first points look like, so a round has no verdict of no signal.
  const verdict = judgement.verdict === 'no-signal' ? 'open' : judgement.verdict;
  const summary = describeVerdict({ space, judgement, rivals });
  const isNoted =
    verdict === 'library-short' ||
    ['few-rows', 'confounded', 'contested', 'diverged'].includes(judgement.reason);
  return {
    model: toModel(space, coefficients),
    intervals: byTerm(space, (i): [number, number] | undefined =>
      coefficients[i] ? [low[i], high[i]] : undefined,
    ),
    inclusion: toModel(space, inclusion),
    alternatives: rivals.map((rival) => ({
      model: toModel(space, rival.coefficients),
      probability: rival.probability,
    })),
    settled: verdict === 'settled' || verdict === 'agreed',
    verdict,
    ...(noise && { noise }),
    summary,
    notes: [
      ...(isNoted ? [summary] : []),
      ...(outliers ? [`The fit leaves out ${counted(outliers, 'outlier')}.`] : []),
    ],
  };
}

/** Describes each estimate, and scores it against the truth. */
export function reporter(
  space: ModelSpace,
  truth: Model,
): (estimate: Reported) => Findings & Pick<Round, 'score'> {
  const score = scorer(space, truth);
  return (estimate) => {
    const findings = describeEstimate(space, estimate);
    return { ...findings, score: score(findings.model, estimate.coefficients) };
  };
}
