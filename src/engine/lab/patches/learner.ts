import { patchInformation } from '../../design/patchInformation.ts';
import { PatchPool } from '../../design/patchPool.ts';
import type { LearnerOptions } from '../../design/types.ts';
import { type WeakEstimate, weakEstimate } from '../../learner/weakForm.ts';
import { searchField } from '../../learner/weakSearch.ts';
import { weakField } from '../../likelihood/weak/field.ts';
import { patchesOf } from '../../likelihood/weak/patches.ts';
import { RowMaker } from '../../likelihood/weak/rows.ts';
import type { WeakLibrary } from '../../likelihood/weak/terms.ts';
import { GrowingMatrix } from '../../numerics/condition.ts';
import type { Grid } from '../../numerics/grid.ts';
import { Random } from '../../numerics/random.ts';

/** Knows the field's axes, and of the field only what it is handed. */
export function patchLearner(library: WeakLibrary, axes: Float64Array[], { sampler, seed }: LearnerOptions) {
  const pool = new PatchPool(axes);
  const maker = new RowMaker(library);
  const libraryMatrix = new GrowingMatrix(library.ownCount);
  const grids: Grid[] = [];
  let information: ReturnType<typeof patchInformation> | undefined;
  let previous: WeakEstimate | null = null;

  return {
    pool,
    conditionNumber: () => libraryMatrix.conditionNumber(),
    /** The first look is too coarse for any derivative. It only shows where the field is lively. */
    look(grid: Grid): void {
      if (sampler === 'information') information = patchInformation(library, grid, axes, pool.patches);
    },
    /** A score for every patch of the pool. Those that cannot be read have −Infinity. */
    scores(): Float64Array {
      const random = new Random(seed, 'scores', grids.length);
      const scores = new Float64Array(pool.patches.length).fill(-Infinity);
      for (const patch of pool.free())
        scores[patch] = information ? information.score(patch) : random.uniform();
      return scores;
    },
    observe(patch: number, grid: Grid): WeakEstimate {
      pool.take(patch);
      information?.take(patch);
      grids.push(grid);
      const rows = patchesOf(grids).map((each) => maker.rowsOf(each));
      const columns = rows.at(-1)!.columns.slice(0, library.ownCount);
      columns[0].forEach((_, row) =>
        libraryMatrix.addRows(Float64Array.from(columns, (column) => column[row])),
      );
      const field = weakField(library, rows);
      const search = searchField(field, { previous });
      return (previous = weakEstimate(field, search.posterior(), previous));
    },
  };
}
