import { InputError, quoted } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { polynomialLibrary, termNames } from '../library/library.ts';
import type { ModelSpace } from '../library/model.ts';
import type { Dataset, FitOptions } from './types.ts';

const DEFAULT_FIT_OPTIONS: FitOptions = { degree: 2, constant: true, trig: false, order: 1 };

/** The equations and candidate terms for these columns. The symbols are variables, velocities, inputs. */
export function dataSpace(
  { variables: measured, inputs }: Pick<Dataset, 'variables' | 'inputs'>,
  options: Partial<FitOptions> = {},
): ModelSpace {
  const { order, ...libraryOptions } = withDefaults(options);
  if (measured.length === 0) throw new InputError('There is no column to find an equation for.');
  const variables = order === 2 ? [...measured, ...measured.map((name) => `${name}'`)] : measured;
  if (variables.length > LIMITS.variables) {
    const counted = order === 2 ? ', counting velocities' : '';
    throw new InputError(
      `There are ${variables.length} variables${counted}, and the limit is ${LIMITS.variables}. Choose fewer columns.`,
    );
  }
  if (order === 2 && libraryOptions.degree < 1) {
    throw new InputError('A second-order model needs a degree of at least 1.');
  }
  const library = polynomialLibrary([...variables, ...inputs], libraryOptions);
  if (library.terms.length === 0) throw new InputError('The library has no terms. Raise the degree.');
  const names = termNames(library);
  const repeated = names.find((name, j) => names.indexOf(name) !== j);
  if (repeated !== undefined) {
    throw new InputError(`Two terms would both be called ${quoted(repeated)}. Rename the column.`);
  }
  return { variables, library };
}

export function withDefaults(options: Partial<FitOptions>): FitOptions {
  return {
    degree: options.degree ?? DEFAULT_FIT_OPTIONS.degree,
    constant: options.constant ?? DEFAULT_FIT_OPTIONS.constant,
    trig: options.trig ?? DEFAULT_FIT_OPTIONS.trig,
    order: options.order ?? DEFAULT_FIT_OPTIONS.order,
    terms: options.terms,
  };
}
