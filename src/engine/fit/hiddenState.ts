// Where no law of the measured variables is exact, a hidden one may be why. A few common models with one are fitted,
// and the best is offered if it leaves only noise, or has a smaller error and earns its place as a rung of the ladder would.
import { NEAR_ZERO } from '../dataset/columns.ts';
import { prepare } from '../dataset/prepare.ts';
import type { Dataset } from '../dataset/types.ts';
import { attempt } from '../errors.ts';
import { named, number } from '../expression/build.ts';
import { powersOf } from '../law/library.ts';
import { partsOf } from '../law/plainTerms.ts';
import { hasPattern } from '../likelihood/stateSpace/innovations.ts';
import { misfitsOver } from '../likelihood/stateSpace/replay.ts';
import { log, square } from '../numerics/math.ts';
import { COSTS } from '../prior/costs.ts';
import type { FitOptions, HiddenModel } from '../report/types.ts';
import type { Choice } from '../search/ladder/choose.ts';
import { errorOf, missOf, type Rung, rungOf, scoreOfRung, WORTH } from '../search/ladder/rungs.ts';
import { typedStarts } from '../search/typed/starts.ts';
import { hiddenModels, type Visible } from './hiddenModels.ts';
import { layOut } from './layOut.ts';

/** With more measured variables, one more is seldom what is missing. */
const MOST_VARIABLES = 2;

/** Each model is fitted from so many draws of its constants. Following the advice tries more. */
const DRAWS = 4;

export interface HiddenState extends HiddenModel {
  /** Whether it leaves only noise. */
  isExact: boolean;
}

export function findHiddenState(
  table: Dataset,
  options: FitOptions,
  { analysis, usual, rungs }: Choice,
  onSpent: () => void,
): HiddenState | undefined {
  const { prepared } = analysis.fit.problem;
  const isInexact = analysis.remains !== undefined || hasPattern(analysis.fit);
  if (!isInexact || options.order > 1 || options.map || table.variables.length > MOST_VARIABLES)
    return undefined;
  const fitted = hiddenModels(visibleIn(table, usual)).flatMap((model) => {
    const fit = attempt(() => {
      const { dataset, specification } = layOut(table, { ...options, model: model.text });
      const rows = prepare(dataset, { bridgesGaps: true, scatters: prepared.scatters });
      return typedStarts(rows, specification, { spent: 0, onSpent }, [], DRAWS)[0]?.fit!();
    });
    if (typeof fit !== 'object' || fit.law.noise.process) return [];
    const rung = rungOf(fit, misfitsOver(fit));
    const score =
      missOf(rung) +
      WORTH.price * fit.law.values.length +
      COSTS.hidden +
      Number(model.text.includes('sqrt(')) * WORTH.price;
    const isExact = !hasPattern(fit);
    const isBetter =
      (isExact && paysItsWay(rung, rungs)) || (score < scoreOfRung(usual) && errorOf(rung) < errorOf(usual));
    return isBetter ? { ...model, score, isExact } : [];
  });
  return fitted.sort((a, b) => Number(b.isExact) - Number(a.isExact) || a.score - b.score)[0];
}

/** A short table shows little pattern under any model. So the hidden variable must also pay its way, against every law as short. */
function paysItsWay(hidden: Rung, rungs: Rung[]): boolean {
  return rungs
    .filter(({ length, fit }) => length + fit.law.constants.length <= hidden.fit.law.values.length)
    .every((rung) => WORTH.values * log(square(errorOf(rung) / errorOf(hidden))) > COSTS.hidden);
}

/** A shape or a delay may only be standing in for the hidden variable. An equation that has one starts again as a linear one. */
function visibleIn({ variables, inputs, runs }: Dataset, { fit: { law, problem } }: Rung): Visible {
  const { symbols } = law.frame;
  const equations = variables.map((variable, e) => {
    const own = partsOf(law).filter(({ equation }) => equation === e);
    return own.length > 0 && own.every(({ term }) => powersOf(term, symbols))
      ? own.map(({ term, value }) => ({ term, isNegative: value < 0 }))
      : [number(1), ...symbols.map(named)].map((term, j) => ({
          term,
          isNegative: symbols[j - 1] === variable,
        }));
  });
  const isAmount = runs.every(
    ({ columns }) => !columns[0].some((value) => value < -NEAR_ZERO * problem.scales[0]),
  );
  return { variables, inputs, equations, isAmount };
}
