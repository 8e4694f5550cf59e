// The verdict in words, the same in every view.
import type { FitOptions } from '../fit/types.ts';
import { printExpression } from '../expression/print.ts';
import type { Rival } from '../verdict/estimate.ts';
import { powersOf, RUN, termDegree, termNames, waves } from '../law/library.ts';
import { type ModelSpace, toModel } from '../law/model.ts';
import { counted, listed } from '../limits.ts';
import { exponentOf, roundTo } from '../numerics/digits.ts';
import { log } from '../numerics/math.ts';
import { CLEAR_LEAD, CLOSE, SETTLED_PROBABILITY, SWAMPED } from '../thresholds.ts';
import type { Judgement, Outside, Reason } from '../verdict/types.ts';
import { formatChance, formatPercent } from './percent.ts';
import { modelOf } from './plainTerms.ts';
import { briefTerm, leftSide, printModel } from './print.ts';
import { briefNumber, describeRival, describeTerm, listedNames, rivalChanges } from './wording.ts';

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
  resolution?: number[];
  /** The space in which the judgement counts its parameters. The default is `space`. */
  fitted?: ModelSpace;
  /** What to try instead. The default follows from the terms outside the library. */
  advice?: Partial<FitOptions>;
  /** Whether the model was typed by the user. */
  isTyped?: boolean;
  /** The name of a run without which the rest agree, which is the likelier cause of a poor fit. */
  disagreeing?: string;
}

/** The change of library that would bring in the most needed of the terms. */
export function adviceFor({ library }: ModelSpace, { terms }: Outside): Partial<FitOptions> {
  const [needed] = terms;
  if (!needed) return {};
  if (termNames(library).includes(printExpression(needed))) return { terms: {} };
  const isWave = waves(library.symbols).some((wave) => printExpression(wave) === printExpression(needed));
  if (!powersOf(needed, library.symbols)) return isWave ? { trig: true } : { automatic: true };
  if (termDegree(needed) === 0) return { constant: true };
  return { degree: termDegree(needed) };
}

function describeAdvice({ degree, trig, constant, terms, automatic }: Partial<FitOptions>): string {
  if (degree) return ` Try degree ${degree}.`;
  if (trig) return ' Add sines and cosines.';
  if (automatic) return ' Try the automatic library.';
  return constant ? ' Add the constant.' : terms ? ' Allow every term.' : '';
}

/** The start, in round numbers, from which a run would best part the model from its rival. */
export function decidingStart({ rival }: Judgement): Map<string, number> {
  const rounded = (value: number) => roundTo(value, 2 + Math.max(0, exponentOf(value) - 1));
  const start = new Map(rival?.place.map((value, i) => [rival.space.library.symbols[i], rounded(value)]));
  start.delete(RUN);
  return start;
}

export function describeVerdict(findings: Findings): string {
  if (findings.disagreeing !== undefined)
    return `Not settled: ${findings.disagreeing} disagrees with the other runs, which one model fits. Check that all are of the same system, under the same conditions.`;
  const {
    space,
    judgement,
    rivals,
    columns = space.variables,
    replay,
    resolution,
    fitted = space,
  } = findings;
  const { verdict, reason, outside, rival } = judgement;
  const named = listedNames((judgement.columns ?? []).map((m) => columns[m]));
  const [first, second] = (judgement.parameters ?? []).map((index) => describeTerm(fitted, index));
  const worst = replay ? Math.min(...replay.explained.slice(0, columns.length)) : 0;
  const span =
    replay?.horizon === undefined ? '' : ` for ${briefNumber(replay.horizon, 2)} time units at a time`;
  const reproduces = replay
    ? `Simulated${span}, the model reproduces ${formatPercent(worst)} of the variance${columns.length > 1 ? ' of its worst column' : ''}. `
    : '';
  const undecided = 'Not settled: the data cannot decide.';
  const beyond = listed(outside?.terms.slice(0, 3).map((term) => briefTerm(printExpression(term))) ?? []);
  const advice = describeAdvice(findings.advice ?? (outside ? adviceFor(space, outside) : {}));
  const start = Array.from(decidingStart(judgement), ([name, value]) => `${name} = ${value}`);
  const decides = start.length > 0 ? ` A run from ${listed(start)} would help to decide.` : '';
  const rate = space.map ? 'next value' : 'rate';
  const unseen = Math.max(...(resolution ?? []));

  /** The rival's equations that have other shapes than the chosen model's, or all of them if none has. */
  function rivalEquations(): string {
    const [own, other] = [toModel(space, rivals[0].coefficients), modelOf(rival!)];
    const changed = new Set(rivalChanges(own, other).map(({ variable }) => variable));
    const shown = Object.entries(other).filter(([variable]) => changed.size === 0 || changed.has(variable));
    return printModel(Object.fromEntries(shown), undefined, (variable) => leftSide(space, variable)).join(
      '; ',
    );
  }

  const sentences: Record<Reason, () => string> = {
    clear: () =>
      `Settled. ${reproduces}What is left looks like noise, and no other law that was tried comes close.${unseen > 0 ? ` No absent term could hold over ${Math.ceil(100 * unseen)}% of a ${rate}.` : ''}`,
    committee: () => (verdict === 'agreed' ? 'The committee agrees.' : 'The committee does not agree yet.'),
    'few-rows': () =>
      `${counted(judgement.rows!, 'row')} cannot decide among ${space.library.terms.length} candidate terms.`,
    searching: () => 'This is the best polynomial model. Other shapes are still being tried.',
    unchanging: () => 'Not settled: nothing in the measurements changes.',
    noise: () =>
      'Not settled: the measurements look like noise. Either they hold no dynamics, or the rows are too far apart to show any.',
    'few-values': () => `${undecided} There are too few independent measurements to tell a model from noise.`,
    outside: () =>
      findings.isTyped
        ? `Not settled: the model may lack a term${beyond && `, such as ${beyond}`}. ${reproduces}End an equation with + ? to let the search add to it.`
        : verdict === 'library-short'
          ? `Not settled: the library falls short. Terms outside it, such as ${beyond}, fit ${outside!.fits ? 'the measurements' : 'far better'}.${advice}`
          : `${undecided} A term outside the library${beyond && `, such as ${beyond},`} may belong.`,
    order: () => `Not settled: the library falls short, and a second-order model fits.${advice}`,
    map: () =>
      'Not settled: no rates explain these rows, but a map fits, which gives each row from the one before.',
    pattern() {
      const pattern = `${reproduces}The residuals of ${named} are not noise.`;
      if (findings.isTyped)
        return `Not settled: the model leaves a pattern. ${pattern} A term or a variable may be missing.`;
      if (space.field)
        return `Not settled: the equations leave a pattern. ${pattern} The values may be too few or too far apart, a field may be unmeasured, or a coefficient may depend on place or time.`;
      if (verdict === 'library-short') {
        return `Not settled: the library falls short, and no shape in the catalogue makes up for it. ${pattern} A variable may be unmeasured, or the law may be of another kind.`;
      }
      return worst >= CLOSE
        ? `Close, but not settled. ${pattern} A small effect that is not in the catalogue is missing, or the instrument smooths its readings.`
        : worst > SWAMPED
          ? `Not settled: the model fits only roughly. ${pattern} A variable or a kind of term may be missing.`
          : `Not settled: the model fits poorly. ${pattern} Check the times and values. If they are right, a variable or a kind of term may be missing.`;
    },
    wandering: () =>
      `Not settled. ${reproduces}The error in ${named} is slow and correlated, as from a sensor that wanders, and the intervals allow for that. A small missing effect would look the same.`,
    disturbed: () =>
      `Not settled: the system seems to be randomly disturbed, and the intervals allow for that. ${reproduces}An unmeasured influence would look the same.`,
    'slow-error': () =>
      `${undecided} The residuals of ${named} keep one sign for longer than noise usually does, as from a sensor that wanders. More measurements would tell.`,
    rival() {
      if (rivals.length < 2) return `${undecided} Other terms fit nearly as well.`;
      const [own, next] = rivals.map(({ probability }) => probability);
      const odds = `These terms have a probability of ${formatChance(own)}, and a model ${describeRival(space, rivals[0].coefficients, rivals[1].coefficients)} has ${formatChance(next)}.`;
      if (own < SETTLED_PROBABILITY) return `${undecided} ${odds}${decides}`;
      const lacks =
        2 * log(own / next) < CLEAR_LEAD
          ? 'Settling takes odds of 20 to 1.'
          : 'But the measurements themselves do not yet rule out every rival.';
      return `Not settled yet. ${odds} ${lacks}${decides}`;
    },
    'other-law': () =>
      `${undecided} Another law fits about as well, and differs beyond the data: ${rivalEquations()}.${decides}`,
    drifting: () =>
      `${undecided} The sensor of ${named} may be drifting, which would move the coefficients. A longer or a second run would tell.`,
    piled: () =>
      `Not settled. ${reproduces}But that takes several shapes of one variable, so the law may be of a kind that is not in the catalogue.`,
    unseen: () =>
      `Not settled yet. These terms lead, but an absent term could still hold ${Math.ceil(100 * judgement.share!)}% of a ${rate}. Measurements in other places would narrow that.`,
    untested: () => 'Not settled yet. These terms lead, but they must hold in one more place first.',
    halved: () => `${undecided} If ${second} belongs too, ${first} could be half as large.${decides}`,
    decisive: () =>
      `${undecided} The data leave room for ${first}, which is small but would change what happens in the long run.${decides}`,
    undetermined: () =>
      `Not settled: the data cannot fix ${listed(judgement.parameters!.map((index) => describeTerm(fitted, index)))}. A known value or start, or one more column, would.`,
    mirror: () =>
      `${undecided} Other values fit as well, and the intervals hold both: ${rivalEquations()}. A bound, a known start or one more column would decide.`,
    unbounded: () =>
      `${undecided} They bound ${listed(judgement.parameters!.slice(0, 3).map((index) => describeTerm(fitted, index)))} on one side only. Rows closer together, or a wider range, would fix that.`,
    imprecise: () =>
      `Not settled yet. These terms lead, but their ${rate}s could be off by ${formatPercent(Math.min(0.99, judgement.share!))} beyond the data. More measurements would narrow that.`,
    'blows-up': () => 'Not settled: the model fits, but it can blow up soon after its data end.',
    swamped: () => `${undecided} The noise in ${named} is larger than any change that the model explains.`,
    confounded: () =>
      'Not settled. This is the simplest model that fits, but on these measurements a mixture of other terms does the same. Measure in other places.',
    contested: () =>
      `${undecided} A check on more rows of the recording prefers other terms or values for ${named}.`,
    diverged: () =>
      'The fit diverged on the latest measurements, so they are left out and this is the last good model.',
  };
  return sentences[reason]();
}
