// A found model as text to carry on from: with unknown constants to fit again, or with values to simulate.
import { InputError } from '../errors.ts';
import { delaysIn } from '../law/delays.ts';
import type { TypedModel } from '../law/typed/read.ts';
import { named, namesIn, number, substitute } from '../expression/build.ts';
import { expand } from '../expression/expand.ts';
import { type Notation, printExpression, printProduct, TEXT } from '../expression/print.ts';
import { FUNCTION_NAMES, PAIR_NAMES, TIME } from '../expression/syntax.ts';
import type { Range } from '../numerics/box.ts';
import { exponentOf, roundTo } from '../numerics/digits.ts';
import { evenTimes, integrate } from '../numerics/ode.ts';
import { parseSystem } from './typed.ts';
import {
  type Equation,
  equationsOf,
  isPosition,
  joinTerms,
  writtenEquationsOf,
} from '../report/export/equations.ts';
import type { Exportable, Simulation } from '../report/export/types.ts';
import { fittedNumbersIn } from '../report/print.ts';

/** `typed` is the model of the user's own that was fitted, if one was. */
type Found = Exportable & { simulation: Simulation; typed?: TypedModel };

/** Names each new key prefix1, prefix2 and so on, passing over any name that would read as one that is `taken`. */
function namer<Key>(prefix: string, taken: string[], given = new Map<Key, string>()) {
  let count = 0;
  return (key: Key): string => {
    while (!given.has(key)) {
      const name = prefix + ++count;
      if (!readsAs(name, taken)) given.set(key, name);
    }
    return given.get(key)!;
  };
}

const readsAs = (name: string, others: string[]) =>
  others.some((other) => other.toLowerCase() === name.toLowerCase());

/**
 * The right sides, with k1, k2, … for the coefficients' sizes. A fitted number inside a term has the name that the
 * fit gave it, or else c1, c2, …. Equal numbers share a name, which keeps a conservation law.
 */
function withNamedConstants(
  { space, parameters = {} }: Exportable,
  equations: Equation[],
  symbolOf = named,
  reserved: string[] = [],
) {
  const taken = [...space.library.symbols, ...Object.keys(parameters)];
  const [outer, inner] = [new Map<number, string>(), new Map<number, string>()];
  const [outerName, spareName] = [namer('k', taken, outer), namer('c', taken, inner)];
  function innerName(value: number): string {
    const own = Object.keys(parameters).find((name) => parameters[name].value === value && isPlain(name));
    if (own && !readsAs(own, [...space.library.symbols, ...reserved])) inner.set(value, own);
    return spareName(value);
  }
  const notation: Notation = {
    ...TEXT,
    number: (value) => (fittedNumbersIn(String(value)).length > 0 ? innerName(value) : String(value)),
  };
  const sides = equations.map(({ terms }) =>
    joinTerms(terms, (size, term) => printProduct(outerName(size), substitute(term, symbolOf), notation)),
  );
  return { sides, outer, inner };
}

/** The same terms as a model of your own, with every constant unknown. */
export function asTypedModel(found: Exportable): string {
  const equations = writtenEquationsOf(found);
  const { sides, inner } = withNamedConstants(found, equations);
  return [
    ...equations.map(({ variable }, e) => `${variable}' = ${sides[e]}`),
    ...Array.from(inner.values(), (name) => `${name} > 0`),
  ].join('\n');
}

const isPlain = (name: string) =>
  /^\p{L}[\p{L}\p{M}\d_]*$/u.test(name) && ![...FUNCTION_NAMES, ...PAIR_NAMES, 'pi'].includes(name);

/** A name for each symbol that typed equations can read. */
function plainNames(symbols: string[]): Map<string, string> {
  const spare = namer<string>('v', symbols);
  return new Map(
    symbols.map((symbol) => {
      const name = symbol.replace(/'+$/, ({ length }) => '_rate'.repeat(length)).replace(/[\s-]+/g, '_');
      return [symbol, isPlain(name) && (name === symbol || !symbols.includes(name)) ? name : spare(symbol)];
    }),
  );
}

/** A typed model's rates as they were written, the values of their constants, and the terms that the search added. */
function splitTyped(found: Exportable, { equations, unknowns }: TypedModel) {
  const fitted = Object.entries(found.parameters ?? {});
  const used = equations.flatMap(({ rate }) => namesIn(rate).map(({ name }) => name));
  // A constant that differs from run to run has the first run's value.
  const values = new Map(
    unknowns
      .filter(({ name }) => used.includes(name))
      .map(({ name }) => [name, fitted.find(([label]) => label.split('[')[0] === name)![1].value]),
  );
  const added = equationsOf(found).map(({ variable, terms }, e): Equation => {
    const typed = expand(equations[e].rate, found.space.library.symbols, values);
    const rest = terms.map((term) => ({
      ...term,
      coefficient: term.coefficient - (typed.find(({ name }) => name === term.name)?.coefficient ?? 0),
    }));
    return { variable, terms: rest.filter(({ coefficient }) => equations[e].isOpen && coefficient !== 0) };
  });
  return { rates: equations.map(({ rate }) => rate), values, added };
}

/** A found model has no typed part, but that the rate of a position is its velocity. */
function splitFound(found: Exportable) {
  const all = equationsOf(found);
  return {
    rates: all.map((equation) => (isPosition(equation) ? equation.terms[0].term : number(0))),
    values: new Map<string, number>(),
    added: all.map((equation) => (isPosition(equation) ? { ...equation, terms: [] } : equation)),
  };
}

const DIGITS = 6;

/** Typed equations with a value for each constant. An input is held at the middle of its extent. */
function systemText(found: Found, names: Map<string, string>, extents: Map<string, Range>): string {
  const { variables, library } = found.space;
  const symbolOf = (name: string) => named(names.get(name) ?? name);
  const { rates, values, added } = found.typed ? splitTyped(found, found.typed) : splitFound(found);
  const { sides, outer, inner } = withNamedConstants(found, added, symbolOf, [...values.keys()]);
  const levels = library.symbols.slice(variables.length).flatMap((input) => {
    const [low, high] = extents.get(input) ?? [0, 0];
    return input === TIME ? [] : [[names.get(input)!, (low + high) / 2] as const];
  });
  const constants = [
    ...values,
    ...[...outer, ...inner].map(([value, name]) => [name, value] as const),
    ...levels,
  ];
  const equations = variables.map((variable, e) => {
    const written = printExpression(substitute(rates[e], symbolOf), { ...TEXT, space: ' ' });
    const parts = [written, sides[e]].filter((part) => part !== '0');
    return `${names.get(variable)}' = ${parts.join(' + ').replace('+ -', '- ') || '0'}`;
  });
  return [...constants.map(([name, value]) => `${name} = ${roundTo(value, DIGITS)}`), ...equations].join(
    '\n',
  );
}

const PATH_STEPS = 200;
/** The first run's span holds this many of the system's steps. */
const STEPS_A_RUN = 40;

/** The settings of a typed system. Its box is the measured `extents`, or where there are none the first run's path. */
export function asTypedSystem(found: Found, extents: Map<string, Range>) {
  const { variables, library } = found.space;
  if (equationsOf(found).some(({ terms }) => terms.some(({ term }) => delaysIn(term).length > 0)))
    throw new InputError('it has a delay. Use the Predict tab to simulate it.');
  const names = plainNames(library.symbols);
  const equations = systemText(found, names, extents);
  const { start, from, to } = found.simulation;
  const times = evenTimes(PATH_STEPS + 1, (to - from) / PATH_STEPS).map((time) => from + time);
  const { states } = integrate(parseSystem(equations).field, start, times, { tolerance: 1e-6 });
  const range = variables.map((variable, v): [string, Range] => {
    const values =
      extents.get(variable) ?? states.filter((value, i) => i % start.length === v && Number.isFinite(value));
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const digits = Math.min(15, 3 + Math.max(0, exponentOf(high) - exponentOf(high - low)));
    return [
      names.get(variable)!,
      low < high ? [roundTo(low, digits), roundTo(high, digits)] : [low, low + (Math.abs(low) || 1)],
    ];
  });
  return { equations, range: Object.fromEntries(range), dt: roundTo((to - from) / STEPS_A_RUN, 1) };
}
