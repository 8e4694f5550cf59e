import { levelsOf, noiseVariances } from '../../likelihood/weak/noise.ts';
import { type Grid, strideOf } from '../../numerics/grid.ts';
import { SIGNIFICANT } from '../../numerics/quantiles.ts';

/**
 * The grid with NaN for each lone wild value, such as a hot pixel. It lies beyond all of its neighbours by more
 * than they differ among themselves, and by more than the noise or the whole field's spread, as no real peak does.
 */
export function withoutSpikes(grid: Grid): Grid {
  const steps = grid.axes.flatMap((_, axis) => [-1, 1].map((sign) => sign * strideOf(grid.axes, axis)));
  const levels = levelsOf([grid]);
  const values = grid.values.map((field, variable) => {
    const noise = Math.sqrt(noiseVariances([grid], variable)[0]);
    const margin = Math.max(levels[variable].spread, 2 * SIGNIFICANT * noise);
    let kept = field;
    for (let cell = 0; cell < field.length; cell++) {
      let low = Infinity;
      let high = -Infinity;
      for (const step of steps) {
        const neighbour = field[cell + step];
        if (neighbour < low) low = neighbour;
        if (neighbour > high) high = neighbour;
      }
      if (!(low <= high && Math.max(low - field[cell], field[cell] - high) > margin + high - low)) continue;
      if (kept === field) kept = field.slice();
      kept[cell] = NaN;
    }
    return kept;
  });
  return { axes: grid.axes, values };
}
