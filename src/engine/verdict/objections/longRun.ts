// Objections from what the law does after its data end.
import { mentions } from '../../expression/build.ts';
import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import { simulatorOf } from '../../likelihood/stateSpace/simulate.ts';
import { absentTerms } from '../../likelihood/quadratic/absent.ts';
import { termDegree } from '../../law/library.ts';
import { equationOf } from '../../law/model.ts';
import { columnOf, rowOf } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { evenTimes } from '../../numerics/ode.ts';
import { rangesOf } from '../../dataset/measurements.ts';
import { AFTERWARDS, LONG_RUN, MOST_TRIALS, NOISE_FLOOR, SPOT_CHECKS } from '../../thresholds.ts';
import type { Objection } from '../types.ts';
import { withTerm } from './rivalLaw.ts';

/** The last rows of a few segments, from the newest back. */
function endsOf({ part: { data, scales }, searched }: Analysis) {
  const ranges = rangesOf(data);
  const stride = Math.ceil(ranges.length / MOST_TRIALS);
  return ranges
    .filter((_, r) => (ranges.length - 1 - r) % stride === 0)
    .map(([from, to]) => ({
      row: to - 1,
      state: rowOf(searched.found.fit.path, scales.length, to - 1),
      time: data.times[to - 1],
      duration: data.times[to - 1] - data.times[from],
    }));
}

/** Whether the law blows up soon after its data, at its best values or at others that fit as well. */
export function blowsUp(analysis: Analysis): Objection | undefined {
  const { part, posterior } = analysis;
  const { coefficients } = posterior;
  const drawn = posterior.members(SPOT_CHECKS, 2);
  const runsAway = [
    coefficients,
    ...drawn.filter((member) => member.every((value, index) => !value === !coefficients[index])),
  ].some((parameters) => {
    const simulate = simulatorOf(part, parameters, NOISE_FLOOR);
    return endsOf(analysis).some(
      ({ row, state, time, duration }) =>
        simulate(row, state, Float64Array.of(time, time + AFTERWARDS * duration)).blewUpAt !== undefined,
    );
  });
  return runsAway ? { reason: 'blows-up' } : undefined;
}

/**
 * Where every term of an equation holds its own variable, that variable can sink toward zero without limit. A
 * constant too small to see would then decide what happens in the long run, as it does in Rössler's system.
 */
export function decisiveConstant(analysis: Analysis): Objection | undefined {
  const { part, posterior } = analysis;
  const { space, scales, pace } = part;
  const { terms } = space.library;
  const constant = terms.findIndex((term) => termDegree(term) === 0);
  const closed = space.variables.flatMap((name, e) => {
    const own = posterior.best.terms.filter((index) => equationOf(space, index) === e);
    return constant >= 0 &&
      own.length > 0 &&
      own.every((index) => mentions(terms[index % terms.length], name))
      ? e * terms.length + constant
      : [];
  });
  const extentsUnder = (parameters: Float64Array) => {
    const simulate = simulatorOf(part, parameters);
    return endsOf(analysis).flatMap(({ row, state, time }) => {
      const { states } = simulate(
        row,
        state,
        evenTimes(2 * LONG_RUN, pace / 2).map((later) => time + later),
      );
      return Array.from(
        scales,
        (scale, i) => Math.max(...columnOf(states, scales.length, i).map(Math.abs)) / scale,
      );
    });
  };
  const absent = absentTerms(posterior, closed);
  const plain = absent.length > 0 ? extentsUnder(posterior.coefficients) : [];
  const decisive = absent.find(({ term, value, variance }) => {
    const side = Math.sign(
      endsOf(analysis).reduce((total, { state }) => total + state[equationOf(space, term)], 0),
    );
    const bound = side * (Math.max(0, side * value) + 2 * Math.sqrt(variance));
    return extentsUnder(posterior.coefficients.with(term, bound)).some(
      (extent, i) => square(extent - plain[i]) > Math.max(1, square(plain[i] / 2)),
    );
  });
  return (
    decisive && { reason: 'decisive', parameters: [decisive.term], rival: withTerm(analysis, decisive.term) }
  );
}
