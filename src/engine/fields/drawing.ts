import { bumpCounts } from '../fit/weak/bumps.ts';
import { levelsOf } from '../fit/weak/noise.ts';
import type { Patch } from '../fit/weak/patches.ts';
import type { WeakLibrary } from '../fit/weak/terms.ts';
import { evenIndices, type Grid, subgrid } from '../numerics/grid.ts';
import { quantile } from '../numerics/statistics.ts';
import { briefNumber } from '../report/wording.ts';
import { resampled } from './resample.ts';
import { simulateField } from './simulate.ts';
import type { FieldDrawing } from './types.ts';

/** The most points drawn along each axis, with one axis of space and with two. */
const MOST_DRAWN = [
  [128, 256],
  [40, 48, 48],
];

/** Noise of this share of the field gets all the smoothing that its detail allows. A velocity needs it sooner. */
const MUCH_NOISE = { 1: 0.2, 2: 0.02 };

/** The measurements are smoothed over this many times the points that one bump stands for. */
const SMOOTHED_BUMPS = 1.4;

/** `whole` is the field with its scattered gaps filled in. */
export function drawField(
  field: Grid,
  whole: Grid,
  patches: Patch[],
  library: WeakLibrary,
  coefficients: Float64Array,
): FieldDrawing {
  const most = MOST_DRAWN[field.axes.length - 2];
  const { axes, values } = subgrid(
    field,
    field.axes.map(({ length }, axis) => evenIndices(length, most[axis])),
  );
  const spans = smoothingSpans(field, patches, library.order);
  const simulation = simulateField(whole, axes, spans, library, coefficients);
  const plain = (all: Float64Array) => Array.from(all, (value) => (Number.isFinite(value) ? value : null));
  const problem = !simulation
    ? 'The equations cannot be simulated, because the field has holes at its first time or at its edges.'
    : simulation.blewUpAt !== undefined &&
      `The simulation stops at time ${briefNumber(simulation.blewUpAt, 4)}, where the equations blow up or become too stiff. Noise in the first measurements can cause that.`;
  return {
    axes: axes.map((points) => Array.from(points)),
    measured: values.map(plain),
    simulated: simulation ? resampled(simulation, axes, []).values.map(plain) : [],
    ...(problem && { problem }),
  };
}

/** Along each axis, in points. The smaller patches show how far the field can be smoothed. */
function smoothingSpans(field: Grid, patches: Patch[], order: 1 | 2): number[] {
  const noise = Math.max(
    ...levelsOf([field]).map(({ spread }, v) => Math.sqrt(patches[0].noise[v]) / (spread || 1)),
  );
  // A cubic's error goes as the fourth power of its span.
  const share = Math.sqrt(Math.sqrt(Math.min(1, noise / MUCH_NOISE[order])));
  return bumpCounts(field.axes.length).map((count, axis) => {
    const lengths = patches.map(({ axes }) => axes[axis].length);
    return (SMOOTHED_BUMPS * share * quantile(lengths, 0.25)) / count;
  });
}
