// The terms of a weak form are as noisy as its left side. Least squares would take that noise for signal.
import { NOISE_EXCESS } from '../../dataset/columns.ts';
import { quadraticForm } from '../../numerics/arrays.ts';
import { cholesky, solveLower } from '../../numerics/cholesky.ts';
import { square } from '../../numerics/math.ts';
import { SIGNIFICANT } from '../../numerics/quantiles.ts';
import { sum } from '../../numerics/statistics.ts';
import { coefficientWidth } from '../../prior/widths.ts';
import { MOST_SMOOTH_VALUES } from '../evidence.ts';
import { quadraticOf } from '../quadratic/quadratic.ts';
import type { Weighing } from '../quadratic/regression.ts';
import { GRID_ERROR } from './noise.ts';
import { DRAWS } from './rows.ts';
import type { WeakLibrary } from './terms.ts';
import type { Moments } from './whiten.ts';

/** What the rows say of one equation. */
export interface WeakEvidence extends Weighing {
  /** The mean products of the terms over the field, less their noise as far as that is known. */
  gram: Float64Array;
  /** The most by which the terms' noise alone could seem to part two models that differ by `change`. */
  falseDistance(change: Float64Array): number;
  /** The share of the rate that the model at the centre explains, leaving noise aside. */
  explained: number;
  patterned: boolean;
  /** How many rows say as much as one independent row. It is over 1 where their errors are smooth. */
  temperature: number;
  signal: 'none' | 'rough' | 'smooth';
}

/** If the field `isRounded`, its errors are shared wherever it is nearly flat, so they count as few, and draws of noise imitate them only roughly. */
export function evidenceOf(
  library: WeakLibrary,
  moments: Moments,
  centre: Float64Array,
  isRounded: boolean,
): WeakEvidence {
  const { measured, rowCount } = moments;
  const count = centre.length;
  const size = count + 1;
  const misfit = measured.at(-1)!;
  const chance = SIGNIFICANT * Math.sqrt((2 * (1 + 1 / DRAWS)) / rowCount);
  const allowance = Math.max(NOISE_EXCESS, 1 + chance);
  // Differences take detail for noise, but noise cannot be far above the misfit.
  const share = Math.min(1, (allowance * misfit) / moments.ofNoise.at(-1)!);
  const ofNoise = moments.ofNoise.map((value) => share * value);
  const expected = ofNoise.at(-1)!;
  const ofSignal = measured.map((value, i) => value - ofNoise[i]);
  const asRate = Float64Array.from([...centre, 1]);
  const [rate, rateNoise] = [ofSignal, ofNoise].map((matrix) => quadraticForm(matrix, size, asRate, 0));
  // A row's variance is 1 at the least noise that is believed, so a rate below that is only rounding.
  const signal = rate + rateNoise < 1 ? 'none' : rate > chance * rateNoise ? 'smooth' : 'rough';

  const freedom = rowCount - centre.filter(Boolean).length;
  const smooth = (misfit - allowance * expected) / MOST_SMOOTH_VALUES;
  const finest = square(GRID_ERROR) * Math.max(1, rate);
  const independent = isRounded ? Math.min(freedom, MOST_SMOOTH_VALUES) : freedom;
  const variance = Math.max(expected / rowCount, misfit / Math.max(1, independent), smooth, finest);

  // Each term's product with the residual, less what noise adds, is zero for the true model. These are the rows.
  const factor = new Float64Array(count * count).map((_, i) => {
    const at = i + Math.floor(i / count);
    return measured[at] + ofNoise[at] / (isRounded ? 1 : DRAWS);
  });
  const rank = cholesky(factor, count);
  const columns = Array.from({ length: size }, (_, j) => {
    const column = ofSignal.slice(j * size, j * size + count);
    solveLower(factor, count, column);
    return column.map((value) => value / Math.sqrt(variance));
  });
  const design = new Float64Array(count * count).map((_, i) => columns[i % count][Math.floor(i / count)]);
  // The most misfit that chance leaves a true law.
  const mostByChance = (rank + SIGNIFICANT * Math.sqrt(2 * rank)) * (1 + 1 / DRAWS);
  return {
    model: quadraticOf({ count, design, targets: columns[count] }, centre),
    widths: widthsOf(
      library,
      ofSignal,
      ofNoise.map((value) => chance * value),
      centre,
      Math.max(rate, chance * rateNoise),
    ),
    gram: factor.map((_, i) => {
      const at = i + Math.floor(i / count);
      return (ofSignal[at] + chance * ofNoise[at]) / Math.max(1, rate);
    }),
    falseDistance: (change) =>
      1 +
      (mostByChance * quadraticForm(ofNoise, size, Float64Array.from([...change, 0]), 0)) /
        (rowCount * variance),
    rowCount,
    explained: signal === 'smooth' ? Math.max(0, 1 - Math.max(0, misfit - expected) / rate) : 0,
    patterned: smooth > finest,
    temperature: Math.max(1, (smooth * rowCount) / misfit || 1),
    signal,
  };
}

/** A term is measured by how it varies, and the constant may cancel its mean, so that a field may have any zero. */
function widthsOf(
  { terms }: WeakLibrary,
  ofSignal: Float64Array,
  least: Float64Array,
  centre: Float64Array,
  rate: number,
): Float64Array {
  const size = terms.length + 1;
  const one = terms.findIndex(({ inner }) => inner.kind === 'number');
  const means = terms.map(({ orders }, j) =>
    j !== one && sum(orders) === 0 ? ofSignal[j * size + one] / ofSignal[one * size + one] : 0,
  );
  const sizes = terms.map((_, j) =>
    Math.sqrt(Math.max(least[j * size + j], ofSignal[j * size + j] - means[j] * ofSignal[j * size + one])),
  );
  // Terms that nearly cancel may each be far larger than the rate.
  const effects = sizes.map((value, j) => (j === one ? 0 : Math.abs(centre[j]) * value));
  const widths = Float64Array.from(sizes, (size) =>
    coefficientWidth(Math.max(Math.sqrt(rate), ...effects), size),
  );
  widths[one] += Math.max(
    ...terms.map(({ inner }, j) => (inner.kind === 'name' ? widths[j] * Math.abs(means[j]) : 0)),
  );
  return widths;
}
