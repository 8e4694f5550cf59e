import { median, rms } from '../numerics/statistics.ts';
import { meanShare, share, spread } from './intervals.ts';
import { isRecording } from './plan.ts';
import type { Arm, ArmSummary, CurvePoint, RunRecord } from './types.ts';

export const endsExact = (record: RunRecord): boolean => record.exact.at(-1) === 1;
export const finalError = (record: RunRecord): number => record.error.at(-1)!;

/** `records` are one arm's, at least one, in order of seed. */
export function summariseArm({ label, levels }: Arm, records: RunRecord[]): ArmSummary {
  const runs = records.length;
  const settled = records.flatMap(({ firstSettled }) => firstSettled ?? []);
  const needed = records.flatMap(({ firstExact }) => firstExact ?? []);
  return {
    arm: records[0].arm,
    label,
    levels,
    runs,
    points: median(records.map(({ points }) => points.at(-1)!)),
    readings: median(records.map(({ readings }) => readings)),
    exact: share(records.filter(endsExact).length, runs),
    medianError: median(records.map(finalError)),
    medianRmse: median(records.map(({ rmse }) => rmse)),
    settled: share(settled.length, runs),
    ...(settled.length > 0 && {
      exactWhenSettled: share(settled.filter(({ exact }) => exact).length, settled.length),
    }),
    coverage: meanShare(records.map(({ coverage }) => coverage)),
    ...(2 * needed.length > runs && {
      medianPointsToExact: median(records.map(({ firstExact }) => firstExact ?? Infinity)),
    }),
    pointsToExact: tally(needed),
    neverExact: runs - needed.length,
    spurious: stubbornTerms(records),
    // A recording has one round, whose few rows rest on every point that it read.
    curve: curveOf(records, isRecording({ levels }) ? [records[0].readings] : records[0].points),
  };
}

function tally(values: number[]): [value: number, count: number][] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a - b);
}

/** Every run of an arm takes its rounds at the same numbers of points, whatever its seed. */
function curveOf(records: RunRecord[], measured: ArrayLike<number>): CurvePoint[] {
  return Array.from(measured, (points, i) => {
    const terms = records.map((record) => record.terms[i]);
    const errors = records.map((record) => record.error[i]);
    const bound = records[0].bound && rms(records.map((record) => record.bound![i]));
    return {
      points,
      exact: share(records.filter((record) => record.exact[i]).length, records.length),
      terms: spread(terms),
      termCounts: tally(terms),
      error: spread(errors),
      rmsError: rms(errors),
      ...(Number.isFinite(bound) && { bound }),
      ...(records[0].residual && { residual: spread(records.map((record) => record.residual![i])) }),
    };
  });
}

function stubbornTerms(records: RunRecord[]): ArmSummary['spurious'] {
  const totals = new Map<string, { rounds: number; ends: number }>();
  for (const record of records) {
    for (const [term, shareOfRounds, atEnd] of record.spurious) {
      const { rounds, ends } = totals.get(term) ?? { rounds: 0, ends: 0 };
      totals.set(term, { rounds: rounds + shareOfRounds, ends: ends + +atEnd });
    }
  }
  return Array.from(totals, ([term, { rounds, ends }]) => ({
    term,
    shareOfRounds: rounds / records.length,
    shareAtEnd: ends / records.length,
  })).sort((a, b) => b.shareOfRounds - a.shareOfRounds);
}
