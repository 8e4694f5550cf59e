import { activeAgainstRandom } from './content/active.ts';
import { attractor } from './content/attractor.ts';
import { committee } from './content/committee.ts';
import { dataToEquation } from './content/equation.ts';
import { integrate } from './content/integrate.ts';
import { shocksAgainstChaos } from './content/shocks.ts';
import type { Lesson } from './types.ts';

export const LESSONS: Lesson[] = [
  dataToEquation,
  committee,
  attractor,
  activeAgainstRandom,
  shocksAgainstChaos,
  integrate,
];
