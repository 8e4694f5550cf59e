import Papa from 'papaparse';
import { endsExact, finalError } from './summariseArm.ts';
import { recordsByArm } from './summary.ts';
import {
  type Arm,
  FACTORS,
  type RunRecord,
  type Spread,
  type StudyPlan,
  type StudySummary,
} from './types.ts';

type Row = Record<string, string | number | boolean | undefined>;

const toCsv = (rows: Row[]) => `${Papa.unparse(rows, { newline: '\n', escapeFormulae: true })}\n`;

const levelColumns = (levels: Arm['levels']): Row =>
  Object.fromEntries(FACTORS.map((factor) => [factor, levels[factor]]));

const spreadColumns = (name: string, spread?: Spread): Row =>
  Object.fromEntries(
    (['p10', 'p25', 'median', 'p75', 'p90'] as const).map((part) => [`${name}_${part}`, spread?.[part]]),
  );

/** One row for each arm and number of points. */
export function curvesCsv({ arms }: StudySummary): string {
  return toCsv(
    arms.flatMap(({ levels, curve }) =>
      curve.map(({ points, exact, terms, error, rmsError, bound, residual }) => ({
        ...levelColumns(levels),
        points,
        runs: exact.of,
        exact_share: exact.value,
        exact_low: exact.low,
        exact_high: exact.high,
        ...spreadColumns('terms', terms),
        ...spreadColumns('error', error),
        error_rms: rmsError,
        cramer_rao_bound: bound,
        ...spreadColumns('residual', residual),
      })),
    ),
  );
}

/** One row for each run. */
export function runsCsv(plan: StudyPlan, records: RunRecord[]): string {
  return toCsv(
    recordsByArm(plan, records)
      .flat()
      .map((record) => ({
        ...levelColumns(plan.arms[record.arm].levels),
        seed: record.seed,
        points: record.points.at(-1),
        readings: record.readings,
        exact: endsExact(record),
        terms: record.terms.at(-1),
        error: finalError(record),
        rmse: record.rmse,
        first_exact: record.firstExact,
        first_settled: record.firstSettled?.points,
        exact_when_settled: record.firstSettled?.exact,
        coverage: record.coverage,
        link: record.link,
      })),
  );
}
