// The starts that a typed model states, such as S(0) = N - I0, when some of the variables are started elsewhere.
import { mentions, namesIn } from '../expression/build.ts';
import { differentiate } from '../expression/differentiate.ts';
import { TIME } from '../expression/syntax.ts';
import { valueAt } from '../expression/tape.ts';
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { constantValues } from '../law/model.ts';
import type { TypedModel } from '../law/typed/read.ts';

const NEWTON_STEPS = 30;

interface Setting {
  parameters: ArrayLike<number>;
  /** The run whose own constants apply. */
  run: number;
  time: number;
  /** A value for each of the library's symbols. */
  point: ArrayLike<number>;
  /** The variables that were given their values in `point`. */
  given: string[];
}

/** The state at `point`, except that each variable that was not given takes its stated start, if it has one. */
export function withStatedStarts(
  { problem, offer: { model } }: Analysis,
  { parameters, run, time, point, given }: Setting,
): number[] {
  const { space, data } = problem;
  const { symbols, constants } = space.library;
  const due = model?.starts.filter((start) => start.time <= data.times[0]) ?? [];
  const values = new Map([[TIME, time], ...symbols.map((name, i) => [name, point[i]] as const)]);
  constantValues(space, parameters).forEach((value, k) =>
    values.set(constants[k].name.replace(new RegExp(`#${run}$`), ''), value),
  );
  if (model)
    solveConstants(
      model,
      due.filter(({ variable }) => given.includes(variable)),
      values,
    );
  return space.variables.map((name, i) => {
    const stated = due.find(({ variable }) => variable === name);
    return stated && !given.includes(name) ? valueAt(stated.value, values) : point[i];
  });
}

/**
 * A constant that serves only the starts takes the value that makes these hold. With I(0) = I0, starting I at 200
 * makes I0 200, and S(0) = N - I0 then follows.
 */
function solveConstants(
  { equations, columns, unknowns }: TypedModel,
  starts: TypedModel['starts'],
  values: Map<string, number>,
): void {
  const law = [...equations.map(({ rate }) => rate), ...columns.map(({ measures }) => measures)];
  const free = new Set(
    unknowns.map(({ name }) => name).filter((name) => !law.some((part) => mentions(part, name))),
  );
  // The simplest statement goes first, since it leaves the least choice of which constant to move.
  const simplestFirst = starts.toSorted((a, b) => namesIn(a.value).length - namesIn(b.value).length);
  for (const { variable, value } of simplestFirst) {
    const constant = namesIn(value).find(({ name }) => free.has(name))?.name;
    if (constant === undefined) continue;
    free.delete(constant);
    const slope = differentiate(value, constant);
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const move = (values.get(variable)! - valueAt(value, values)) / valueAt(slope, values);
      if (!move || !Number.isFinite(move)) break;
      values.set(constant, values.get(constant)! + move);
    }
  }
}
