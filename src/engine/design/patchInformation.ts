import { resampled } from '../numerics/resample.ts';
import { RowMaker } from '../likelihood/weak/rows.ts';
import type { WeakLibrary } from '../likelihood/weak/terms.ts';
import { cholesky } from '../numerics/cholesky.ts';
import { NormalEquations } from '../numerics/gram.ts';
import { type Grid, subgrid } from '../numerics/grid.ts';
import { log } from '../numerics/math.ts';
import { mean } from '../numerics/statistics.ts';
import type { Sites } from './patchPool.ts';

/**
 * Scores each patch by how much it would add to log det F, where F is the Gram matrix of the terms over the patches
 * taken. The field is guessed from the first look. Beforehand, each term is known as well as from an average patch.
 */
export function patchInformation(library: WeakLibrary, look: Grid, axes: Float64Array[], patches: Sites[]) {
  const size = library.ownCount;
  const guess = resampled(look, axes, []);
  const maker = new RowMaker(library);
  const normal = new NormalEquations(size, 0);
  const grams = patches.map((sites) => {
    const columns = maker.columnsOf(subgrid(guess, sites));
    const count = columns[0].length;
    const design = new Float64Array(count * size).map((_, i) => columns[i % size][Math.floor(i / size)]);
    return normal.load({ count, design, targets: columns[0] }).gram.slice();
  });
  const known = new Float64Array(size * size);
  for (let i = 0; i < known.length; i += size + 1) known[i] = mean(grams.map((gram) => gram[i])) || 1;
  return {
    take(patch: number): void {
      grams[patch].forEach((value, i) => (known[i] += value));
    },
    score(patch: number): number {
      const factor = known.map((value, i) => value + grams[patch][i]);
      cholesky(factor, size);
      let total = 0;
      for (let i = 0; i < factor.length; i += size + 1) total += 2 * log(factor[i]);
      return total;
    },
  };
}
