import { NOISE_EXCESS } from '../../dataset/columns.ts';
import { FEWEST_POINTS } from '../../io/fields/size.ts';
import { noiseVariances } from '../../likelihood/weak/noise.ts';
import { type Grid, indicesOf, subgrid } from '../../numerics/grid.ts';
import { square } from '../../numerics/math.ts';

/** Values this far apart no longer share the noise that a lens, a camera or a light filter spreads. */
const STRIDE = 3;

function every(grid: Grid, stride: number): Grid {
  const indices = grid.axes.map(({ length }) =>
    indicesOf([0, length]).filter((i) => i % stride === 0 || length < (STRIDE + 1) * FEWEST_POINTS),
  );
  return subgrid(grid, indices);
}

/**
 * Every third value, if neighbours share their noise. Differences then find more noise farther apart, and no
 * more beyond that, whereas what they find of the field itself goes on growing.
 */
export function withoutSharedNoise(grid: Grid): Grid | undefined {
  const grids = [grid, every(grid, STRIDE), every(grid, STRIDE + 1)];
  const isShared = grid.values.some((_, variable) => {
    const [near, far, farther] = grids.map((each) => noiseVariances([each], variable)[0]);
    return far > square(NOISE_EXCESS) * near && farther < NOISE_EXCESS * far;
  });
  return isShared ? grids[1] : undefined;
}
