import { quoted } from '../errors.ts';
import { named, substitute } from '../expression/build.ts';
import { printExpression } from '../expression/print.ts';
import { termNames } from '../law/library.ts';
import { coefficientCount, type Model, type ModelSpace } from '../law/model.ts';
import { listed } from '../limits.ts';
import { roundTo } from '../numerics/digits.ts';
import { briefTerm, leftSide, shapeOf } from './print.ts';

export function listedNames(names: string[]): string {
  return listed(names.map(quoted));
}

export function briefNumber(value: number, digits = 3): string {
  return String(roundTo(value, digits));
}

/** A parameter by its place: `x*y in x'`. */
export function describeTerm(space: ModelSpace, index: number): string {
  const { variables, library } = space;
  const constant = library.constants[index - coefficientCount(space)];
  if (constant) return constant.label ?? constant.name;
  const labelOf = (name: string) => library.constants.find((each) => each.name === name)?.label;
  const term = substitute(library.terms[index % library.terms.length], (each) =>
    labelOf(each) ? named(labelOf(each)!) : undefined,
  );
  const name = briefTerm(printExpression(term));
  return `${name === '1' ? 'the constant' : name} in ${leftSide(space, variables[Math.floor(index / library.terms.length)])}`;
}

/** How a rival differs from the model, to follow "a model": `with x in y' instead of y in y'`. */
export function describeRival(space: ModelSpace, model: Float64Array, rival: Float64Array): string {
  const names = termNames(space.library);
  const keyOf = (index: number) =>
    `${Math.floor(index / names.length)} ${shapeOf(names[index % names.length])}`;
  const only = (has: Float64Array, lacks: Float64Array) => {
    const held = (values: Float64Array) =>
      Array.from(values.keys()).filter((index) => values[index] !== 0 && index < coefficientCount(space));
    const terms = held(has).filter((index) => !held(lacks).some((other) => keyOf(other) === keyOf(index)));
    const shown = terms.slice(0, terms.length > 3 ? 2 : 3).map((index) => describeTerm(space, index));
    return listed(
      shown.length < terms.length ? [...shown, `${terms.length - shown.length} more terms`] : shown,
    );
  };
  const [added, dropped] = [only(rival, model), only(model, rival)];
  if (!added && !dropped) return 'with other values';
  if (!added) return `without ${dropped}`;
  return dropped ? `with ${added} instead of ${dropped}` : `that also has ${added}`;
}

/** The terms that a rival has and the model lacks, and the other way round. */
export function rivalChanges(
  model: Model,
  rival: Model,
): { variable: string; term: string; added: boolean }[] {
  return Object.keys(model).flatMap((variable) => {
    const only = (from: Model, other: Model, added: boolean) =>
      Object.keys(from[variable])
        .filter((term) => !Object.keys(other[variable]).some((each) => shapeOf(each) === shapeOf(term)))
        .map((term) => ({ variable, term, added }));
    return [...only(rival, model, true), ...only(model, rival, false)];
  });
}
