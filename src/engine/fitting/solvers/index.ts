import type { SparseSolver } from '../types.ts';
import { stlsq } from './stlsq.ts';

/** Each makes a solver for a library of the given size. */
export const SOLVERS: Record<string, (size: number) => SparseSolver> = {
  stlsq,
};
