// Intervals from the likelihood itself, for fits whose parabola cannot be trusted far enough.
import { coefficientCount, limitsAt } from '../../law/model.ts';
import { clamp, square } from '../../numerics/math.ts';
import { MOST_TRIALS } from '../../thresholds.ts';
import type { SetFit } from '../quadratic/setFit.ts';
import { refine } from './refine.ts';
import type { Fit, Guess, Problem } from './types.ts';

/** A parameter that the data allow this many standard errors out, or this many times as large, has no bound there. */
const FARTHEST = 8;

/** Near a jump the likelihood is rough, so it may narrow the parabola's interval to this share at most. */
const NEAREST = 0.7;

/**
 * How many times further than the parabola says the interval reaches, below and above each of the best set's
 * columns. `quantile` is the interval's half-width in standard errors.
 */
export function profileStretches(
  problem: Problem,
  fit: Fit,
  best: SetFit,
  quantile: number,
  undetermined: number[],
): [number, number][] {
  const { columns, covariance } = best;
  const { prior, space } = problem;
  // The prior would lend a bound that the data do not give.
  const free: Guess = {
    ...fit,
    widths: fit.widths.map((width, index) => (index < coefficientCount(space) ? 1000 * width : 10 * width)),
  };
  const devianceOf = (guess: Guess, held = -1) => {
    const constantsOf =
      prior.constantsOf && (() => prior.constantsOf!(fit.terms).filter((index) => index !== held));
    const result = refine(
      { ...problem, prior: { ...prior, constantsOf } },
      { ...guess, terms: fit.terms.filter((index) => index !== held) },
    );
    return result && { fit: result, deviance: result.score - result.penalty };
  };
  const least = Math.min(fit.score - fit.penalty, devianceOf(free)?.deviance ?? Infinity);

  return columns.map((index, a) => {
    const variance = covariance[a * (columns.length + 1)];
    const reach = quantile * Math.sqrt(variance * best.noiseVariance());
    const { low, high } = limitsAt(space, index);
    const centre = fit.parameters[index];

    function stretchTo(sign: number): number {
      let inside = { stretch: 0, root: 0, guess: free };
      let outside: { stretch: number; root: number } | undefined;
      const most = Math.max(FARTHEST, sign * centre > 0 ? (FARTHEST / 2) * Math.abs(centre / reach) : 0);
      for (let stretch = 1, trials = 0; trials < 3 * MOST_TRIALS; trials++) {
        const value = clamp(centre + sign * stretch * reach, low, high);
        // The others follow along the parabola's ridge, from the last fit that was inside.
        const parameters = inside.guess.parameters.slice();
        const move = value - parameters[index];
        columns.forEach((other, b) => {
          const bounds = limitsAt(space, other);
          parameters[other] = clamp(
            parameters[other] + (move * covariance[a * columns.length + b]) / variance,
            bounds.low,
            bounds.high,
          );
        });
        const result = devianceOf({ ...inside.guess, parameters }, index);
        // The root of the deviance, in half-widths, is 1 at the interval's end, and nearly linear on the way.
        const root = result ? Math.sqrt(Math.max(0, result.deviance - least) / square(quantile)) : 2;
        if (Math.abs(root - 1) < 0.1) return stretch / root;
        if (root > 1) outside = { stretch, root };
        else if (value === low || value === high) return Math.abs(value - centre) / reach;
        else if (stretch >= most) return Infinity;
        else inside = { stretch, root, guess: { ...result!.fit, terms: fit.terms } };
        stretch = outside
          ? inside.stretch +
            (outside.stretch - inside.stretch) *
              clamp((1 - inside.root) / (outside.root - inside.root), 0.2, 0.8)
          : Math.min(most, stretch * clamp(1 / root, 1.3, 2.5));
      }
      return outside ? (inside.stretch + outside.stretch) / 2 : Infinity;
    }

    return reach > 0 && !undetermined.includes(index)
      ? [Math.max(NEAREST, stretchTo(-1)), Math.max(NEAREST, stretchTo(1))]
      : [1, 1];
  });
}
