import { compareRuns } from '../../src/engine/study/compare.ts';
import { planStudy } from '../../src/engine/study/plan.ts';
import { recordsByArm, summarise } from '../../src/engine/study/summary.ts';
import {
  type Arm,
  type ArmSummary,
  type CurvePoint,
  FACTORS,
  type StudyInput,
} from '../../src/engine/study/types.ts';
import { LIB } from '../cli.ts';
import type { Context } from './part.ts';

const { runOnThreads }: typeof import('../../src/cli/study/threads.ts') = await import(
  new URL('cli/threads.js', LIB).href
);

export type Measured = Awaited<ReturnType<typeof measure>>;

export const at = ({ curve }: ArmSummary, points: number): CurvePoint =>
  curve.find((point) => point.points === points)!;

/** Runs a study as `sindy study` does, on seeds from 1, and lets its mixes be looked up by level. */
export async function measure(asked: StudyInput & { repeats: number }, { repeats, threads }: Context) {
  const study = { ...asked, repeats: repeats(asked.repeats) };
  const plan = planStudy(study);
  const options = { threads, withJson: false, signal: new AbortController().signal };
  const all = [];
  for await (const { record } of runOnThreads(plan, options)) all.push(record);
  const { arms, trueTerms } = summarise(plan, all);
  const byArm = recordsByArm(plan, all);

  const indexOf = (wanted: Arm['levels']) =>
    arms.findIndex(({ levels }) =>
      FACTORS.every((factor) => !(factor in wanted) || wanted[factor] === levels[factor]),
    );
  const records = (levels: Arm['levels']) => byArm[indexOf(levels)];
  return {
    study,
    plan,
    arms,
    trueTerms,
    records,
    arm: (levels: Arm['levels']) => arms[indexOf(levels)],
    /** Paired by seed. `shared` holds the levels that both have. */
    contrast: (first: string, second: string, shared: Arm['levels'] = {}) =>
      compareRuns(records({ ...shared, sampler: first }), records({ ...shared, sampler: second }))!,
  };
}
