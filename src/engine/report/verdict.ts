// The verdict in words, the same in every view.
import { CLOSE, SWAMPED } from '../dataset/columns.ts';
import { quoted } from '../errors.ts';
import { printExpression } from '../expression/print.ts';
import type { Frame, Law } from '../law/law.ts';
import type { Model, ModelSpace } from '../law/model.ts';
import { modelOf } from '../law/plainTerms.ts';
import { exponentOf, roundTo } from '../numerics/digits.ts';
import { CONFIDENCE } from '../numerics/statistics.ts';
import { TOLERANCE } from '../posterior/region.ts';
import type { Judgement, Reason } from '../verdict/types.ts';
import { briefNumber, counted, inUnit, listed, listedNames } from '../words.ts';
import { describeAdvice, orderOf, outsideTerms } from './advice.ts';
import { HEADINGS } from './headings.ts';
import { formatChance, formatPercent } from './percent.ts';
import type { FitOptions, HiddenModel, Units } from './types.ts';
import { describeRival, describeValue, nameOf } from './wording.ts';

/** A simulation that explains less of a column's variance does not follow it. */
const NOT_FOLLOWED = 0.1;

/** What the sentences may draw on. */
export interface Wording {
  space: ModelSpace;
  judgement: Judgement;
  model: Model;
  /** The law whose values the judgement counts. */
  law?: Law;
  /** The names of the measured columns. The default is the variables. */
  columns?: string[];
  units?: Units;
  /** From a simulation over the measurements, where there was one. */
  replay?: { explained: number[]; misfits: number[]; horizon?: number };
  resolution?: number[];
  /** The options that would bring in a better law. */
  advice?: Partial<FitOptions>;
  /** A model with a hidden variable that fits better. */
  hidden?: HiddenModel;
  /** Whether the model was typed by the user. */
  isTyped?: boolean;
  /** The name of a run without which the rest agree, which is the likelier cause of a poor fit. */
  disagreeing?: string;
}

/** The start, in round numbers, from which a run would best part the model from its rival. */
export function decidingStart({ rival, reason }: Judgement): Map<string, number> {
  if (!rival?.place || reason === 'mirror') return new Map();
  const { symbols, perRun = [] } = rival.law.frame;
  const rounded = (value: number) => roundTo(value, 2 + Math.max(0, exponentOf(value) - 1));
  const start = new Map(rival.place.map((value, i) => [symbols[i], rounded(value)]));
  for (const { name } of perRun) start.delete(name);
  return start;
}

export function describeVerdict(wording: Wording): string {
  if (wording.disagreeing !== undefined)
    return `${HEADINGS[wording.judgement.verdict]} It seems that ${wording.disagreeing} disagrees with the other runs, since one model fits all the others. Check that all runs are of the same system, under the same conditions.`;
  const { space, judgement, model, law, columns = space.variables, replay, resolution, isTyped } = wording;
  const { verdict, reason, rival, probability = 0 } = judgement;
  const named = listedNames((judgement.columns ?? []).map((m) => columns[m]));
  const values = (most: number) =>
    listed(judgement.values!.slice(0, most).map((index) => describeValue(law!, index)));
  const worst = replay ? Math.min(...replay.explained.slice(0, columns.length)) : 0;
  const span =
    replay?.horizon === undefined
      ? ''
      : ` for ${briefNumber(replay.horizon, 2)} ${wording.units?.time ?? 'time units'} at a time`;
  const worstName = quoted(columns[Math.max(0, replay?.explained.indexOf(worst) ?? 0)]);
  const reproduces = !replay
    ? ''
    : worst < NOT_FOLLOWED && verdict !== 'settled'
      ? `The model does not follow ${worstName}. `
      : `When simulated${span}, the model explains ${columns.length > 1 ? 'at least ' : ''}${formatChance(Math.min(worst, 0.999))} of the variance${columns.length > 1 ? ' of each column' : ''}. `;
  // Rounding must not take a model over the line at which it settles.
  const chance = probability < CONFIDENCE ? Math.min(probability, CONFIDENCE - 0.01) : probability;
  // It comes from a few hundred draws, so it cannot vouch for more nines.
  const odds = `The probability that this model is right is ${chance > 0.99 ? 'over 99%' : formatChance(chance)}.`;

  const start = Array.from(decidingStart(judgement), ([name, value]) => `${name} = ${value}`);
  const decides = start.length > 0 ? ` A run from ${listed(start)} would help to decide.` : '';
  const rate = space.map ? 'next value' : 'rate';
  const unseen = Math.max(...(resolution ?? []));

  const unknowns = judgement.columns?.map((i) => space.variables[i]) ?? [];
  const [unknown, unknownRates] = [listed(unknowns), listed(unknowns.map((name) => `${name}'`))];
  const sentences: Record<Reason, () => string> = {
    clear: () =>
      `${odds} ${reproduces}The residuals look like noise.${unseen > 0 && unseen < 1 ? ` A term we left out could explain up to ${Math.ceil(100 * unseen)}% of a ${rate}.` : ''}`,
    committee: () => (verdict === 'agreed' ? '' : 'The fits still disagree on some terms or their values.'),
    'few-rows': () =>
      `${counted(judgement.rows!, 'row')} cannot decide among ${space.library.terms.length} candidate terms.`,
    searching: () => 'This is the best polynomial model so far. Other kinds of term are still being tried.',
    unconverged: () =>
      `The fit stopped before it had converged, so a better one may exist. ${reproduces}${isTyped ? 'This does not mean that your model is wrong. Bounds on its constants, or known starts, would help the fit.' : 'Fewer columns or a smaller library would help it.'}`,
    diverged: () =>
      'The fit failed on the latest measurements. They are left out, and this is the last good model.',
    unchanging: () => 'Nothing in the measurements changes.',
    noise: () =>
      'The measurements look like noise. Either they follow no equation, or the rows are too far apart to show one.',
    'few-values': () => 'There are too few independent measurements to tell a model from noise.',
    pattern() {
      const pattern = `${reproduces}The residuals of ${named} show a pattern, so they are not just noise.`;
      if (isTyped) return `${pattern} A term or a variable may be missing.`;
      if (space.field)
        return `${pattern} The values may be too few or too far apart, or a field may be unmeasured. A coefficient may also vary in a way that we did not try.`;
      if (verdict === 'library-short')
        return `None of the terms we tried explains these data. ${pattern} A variable may be unmeasured, or the equations may be of another kind.`;
      return worst > SWAMPED
        ? `The model fits only roughly. ${pattern} A variable or a kind of term may be missing.`
        : `The model fits poorly. ${pattern} Check the times and values. If they are right, a variable or a kind of term may be missing.`;
    },
    wandering: () =>
      `${reproduces}The error in ${named} changes slowly, as if the sensor drifts up and down. The intervals allow for that. A small missing effect would look the same.`,
    disturbed: () =>
      `The system seems to be randomly disturbed, and the intervals allow for that. ${reproduces}An unmeasured influence would look the same.`,
    contested: () => `A check on more rows of the recording prefers other terms for ${named}.`,
    untested: () => `${odds} It must still pass one more round.`,
    outside() {
      const { frame } = rival!.law;
      const terms = listed(
        outsideTerms(rival!)
          .slice(0, 3)
          .map((term) => nameOf(printExpression(term))),
      );
      const advice = describeAdvice(wording.advice);
      const isSure = verdict === 'library-short';
      if (isTyped)
        return `The model may lack a term, such as ${terms}. ${reproduces}End an equation with + ? to let the search add to it.`;
      if (frame.map && !space.map)
        return `${isSure ? 'No differential equation explains these rows, but a map fits' : `${odds} A map may fit better`}. A map gives each row from the one before.`;
      if (frame.variables.length > space.variables.length)
        return isSure
          ? `A ${nextOrder(frame)} model fits better.${advice}`
          : `${odds} A ${nextOrder(frame)} model may fit better.`;
      return isSure
        ? `The library lacks terms that fit ${rival!.fits ? 'the measurements' : 'better'}, such as ${terms}.${advice}`
        : `${odds} A term outside the library, such as ${terms}, may belong.`;
    },
    smooth: () =>
      `${verdict === 'library-short' ? 'None of the terms we tried explains these data.' : odds} ${reproduces}A smooth curve with no simple formula fits as well, so the true equation may be of a kind that we did not try.`,
    traceless: () =>
      `${odds} It is the simplest that fits. But some other terms cancel each other at all of these points, so the data cannot show them. Measure in other places.`,
    rival: () =>
      `${odds} A model ${describeRival(space, model, modelOf(rival!.law))} has a probability of ${formatChance(rival!.probability)}.${decides}`,
    mirror() {
      const { terms, constants, values: all } = rival!.law;
      const others = constants.map(({ label }, k) => `${label} = ${briefNumber(all[terms.length + k])}`);
      return `${odds} Other values fit as well, and the intervals include both: ${listed(others)}.${isTyped ? ' A bound, a known start or one more column would decide.' : ''}`;
    },
    undetermined: () =>
      `${reproduces}The data cannot determine ${values(Infinity)}. A known value, a known start or one more column would help.`,
    unseen: () =>
      `Nothing that is read shows any effect of ${unknown}, so the data say nothing about ${unknownRates}. Reading ${unknown} would help.`,
    unscaled: () =>
      `The data cannot determine ${unknownRates}, or the terms that hold ${unknown}. A variable that is not read and always has the same start could have any scale. Reading ${unknown}, or other starts, would help.`,
    unbounded: () =>
      `${odds} The data limit ${values(3)} on one side only. Rows closer together, or a wider range, would help.`,
    imprecise: () =>
      `${odds} These terms are the most probable, but the ${rate}s could be wrong by more than ${formatPercent(TOLERANCE)}. More measurements would help.`,
  };
  const { hidden } = wording;
  const details =
    verdict === 'approximate'
      ? describeApproximation(wording, span) + (hidden ? ` ${describeHidden(hidden)}` : '')
      : hidden
        ? reproduces + describeHidden(hidden)
        : sentences[reason]();
  // A search that is still running has no verdict yet.
  if (reason === 'searching') return details;
  return `${HEADINGS[verdict]} ${details}`.trim();
}

const nextOrder = (frame: Frame) => (orderOf(frame) === 3 ? 'third-order' : 'second-order');

function describeApproximation(
  { space, columns = space.variables, judgement, replay, units }: Wording,
  span: string,
): string {
  const errors = columns.map(
    (name, m) =>
      `${inUnit(briefNumber(replay!.misfits[m], 2), units?.variables, name)}${columns.length > 1 ? ` in ${quoted(name)}` : ''}`,
  );
  const left: Partial<Record<Reason, string>> = {
    wandering: 'A slowly changing error remains, as if the sensor drifts.',
    disturbed: 'The system also seems to be randomly disturbed.',
  };
  const isSmall = Math.min(...replay!.explained.slice(0, columns.length)) >= CLOSE;
  const rest =
    left[judgement.reason] ?? `${isSmall ? 'A small effect' : 'Some effect'} is still unexplained.`;
  return `This model follows the data with a typical error of ${listed(errors)}${span && `, when it is simulated${span}`}. ${rest} The intervals allow for that.`;
}

function describeHidden({ kind, variable }: HiddenModel): string {
  const name = quoted(variable);
  const story = {
    lags: `${name} follows an unmeasured variable with a lag, as a slow sensor does,`,
    feeds: `an unmeasured variable feeds ${name}`,
    exchanges: `${name} flows to and from an unmeasured variable`,
  }[kind];
  return `A model in which ${story} fits better. The data cannot give the scale of the unmeasured variable.`;
}
