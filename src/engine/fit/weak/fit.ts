// The likelihood method for a field of which only noisy values are known. docs/weak-form.md describes it.
import { powersOf } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import { concatenate, quadraticForm, rowOf } from '../../numerics/arrays.ts';
import { log, square } from '../../numerics/math.ts';
import { median, sum } from '../../numerics/statistics.ts';
import { MOST_STEPS, MOST_TRIALS, SHAPE_COST } from '../../thresholds.ts';
import { judge, marginOf } from '../../verdict/judge.ts';
import type { Outside } from '../../verdict/types.ts';
import { absentTerms } from '../selection/absent.ts';
import { Posterior } from '../selection/posterior.ts';
import { termCosts } from '../selection/prior.ts';
import { allowedTerms, sameTerms, supportOf } from '../selection/search.ts';
import { SetFit } from '../selection/setFit.ts';
import type { Estimate } from '../types.ts';
import { choose } from './choose.ts';
import { evidenceOf } from './evidence.ts';
import { levelsOf } from './noise.ts';
import type { PatchRows } from './rows.ts';
import { multipliedOut, type WeakLibrary, type WeakTerm } from './terms.ts';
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

/** `isAllowed` may forbid some of the library's own terms, by the names of their parts. */
export function fitWeakForm(
  library: WeakLibrary,
  patches: PatchRows[],
  isAllowed: (equation: number, name: string) => boolean = () => true,
): WeakEstimate {
  const { variables, terms, ownCount } = library;
  const count = terms.length;
  const space: ModelSpace = {
    variables,
    library: { ...library.space.library, terms: terms.map(({ parts }) => parts[0].term) },
  };
  const levels = levelsOf(patches.map(({ patch }) => patch));
  const widerCosts = termCosts(space).map((cost, i) => cost + extraCost(terms[i % count], variables, levels));
  const costs = widerCosts.map((cost, i) =>
    i % count < ownCount && terms[i % count].parts.every(({ name }) => isAllowed(Math.floor(i / count), name))
      ? cost
      : Infinity,
  );

  const leastNoise = levels.map((level) => level.leastNoise);
  const evidenceFor = (e: number, centre: Float64Array) =>
    evidenceOf(library, momentsAbout(library, patches, e, centre, leastNoise), centre);
  const evidenceAbout = (centre: Float64Array) =>
    variables.map((_, e) => evidenceFor(e, rowOf(centre, count, e)));

  /** The rows' noise depends on the coefficients, so the two are found in turn. */
  function converge(costs: Float64Array, start: Float64Array) {
    const seen: number[][] = [];
    for (let centre = start; ;) {
      const evidence = evidenceAbout(centre);
      const chosen = choose(evidence, costs, seen);
      const { best, model, coefficients } = chosen.posterior;
      const step = coefficients.map((value, i) => value - centre[i]);
      const visits = seen.filter((earlier) => sameTerms(earlier, best.terms)).length;
      const hasArrived = visits > 0 && quadraticForm(model.information, model.size, step, 0) < 1;
      if (hasArrived || visits > 2 || seen.push(best.terms) === MOST_STEPS) return { ...chosen, evidence };
      centre = coefficients;
    }
  }

  // With no model yet, the noise of high derivatives drowns their signal. A fit of every term weighs the rows far better.
  let dense: Float64Array = new Float64Array(costs.length);
  for (let step = 0, isRough = true; isRough && step < DENSE_STEPS; step++) {
    const evidence = evidenceAbout(dense);
    isRough = step === 0 || evidence.some((each) => each.patterned);
    dense = concatenate(
      evidence.map(({ model, widths }, e) => {
        const prior = { costs: rowOf(costs, count, e), widths };
        return new SetFit(model, prior, allowedTerms(prior)).coefficients();
      }),
    );
  }
  const { posterior: weighed, evidence, doubles } = converge(costs, dense);
  const refuted = doubles.slice(0, MOST_TRIALS).filter(({ coefficients }) => !leavesOnlyNoise(coefficients));
  const standing = weighed.sets.filter((set) => !refuted.some(({ terms }) => sameTerms(terms, set.terms)));
  const posterior =
    standing.length > 0 ? new Posterior(weighed.model, weighed.prior, standing, weighed.freedom) : weighed;
  const patterned = evidence.some((each) => each.patterned);
  const explained = evidence.map((each) => each.explained);

  function outside(): Outside {
    const wider = patterned ? converge(widerCosts, posterior.coefficients) : undefined;
    const { sets, best } = (wider ?? choose(evidence, widerCosts, [posterior.best.terms])).posterior;
    const isOutside = (term: number) => costs[term] === Infinity;
    const weight = (a: number) => square(best.values[a]) / best.covariance[a * (best.columns.length + 1)];
    const wanted = Array.from(best.terms.keys())
      .filter((a) => isOutside(best.terms[a]))
      .sort((a, b) => weight(b) - weight(a));
    const fits = !wider?.evidence.some((each) => each.patterned);
    return {
      probability: sum(sets.map((set) => (set.terms.some(isOutside) ? set.probability : 0))),
      terms: fits ? [...new Set(wanted.map((a) => space.library.terms[best.terms[a] % count]))] : [],
      fits,
    };
  }

  /** Really fits a rival, with the rows weighed for its own noise. */
  function leavesOnlyNoise(rival: Float64Array): boolean {
    return variables.every((_, e) => {
      const [start, chosen] = [rival, weighed.coefficients].map((all) => rowOf(all, count, e));
      const set = supportOf(start);
      if (sameTerms(set, supportOf(chosen))) return true;
      const refit = (centre: Float64Array) => {
        const own = evidenceFor(e, centre);
        return {
          ...own,
          fit: new SetFit(own.model, { costs: rowOf(costs, count, e), widths: own.widths }, set),
        };
      };
      const { fit, mostByChance } = refit(refit(start).fit.coefficients());
      return fit.misfit < mostByChance;
    });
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
      isConfounded: () => refuted.length < Math.min(doubles.length, MOST_TRIALS),
    }),
    noise: variables.map((_, v) => Math.sqrt(median(patches.map(({ patch }) => patch.noise[v])))),
    resolution: library.order === 2 ? [...variables.map(() => 0), ...resolution] : resolution,
    explained,
    patterned,
  };
}

/**
 * A product of fields that stay far from zero, as in kelvin, imitates a plainer term. It costs as much as it does so.
 * Derivatives past the second cost a little more, which breaks ties.
 */
function extraCost(
  { inner, orders }: WeakTerm,
  variables: string[],
  levels: ReturnType<typeof levelsOf>,
): number {
  const powers = powersOf(inner, variables);
  if (!powers) return SHAPE_COST;
  const offsets = levels.flatMap(({ centre, spread }, v) =>
    Array<number>(powers[v]).fill(log(1 + square(spread && centre / spread))),
  );
  return sum(offsets.sort((a, b) => a - b).slice(1)) + Math.max(0, sum(orders) - 2);
}
