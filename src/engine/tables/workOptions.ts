import { dataSpace } from '../data/space.ts';
import type { Dataset, FitOptions } from '../data/types.ts';
import { termNames } from '../library/library.ts';
import type { ModelSpace } from '../library/model.ts';
import type { Work } from './work.ts';

/** The work lists the terms that are off, so that a larger library starts with its new terms on. */
export function fitOptionsOf(
  work: Pick<Work, 'fit' | 'switchedOff'>,
  columns: Pick<Dataset, 'variables' | 'inputs'>,
): Partial<FitOptions> {
  return fitOptionsIn(work, dataSpace(columns, work.fit));
}

export function fitOptionsIn(
  { fit, switchedOff }: Pick<Work, 'fit' | 'switchedOff'>,
  { variables, library }: ModelSpace,
): Partial<FitOptions> {
  const names = termNames(library);
  const restricted = variables.slice(fit.order === 2 ? variables.length / 2 : 0).flatMap((variable) => {
    const allowed = names.filter(
      (name) => !switchedOff.some((off) => off.variable === variable && off.term === name),
    );
    return allowed.length < names.length ? [[variable, allowed] as const] : [];
  });
  return restricted.length > 0 ? { ...fit, terms: Object.fromEntries(restricted) } : fit;
}
