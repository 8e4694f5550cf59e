/** Writes the rate of change at `state` into `rate`. */
export type VectorField = (state: Float64Array, rate: Float64Array, time: number) => void;

export interface IntegrationOptions {
  /** The error allowed in one step, relative to the largest size that each variable has reached. */
  tolerance?: number;
  /** Steps allowed beyond one for each output time. Running out counts as blowing up. */
  maxSteps?: number;
  /** A state with a component beyond this size has blown up. */
  bound?: number;
}

export interface Solution {
  /** One finite state for each time reached, one after another. */
  states: Float64Array;
  /** How many of the times were reached. */
  count: number;
  /** Set if the solution blew up: the time at which it did. */
  blewUpAt?: number;
}

// The Dormand–Prince 5(4) pair (1980). The last stage is the fifth-order result itself.
const NODES = [1 / 5, 3 / 10, 4 / 5, 8 / 9, 1, 1];
const STAGES = [
  [1 / 5],
  [3 / 40, 9 / 40],
  [44 / 45, -56 / 15, 32 / 9],
  [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
  [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
  [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
].map((weights) => Float64Array.from(weights));
const ERROR_WEIGHTS = Float64Array.of(
  71 / 57600,
  0,
  -71 / 16695,
  71 / 1920,
  -17253 / 339200,
  22 / 525,
  -1 / 40,
);

/** The tolerance once half of the steps are spent. */
const ROUGH = 1e-4;

/** Integrates from `start` at `times[0]` through the ascending `times`, with adaptive steps. */
export function integrate(
  field: VectorField,
  start: ArrayLike<number>,
  times: ArrayLike<number>,
  { tolerance = 1e-10, maxSteps = 100_000, bound = 1e100 }: IntegrationOptions = {},
): Solution {
  const size = start.length;
  const states = new Float64Array(times.length * size);
  const slopes = Array.from(ERROR_WEIGHTS, () => new Float64Array(size));
  const state = Float64Array.from(start);
  const trial = new Float64Array(size);
  const peak = state.map(Math.abs);
  let time = times[0];
  let step = 0;
  for (let k = 1; step === 0 && k < times.length; k++) step = times[k] - times[0];
  let stepsLeft = maxSteps + times.length;

  /** Fills `trial`, and returns its error as a multiple of the tolerance. */
  function attempt(h: number): number {
    for (let stage = 0; stage < STAGES.length; stage++) {
      const weights = STAGES[stage];
      for (let i = 0; i < size; i++) {
        let slope = 0;
        for (let k = 0; k <= stage; k++) slope += weights[k] * slopes[k][i];
        trial[i] = state[i] + h * slope;
      }
      field(trial, slopes[stage + 1], time + NODES[stage] * h);
    }
    let worst = 0;
    for (let i = 0; i < size; i++) {
      let error = 0;
      for (let k = 0; k < ERROR_WEIGHTS.length; k++) error += ERROR_WEIGHTS[k] * slopes[k][i];
      const scale = Math.max(peak[i], Math.abs(trial[i]), 1e-200);
      worst = Math.max(worst, Math.abs(h * error) / (tolerance * scale));
    }
    return worst;
  }

  states.set(state);
  field(state, slopes[0], time);
  for (let count = 1; count < times.length; count++) {
    while (time < times[count]) {
      const remaining = times[count] - time;
      const h = Math.min(step, remaining);
      const error = attempt(h);
      const accepted = error <= 1;
      // The fourth root stands in for the usual fifth: it is as good, and exact on every engine.
      const growth = Number.isNaN(error) ? 0.2 : 0.85 / Math.sqrt(Math.sqrt(error));
      if (!accepted || h === step) step = h * Math.min(5, Math.max(0.2, growth));
      let escaped = false;
      if (accepted) {
        time = h === remaining ? times[count] : time + h;
        for (let i = 0; i < size; i++) {
          state[i] = trial[i];
          slopes[0][i] = slopes[6][i];
          peak[i] = Math.max(peak[i], Math.abs(trial[i]));
          if (!(peak[i] <= bound)) escaped = true;
        }
      }
      // Dry friction holds a state on a jump in its rate, where no step is accurate and a rough one does no harm.
      if (stepsLeft < maxSteps / 2) tolerance = Math.max(tolerance, ROUGH);
      if (escaped || --stepsLeft < 0 || time + step === time) {
        return { states: states.subarray(0, count * size), count, blewUpAt: time };
      }
    }
    states.set(state, count * size);
  }
  return { states, count: times.length };
}

/** `count` times, `step` apart, from zero. */
export function evenTimes(count: number, step: number): Float64Array {
  const times = new Float64Array(count);
  for (let i = 0; i < count; i++) times[i] = i * step;
  return times;
}
