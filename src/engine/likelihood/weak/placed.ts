// A term that varies in space, and how it joins a field's library.
import { named, number, substitute, times } from '../../expression/build.ts';
import { expand } from '../../expression/expand.ts';
import { printExpression } from '../../expression/print.ts';
import { type Piece, type Term, termOf } from '../../law/law.ts';
import { slopeOf } from '../../law/library.ts';
import { remembered } from '../../numerics/memo.ts';
import type { Profile } from '../../prior/profiles.ts';
import { type Carrier, profileIn } from './carriers.ts';
import type { Shaped } from './profileRows.ts';
import type { WeakLibrary, WeakTerm } from './terms.ts';

/** A profile on a carrier, in one equation. */
export interface Kind {
  equation: number;
  carrier: Carrier;
  profile: Profile;
  /** −2 log of its prior odds. Its constants pay for themselves, by Occam's factor. */
  cost: number;
  /** Whether the user's library lacks it. */
  isOutside: boolean;
}

/** A term of that kind, with the values at which it was last seen. */
export interface Placed extends Piece {
  kind: Kind;
}

export const isSameKind = (a: Kind, b: Kind): boolean =>
  a.equation === b.equation && a.carrier.name === b.carrier.name && a.profile === b.profile;

/** A law may have several terms of one kind, such as two heaters. `copy` tells them and their constants apart. */
export function placedTerm({ space, variables, order }: WeakLibrary, kind: Kind, copy: number): Term {
  const { carrier, profile, cost, isOutside } = kind;
  const equation = (order - 1) * variables.length + kind.equation;
  const whole = carrier.withProfile(profile.expression);
  if (profile.constants.length === 0) {
    const atoms = expand(whole, space.library.symbols).map(({ name }) => name);
    return termOf(equation, whole, { cost, isOutside, atoms });
  }
  const name = `${printExpression(whole)}, copy ${copy}`;
  const constants = profile.constants.map((constant) => ({
    ...constant,
    name: `${constant.name} in ${name}`,
  }));
  const expression = substitute(whole, (old) =>
    named(constants[profile.constants.findIndex((constant) => constant.name === old)]?.name ?? old),
  );
  return termOf(equation, expression, { name, constants, cost, isOutside });
}

const withSlopes = remembered(({ expression, constants }: Profile) => [
  expression,
  ...constants.map(({ name, blur }) => slopeOf(expression, name, blur)),
]);

/** The profile at these values, and then its derivative by each constant. */
export function shapesOf(profile: Profile, values: number[]): Shaped[] {
  return withSlopes(profile).map((expression) => ({ expression, constants: profile.constants, values }));
}

/** The term as derivatives that the bump can take, with its constants as numbers. */
export function weakTermOf({ terms, letters }: WeakLibrary, { kind, constants }: Placed): WeakTerm {
  const profile = substitute(kind.profile.expression, (name) => {
    const k = kind.profile.constants.findIndex((constant) => constant.name === name);
    return k < 0 ? named(name) : number(constants[k]);
  });
  const { inner, orders } = terms[kind.carrier.plain[0]];
  const pieces = kind.carrier.pieces.map((piece) => ({
    inner: times(times(number(piece.factor), profileIn(piece, profile, letters)), piece.inner),
    orders: piece.orders,
  }));
  return { inner: times(profile, inner), orders, parts: [], pieces };
}
