// The terms that a user lists for a field. One that holds a position is a profile times a term of the library.
import { InputError, quoted } from '../../errors.ts';
import { hasJump, namesIn, number, over, times } from '../../expression/build.ts';
import { expand } from '../../expression/expand.ts';
import { type Expression, TIME } from '../../expression/syntax.ts';
import { termNames } from '../../law/library.ts';
import { readTerm } from '../../law/typed/terms.ts';
import type { TypedPlace } from '../../learner/places/offer.ts';
import { productCarrier, profileIn } from '../../likelihood/weak/carriers.ts';
import type { TermFilter } from '../../likelihood/weak/costs.ts';
import type { WeakLibrary } from '../../likelihood/weak/terms.ts';
import { sum } from '../../numerics/statistics.ts';
import { listedNames } from '../../words.ts';

export function readFieldTerms(
  library: WeakLibrary,
  lists: Record<string, string[]> = {},
): { isAllowed: TermFilter; typed: TypedPlace[] } {
  const { space, variables, terms } = library;
  const known = termNames(space.library);
  const groups = terms.map(({ parts }) => parts.map(({ name }) => name));
  const typed = Object.entries(lists).flatMap(([variable, list]) => {
    if (!space.variables.includes(variable))
      throw new InputError(`There is no equation for ${quoted(variable)}.`);
    const split = groups.find(
      (names) => names.some((name) => list.includes(name)) && !names.every((name) => list.includes(name)),
    );
    if (split)
      throw new InputError(
        `The terms ${listedNames(split)} are one derivative, multiplied out. Allow all of them or none.`,
      );
    const equation = space.variables.indexOf(variable) % variables.length;
    return [...new Set(list)]
      .filter((text) => !known.includes(text))
      .map((text) => readPlace(library, equation, text));
  });
  const allowed = new Map(Object.entries(lists));
  return {
    isAllowed: (e, name) =>
      [variables[e], `${variables[e]}'`].every((left) => allowed.get(left)?.includes(name) ?? true),
    typed,
  };
}

function readPlace(library: WeakLibrary, equation: number, text: string): TypedPlace {
  const { space, letters, variables, terms } = library;
  const { symbols } = space.library;
  const places = letters.filter((letter) => !variables.includes(letter));
  const holds = (node: Expression, names: string[]) => namesIn(node).some(({ name }) => names.includes(name));
  const ofField = [...symbols.filter((name) => !places.includes(name)), TIME];

  /** The factors that do not hold the field, and those that do. */
  function split(node: Expression): [Expression, Expression] {
    if (!holds(node, ofField)) return [node, number(1)];
    if (node.kind !== 'binary' || (node.operator !== '*' && node.operator !== '/')) return [number(1), node];
    const [left, right, join] = [split(node.left), split(node.right), node.operator === '*' ? times : over];
    return [join(left[0], right[0]), join(left[1], right[1])];
  }
  const [profile, rest] = split(readTerm(text, symbols).term);
  const name = expand(rest, symbols)
    .map((part) => part.name)
    .join();
  const plain = terms.findIndex(({ parts }) => parts.length === 1 && parts[0].name === name);
  if (plain < 0 || !holds(profile, places)) {
    throw new InputError(
      `A field's library has no term ${quoted(text)}. It holds derivatives of products, up to its degree, and sines. A function of ${places.join(' and ') || 'position'} may stand alone, or multiply one of those.`,
      'field-library',
    );
  }
  const most = sum(terms[plain].orders.slice(1));
  const { pieces } = productCarrier(library, plain);
  if (pieces.some((piece) => sum(piece.ofProfile) < most && hasJump(profileIn(piece, profile, letters))))
    throw new InputError(
      `The coefficient of a derivative must be smooth, and that of ${quoted(text)} is not. For a step, use tanh.`,
      'field-library',
    );
  return { equation, profile, plain };
}
