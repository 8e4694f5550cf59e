import type { Analysis } from './analyse.ts';
import { isSwamped } from './residuals.ts';
import { describeColumn } from './tracks.ts';
import type { FitOptions, FitResult } from './types.ts';
import { findAdvice, isWellSupported, widerLibraryLeads } from './widen.ts';
import { describeRival, listedNames, percent } from './wording.ts';

export type Judgement = Pick<FitResult, 'verdict' | 'summary' | 'advice'>;

/** The probability that the best set of terms needs before it is settled. */
const SURE = 0.95;

/** A model that reproduces this share of every variable's variance is close, whatever it leaves. */
const CLOSE = 0.99;

/** Below this many values, a pattern is too thin a ground for blaming the library. */
const MANY = 60;

export function judge(analysis: Analysis, onShare?: (share: number) => void): Judgement {
  const { dataset, problem, agreements, posterior, contenders, coefficients, evidence } = analysis;
  const columns = dataset.variables.map((_, v) => describeColumn(dataset.runs.map((run) => run.columns[v])));
  if (columns.every(({ spread }) => spread === 0)) {
    return { verdict: 'no-signal', summary: 'Not settled: nothing in the table changes.' };
  }
  const patterned = dataset.variables.filter((_, v) => agreements[v].patterned);
  const worst = Math.min(...agreements.map(({ explained }) => explained));
  const isNoise = (v: number) => isSwamped(agreements[v]) && !(columns[v].roughness < 1);
  if (patterned.length === 0 && columns.every((_, v) => isNoise(v))) {
    return {
      verdict: 'no-signal',
      summary:
        'Not settled: the measurements look like noise. Either they hold no dynamics, or the rows are too far apart to show any.',
    };
  }

  const { probability } = posterior.sets[0];
  const cells = columns.reduce((total, { count }) => total + count, 0);
  const isClose = worst >= CLOSE;
  // On a few noisy rows, some term of a wider library always helps a little.
  const isDoubted =
    patterned.length === 0 && (probability >= SURE || cells >= MANY) && widerLibraryLeads(analysis);
  const advice = patterned.length > 0 || isDoubted ? findAdvice(analysis, isClose, onShare) : undefined;
  if (advice) {
    const summary = `Not settled: the library falls short, and ${describeAdvice(advice.change)} fits${advice.fits ? '' : ' far better'}.`;
    return { verdict: 'library-short', summary, advice: advice.change };
  }
  const reproduces = `Simulated, the model reproduces ${percent(worst)} of the variance${agreements.length > 1 ? ' of its worst column' : ''}`;
  const rows = dataset.runs.reduce((count, { times }) => count + times.length, 0);
  const pattern = `the residuals of ${listedNames(patterned)} are not noise`;
  if (patterned.length > 0 && (cells >= MANY || isWellSupported(analysis))) {
    if (isClose) {
      return {
        verdict: 'open',
        summary: `Close, but not settled. ${reproduces}, yet ${pattern}. A small effect is missing, or the instrument smooths its readings.`,
      };
    }
    return cells >= MANY
      ? {
          verdict: 'library-short',
          summary: `Not settled: the library falls short. ${reproduces}, and ${pattern}. A variable may be unmeasured, or a term may be of another kind.`,
        }
      : {
          verdict: 'open',
          summary: `Not settled: the model fits poorly. ${reproduces}, and ${pattern}. Check the times and values. If they are right, a variable or a kind of term may be missing.`,
        };
  }
  const undecided = (reason: string): Judgement => ({
    verdict: 'open',
    summary: `Not settled: the data cannot decide. ${reason}`,
  });
  if (!isWellSupported(analysis)) {
    const count = contenders[0].terms.length;
    const model =
      count === 0 ? 'rule out any term' : `confirm a model of ${count} term${count > 1 ? 's' : ''}`;
    const scarce =
      evidence < rows / 2 ? `The ${rows} rows repeat one another too much` : `${rows} rows are too few`;
    return undecided(
      `${scarce} to ${model}. ${reproduces}${patterned.length > 0 ? `, and ${pattern}` : ''}.`,
    );
  }
  if (probability < SURE) {
    const rival = describeRival(problem.space, coefficients, contenders[1].coefficients);
    return undecided(
      `These terms have a probability of ${percent(Math.min(probability, SURE - 0.01))}, and a model ${rival} has ${percent(posterior.sets[1].probability)}. A run from another start would help.`,
    );
  }
  const lost = dataset.variables.filter((_, v) => isSwamped(agreements[v]));
  if (lost.length > 0)
    return undecided(`The noise in ${listedNames(lost)} is larger than any change that the model explains.`);
  return {
    verdict: 'settled',
    summary: `Settled. ${reproduces}, what is left looks like noise, and no other set of terms in this library comes close.`,
  };
}

function describeAdvice({ degree, trig, order, constant }: Partial<FitOptions>): string {
  if (order) {
    const more = degree ? ` --degree ${degree}` : trig ? ' --trig' : '';
    return `a second-order model (--order 2${more})`;
  }
  if (degree) return `degree ${degree} (--degree ${degree})`;
  if (trig) return 'one with sines and cosines (--trig)';
  return constant ? 'one with the constant (--constant)' : 'one with every term allowed';
}
