// The ladder: the best law of each length. Its rungs are wanted for their simulations, so their values are fitted to
// those, with no process noise: the output-error method (Ljung 1999). Rungs are compared by
//
//   N log(e² + floor²) + cost + price · values
//
// where e is the error on held-out stretches, as a share of the columns' spread, and the cost is the prior's.
import { FOLLOWS } from '../../dataset/columns.ts';
import { longestSpan } from '../../dataset/gaps.ts';
import { SCREENED_ROWS, WORKING_ROWS } from '../../dataset/prepare.ts';
import { mentions } from '../../expression/build.ts';
import { variableLags } from '../../law/delays.ts';
import { type Law, type Piece, piecesOf, type Term, withPieces } from '../../law/law.ts';
import { countWrittenTerms } from '../../law/model.ts';
import { modelOf } from '../../law/plainTerms.ts';
import { lawOfSet, type Neighbourhood } from '../../likelihood/quadratic/neighbourhood.ts';
import { SetFit } from '../../likelihood/quadratic/setFit.ts';
import { bestOfEachSize } from '../../likelihood/quadratic/subsets.ts';
import { around } from '../../likelihood/stateSpace/around.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { valueCounts, withoutProcessNoise } from '../../likelihood/stateSpace/noise.ts';
import { partOfGuess } from '../../likelihood/stateSpace/parts.ts';
import { withNoise } from '../../likelihood/stateSpace/problem.ts';
import { inWindows, misfitsOver } from '../../likelihood/stateSpace/replay.ts';
import { keepsOrder } from '../../likelihood/stateSpace/typedProblem.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { log, square } from '../../numerics/math.ts';
import { remembered } from '../../numerics/memo.ts';
import { rms, sum } from '../../numerics/statistics.ts';
import { costOf } from '../../prior/costs.ts';
import { termsKey } from '../carry.ts';
import { heldOutFactor } from './heldOut.ts';

/**
 * A simulation's errors are smooth, so a table counts as so few `values`, however long it is. An error under the
 * `floor` is too small to be worth a term, and each fitted number has a `price`.
 */
export const WORTH = { values: 24, floor: 0.015, price: 3 };

/** The ladder goes this many terms past the law that the search found, to show that more gain little. */
const BEYOND = 2;

/** A set that multiplies the misfit by more than this `factor` is no rival, so it gets few rows and few steps. */
const FAR_OFF = { factor: 4, steps: { care: 0.2, most: 6 } };

/** A long law is left off if a shorter one has an error this many times smaller. Its fit has gone astray. */
const ASTRAY = 1.2;

export interface Rung {
  fit: Fit;
  /** How many terms it has when it is written out. */
  length: number;
  /** For each sensor, the root mean square of the simulation's error. */
  misfits: number[];
}

export const lengthOf = (law: Law): number => countWrittenTerms(modelOf(law));

export const rungOf = (fit: Fit, misfits: number[]): Rung => ({ fit, length: lengthOf(fit.law), misfits });

/** The errors of the measured columns, each as a share of its spread. */
const sharesOf = ({ fit, misfits }: Rung): number[] =>
  fit.problem.sensors.flatMap(({ scale, isKnown }, m) => (isKnown ? [] : misfits[m] / scale));

export const errorOf = (rung: Rung): number => rms(sharesOf(rung));

/** Whether it reproduces nearly all of every column's variance. */
export const follows = (rung: Rung): boolean => sharesOf(rung).every((share) => 1 - square(share) >= FOLLOWS);

/** The part of a rung's score that its error makes. Lower is better. */
export const missOf = remembered(
  (rung: Rung): number =>
    WORTH.values * log(square(errorOf(rung) * heldOutFactor(rung.fit)) + square(WORTH.floor)),
);

export const temperatureFor = ({ problem }: Guess): number =>
  Math.max(1, sum(valueCounts(problem)) / WORTH.values);

/** The share of the table that a law copies and does not foresee, since a delayed variable has no past there. */
const copiedShare = ({ law, problem }: Fit) =>
  Math.max(0, ...variableLags(law)) / longestSpan(problem.prepared.segments);

/** How many numbers it takes to write the law. */
export const numbersIn = ({ length, fit }: Rung): number => length + fit.law.constants.length;

export const scoreOfRung = (rung: Rung): number =>
  missOf(rung) +
  costOf(rung.fit.law.terms) +
  WORTH.price * (numbersIn(rung) + WORTH.values * copiedShare(rung.fit));

/** The numbers that it takes to write a term out, beside its coefficient. A power about another origin brings lower ones. */
const extraNumbersIn = ({ constants, atoms, form }: Term) =>
  constants.length + (atoms && !form ? atoms.length - 1 : 0);

export class Ladder {
  /** The law that the search found, on the rows that the rungs are fitted to, cut into simulations. */
  private readonly guide: Guess;
  private readonly most: number;
  private readonly byLength = new Map<number, Rung>();
  private readonly tried = new Map<number, Rung | undefined>();
  private placed?: Rung;

  constructor(found: Fit) {
    this.guide = inWindows(partOfGuess(found, WORKING_ROWS), found);
    this.most = found.law.terms.length + BEYOND;
  }

  /** Shortest first. */
  get rungs(): Rung[] {
    const all = [...this.byLength.values()].sort((a, b) => a.length - b.length);
    return all.filter(
      (rung, n) =>
        rung.length <= (this.placed?.length ?? Infinity) ||
        all.slice(0, n).every((shorter) => errorOf(rung) < ASTRAY * errorOf(shorter)),
    );
  }

  /** The fewest terms with which the error is under the floor, if no law has been placed. More are hardly worth fitting. */
  private get enough(): number {
    const lengths = [...this.byLength.values()].flatMap((rung) =>
      errorOf(rung) < WORTH.floor ? rung.fit.law.terms.length : [],
    );
    return this.placed ? Infinity : Math.min(...lengths);
  }

  /** Takes a law as it is, in place of any other of its length. */
  place(rung: Rung): void {
    this.tried.set(termsKey(rung.fit.law), rung);
    this.byLength.set(rung.length, (this.placed = rung));
  }

  /** Fits the best set of each size that a quadratic proposes. With a `reach`, only sizes that near its own. */
  propose(near: Neighbourhood, from = this.guide, reach = Infinity, farOff = FAR_OFF.factor): void {
    const { law, model, prior, own } = near;
    const isRate = (j: number) => law.terms[j]?.equation < law.frame.variables.length;
    const costs = prior.costs.map((cost, j) =>
      isRate(j) ? cost + WORTH.price * extraNumbersIn(law.terms[j]) : Infinity,
    );
    const level = new SetFit(model, prior, own).misfit;
    const most = Math.min(this.most, this.enough + BEYOND, own.length + reach);
    for (const { terms, misfit } of bestOfEachSize(model, { ...prior, costs }, own.filter(isRate), most))
      if (terms.length >= own.length - reach && terms.length <= this.enough + BEYOND)
        this.add(lawOfSet(near, terms).law, from, misfit > farOff * level);
  }

  /** Proposes from the quadratic about a law, among the library's terms and these shapes, with the rows counting as few. */
  proposeAround(guess: Guess, shapes: Piece[], reach?: number): void {
    const from = {
      ...this.guide,
      law: guess.law,
      path: guess.path.length === this.guide.path.length ? guess.path : this.guide.path,
    };
    const near = around(from, [...from.problem.prior.library, ...shapes], temperatureFor(from));
    // Any of these may be chosen, so all are fitted in full.
    if (near) this.propose(near, from, reach, Infinity);
  }

  /** Drops from the next longer rung a symbol that one of its shapes could stand for. The quadratic cannot foresee how far a constant, such as a delay, would then move. */
  shortenTo(length: number): void {
    const { law } = this.byLength.get(length + 1)?.fit ?? {};
    law?.terms.forEach(({ equation, name }, j) => {
      const couldStandIn = (other: Term) =>
        other.equation === equation && other.constants.length > 0 && mentions(other.expression, name);
      if (law.terms.some(couldStandIn)) this.add(withPieces(law, piecesOf(law).toSpliced(j, 1)));
    });
  }

  /** Fits a law as a simulation, unless that has been done. */
  add(law: Law, from = this.guide, isFarOff = false): Rung | undefined {
    const key = termsKey(law);
    if (this.tried.has(key) || lengthOf(law) === 0) return this.tried.get(key);
    const { guide } = this;
    const guess = withNoise({ ...from, law }, withoutProcessNoise(from.problem, from.law.noise));
    const fit = isFarOff ? fitLaw(partOfGuess(guess, SCREENED_ROWS), FAR_OFF.steps) : fitLaw(guess);
    from.problem.work.onSpent?.();
    const rung =
      fit && keepsOrder(fit)
        ? rungOf(fit, misfitsOver(fit.problem === guide.problem ? fit : { ...guide, law: fit.law }))
        : undefined;
    this.tried.set(key, rung);
    const known = rung && this.byLength.get(rung.length);
    if (rung && (!known || (known !== this.placed && scoreOfRung(rung) < scoreOfRung(known))))
      this.byLength.set(rung.length, rung);
    return rung;
  }
}

/** The shapes that some laws hold, each once, with the values from the first law that has it. */
export function shapesIn(fits: Fit[]): Piece[] {
  const shapes = fits.flatMap(({ law }) => piecesOf(law)).filter(({ term }) => term.form && !term.isOutside);
  return shapes.filter(({ term }, n) => shapes.findIndex((other) => other.term.key === term.key) === n);
}
