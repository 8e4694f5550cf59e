import { roundTo } from '../numerics/digits.ts';
import {
  methodLabel,
  ROW_CHOICES,
  SAMPLER_CHOICES,
  SOLVER_CHOICES,
  TIMING_CHOICES,
} from '../settings/choices.ts';
import type { MethodName, Timing } from '../settings/types.ts';
import type { Arm, Factor } from './types.ts';

/** Two significant digits, or more on request, in the shortest form that is easy to read. */
export function rounded(value: number, digits = 2): string {
  const short = roundTo(value, digits);
  const isExtreme = short !== 0 && (Math.abs(short) < 1e-3 || Math.abs(short) >= 1e5);
  return isExtreme ? short.toExponential().replace('e+', 'e') : String(short);
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

const LEVEL_LABELS: Record<Factor, (level: string | number) => string> = {
  method: (name) => methodLabel(name as MethodName),
  sampler: (name) => SAMPLER_CHOICES[name].label,
  solver: (name) => SOLVER_CHOICES[name].label,
  rows: (name) => ROW_CHOICES[name].label,
  noise: (level) => `${rounded(100 * Number(level), 12)}% noise`,
  pool: (size) => `pool of ${size.toLocaleString('en-US')}`,
  timing: (name) => TIMING_CHOICES[name as Timing].label,
};

/** An arm's levels of some factors: "Committee, 5% noise". */
export function levelsLabel(levels: Arm['levels'], factors: Factor[]): string {
  return factors
    .flatMap((factor) => (levels[factor] === undefined ? [] : [LEVEL_LABELS[factor](levels[factor])]))
    .join(', ');
}
