import type { Expression } from '../../expression/syntax.ts';
import { termNames } from '../../library/library.ts';
import { type Interval, type ModelSpace, toCoefficients } from '../../library/model.ts';
import type { Exportable } from './types.ts';

interface Equation {
  variable: string;
  terms: { term: Expression; name: string; coefficient: number; interval?: Interval }[];
}

/** The non-zero terms of each equation. Every format starts from this, so that all hold the same model. */
export function equationsOf({ space, model, intervals }: Exportable): Equation[] {
  const names = termNames(space.library);
  const coefficients = toCoefficients(space, model);
  return space.variables.map((variable, e) => ({
    variable,
    terms: space.library.terms.flatMap((term, j) => {
      const coefficient = coefficients[e * names.length + j];
      return coefficient
        ? [{ term, name: names[j], coefficient, interval: intervals?.[variable]?.[names[j]] }]
        : [];
    }),
  }));
}

/** Whether it only says that a variable's rate is its velocity, which x'' = … leaves unsaid. */
export function isPosition({ variable, terms }: Equation): boolean {
  return terms.length === 1 && terms[0].name === `${variable}'` && terms[0].coefficient === 1;
}

/** How many of the first equations are those of positions, if all the rest are their velocities'. */
export function positionCount({ variables }: ModelSpace, equations: Equation[]): number {
  const half = variables.length / 2;
  return Number.isInteger(half) && equations.slice(0, half).every(isPosition) ? half : 0;
}

/** The named and inner constants. One that the data cannot fix has no interval. */
export function constantsOf({ parameters = {}, undetermined = [] }: Exportable) {
  return Object.entries(parameters).map(([name, { value, low, high }]) => ({
    name,
    value,
    interval: undetermined.includes(name) ? undefined : ([low, high] satisfies Interval),
  }));
}

/** `a - b + c` from signed parts. `write` is given each coefficient's size, and `gap` goes before each later sign. */
export function joinTerms(
  terms: Equation['terms'],
  write: (size: number, term: Expression, interval?: Interval) => string,
  gap: (index: number) => string = () => ' ',
): string {
  const parts = terms.map(({ coefficient, term, interval }, i) => {
    const sign = i === 0 ? (coefficient < 0 ? '-' : '') : `${gap(i)}${coefficient < 0 ? '-' : '+'} `;
    return sign + write(Math.abs(coefficient), term, interval);
  });
  return parts.join('') || '0';
}
