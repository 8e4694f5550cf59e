import { InputError } from '../../errors.ts';
import type { ModelSpace } from '../../library/model.ts';
import { sum } from '../../numerics/statistics.ts';
import { Posterior } from '../selection/posterior.ts';
import { sameTerms } from '../selection/search.ts';
import type { Fitter, Trajectory } from '../types.ts';
import { appendSegments } from './append.ts';
import { type LikelihoodEstimate, likelihoodEstimate } from './estimate.ts';
import { fitSegments, isNoisier, roughFitOf, type SegmentFit } from './fitSegments.ts';
import { type Shortfall, widenSpace } from './probes.ts';
import { beforeRunaway } from './runaway.ts';
import { segmentShortfall } from './shortfall.ts';
import { doubtsLibrary, DRIFT_LIMIT } from './verdict.ts';

/** With this few trajectories the last model is a poor guide, so the search also starts afresh. */
const FRESH_STARTS = 3;

/** Everything is refitted once the data have grown by this factor, which keeps a long run's cost linear. */
const GROWTH = 1.1;
const GROWTH_ONCE_SETTLED = 1.35;

/** Fewer trajectories than this can favour terms from beyond the library by chance. */
const FEWEST_TO_BLAME = 5;

const DIVERGED =
  'The fit diverged on the latest measurements, so they are left out and this is the last good model.';

/** The likelihood method for trajectories. */
export function trajectoryLikelihood(space: ModelSpace): Fitter<Trajectory, LikelihoodEstimate> {
  const wide = widenSpace(space);
  let fit: SegmentFit | undefined;
  let estimate: LikelihoodEstimate | undefined;
  let shortfall: Shortfall;
  let lastRefitted = 0;
  let wasInDoubt = false;

  function refit(segments: Trajectory[], from = fit): SegmentFit | undefined {
    return fitSegments(space, segments, {
      from: from && roughFitOf(from),
      afresh: segments.length <= FRESH_STARTS || wasInDoubt,
    });
  }

  /** The last points before a blow-up can be too sensitive to fit. Then the rest is kept without them. */
  function refitAroundRunaways(earlier: Trajectory[], added: Trajectory[]): SegmentFit | undefined {
    const whole = [...earlier, ...added];
    const calm = added.map((trajectory) => beforeRunaway(trajectory, earlier));
    if (!calm.some(Boolean)) return refit(whole);
    const partial = refit([...earlier, ...calm.map((part, i) => part ?? added[i])]);
    const complete = refit(whole, partial);
    return partial && (!complete || isNoisier(complete.residuals.noise, partial.residuals.noise))
      ? partial
      : complete;
  }

  return {
    observe(trajectories) {
      const earlier = fit?.evidence.segments ?? [];
      const count = earlier.length + trajectories.length;
      const growth = estimate?.verdict === 'settled' ? GROWTH_ONCE_SETTLED : GROWTH;
      const appended = fit && count < growth * lastRefitted ? appendSegments(fit, trajectories) : undefined;
      const next = appended ?? refitAroundRunaways(earlier, trajectories);
      if (!next) {
        if (!estimate) throw new InputError('The measurements are too large to fit. Use larger units.');
        return { ...estimate, verdict: 'open', notes: [DIVERGED] };
      }
      const confirmed = fit !== undefined && sameTerms(fit.sets[0].terms, next.sets[0].terms);
      fit = next;
      if (!appended) {
        lastRefitted = count;
        shortfall = segmentShortfall(fit, wide);
      }
      const { linearisation, sets, residuals, prior, evidence } = fit;
      estimate = likelihoodEstimate(
        space,
        new Posterior(linearisation, prior, sets, residuals.freedom),
        residuals.noise,
        {
          ...residuals,
          // A false minimum can look like a short library for one round, but seldom for two.
          testable: wasInDoubt && hasEnoughToBlame(fit),
          confirmed,
          shortfall,
        },
      );
      wasInDoubt = doubtsLibrary(shortfall, residuals.drift);
      const leftOut = pointsIn([...earlier, ...trajectories]) - pointsIn(evidence.segments);
      if (leftOut > 0) {
        const points = leftOut === 1 ? 'point' : `${leftOut} points`;
        estimate.notes.push(
          `The fit diverged where this trajectory ran away, so it leaves out the last ${points}.`,
        );
      }
      return estimate;
    },
  };
}

/** Whether a bad fit can be put down to the library. Residuals that visibly drift need less data. */
function hasEnoughToBlame({ evidence, residuals, linearisation }: SegmentFit): boolean {
  const isPlain = evidence.segments.length >= FEWEST_TO_BLAME || residuals.drift >= DRIFT_LIMIT;
  return isPlain && sum(residuals.counts) > 1.5 * linearisation.size;
}

function pointsIn(trajectories: Trajectory[]): number {
  return sum(trajectories.map(({ times }) => times.length));
}
