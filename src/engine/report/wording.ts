import { quoted } from '../errors.ts';
import { named, substitute } from '../expression/build.ts';
import { printExpression } from '../expression/print.ts';
import { constantAt, type Frame, type Law } from '../law/law.ts';
import type { Model } from '../law/model.ts';
import { argmax } from '../numerics/statistics.ts';
import { briefNumber, inUnit, listed, listedNames } from '../words.ts';
import { briefTerm, leftSide, shapeOf } from './print.ts';
import type { Correction, FitResult } from './types.ts';

/** A term of an equation: `x*y in x'`. */
function describeTerm(frame: Pick<Frame, 'map' | 'field'>, variable: string, term: string): string {
  return `${nameOf(term)} in ${leftSide(frame, variable)}`;
}

export const nameOf = (term: string): string => (term === '1' ? 'the constant' : briefTerm(term));

/** One of a law's values, by its place. */
export function describeValue(law: Law, index: number): string {
  const term = law.terms[index];
  if (!term) return constantAt(law, index)!.label;
  const labelOf = (name: string) => term.constants.find((constant) => constant.name === name)?.label;
  const labelled = substitute(term.expression, (name) => (labelOf(name) ? named(labelOf(name)!) : undefined));
  return describeTerm(law.frame, law.frame.variables[term.equation], printExpression(labelled));
}

/** What a correction does for the column that it helps most. Those that come with one longer law share its gain. */
export function describeGain(
  { rmse: before, units, corrections = [] }: Pick<FitResult, 'rmse' | 'units' | 'corrections'>,
  { rmse, rung }: Correction,
): string {
  const names = Object.keys(rmse);
  const name = names[Math.max(0, argmax(names.map((each) => before[each] / rmse[each])))];
  const isAlone = corrections.filter((other) => other.rung === rung).length < 2;
  return `with ${isAlone ? 'it' : `all the new terms of the ${rung}-term model`}, the error${names.length > 1 ? ` in ${quoted(name)}` : ''} falls from ${briefNumber(before[name], 2)} to ${inUnit(briefNumber(rmse[name], 2), units?.variables, name)}`;
}

/** How a rival differs from the model, to follow "a model": `with x instead of y in y'`. */
export function describeRival(frame: Pick<Frame, 'map' | 'field'>, model: Model, rival: Model): string {
  const changes = rivalChanges(model, rival);
  // Changes to one equation name it once, at the end.
  const isOne = new Set(changes.map(({ variable }) => variable)).size === 1;
  const where = isOne ? ` in ${leftSide(frame, changes[0].variable)}` : '';
  const [added, dropped] = [true, false].map((wanted) => {
    const terms = changes.filter(({ added }) => added === wanted);
    const shown = terms
      .slice(0, terms.length > 3 ? 2 : 3)
      .map(({ variable, term }) => (isOne ? nameOf(term) : describeTerm(frame, variable, term)));
    return listed(
      shown.length < terms.length ? [...shown, `${terms.length - shown.length} more terms`] : shown,
    );
  });
  if (!added && !dropped) return 'with other values';
  if (!added) return `without ${dropped}${where}`;
  return dropped ? `with ${added} instead of ${dropped}${where}` : `that also has ${added}${where}`;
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

export function strayDose(name: string, variables: string[]): string {
  return `The doses go into ${quoted(name)}, which has no equation. They can go into ${listedNames(variables)}.`;
}
