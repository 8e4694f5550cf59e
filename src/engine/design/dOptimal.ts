import { NormalEquations } from '../numerics/gram.ts';
import { scaledRows } from '../eSindy/rows/stack.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import { cholesky, invertCholesky } from '../numerics/cholesky.ts';
import { log } from '../numerics/math.ts';
import type { Sampler } from './types.ts';

/** λ as a share of the Gram matrix's mean diagonal. */
const D_OPTIMAL_RIDGE = 1e-6;

/** The gain in the log-determinant of the scaled Gram matrix (the paper's equation 15). */
export const dOptimal: Sampler = {
  fields: {
    score(sites, { grid, measured, scales }) {
      const size = scales.length;
      const normal = new NormalEquations(size, 1).load(scaledRows(measured, scales));
      const { gram } = normal.addRidge(D_OPTIMAL_RIDGE * (normal.meanDiagonal() || 1));
      cholesky(gram, size);
      // Folding the scales into the inverse saves scaling every candidate.
      const inverse = invertCholesky(gram, size).map(
        (value, i) => value / (scales[i % size] * scales[Math.floor(i / size)]),
      );
      return Float64Array.from(sites).map((site) =>
        log(1 + quadraticForm(inverse, size, grid.terms, site * size)),
      );
    },
  },
};
