import type { SparseSolver } from '../../verdict/estimate.ts';
import { frankWolfe } from './frankWolfe.ts';
import { sr3 } from './sr3.ts';
import { stlsq } from './stlsq.ts';
import { stridge } from './stridge.ts';

/** Each makes a solver for a library of the given size. */
export const SOLVERS: Record<string, (size: number) => SparseSolver> = {
  stlsq,
  stridge,
  sr3,
  'frank-wolfe': frankWolfe,
};
