// Belief over laws: p(law | data) ∝ exp(−score / 2), over all that a search has fitted or proposed, with a normal
// distribution of values for each. This is Bayesian model averaging in Occam's window (Madigan and Raftery 1994).
import { atomsOf, type Frame, type Law, type Term, valueKeys, withValues } from '../law/law.ts';
import { type Evidence, type FittedLaw, WINDOW } from '../likelihood/evidence.ts';
import { cholesky } from '../numerics/cholesky.ts';
import { hashText } from '../numerics/hash.ts';
import { evenShare, exp, square } from '../numerics/math.ts';
import { remembered } from '../numerics/memo.ts';
import { type Normal, NORMAL_QUANTILE, quantileFor, reachOf } from '../numerics/quantiles.ts';
import { Random } from '../numerics/random.ts';
import { sum } from '../numerics/statistics.ts';

/** How many of the leading laws are reported. */
export const MOST_RIVALS = 6;

/** How many of the leading entries make up the draws. */
const LEADERS = 16;

/** One law with one kind of noise, at one optimum. */
export interface Entry<Fit extends Evidence = Evidence> {
  key: number;
  frame: Frame;
  terms: Term[];
  score: number;
  /** Whether it has a term, or is of a kind, that the user did not allow. */
  isOutside: boolean;
  /** Given if it was really fitted, and not only proposed. */
  fit?: Fit;
  /** Counts from zero among separate optima of the same terms, as when two rates can be swapped. */
  optimum?: number;
  /** Its values, which are worked out only once. An entry without any stands for many laws that cannot be written down, and `unlisted` says which. */
  solve?(): FittedLaw;
  unlisted?: 'smooth' | 'traceless';
}

export type Weighed<Fit extends Evidence = Evidence> = Entry<Fit> & { probability: number };

/** All the entries that are one law, however it is spelled and whatever its noise. The likeliest comes first. */
export interface Candidate<Fit extends Evidence = Evidence> {
  entries: Weighed<Fit>[];
  probability: number;
  atoms: number[];
}

/** The entry of a law that was only proposed. */
export function entryOf(
  { key, frame, terms, isOutside, solve, unlisted }: Omit<Entry, 'score' | 'fit'>,
  score: number,
): Entry<never> {
  return { key, frame, terms, score, isOutside, fit: undefined, optimum: 0, solve, unlisted };
}

function weighed<Fit extends Evidence>(entry: Entry<Fit>, probability: number): Weighed<Fit> {
  const { key, frame, terms, score, isOutside, fit, optimum = 0, solve, unlisted } = entry;
  return { key, frame, terms, score, isOutside, fit, optimum, solve, unlisted, probability };
}

/** The atoms of a law's rates, each once. */
function atomsIn({ terms, frame }: Entry): number[] {
  const atoms: number[] = [];
  for (const term of terms) {
    if (term.equation >= frame.variables.length) continue;
    if (!term.atoms) atoms.push(term.key);
    else for (const atom of atomsOf(term)) atoms.push(atom);
  }
  return terms.some((term) => term.atoms) ? [...new Set(atoms)] : atoms;
}

export class Posterior<Fit extends Evidence = Evidence> {
  /** The law on show, which is the most probable of those that the user allowed. */
  readonly shown: Weighed<Fit> & Required<Pick<Entry<Fit>, 'solve'>>;
  /** Most probable first. Their probabilities sum to 1. */
  readonly entries: Weighed<Fit>[];
  /** The law on show, and then the others, most probable first. */
  readonly candidates: Candidate<Fit>[];
  /** The degrees of freedom of the noise's estimate. */
  readonly freedom: number;

  constructor(shown: Entry<Fit>, others: Entry<Fit>[], freedom: number) {
    const least = others.reduce((best, { score }) => Math.min(best, score), shown.score);
    const kept = [shown, ...others.filter(({ score }) => score < least + WINDOW)];
    // The law on show is never quite impossible, or its terms would vanish from the chart.
    const weights = kept.map(({ score }) =>
      score === least ? 1 : Math.max(exp((least - score) / 2) || 0, 1e-300),
    );
    const total = sum(weights);
    const all = kept.map((entry, n) => weighed(entry, weights[n] / total));
    this.shown = all[0] as this['shown'];
    this.entries = all.sort((a, b) => b.probability - a.probability);
    this.freedom = Math.max(1, freedom);

    const candidates = new Map<number, Candidate<Fit>>();
    for (const entry of [this.shown, ...this.entries.filter((each) => each !== this.shown)]) {
      const atoms = atomsIn(entry);
      const rates = entry.terms.reduce(
        (count, { equation }) => count + Number(equation < entry.frame.variables.length),
        0,
      );
      const kind = entry.unlisted ?? (entry.frame === shown.frame ? 'same' : 'other');
      const key = sum(atoms) + hashText(kind, 64 * rates + entry.optimum!);
      let candidate = candidates.get(key);
      if (!candidate) candidates.set(key, (candidate = { entries: [], probability: 0, atoms }));
      candidate.entries.push(entry);
      candidate.probability += entry.probability;
    }
    const [first, ...rest] = candidates.values();
    this.candidates = [first, ...rest.sort((a, b) => b.probability - a.probability)];
  }

  get law(): Law {
    return this.shown.solve().law;
  }

  /** Whether an entry is a law in the same variables as the one on show. */
  isComparable = (entry: Entry): boolean => !entry.unlisted && entry.frame === this.shown.frame;

  /** The laws that can be written beside the one on show, which comes first. */
  leaders(count = MOST_RIVALS): { candidate: Candidate<Fit>; law: Law; probability: number }[] {
    return this.candidates
      .filter(({ entries }) => this.isComparable(entries[0]))
      .slice(0, count)
      .map((candidate) => ({
        candidate,
        law: candidate.entries[0].solve!().law,
        probability: Math.min(1, candidate.probability),
      }));
  }

  /** The laws that have all of these atoms. */
  holding(atoms: number[]): Candidate<Fit>[] {
    return this.candidates.filter(
      (each) => this.isComparable(each.entries[0]) && atoms.every((atom) => each.atoms.includes(atom)),
    );
  }

  /** The probability that the true law has terms that the user did not allow. */
  outside(): number {
    return sum(this.entries.map(({ isOutside, probability }) => (isOutside ? probability : 0)));
  }

  /** The leading entries that pass a test, with probabilities that sum to 1. */
  private leading(test: (entry: Entry) => boolean = () => true): Weighed<Fit>[] {
    const entries = this.entries.filter((entry) => this.isComparable(entry) && test(entry)).slice(0, LEADERS);
    const total = sum(entries.map(({ probability }) => probability));
    return entries.map((entry) => weighed(entry, entry.probability / total));
  }

  /**
   * The half-width of each value's 95% interval, given the terms on show and with any kind of noise. In a rival, or in
   * another spelling, a coefficient means something else, since it shares the work with other terms.
   */
  reaches(): Float64Array {
    const { law } = this;
    const keys = valueKeys(law);
    const stretch = quantileFor(this.freedom) / NORMAL_QUANTILE;
    const mixtures = keys.map((): Normal[] => []);
    const add = ({ law: other, covariance }: FittedLaw, weight: number) =>
      valueKeys(other).forEach((key, a, { length }) => {
        const index = keys.indexOf(key);
        if (index < 0 || !covariance) return;
        const deviation = stretch * Math.sqrt(covariance[a * (length + 1)]);
        mixtures[index].push({ weight, mean: other.values[a] - law.values[index], deviation });
      });
    add(this.shown.solve(), 1e-9);
    const rates = law.terms.filter(({ equation }) => equation < law.frame.variables.length);
    for (const { terms, solve, probability } of this.candidates[0].entries)
      if (rates.every(({ key }) => terms.some((term) => term.key === key))) add(solve!(), probability);
    return Float64Array.from(mixtures, reachOf);
  }

  /** Laws drawn from the posterior, the same at every call. Any first few are a fair sample. `stretch` scales their spread. */
  draws(count: number, stretch = 1, isDrawn?: (entry: Entry) => boolean): { entry: Entry<Fit>; law: Law }[] {
    const random = new Random(0, 'members');
    const leaders = this.leading(isDrawn);
    return Array.from({ length: count }, (_, n) => {
      let position = evenShare(n);
      const entry = leaders.find(({ probability }) => (position -= probability) < 0) ?? leaders[0];
      const fitted = entry.solve!();
      const moves = scatter(
        fitted,
        fitted.law.values.map(() => stretch * random.normal()),
        0,
        fitted.law.values.slice(),
      );
      return {
        entry,
        law: withValues(
          fitted.law,
          fitted.law.values.map((value, a) => value + moves[a]),
        ),
      };
    });
  }

  /** The second moment of the leading laws' coefficients about those on show, summed over equations. `names` lay it out. */
  spread(names: string[]): Float64Array {
    const size = names.length;
    const spread = new Float64Array(size * size);
    const { law: shown } = this;
    const add = (a: Term, b: Term, value: number) => {
      const [i, j] = [names.indexOf(a.name), names.indexOf(b.name)];
      if (a.equation === b.equation && i >= 0 && j >= 0) spread[i * size + j] += value;
    };
    for (const { solve, probability } of this.leading()) {
      const { law, covariance } = solve!();
      const count = law.values.length;
      const gaps = new Map(law.terms.map((term, a) => [term.key, { term, gap: law.values[a] }]));
      shown.terms.forEach((term, a) =>
        gaps.set(term.key, { term, gap: (gaps.get(term.key)?.gap ?? 0) - shown.values[a] }),
      );
      for (const a of gaps.values())
        for (const b of gaps.values()) add(a.term, b.term, probability * a.gap * b.gap);
      if (covariance)
        law.terms.forEach((a, i) =>
          law.terms.forEach((b, j) => add(a, b, probability * covariance[i * count + j])),
        );
    }
    return spread;
  }
}

const rootOf = remembered(({ law, covariance }: FittedLaw) => {
  const root = covariance?.slice() ?? new Float64Array(square(law.values.length));
  cholesky(root, law.values.length);
  return root;
});

/** Turns independent normal numbers, from `normals[from]` on, into a move of the law's values with their covariance. */
export function scatter(
  fitted: FittedLaw,
  normals: Float64Array,
  from: number,
  out: Float64Array,
): Float64Array {
  const root = rootOf(fitted);
  const size = out.length;
  for (let a = 0; a < size; a++) {
    out[a] = 0;
    for (let b = 0; b <= a; b++) out[a] += root[a * size + b] * normals[from + b];
  }
  return out;
}
