// Puts a rung on show in place of the posterior's best law, so that the verdict and the intervals are about it.
import { isAutonomous } from '../../law/delays.ts';
import { keyOf } from '../../law/law.ts';
import { around } from '../../likelihood/stateSpace/around.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { causeOf } from '../../likelihood/stateSpace/innovations.ts';
import { inWindows } from '../../likelihood/stateSpace/replay.ts';
import { keepsOrder, onAllRows } from '../../likelihood/stateSpace/typedProblem.ts';
import type { Fit } from '../../likelihood/stateSpace/types.ts';
import { type Entry, entryOf, Posterior } from '../../posterior/posterior.ts';
import { COSTS } from '../../prior/costs.ts';
import { type Analysis, analysisOf } from '../analysis.ts';
import { termsKey } from '../carry.ts';
import { proposalFrom, proposalOf } from '../moves/proposal.ts';
import { proposeSets } from '../proposeSets.ts';
import { follows, lengthOf, type Rung, temperatureFor } from './rungs.ts';

export const isOnPart = ({ problem }: Fit): boolean => problem.data.times !== problem.prepared.data.times;

/** A rung was fitted to some of the rows, in simulations as long as the search's law allowed. Undefined if that changed nothing. */
function onWholeRuns(part: Fit): Fit | undefined {
  const { problem, law, path } = onAllRows(part);
  const { restarts } = problem.prepared.data;
  const guess = inWindows({ problem: { ...problem, data: { ...problem.data, restarts } }, law, path }, part);
  const isSame =
    !isOnPart(part) && guess.problem.data.restarts.every((each, k) => each === problem.data.restarts[k]);
  return isSame ? undefined : fitLaw(guess, { care: 0.5 });
}

/** Its rivals come from its own quadratic, and the search's rivals outside the library stay. */
export function analysisAt(found: Analysis, rung: Rung, isUsual: boolean): Analysis {
  const { fit: part } = rung;
  const { problem, law } = part;
  const whole = isUsual ? onWholeRuns(part) : undefined;
  const fit = whole?.isConverged && keepsOrder(whole) ? whole : part;
  const near = around(
    part,
    problem.prior.library,
    Math.max(part.temperature, isUsual && part !== found.fit ? temperatureFor(part) : 1),
  );
  const inside = (near ? proposeSets(near, false) : []).map((set) =>
    entryOf(proposalFrom(part, set), set.excess),
  );
  const least = Math.min(0, ...inside.map(({ score }) => score));
  // A law that follows the data by itself needs no higher order, and no curve without a name.
  const isEnough = follows(rung) && isAutonomous(law);
  const outside = found.posterior.entries
    .filter((entry) => entry.isOutside && !(isEnough && !found.posterior.isComparable(entry)))
    .map((entry): Entry<Fit> => ({ ...entry, score: least + entry.score - found.posterior.shown.score }));
  // The effect that remains may mean that a term has the wrong shape.
  const unlisted = {
    key: keyOf(0, 'remains'),
    frame: law.frame,
    terms: [],
    isOutside: true,
    unlisted: 'smooth' as const,
  };
  const remains = isUsual ? [entryOf(unlisted, least + COSTS.remains)] : [];
  const shown = { ...entryOf(proposalOf(fit), 0), fit, solve: () => fit };
  // The same terms with the search's own kind of noise have other values, which the intervals must allow for.
  const noisy =
    isUsual && part !== found.fit && termsKey(found.fit.law) === termsKey(law)
      ? [entryOf(found.posterior.shown, 0)]
      : [];
  return analysisOf({
    ...found,
    remains: isUsual ? causeOf(found.fit) : rung.length < lengthOf(found.fit.law) ? 'pattern' : undefined,
    isFinished: found.isFinished || follows(rung),
    posterior: new Posterior<Fit>(shown, [...noisy, ...inside, ...outside, ...remains], fit.freedom),
  });
}
