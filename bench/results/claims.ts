import { formatPercent } from '../../src/engine/report/percent.ts';
import { rounded } from '../../src/engine/study/labels.ts';
import {
  type Contrast,
  type Estimated,
  FACTOR_LISTS,
  FACTORS,
  type Winner,
} from '../../src/engine/study/types.ts';
import { counted } from '../../src/engine/words.ts';
import type { Measured } from '../figures/measure.ts';

export interface Claim {
  /** Where the paper makes it. */
  source: string;
  claim: string;
  measured: string;
  /** The tests that the claim must pass. It holds if all do, and holds in part if some do. */
  tests: boolean[];
}

export interface Section {
  title: string;
  claims: Claim[];
  commands: string[];
}

/** The paper's method on a system. */
export const eSindyOn = (system: string) => ({ system, method: 'e-sindy' }) as const;

export function commandOf({ study }: Measured): string {
  const settings = Object.entries(study.settings!).map(([name, value]) => `--${name} ${value}`);
  const lists = FACTORS.flatMap((factor) => {
    const list = study[FACTOR_LISTS[factor]];
    return list ? [`--${factor} ${list.join()}`] : [];
  });
  return ['sindy study', ...settings, ...lists, `--repeats ${study.repeats}`].join(' ');
}

export const isReliable = ({ value }: Estimated): boolean => value >= 0.9;

const winnersOf = ({ exact, sooner, error }: Contrast) => [exact.winner, sooner!.winner, error.winner];

/** Clearly ahead in share exact, points needed or error, and clearly behind in none. */
export const isAhead = (contrast: Contrast): boolean =>
  winnersOf(contrast).includes('first') && !winnersOf(contrast).includes('second');

const clarity = (winner: Winner) => (winner === 'unclear' ? 'no clear difference' : 'clear');

export const shares = ({ exact }: Contrast): string =>
  `exact in ${formatPercent(exact.first)} against ${formatPercent(exact.second)} (${clarity(exact.winner)})`;

export const speed = ({ sooner }: Contrast): string =>
  `exact sooner on ${counted(sooner!.first, 'seed')} and later on ${sooner!.second} (${clarity(sooner!.winner)})`;

export function errors({ error }: Contrast): string {
  const { value, low, high } = error.ratio!;
  return `error ratio ${rounded(value)} (${rounded(low)} to ${rounded(high)})`;
}
