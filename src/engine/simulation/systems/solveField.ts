import type { Model } from '../../library/model.ts';
import { etdrk4, type Stepper } from '../../numerics/etdrk4.ts';
import { evenTimes } from '../../numerics/ode.ts';
import { Spectral } from '../../numerics/spectral.ts';
import type { FieldPreset } from './types.ts';

/** A field on its grid. Site `row * xs.length + column` is at `ts[row]` and `xs[column]`. */
export interface FieldSolution {
  xs: Float64Array;
  ts: Float64Array;
  /** u and its spatial derivatives, site by site. */
  symbols: Float64Array;
  /** u_t at each site. */
  rates: Float64Array;
}

/** u_t is differenced over steps this short, which keeps its error below 0.001%. */
const DIFFERENCE_STEP = 1e-4;

/** Solves the field spectrally. u_t comes from the solver's own steps, not from the equation. */
export function solveField(preset: FieldPreset): FieldSolution {
  const { points, times, timeStep, substeps, derivatives } = preset;
  const spectral = new Spectral(points, preset.length);
  const xs = Float64Array.from({ length: points }, (_, i) => preset.left + (preset.length * i) / points);
  const advance = fieldStepper(preset, spectral, timeStep / substeps);
  const nudge = fieldStepper(preset, spectral, DIFFERENCE_STEP);

  const spectrum = new Float64Array(2 * points);
  spectral.forward(xs.map(preset.start), spectrum);
  for (let i = Math.round((preset.transient * substeps) / timeStep); i > 0; i--) advance(spectrum);

  const symbols = new Float64Array(times * points * (derivatives + 1));
  const rates = new Float64Array(times * points);
  for (let row = 0; row < times; row++) {
    spectral.derivatives(spectrum, derivatives).forEach((values, order) => {
      for (let i = 0; i < points; i++) symbols[(row * points + i) * (derivatives + 1) + order] = values[i];
    });
    spectral.inverse(differenceInTime(spectrum, nudge), rates.subarray(row * points, (row + 1) * points));
    for (let i = 0; i < substeps; i++) advance(spectrum);
  }
  return { xs, ts: evenTimes(times, timeStep), symbols, rates };
}

export function fieldTruth({ linear }: FieldPreset): Model {
  const linearTerms = linear.flatMap((weight, k) =>
    weight ? [[k ? `u_${'x'.repeat(k)}` : 'u', weight]] : [],
  );
  return { u: { 'u*u_x': -1, ...Object.fromEntries(linearTerms) } };
}

function fieldStepper({ linear, points }: FieldPreset, spectral: Spectral, step: number): Stepper {
  const growth = Float64Array.from({ length: 2 * points }, (_, i) => {
    const k = spectral.wavenumbers[i >> 1];
    return linear.reduceRight((total, weight, order) => (order % 2 ? total : weight - total * k * k), 0);
  });
  const u = new Float64Array(points);
  // −u u_x is the derivative of −u²/2.
  const advection = (spectrum: Float64Array, out: Float64Array) => {
    spectral.inverse(spectrum, u);
    for (let i = 0; i < points; i++) u[i] *= -u[i] / 2;
    spectral.forward(u, out);
    spectral.differentiate(out);
  };
  return etdrk4(growth, advection, step);
}

/** One-sided and of second order, because a diffusive equation cannot be stepped backwards. */
function differenceInTime(now: Float64Array, nudge: Stepper): Float64Array {
  const next = now.slice();
  nudge(next);
  const after = next.slice();
  nudge(after);
  for (let i = 0; i < now.length; i++)
    next[i] = (4 * next[i] - 3 * now[i] - after[i]) / (2 * DIFFERENCE_STEP);
  return next;
}
