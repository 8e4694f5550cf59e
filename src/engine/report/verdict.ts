// The verdict in words, the same in every view.
import type { FitOptions } from '../data/types.ts';
import { printExpression } from '../expression/print.ts';
import type { Rival } from '../fit/types.ts';
import { powersOf, termDegree, termNames } from '../library/library.ts';
import type { ModelSpace } from '../library/model.ts';
import { counted } from '../limits.ts';
import { CLOSE } from '../thresholds.ts';
import type { Judgement, Outside, Reason } from '../verdict/types.ts';
import { briefNumber, describeRival, listed, listedNames } from './wording.ts';
import { formatChance, formatPercent } from './percent.ts';

/** What the sentences may draw on. */
export interface Findings {
  space: ModelSpace;
  judgement: Judgement;
  /** The chosen model first. */
  rivals: Rival[];
  /** The names of the measured columns. The default is the variables. */
  columns?: string[];
  /** From a simulation over the measurements, where there was one. */
  replay?: { explained: number[]; horizon?: number };
}

/** The change of library that would bring in the most needed of the terms. */
export function adviceFor({ library }: ModelSpace, { terms }: Outside): Partial<FitOptions> {
  const [needed] = terms;
  if (!needed) return {};
  if (termNames(library).includes(printExpression(needed))) return { terms: {} };
  if (!powersOf(needed, library.symbols)) return { trig: true };
  if (termDegree(needed) === 0) return { constant: true };
  return { degree: termDegree(needed) };
}

function describeAdvice({ degree, trig, constant }: Partial<FitOptions>): string {
  if (degree) return `Try degree ${degree}.`;
  if (trig) return 'Add sines and cosines.';
  return constant ? 'Add the constant.' : 'Allow every term.';
}

export function describeVerdict({
  space,
  judgement,
  rivals,
  columns = space.variables,
  replay,
}: Findings): string {
  const { verdict, reason, outside } = judgement;
  const named = listedNames((judgement.columns ?? []).map((m) => columns[m]));
  const span =
    replay?.horizon === undefined ? '' : ` for ${briefNumber(replay.horizon, 2)} time units at a stretch`;
  const reproduces = replay
    ? `Simulated${span}, the model reproduces ${formatPercent(Math.max(0, Math.min(...replay.explained)))} of the variance${columns.length > 1 ? ' of its worst column' : ''}. `
    : '';
  const undecided = 'Not settled: the data cannot decide.';
  const beyond = listed(outside?.terms.slice(0, 3).map((term) => printExpression(term)) ?? []);
  const advice = outside ? describeAdvice(adviceFor(space, outside)) : '';
  const sentences: Record<Reason, () => string> = {
    clear: () =>
      `Settled. ${reproduces}What is left looks like noise, and no other set of terms in this library comes close.`,
    committee: () => (verdict === 'agreed' ? 'The committee agrees.' : 'The committee does not agree yet.'),
    'few-rows': () =>
      `${counted(judgement.rows!, 'row')} cannot decide among ${space.library.terms.length} candidate terms.`,
    unchanging: () => 'Not settled: nothing in the measurements changes.',
    noise: () =>
      'Not settled: the measurements look like noise. Either they hold no dynamics, or the rows are too far apart to show any.',
    'few-values': () => `${undecided} There are too few independent measurements to tell a model from noise.`,
    outside: () =>
      verdict === 'library-short'
        ? `Not settled: the library falls short. Terms outside it, such as ${beyond}, fit ${outside!.fits ? 'the measurements' : 'far better'}. ${advice}`
        : `${undecided} A term outside the library${beyond && `, such as ${beyond},`} may belong.`,
    order: () =>
      `Not settled: the library falls short, and a second-order model fits.${outside?.terms.length ? ` ${advice}` : ''}`,
    pattern: () => {
      const pattern = `${reproduces}The residuals of ${named} are not noise.`;
      if (verdict === 'library-short')
        return `Not settled: the library falls short. ${pattern} A variable may be unmeasured, or a term may be of another kind.`;
      return replay && Math.min(...replay.explained) >= CLOSE
        ? `Close, but not settled. ${pattern} A small effect is missing, or the instrument smooths its readings.`
        : `Not settled: the model fits poorly. ${pattern} Check the times and values. If they are right, a variable or a kind of term may be missing.`;
    },
    rival: () =>
      rivals.length < 2
        ? `${undecided} Other terms fit nearly as well.`
        : `${undecided} These terms have a probability of ${formatChance(rivals[0].probability)}, and a model ${describeRival(space, rivals[0].coefficients, rivals[1].coefficients)} has ${formatChance(rivals[1].probability)}.`,
    swamped: () => `${undecided} The noise in ${named} is larger than any change that the model explains.`,
    confounded: () =>
      'Not settled. This is the simplest model that fits, but on these measurements a mixture of other terms does the same. Measure in other places.',
    contested: () => `${undecided} A check on more rows of the recording prefers other terms for ${named}.`,
    diverged: () =>
      'The fit diverged on the latest measurements, so they are left out and this is the last good model.',
  };
  return sentences[reason]();
}
