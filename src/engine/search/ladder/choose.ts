// Which rung to show. If the residuals are noise, it is the posterior's best law. No law is exact for measured data,
// though, and the likelihood then buys term after term to trace what is left. So where a pattern remains, it is the
// shortest rung that foresees held-out stretches about as well as any.
import { InputError } from '../../errors.ts';
import { hasPattern, hasSmoothErrors } from '../../likelihood/stateSpace/innovations.ts';
import { inWindows, misfitsOver } from '../../likelihood/stateSpace/replay.ts';
import { remembered } from '../../numerics/memo.ts';
import { argmax, CONFIDENCE } from '../../numerics/statistics.ts';
import { supportIn } from '../../posterior/belief.ts';
import { counted, listed } from '../../words.ts';
import { type Analysis, plainestIn } from '../analysis.ts';
import { errorOf, follows, Ladder, numbersIn, type Rung, rungOf, scoreOfRung, shapesIn } from './rungs.ts';
import { analysisAt, isOnPart } from './show.ts';

/** Rungs are proposed from at most so many of the search's shapes, the plainest first, and refined so many times. */
const MOST_SHAPES = 30;
const MOST_REFINEMENTS = 5;

export interface Choice {
  /** With the chosen rung on show. */
  analysis: Analysis;
  /** Shortest first. */
  rungs: Rung[];
  chosen: Rung;
  /** The one that is chosen unless another is asked for. */
  usual: Rung;
}

const climbed = remembered((found: Analysis) => {
  const { fit } = found;
  const ladder = new Ladder(fit);
  const own = rungOf(fit, isOnPart(fit) ? misfitsOver(inWindows(fit, fit)) : found.replay().misfits);
  const usual = mayBeTracing(found) ? simplestRung(ladder, found, own) : own;
  ladder.place(usual);
  if (usual === own) ladder.propose(found.neighbourhood());
  return { rungs: ladder.rungs, usual, own };
});

/** `length` asks for a rung in place of the one that would be chosen. */
export function chooseRung(found: Analysis, length?: number): Choice {
  const { rungs, usual, own } = climbed(found);
  const chosen = length === undefined ? usual : rungs.find((rung) => rung.length === length);
  if (!chosen) {
    const lengths = listed(rungs.map((rung) => String(rung.length)));
    throw new InputError(
      `There is no model with ${counted(length!, 'term')} to show. Choose one of these lengths: ${lengths}.`,
    );
  }
  const isFinal = chosen === own && !(isOnPart(own.fit) && hasPattern(own.fit));
  const analysis = isFinal ? found : analysisAt(found, chosen, chosen === usual);
  return { analysis, rungs, chosen, usual };
}

/** Whether some of the law's terms may only trace what no law explains. */
function mayBeTracing({ fit, best, posterior }: Analysis): boolean {
  // If a law outside the library is exact, the verdict says that instead.
  if (best !== fit && !hasPattern(best) && best.law.frame === fit.law.frame) return false;
  // Shapes can trace a pattern until none is left. That shows as other noise, or as doubt about which shapes they are.
  const { terms, noise } = fit.law;
  const isSure = !noise.process && !noise.wander && supportIn(posterior) >= CONFIDENCE;
  return hasPattern(fit) || (terms.some(({ form }) => form) && !isSure);
}

function simplestRung(ladder: Ladder, found: Analysis, own: Rung): Rung {
  const { fit, fitted } = found;
  const alike = fitted.filter(({ problem }) => problem.name === fit.problem.name);
  const shapes = shapesIn([fit, ...alike])
    .sort((a, b) => a.term.cost - b.term.cost)
    .slice(0, MOST_SHAPES);
  const simulated = ladder.add(fit.law);
  const plain = plainestIn(found);
  if (plain) ladder.proposeAround(plain, []);
  if (shapes.length > 0 || !plain) ladder.proposeAround(fit, shapes);

  // Where the search's kind of noise accounts for the residuals, no term is missing, so only a shorter law can do better.
  // If they are plain noise, one slight term is real, and it takes two numbers to make a tracing.
  const isSound = !hasSmoothErrors(fit);
  const most = numbersIn(own) - (hasPattern(fit) ? 1 : 2);
  const best = () => {
    const rivals = ladder.rungs.filter((rung) => !isSound || (numbersIn(rung) <= most && follows(rung)));
    const rungs = [simulated ?? own, ...rivals];
    return rungs[Math.max(0, argmax(rungs.map((rung) => -scoreOfRung(rung))))];
  };
  // A weak term, such as slight damping, shows only in the quadratic of a simulation.
  const refined = new Set<Rung>();
  while (!refined.has(best()) && refined.size < MOST_REFINEMENTS) {
    refined.add(best());
    const { fit: simplest, length } = best();
    ladder.proposeAround(simplest, shapes, 1);
    ladder.shortenTo(length);
  }
  const rung = best();
  // The search's own fit is then sound too. The same terms are shown as a simulation only if they do far better as one.
  const isFarBetter = follows(rung) && (!follows(own) || 2 * errorOf(rung) < errorOf(own));
  return isSound && rung === simulated && !isFarBetter ? own : rung;
}
