import type { FitOptions } from '../data/types.ts';
import type { Work } from '../tables/work.ts';
import { libraryOptionsOf, termsLeftOn, withTerms } from '../tables/workOptions.ts';
import { lettersOf, libraryFor } from './check.ts';
import type { Field } from './types.ts';

/** The equations and candidate terms for a field. */
export function fieldSpace(field: Field, options: Partial<FitOptions>) {
  return libraryFor({ variables: field.variables, letters: lettersOf(field) }, options).space;
}

export function fieldOptionsOf(work: Pick<Work, 'fit' | 'switchedOff'>, field: Field): Partial<FitOptions> {
  const options = libraryOptionsOf(work.fit);
  return withTerms(options, termsLeftOn(work, fieldSpace(field, options)));
}
