// A found model as text to carry on from: with unknown constants to fit again, or with values to simulate.
import { named, substitute } from '../expression/build.ts';
import { type Notation, printProduct, TEXT } from '../expression/print.ts';
import { FUNCTION_NAMES, TIME } from '../expression/syntax.ts';
import type { Range } from '../numerics/box.ts';
import { evenTimes, integrate } from '../numerics/ode.ts';
import { parseSystem } from '../simulation/systems/typed.ts';
import { equationsOf, joinTerms, positionCount } from './export/equations.ts';
import type { Exportable, Simulation } from './export/types.ts';
import { exponentOf, fittedNumbersIn } from './print.ts';

/** Names each new key prefix1, prefix2 and so on, passing over any name that would read as one of the symbols. */
function namer<Key>(prefix: string, symbols: string[]) {
  const given = new Map<Key, string>();
  let count = 0;
  function nameOf(key: Key): string {
    while (!given.has(key)) {
      const name = prefix + ++count;
      if (symbols.every((symbol) => symbol.toLowerCase() !== name)) given.set(key, name);
    }
    return given.get(key)!;
  }
  return { given, nameOf };
}

/**
 * The right sides, with k1, k2, … for the coefficients' sizes and c1, c2, … for fitted numbers inside terms.
 * Equal numbers share a name, which keeps a conservation law.
 */
function withNamedConstants(found: Exportable, equations: ReturnType<typeof equationsOf>, symbolOf = named) {
  const [outer, inner] = ['k', 'c'].map((prefix) => namer<number>(prefix, found.space.library.symbols));
  const notation: Notation = {
    ...TEXT,
    number: (value) => (fittedNumbersIn(String(value)).length > 0 ? inner.nameOf(value) : String(value)),
  };
  const sides = equations.map(({ terms }) =>
    joinTerms(terms, (size, term) => printProduct(outer.nameOf(size), substitute(term, symbolOf), notation)),
  );
  return { sides, outer: outer.given, inner: inner.given };
}

/** The same terms as a model of your own, with every constant unknown. */
export function asTypedModel(found: Exportable): string {
  const all = equationsOf(found);
  const equations = all.slice(positionCount(found.space, all));
  const { sides, inner } = withNamedConstants(found, equations);
  return [
    ...equations.map(({ variable }, e) => `${variable}' = ${sides[e]}`),
    ...Array.from(inner.values(), (name) => `${name} > 0`),
  ].join('\n');
}

/** A name for each symbol that typed equations can read. */
function plainNames(symbols: string[]): Map<string, string> {
  const spare = namer<string>('v', symbols);
  const isPlain = (name: string) =>
    /^\p{L}[\p{L}\p{M}\d_]*$/u.test(name) && ![...FUNCTION_NAMES, 'pi'].includes(name);
  return new Map(
    symbols.map((symbol) => {
      const name = symbol.replace(/'$/, '_rate').replace(/[\s-]+/g, '_');
      return [
        symbol,
        isPlain(name) && (name === symbol || !symbols.includes(name)) ? name : spare.nameOf(symbol),
      ];
    }),
  );
}

const DIGITS = 6;
const PATH_STEPS = 200;
/** The first run's span holds this many of the system's steps. */
const STEPS_A_RUN = 40;

/**
 * The settings of a typed system. Its box is the measured `extents`, or where there are none the first run's path.
 * An input is held at the middle of its extent.
 */
export function asTypedSystem(found: Exportable & { simulation: Simulation }, extents: Map<string, Range>) {
  const { variables, library } = found.space;
  const names = plainNames(library.symbols);
  const all = equationsOf(found);
  const positions = positionCount(found.space, all);
  const { sides, outer, inner } = withNamedConstants(found, all.slice(positions), (name) =>
    named(names.get(name) ?? name),
  );
  const levels = library.symbols.slice(variables.length).flatMap((input) => {
    const [low, high] = extents.get(input) ?? [0, 0];
    return input === TIME ? [] : [[(low + high) / 2, names.get(input)!] as const];
  });
  const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));
  const equations = [
    ...[...outer, ...inner, ...levels].map(([value, name]) => `${name} = ${rounded(value, DIGITS)}`),
    ...variables.map(
      (variable, e) =>
        `${names.get(variable)}' = ${e < positions ? names.get(`${variable}'`) : sides[e - positions]}`,
    ),
  ].join('\n');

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
      low < high ? [rounded(low, digits), rounded(high, digits)] : [low, low + (Math.abs(low) || 1)],
    ];
  });
  return { equations, range: Object.fromEntries(range), dt: rounded((to - from) / STEPS_A_RUN, 1) };
}
