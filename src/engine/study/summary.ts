import { countTerms } from '../law/model.ts';
import { hashText } from '../numerics/hash.ts';
import { compareRuns, pairsToCompare } from './compare.ts';
import { jobCount } from './plan.ts';
import { armSentence, describeContrast } from './sentences.ts';
import { summariseArm } from './summariseArm.ts';
import { truthOf } from './truth.ts';
import type { RunRecord, StudyPlan, StudySummary } from './types.ts';

/** Each arm's records in order of seed, so that nothing depends on the order in which they arrived. */
export function recordsByArm({ arms }: StudyPlan, records: RunRecord[]): RunRecord[][] {
  return arms.map((_, arm) => records.filter((record) => record.arm === arm).sort((a, b) => a.seed - b.seed));
}

/** Summarises the opening seeds that every arm has finished, so that all figures rest on the same ones. */
export function summarise(plan: StudyPlan, records: RunRecord[]): StudySummary {
  const finished = recordsByArm(plan, records);
  const seeds = Math.min(
    ...finished.map((runs) => runs.filter(({ seed }, i) => seed === plan.firstSeed + i).length),
  );
  const byArm = finished.map((runs) => runs.slice(0, seeds));
  const arms = byArm.flatMap((runs, arm) => (runs.length > 0 ? [summariseArm(plan.arms[arm], runs)] : []));
  const comparisons = pairsToCompare(plan).flatMap(([first, second]) => {
    const result = compareRuns(byArm[first], byArm[second]);
    return result ? [{ ...result, ...describeContrast(plan, result) }] : [];
  });
  const digest = byArm.flat().reduce((hash, { fingerprint }) => hashText(fingerprint, hash), 0);
  return {
    firstSeed: plan.firstSeed,
    repeats: plan.repeats,
    seeds,
    finishedRuns: records.length,
    plannedRuns: jobCount(plan),
    trueTerms: countTerms(truthOf(plan.arms[0].settings)),
    arms,
    comparisons,
    outcome: comparisons.length > 0 ? comparisons.map(({ sentence }) => sentence) : arms.map(armSentence),
    notes: plan.notes,
    fingerprint: digest.toString(36).padStart(7, '0'),
  };
}
