// The likelihood method for a field of which only noisy values are known. docs/weak-form.md describes it.
import { concatenate, quadraticForm, rowOf } from '../../numerics/arrays.ts';
import { clamp } from '../../numerics/math.ts';
import { median } from '../../numerics/statistics.ts';
import { MOST_STEPS, MOST_TRIALS, WINDOW } from '../../thresholds.ts';
import { isConfounded } from '../../verdict/confounding.ts';
import { judge, marginOf } from '../../verdict/judge.ts';
import type { Outside } from '../../verdict/types.ts';
import { outsideOf } from '../stateSpace/outside.ts';
import { absentTerms } from '../quadratic/absent.ts';
import { Posterior } from '../quadratic/posterior.ts';
import { allowedTerms, sameTerms, supportOf } from '../quadratic/search.ts';
import { SetFit } from '../quadratic/setFit.ts';
import type { Estimate } from '../../verdict/estimate.ts';
import { type Choice, choose } from './choose.ts';
import { type TermFilter, weakCosts, weakSpace } from './costs.ts';
import { type Evidence, evidenceOf, priorOf } from './evidence.ts';
import { levelsOf } from './noise.ts';
import type { PatchRows } from './rows.ts';
import { multipliedOut, type WeakLibrary } from './terms.ts';
import { momentsAbout } from './whiten.ts';

const DENSE_STEPS = 4;

/** Laid out as the library's `space` says. */
export interface WeakEstimate extends Omit<Estimate, 'spread' | 'members'> {
  noise: number[];
  resolution: number[];
  /** The share of each variable's rate that the model explains. */
  explained: number[];
  patterned: boolean;
}

/** What the rows say of each equation, when weighed for the noise that these coefficients would give them. */
type Weigher = (coefficients: Float64Array) => Evidence[];

export function fitWeakForm(
  library: WeakLibrary,
  rows: PatchRows[],
  isAllowed: TermFilter = () => true,
): WeakEstimate {
  const { variables } = library;
  const space = weakSpace(library);
  const count = library.terms.length;
  const patches = rows.map(({ patch }) => patch);
  const levels = levelsOf(patches);
  const costs = weakCosts(library, levels, isAllowed);
  const evidenceFor = (e: number, centre: Float64Array) =>
    evidenceOf(library, momentsAbout(library, rows, e, centre, levels), centre);
  const weigh: Weigher = (centre) => variables.map((_, e) => evidenceFor(e, rowOf(centre, count, e)));

  const { evidence, ...choice } = search(weigh, costs.own);
  const patterned = hasPattern(evidence);
  const explained = evidence.map((each) => each.explained);

  /** Really fits each equation in which a rival differs, with the rows weighed for its own noise. */
  function leavesOnlyNoise(rival: Float64Array): boolean {
    return variables.every((_, e) => {
      const start = rowOf(rival, count, e);
      const terms = supportOf(start);
      if (sameTerms(terms, supportOf(rowOf(choice.posterior.coefficients, count, e)))) return true;
      const fitTo = (own: Evidence) => new SetFit(own.model, priorOf(own, costs.own, e), terms);
      const reweighed = evidenceFor(e, fitTo(evidenceFor(e, start)).coefficients());
      return fitTo(reweighed).misfit < reweighed.mostByChance;
    });
  }
  const { posterior, hasLookAlike } = tryLookAlikes(choice, leavesOnlyNoise);

  function outside(): Outside {
    const refitted = patterned ? converge(weigh, costs.wider, posterior.coefficients) : undefined;
    if (refitted && hasPattern(refitted.evidence)) return { probability: 1, terms: [], fits: false };
    const wider = refitted ?? choose(evidence, costs.wider, [posterior.best.terms]);
    return outsideOf(space, costs.own, wider.posterior, space);
  }

  const resolution = variables.map(() => 0);
  for (const { term, most } of absentTerms(posterior)) {
    const e = Math.floor(term / count);
    resolution[e] = Math.max(resolution[e], Math.min(1, most * evidence[e].shares[term % count]));
  }

  const { low, high } = posterior.intervals();
  return {
    coefficients: multipliedOut(library, posterior.coefficients),
    low: multipliedOut(library, low),
    high: multipliedOut(library, high),
    inclusion: multipliedOut(library, posterior.inclusion, false),
    rivals: posterior
      .rivals()
      .map((rival) => ({ ...rival, coefficients: multipliedOut(library, rival.coefficients) })),
    judgement: judge({
      ...marginOf(posterior),
      freedom: posterior.freedom,
      explained,
      patterned,
      signal:
        (['smooth', 'rough'] as const).find((kind) => evidence.some(({ signal }) => signal === kind)) ??
        'none',
      outside,
      isConfounded: () => hasLookAlike || isConfounded(space, posterior, (term) => costs.own[term] < WINDOW),
      lastObjection: () => (resolution.includes(1) ? { reason: 'unseen', share: 1 } : undefined),
    }),
    noise: variables.map((_, v) => Math.sqrt(median(patches.map(({ noise }) => noise[v])))),
    resolution: library.order === 2 ? [...variables.map(() => 0), ...resolution] : resolution,
    explained,
    patterned,
  };
}

const hasPattern = (evidence: Evidence[]) => evidence.some(({ patterned }) => patterned);

/** A plain model may win by its prior and yet leave a pattern. If the library can do better, others get their turn. */
function search(weigh: Weigher, costs: Float64Array) {
  const dense = denseFit(weigh, costs);
  const first = converge(weigh, costs, dense.coefficients);
  const refuted: number[][] = [];
  let trial = first;
  while (hasPattern(trial.evidence) && dense.fits && refuted.length < MOST_TRIALS) {
    refuted.push(trial.posterior.best.terms);
    trial = converge(weigh, costs, dense.coefficients, refuted);
  }
  return hasPattern(trial.evidence) ? first : trial;
}

/** With no model yet, the noise of high derivatives drowns their signal. A fit of every term weighs the rows far better. */
function denseFit(weigh: Weigher, costs: Float64Array) {
  let coefficients: Float64Array = new Float64Array(costs.length);
  let fits = false;
  for (let step = 0; !fits && step < DENSE_STEPS; step++) {
    const evidence = weigh(coefficients);
    fits = step > 0 && !hasPattern(evidence);
    coefficients = concatenate(
      evidence.map((each, e) => {
        const prior = priorOf(each, costs, e);
        return new SetFit(each.model, prior, allowedTerms(prior)).coefficients();
      }),
    );
  }
  return { coefficients, fits };
}

/** The rows' noise depends on the coefficients, so the two are found in turn. */
function converge(weigh: Weigher, costs: Float64Array, start: Float64Array, refuted: number[][] = []) {
  const seen: number[][] = [];
  for (let centre = start; ;) {
    const evidence = weigh(centre);
    const choice = choose(evidence, costs, seen, refuted);
    const { best, model, coefficients } = choice.posterior;
    const step = coefficients.map((value, i) => value - centre[i]);
    const visits = seen.filter((earlier) => sameTerms(earlier, best.terms)).length;
    const hasArrived = visits > 0 && quadraticForm(model.information, model.size, step, 0) < 1;
    seen.push(best.terms);
    if (hasArrived || visits > 2 || seen.length === MOST_STEPS) return { ...choice, evidence };
    centre = coefficients;
  }
}

/** A look-alike that leaves a pattern is out. Against one that leaves only noise, the data have nothing to say. */
function tryLookAlikes({ posterior, lookAlikes }: Choice, leavesOnlyNoise: (rival: Float64Array) => boolean) {
  const tried = lookAlikes.slice(0, MOST_TRIALS);
  const standing = tried.filter(({ coefficients }) => leavesOnlyNoise(coefficients));
  const [best, ...others] = posterior.sets;
  const sets = [
    best,
    ...others.filter((set) => !tried.some(({ terms }) => sameTerms(terms, set.terms))),
    ...standing
      .filter(({ terms }) => terms !== best.terms)
      .map(({ terms, score, penalty }) => ({
        terms,
        score: clamp(penalty, best.score, score),
      })),
  ].sort((a, b) => a.score - b.score);
  return {
    posterior: new Posterior(posterior.model, posterior.prior, sets, posterior.freedom),
    hasLookAlike: standing.length > 0,
  };
}
