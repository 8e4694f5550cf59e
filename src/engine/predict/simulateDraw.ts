import { writeInputs } from '../dataset/measurements.ts';
import type { Law } from '../law/law.ts';
import { dosesAt } from '../likelihood/stateSpace/doses.ts';
import { inFull } from '../likelihood/stateSpace/noise.ts';
import { type Nudge, simulatorOf } from '../likelihood/stateSpace/simulate.ts';
import type { Fit, Problem } from '../likelihood/stateSpace/types.ts';
import type { Stop } from '../numerics/ode.ts';
import type { Analysis } from '../search/analysis.ts';
import { withStatedStarts } from './statedStart.ts';

export interface Scenario {
  /** The inputs and doses are those of its segment that holds row `first`. */
  problem: Problem;
  first: number;
  times: Float64Array;
  /** A variable without a value takes the model's known start, or else its fitted one. */
  start: (number | undefined)[];
  /** The path through the segment's first rows. If given, it stands in for both of those. */
  origin?: Fit;
  /** Turns the states at those times into what is wanted of them. The default is the states themselves. */
  read?(states: Float64Array, law: Law, noise?: () => number): Float64Array;
  /** Hears of each simulation that ends early. */
  onStop?(stop: Stop): void;
  /** Hears what share of a band's draws has been simulated. */
  onShare?(share: number): void;
}

/** A prediction's scenario, with what the user should know of it. */
export type Course = Scenario & { notes: string[] };

/** Simulates a scenario under any law, and the start that was `fitted` with it. Given `normal`, it adds what is left to chance. */
export function drawSimulator(
  analysis: Analysis,
  { problem, first, times, start, origin, read = (states) => states, onStop }: Scenario,
) {
  const { law: shown } = analysis.fit;
  const { symbols } = shown.frame;
  const given = symbols.filter((_, i) => origin || start[i] !== undefined);
  const { noise } = shown;
  const size = start.length;
  const pushes = inFull(problem, noise).process;
  // A fitted start holds the first run's first dose. This scenario's own takes its place.
  const doses = dosesAt(problem, first);
  const earlier = origin ? doses : dosesAt(analysis.fit.problem, 0);

  return (law: Law, fitted: number[], normal?: () => number): Float64Array => {
    const point = new Float64Array(symbols.length);
    point.set(start.map((value, i) => value ?? fitted[i] + (doses[i] - earlier[i])));
    writeInputs(problem.data, first, 0, point, size);
    const state = Float64Array.from(withStatedStarts(analysis, { law, time: times[0], point, given, doses }));
    const simulate = simulatorOf(problem, law, 1e-6);
    const states = new Float64Array(times.length * size).fill(NaN);
    // A system that is disturbed goes on being disturbed.
    const disturb: Nudge = (k, reached) => {
      for (let i = 0; i < size; i++)
        reached[i] += Math.sqrt(pushes[i] * (times[k] - times[k - 1])) * normal!();
    };
    const { states: reached, stop } = simulate(first, state, times, noise.process && normal && disturb);
    if (stop) onStop?.(stop);
    states.set(reached);
    return read(states, law, normal);
  };
}
