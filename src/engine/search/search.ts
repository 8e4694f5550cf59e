// The one search. It looks for the laws with the lowest score, −2 log p(law | data), by best-first search over moves
// (Pearl 1984). A move only proposes. A proposal that promises to win is really fitted, and every fit is cached.
// What is fitted and what is promised together make the posterior.
import { indexOfConstant } from '../law/law.ts';
import {
  type Evidence,
  type FittedLaw,
  type Limit,
  type Meter,
  scoreOf,
  WINDOW,
} from '../likelihood/evidence.ts';
import { exp, square } from '../numerics/math.ts';
import { argmax, sum } from '../numerics/statistics.ts';
import { type Entry, entryOf, Posterior } from '../posterior/posterior.ts';

/** A law that a move puts forward. */
export interface Proposal<Fit extends Evidence> extends Omit<Entry<Fit>, 'score' | 'fit' | 'optimum'> {
  /** Its score less that of the law that it was proposed from. A start has none: it is always fitted, and climbed from. */
  excess?: number;
  /** Really fits it. */
  fit?(limit?: Limit): Fit | undefined;
}

export interface Move<Fit extends Evidence> {
  /** What the user is told meanwhile. */
  stage: string;
  /** Whether it is made on every law that is still climbing, and not only on the best and the one on show. */
  isCheap?: boolean;
  /** Whether it waits until the closest rivals have been really fitted. */
  isLate?: boolean;
  /** How many of its promising proposals are fitted even after one has won. */
  beam?: number;
  /** Whether it is worth its cost now. The default is yes. */
  isWanted?(from: Fit, search: Search<Fit>): boolean;
  propose(from: Fit, search: Search<Fit>): Iterable<Proposal<Fit>>;
}

/** The excess of a proposal that says nothing beforehand of what it will gain. It counts only once it is fitted. */
export const HOPEFUL = -1;

/** How many promising proposals of one move may fail before it is given up. */
const MOST_FAILURES = 3;

/** A proposal that replaces terms can be far off, so up to `most` such rivals are really fitted, if they might have the `least` probability. */
const AUDIT = { most: 4, least: 0.002 };

/** A law that is beaten by less than this may yet win with another kind of noise, so it goes on climbing. */
export const NARROW = 6;

/** Constants this many standard errors apart are at separate optima. */
const SEPARATE = 3;

/** The multiplications that the searches of one analysis may make between them. That takes some seconds. */
export const BUDGET = 2e9;

/** A law that has been fitted. */
interface Node<Fit extends Evidence> {
  key: number;
  isOutside: boolean;
  fit: Fit;
  /** Whether no move has yet led from it to a better law. */
  isClimbing: boolean;
  /** The moves made on it, each with the temperature at that time and the proposals that remain. */
  made: Map<Move<Fit>, { temperature: number; promises: Promised<Fit>[] }>;
}

interface Promised<Fit extends Evidence> {
  proposal: Proposal<Fit>;
  from: Node<Fit>;
  excess: number;
  /** Stands for the terms that it drops. It is zero if it drops none, or its excess is only a hope. */
  dropped: number;
  distance: number;
  isTried: boolean;
}

export class Search<Fit extends Evidence> {
  /** That of the law that fits best. All scores are taken at it, so that they can be compared. */
  temperature = 1;
  private readonly moves: Move<Fit>[];
  private readonly meter: Meter;
  private readonly budget: number;
  private readonly cache = new Map<number, Node<Fit>[]>();
  private readonly attempts = new Map<number, number>();
  /** Best first. */
  private nodes: Node<Fit>[] = [];
  private weighed?: Posterior<Fit>;

  /** Earlier moves are made first. A search that begins late still gets a share of the budget. */
  constructor(moves: Move<Fit>[], meter: Meter, budget = Math.max(BUDGET / 5, BUDGET - meter.spent)) {
    this.moves = moves;
    this.meter = meter;
    this.budget = meter.spent + budget;
  }

  get best(): Fit {
    return this.nodes[0].fit;
  }

  /** Best first. */
  get fitted(): Fit[] {
    return this.nodes.map(({ fit }) => fit);
  }

  /** The best of the laws that the user allowed. */
  get shown(): Fit | undefined {
    return this.shownNode?.fit;
  }

  /** Whether it stopped for want of budget, with moves still to make. */
  get isCutShort(): boolean {
    return this.meter.spent > this.budget && (this.nextMove(false) ?? this.nextMove(true)) !== undefined;
  }

  /** Fits a law, and will climb from it. */
  start(proposal: Proposal<Fit>): void {
    const node = this.tryOut(proposal);
    if (node && node.made.size === 0) node.isClimbing = true;
  }

  /** Goes on until no move is left, or the budget is spent. `onMove` hears of each move before it is made. */
  run(onMove?: (move: Move<Fit>) => void): this {
    for (let audits = 0; this.shown && this.meter.spent <= this.budget;) {
      let next = this.nextMove(false);
      if (!next && audits++ < AUDIT.most && this.audit()) continue;
      next ??= this.nextMove(true);
      if (!next) break;
      onMove?.(next.move);
      this.make(next.move, next.node);
      audits = 0;
    }
    return this;
  }

  posterior(): Posterior<Fit> {
    if (this.weighed) return this.weighed;
    const fittedEntry = (node: Node<Fit>): Entry<Fit> => {
      const { key, isOutside, fit } = node;
      const score = this.scoreOf(node);
      const optimum = this.cache.get(key)!.filter((other) => this.scoreOf(other) < score).length;
      const { frame, terms } = fit.law;
      return { key, frame, terms, score, isOutside, fit, optimum, solve: () => fit, unlisted: undefined };
    };
    const shown = this.shownNode!;
    // One that promised to win and was not tried is at best a tie. One with no values cannot be tried.
    const promised = this.promises()
      .filter(({ excess }) => excess !== HOPEFUL)
      .map(({ proposal, from, excess }) =>
        entryOf(proposal, this.scoreOf(from) + (proposal.fit ? Math.max(0, excess) : excess)),
      );
    const fitted = this.nodes.filter((node) => node !== shown).map(fittedEntry);
    return (this.weighed = new Posterior(fittedEntry(shown), [...fitted, ...promised], shown.fit.freedom));
  }

  private get shownNode(): Node<Fit> | undefined {
    return this.nodes.find(({ isOutside }) => !isOutside);
  }

  private scoreOf({ fit }: Node<Fit>): number {
    return scoreOf(fit, this.temperature);
  }

  private nextMove(isLate: boolean): { move: Move<Fit>; node: Node<Fit> } | undefined {
    const { nodes, shownNode, temperature } = this;
    for (const move of this.moves) {
      if (Boolean(move.isLate) !== isLate) continue;
      const node = nodes.find((each) => {
        const isLeader = each === nodes[0] || each === shownNode;
        const before = each.made.get(move)?.temperature;
        const isDue =
          before === undefined || (isLeader && (before > 2 * temperature || temperature > 2 * before));
        return (
          (isLeader || (move.isCheap && each.isClimbing)) &&
          isDue &&
          (move.isWanted?.(each.fit, this) ?? true)
        );
      });
      if (node) return { move, node };
    }
    return undefined;
  }

  private make(move: Move<Fit>, from: Node<Fit>): void {
    const made = { temperature: this.temperature, promises: [] as Promised<Fit>[] };
    from.made.set(move, made);
    const own = from.fit.law.terms;
    for (const proposal of move.propose(from.fit, this)) {
      const { excess, terms } = proposal;
      if (excess === undefined) {
        this.start(proposal);
        continue;
      }
      let [dropped, kept] = [0, 0];
      for (const { key } of own) {
        if (terms.some((term) => term.key === key)) kept++;
        else dropped += key;
      }
      made.promises.push({
        proposal,
        from,
        excess,
        dropped: excess === HOPEFUL ? 0 : dropped,
        distance: Math.max(own.length, terms.length) - kept,
        isTried: false,
      });
    }
    this.weighed = undefined;

    let winner: Node<Fit> | undefined;
    for (let tries = 0; tries < (winner ? 0 : MOST_FAILURES - 1) + (move.beam ?? 1); tries++) {
      const promising = made.promises
        .filter(({ excess, isTried, proposal }) => excess < 0 && !isTried && proposal.fit)
        .sort((a, b) => a.excess - b.excess);
      // A distant proposal may be an illusion, so after a failure a near one has its turn.
      const next =
        (tries === 1 && !winner && promising.find(({ distance }) => distance <= 1)) || promising[0];
      if (!next) break;
      const node = this.check(next, made.promises, 0);
      if (node && this.scoreOf(node) < this.scoreOf(winner ?? from)) winner = node;
      // The most promising of a beam may lose only because its noise has yet to shrink.
      else if (node?.fit.law.noise.process && move.beam && tries === 0 && node.made.size === 0)
        node.isClimbing ||= this.scoreOf(node) < this.scoreOf(from) + NARROW;
    }
    if (!winner) return;
    if (winner.made.size === 0) winner.isClimbing = true;
    // A law stays on show when it loses to one outside the library, and so do its rivals.
    if (winner.isOutside && !from.isOutside)
      made.promises = made.promises.filter(({ proposal }) => !proposal.isOutside);
    else {
      from.isClimbing &&= this.scoreOf(from) < this.scoreOf(winner) + NARROW;
      made.promises = [];
    }
  }

  /** Really fits a promise. Its siblings that drop the same terms are taken to be off by as much as it was. */
  private check(promise: Promised<Fit>, siblings: Promised<Fit>[], margin: number): Node<Fit> | undefined {
    const { proposal, from, excess, dropped } = promise;
    const promised = this.scoreOf(from) + excess;
    promise.isTried = true;
    const node = this.tryOut(
      proposal,
      { score: this.scoreOf(from) + margin, temperature: this.temperature },
      promised,
    );
    const error = node ? this.scoreOf(node) - this.scoreOf(from) - excess : Infinity;
    if (dropped !== 0)
      for (const sibling of siblings) if (sibling.dropped === dropped) sibling.excess += error;
    this.weighed = undefined;
    return node;
  }

  /** The proposals that still stand, from the laws that matter. Of two that are the same law, the better source counts. */
  private promises(): Promised<Fit>[] {
    const { nodes, shownNode } = this;
    const found = new Map<number, Promised<Fit>>();
    for (const node of nodes) {
      if (
        node !== nodes[0] &&
        node !== shownNode &&
        !(node.isClimbing && this.scoreOf(node) < this.scoreOf(nodes[0]) + WINDOW)
      )
        continue;
      for (const { promises } of node.made.values()) {
        for (const promise of promises) {
          const { key } = promise.proposal;
          if (!promise.isTried && !this.cache.has(key) && !found.has(key)) found.set(key, promise);
        }
      }
    }
    return [...found.values()];
  }

  /** Really fits the closest rival that replaces some terms, unless the best law is in too much doubt for that to matter. */
  private audit(): boolean {
    const best = this.scoreOf(this.nodes[0]);
    const excessOf = ({ from, excess }: Promised<Fit>) => this.scoreOf(from) + excess - best;
    const all = this.promises();
    const rivals = all.filter(
      ({ proposal, dropped, excess }) => proposal.fit && (dropped !== 0 || excess < 0),
    );
    const closest = rivals[argmax(rivals.map((rival) => -excessOf(rival)))];
    if (!closest) return false;
    const oddsOf = (some: Promised<Fit>[]) => sum(some.map((each) => exp(-Math.max(0, excessOf(each)) / 2)));
    const refuted = sum(this.nodes.slice(1).map((node) => exp((best - this.scoreOf(node)) / 2)));
    const doubt = (oddsOf(rivals) + refuted) / (1 + oddsOf(all) + refuted);
    // It could only matter if it might hold a fair part of the doubt, were its excess half as large.
    if (doubt > 0.5 || exp(-excessOf(closest) / 4) < Math.max(doubt, AUDIT.least)) return false;
    const siblings = [...closest.from.made.values()].find(({ promises }) =>
      promises.includes(closest),
    )!.promises;
    this.check(closest, siblings, WINDOW);
    return true;
  }

  /** A law is fitted a second time only from other constants, or on a far better promise than its first fit kept. */
  private tryOut(proposal: Proposal<Fit>, limit?: Limit, promised = -Infinity): Node<Fit> | undefined {
    const { key, isOutside } = proposal;
    const known = this.cache.get(key) ?? [];
    const attempts = this.attempts.get(key) ?? 0;
    const law = known.length > 0 ? proposal.solve?.().law : undefined;
    const twin = law && known.find(({ fit }) => isSameOptimum(fit, { law }));
    if (limit && ((twin && this.scoreOf(twin) < promised + WINDOW) || attempts >= MOST_FAILURES)) return twin;
    this.attempts.set(key, attempts + 1);
    const fit = proposal.fit!(limit);
    this.meter.onSpent?.();
    if (!fit || !Number.isFinite(scoreOf(fit))) return twin;

    let node = known.find((each) => isSameOptimum(each.fit, fit));
    if (node && scoreOf(fit) > scoreOf(node.fit) + (fit.isConverged && !node.fit.isConverged ? WINDOW : 0))
      return node;
    // What was proposed from a far worse fit of the same law is out of date.
    if (node && scoreOf(fit) < scoreOf(node.fit) - WINDOW) node.made = new Map();
    if (node) node.fit = fit;
    else {
      this.nodes.push((node = { key, isOutside, fit, isClimbing: false, made: new Map() }));
      this.cache.set(key, [...known, node]);
    }
    this.temperature = temperatureAmong(this.nodes.map((each) => each.fit));
    this.nodes = this.nodes.toSorted((a, b) => this.scoreOf(a) - this.scoreOf(b));
    this.weighed = undefined;
    return node;
  }
}

/**
 * That of the law that fits best. But enough false terms can turn smooth errors into what looks like process noise, and
 * would then vouch for themselves. So a law that is not exact must also beat the laws with smooth errors, at
 * the least of their temperatures.
 */
function temperatureAmong(fits: Evidence[]): number {
  const [best, ...others] = fits.toSorted((a, b) => scoreOf(a) - scoreOf(b));
  const { process, wander } = best.law.noise;
  const smooth = others.filter((fit) => fit.isConverged && fit.temperature > best.temperature);
  const least = Math.min(...smooth.map(({ temperature }) => temperature));
  const isBeaten = smooth.some((fit) => scoreOf(fit, least) < scoreOf(best, least));
  return (process ?? wander) && isBeaten ? least : best.temperature;
}

/** Whether two fits of the same terms agree on every constant. */
function isSameOptimum(a: FittedLaw, b: FittedLaw): boolean {
  return a.law.constants.every(({ name }) => {
    const [first, second] = [a, b].map(({ law, covariance }) => {
      const index = indexOfConstant(law, name);
      return { value: law.values[index], variance: covariance?.[index * (law.values.length + 1)] ?? 0 };
    });
    return square(first.value - second.value) <= square(SEPARATE) * (first.variance + second.variance);
  });
}
