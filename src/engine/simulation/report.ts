import type { Estimate } from '../fit/types.ts';
import { byTerm, type Model, type ModelSpace, toModel } from '../library/model.ts';
import { scorer } from './score.ts';
import type { Round } from './types.ts';

type Reported = Pick<
  Estimate,
  'coefficients' | 'low' | 'high' | 'inclusion' | 'rivals' | 'verdict' | 'noise' | 'notes'
>;

export type Findings = Pick<
  Round,
  'model' | 'intervals' | 'inclusion' | 'alternatives' | 'settled' | 'verdict' | 'noise' | 'notes'
>;

/** An estimate as plain data, by name. */
function describeEstimate(space: ModelSpace, estimate: Reported): Findings {
  const { coefficients, low, high, inclusion, rivals, verdict, noise, notes } = estimate;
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
    notes,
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
