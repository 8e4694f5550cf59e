import type { Posterior } from '../likelihood/quadratic/posterior.ts';
import { cholesky, solveLower } from '../numerics/cholesky.ts';
import { log } from '../numerics/math.ts';
import { sum } from '../numerics/statistics.ts';
import { FADED, RIVAL_WORTH } from '../thresholds.ts';

/** How many rival sets a measurement is asked to tell from the chosen one. */
const MOST_DISPUTES = 8;

/** A rival with less than this share of the leading rival's probability is not worth its time. */
const OUTSIDER = 0.05;

/** What a rival disputes: a term that it lacks, given those that it adds; or else the terms that it adds. */
interface Dispute {
  weight: number;
  /** Positions among the columns. `lacking` is −1 if the rival has every chosen term. */
  lacking: number;
  added: number[];
}

/**
 * Values new information: by how much it raises the log-determinant for the chosen terms, plus how much
 * it lowers the log-variance of the coefficient that each rival disputes, weighted by the rival's probability.
 */
export class InformationGain {
  /** The coefficients that matter: the chosen terms, then those that rivals add. */
  readonly columns: number[];
  private readonly chosen: number;
  private readonly disputes: Dispute[];
  private readonly known: Float64Array;
  private readonly factor: Float64Array;
  /** Each column's information in terms of the factor, and what is left of it beyond the chosen terms. */
  private readonly reduced: Float64Array[];
  private readonly fresh: Float64Array;
  private readonly baseline: number;

  constructor({ model, prior, best, sets: [, ...others] }: Posterior) {
    const terms = best.columns;
    const rivals = others
      .slice(0, MOST_DISPUTES)
      .filter(({ probability }) => probability > OUTSIDER * others[0].probability);
    const columns = [...new Set([...terms, ...rivals.flatMap((rival) => rival.terms)])];
    const count = columns.length;
    const doubt = sum(rivals.map(({ probability }) => probability));
    this.columns = columns;
    this.chosen = terms.length;
    this.disputes = rivals.map((rival) => ({
      weight: (RIVAL_WORTH * rival.probability) / (doubt + FADED),
      lacking: best.terms.findIndex((term) => !rival.terms.includes(term)),
      added: rival.terms.map((term) => columns.indexOf(term)).filter((a) => a >= terms.length),
    }));
    this.known = new Float64Array(count * count);
    columns.forEach((i, a) => {
      columns.forEach((j, b) => (this.known[a * count + b] = model.information[i * model.size + j]));
      this.known[a * count + a] += 1 / (prior.widths[i] * prior.widths[i]);
    });
    this.factor = new Float64Array(terms.length * terms.length);
    this.reduced = columns.map(() => new Float64Array(terms.length));
    this.fresh = new Float64Array(count);
    this.baseline = this.worthOf(new Float64Array(count * count));
  }

  /** `added` is columns × columns. Only its diagonal, and the chosen terms' columns below it, are read. */
  of(added: Float64Array): number {
    return this.worthOf(added) - this.baseline;
  }

  private worthOf(added: Float64Array): number {
    const { known, factor, reduced, fresh, chosen } = this;
    const count = fresh.length;
    for (let a = 0; a < chosen; a++) {
      for (let b = 0; b <= a; b++) factor[a * chosen + b] = known[a * count + b] + added[a * count + b];
    }
    cholesky(factor, chosen);
    let worth = 0;
    for (let a = 0; a < count; a++) {
      const column = reduced[a];
      for (let b = 0; b < chosen; b++)
        column[b] = a < chosen ? Number(a === b) : known[a * count + b] + added[a * count + b];
      solveLower(factor, chosen, column);
      if (a < chosen) {
        if (factor[a * chosen + a] > 0) worth += 2 * log(factor[a * chosen + a]);
      } else {
        const whole = known[a * count + a] + added[a * count + a];
        fresh[a] = Math.max(whole - this.overlap(a, a), Number.EPSILON * whole);
      }
    }
    for (const { weight, lacking, added: extras } of this.disputes) {
      let variance = lacking < 0 ? 0 : this.overlap(lacking, lacking);
      for (const extra of extras) {
        const share = lacking < 0 ? 1 : this.overlap(lacking, extra);
        variance += (share * share) / fresh[extra];
      }
      if (variance > 0) worth -= weight * log(variance);
    }
    return worth;
  }

  private overlap(a: number, b: number): number {
    const left = this.reduced[a];
    const right = this.reduced[b];
    let total = 0;
    for (let i = 0; i < left.length; i++) total += left[i] * right[i];
    return total;
  }
}
