import { availableParallelism } from 'node:os';
import { compareRuns } from '../../src/engine/study/compare.ts';
import { planStudy } from '../../src/engine/study/plan.ts';
import { recordsByArm, summarise } from '../../src/engine/study/summary.ts';
import { type Arm, FACTOR_LISTS, FACTORS, type StudyInput } from '../../src/engine/study/types.ts';
import { LIB } from '../cli.ts';

const { runOnThreads }: typeof import('../../src/cli/study/threads.ts') = await import(
  new URL('cli/study/threads.js', LIB).href
);

export type Measured = Awaited<ReturnType<typeof measure>>;

function commandOf(study: StudyInput): string {
  const settings = Object.entries(study.settings!).map(([name, value]) => `--${name} ${value}`);
  const lists = FACTORS.flatMap((factor) => {
    const list = study[FACTOR_LISTS[factor]];
    return list ? [`--${factor} ${list.join()}`] : [];
  });
  return ['sindy study', ...settings, ...lists, `--repeats ${study.repeats}`].join(' ');
}

/** Runs the paper's method on a system, as `sindy study` does, and lets its mixes be looked up by level. */
export async function measure(system: string, lists: StudyInput) {
  const study: StudyInput = { ...lists, settings: { system, method: 'e-sindy' } };
  const command = commandOf(study);
  console.log(command);
  const plan = planStudy(study);
  const options = { threads: availableParallelism(), withJson: false, signal: new AbortController().signal };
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
    command,
    plan,
    trueTerms,
    records,
    arm: (levels: Arm['levels']) => arms[indexOf(levels)],
    /** Paired by seed. `shared` holds the levels that both have. */
    contrast: (first: string, second: string, shared: Arm['levels'] = {}) =>
      compareRuns(records({ ...shared, sampler: first }), records({ ...shared, sampler: second }))!,
  };
}
