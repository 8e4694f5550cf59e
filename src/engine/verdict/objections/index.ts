// What a fit to trajectories must still get past, once its terms lead their rivals.
import type { Analysis } from '../../fit/likelihood/analyse.ts';
import { boxOf, isShape } from '../../fit/likelihood/posterior.ts';
import { lawOf, type Searched } from '../../fit/likelihood/shapes/search.ts';
import { simulatorOf } from '../../fit/likelihood/simulate.ts';
import type { Fit } from '../../fit/likelihood/types.ts';
import { absentTerms } from '../../fit/selection/absent.ts';
import { SetFit } from '../../fit/selection/setFit.ts';
import { mentions, namesIn } from '../../expression/build.ts';
import type { Form } from '../../library/forms.ts';
import { termDegree } from '../../library/library.ts';
import { coefficientCount, constantValues } from '../../library/model.ts';
import { columnOf, rowOf } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { evenTimes } from '../../numerics/ode.ts';
import { chiSquaredQuantile } from '../../numerics/quantiles.ts';
import { rangesOf } from '../../preprocess/measurements.ts';
import {
  AFTERWARDS,
  CONFIDENCE,
  EVEN_LEAD,
  LEAST_FREEDOM,
  LONG_RUN,
  MOST_SEEDS,
  MOST_TRIALS,
  NOISE_FLOOR,
  MOST_UNSEEN,
  MOST_UNSURE,
  PARAMETER_COST,
} from '../../thresholds.ts';
import { findHalved } from '../confounding.ts';
import { differenceOf, pointsAround, type Spelled, uncertaintyOf } from '../extrapolation.ts';
import { resolutionOf } from '../resolution.ts';
import type { Objection, RivalLaw } from '../types.ts';

/** The cheapest come first. */
export const OBJECTIONS: ((analysis: Analysis) => Objection | undefined)[] = [
  drifts,
  slowError,
  piled,
  halved,
  unseen,
  imprecise,
  blowsUp,
  decisiveConstant,
  otherLaw,
];

/** A rival, with the place near the data where it parts most from the best law. */
export function rivalLaw(
  { searched, problem, posterior }: Analysis,
  rival: Spelled & { terms: number[] },
): RivalLaw {
  const points = pointsAround(boxOf(searched), 2);
  const { point } = differenceOf({ space: problem.space, parameters: posterior.coefficients }, rival, points);
  return {
    ...rival,
    place: Array.from(rowOf(points, problem.space.library.symbols.length + 1, point)).slice(0, -1),
  };
}

function withTerm(analysis: Analysis, term: number): RivalLaw {
  const { model, prior, best } = analysis.posterior;
  const terms = [...best.terms, term].sort((a, b) => a - b);
  return rivalLaw(analysis, {
    space: analysis.problem.space,
    terms,
    parameters: new SetFit(model, prior, terms).coefficients(),
  });
}

/** Innovations that keep one sign for long, too faintly for a model of the noise to show it, still bias the coefficients. */
function slowError({ part: { data, sensors }, searched, posterior }: Analysis): Objection | undefined {
  const { innovations } = searched.found.fit;
  const fitted = posterior.best.columns.length / sensors.filter(({ isKnown }) => !isKnown).length;
  const length = Math.ceil(data.times.length / (2 * LEAST_FREEDOM));
  const column = sensors.findIndex(({ isKnown }, m) => {
    if (isKnown) return false;
    let [squares, blocks] = [0, 0];
    for (const [from, to] of rangesOf(data)) {
      for (let first = from; first < to; first += length) {
        let [total, count] = [0, 0];
        for (let k = first; k < Math.min(to, first + length); k++) {
          total += innovations[k * sensors.length + m];
          count += Number(data.weights[k * sensors.length + m] > 0);
        }
        squares += (total * total) / (count || 1);
        blocks += Number(count > 0);
      }
    }
    return (
      blocks > fitted && squares > chiSquaredQuantile(1 - (1 - CONFIDENCE) / sensors.length, blocks - fitted)
    );
  });
  return column < 0 ? undefined : { reason: 'slow-error', columns: [column] };
}

/** A drift in a sensor is a rival too, and the data must not favour it, whatever its prior. */
function drifts({ problem, posterior }: Analysis): Objection | undefined {
  const first = coefficientCount(problem.space);
  const sensors = Array.from({ length: problem.drifts }, (_, m) => first + m);
  const likely = absentTerms(posterior, sensors).find(
    ({ value, variance }) => square(value) > EVEN_LEAD * variance,
  );
  return likely && { reason: 'drifting', columns: [likely.term - first] };
}

/** Several shapes of one variable can be bent to follow any curve. */
function piled({ searched }: Analysis): Objection | undefined {
  const isPiled = lawOf(searched).some((pieces) => {
    const operands = pieces.flatMap(({ form }) =>
      form.shape && form.shape.domain !== 'time' ? namesIn(form.operands[0])[0].name : [],
    );
    return new Set(operands).size < operands.length;
  });
  return isPiled ? { reason: 'piled' } : undefined;
}

/** With several variables a run is a thin curve, and a term that is large on it could be anything beside it. */
function unseen(analysis: Analysis): Objection | undefined {
  const share = analysis.problem.scales.length > 1 ? Math.max(...resolutionOf(analysis)) : 0;
  return share > MOST_UNSEEN ? { reason: 'unseen', share } : undefined;
}

function halved(analysis: Analysis): Objection | undefined {
  const { absent, chosen } =
    findHalved(analysis.problem.space, analysis.posterior, (term) => !isShape(analysis.searched, term)) ?? {};
  return absent === undefined
    ? undefined
    : { reason: 'halved', parameters: [chosen!, absent], rival: withTerm(analysis, absent) };
}

export function unbounded(analysis: Analysis): Objection | undefined {
  const { posterior, bounds, problem, inLibrary } = analysis;
  const { low, high, undetermined } = bounds();
  if (undetermined.length > 0) return { reason: 'undetermined', parameters: undetermined };
  const own = constantValues(problem.space, posterior.coefficients);
  const mirror = inLibrary.mirrors?.find(({ values }) =>
    values.some(
      (value, k) =>
        Math.abs(value - own[k]) >
        (high[coefficientCount(problem.space) + k] - low[coefficientCount(problem.space) + k]) / 3,
    ),
  );
  if (mirror) {
    const parameters = posterior.coefficients.slice();
    parameters.set(mirror.values, coefficientCount(problem.space));
    return {
      reason: 'mirror',
      rival: rivalLaw(analysis, { space: problem.space, terms: posterior.best.terms, parameters }),
    };
  }
  const parameters = posterior.best.columns.filter((index) => !Number.isFinite(high[index] - low[index]));
  return parameters.length > 0 ? { reason: 'unbounded', parameters } : undefined;
}

function imprecise({ searched, problem, posterior, bounds }: Analysis): Objection | undefined {
  const law = { space: problem.space, parameters: posterior.coefficients };
  const { best } = posterior;
  const covariance = best.covariance.map((value) => square(bounds().quantile) * best.noiseVariance() * value);
  const share = uncertaintyOf(law, best.columns, covariance, pointsAround(boxOf(searched)));
  return share < MOST_UNSURE ? undefined : { reason: 'imprecise', share };
}

/** The last rows of a few segments, from the newest back. */
function endsOf({ part: { data, scales }, searched }: Analysis) {
  const ranges = rangesOf(data);
  const stride = Math.ceil(ranges.length / MOST_TRIALS);
  return ranges
    .filter((_, r) => (ranges.length - 1 - r) % stride === 0)
    .map(([from, to]) => ({
      row: to - 1,
      state: rowOf(searched.found.fit.path, scales.length, to - 1),
      time: data.times[to - 1],
      duration: data.times[to - 1] - data.times[from],
    }));
}

/** Whether the law blows up soon after its data, at its best values or at others that fit as well. */
function blowsUp(analysis: Analysis): Objection | undefined {
  const { part, posterior } = analysis;
  const { coefficients } = posterior;
  const drawn = posterior.members(MOST_SEEDS, 2);
  const runsAway = [
    coefficients,
    ...drawn.filter((member) => member.every((value, index) => !value === !coefficients[index])),
  ].some((parameters) => {
    const simulate = simulatorOf(part, parameters, NOISE_FLOOR);
    return endsOf(analysis).some(
      ({ row, state, time, duration }) =>
        simulate(row, state, Float64Array.of(time, time + AFTERWARDS * duration)).blewUpAt !== undefined,
    );
  });
  return runsAway ? { reason: 'blows-up' } : undefined;
}

/**
 * Where every term of an equation holds its own variable, that variable can sink toward zero without limit. A
 * constant too small to see would then decide what happens in the long run, as it does in Rössler's system.
 */
function decisiveConstant(analysis: Analysis): Objection | undefined {
  const { part, posterior } = analysis;
  const { space, scales, pace } = part;
  const { terms } = space.library;
  const constant = terms.findIndex((term) => termDegree(term) === 0);
  const closed = space.variables.flatMap((name, e) => {
    const own = posterior.best.terms.filter(
      (index) => index < coefficientCount(space) && Math.floor(index / terms.length) === e,
    );
    return constant >= 0 &&
      own.length > 0 &&
      own.every((index) => mentions(terms[index % terms.length], name))
      ? e * terms.length + constant
      : [];
  });
  const extentsUnder = (parameters: Float64Array) => {
    const simulate = simulatorOf(part, parameters);
    return endsOf(analysis).flatMap(({ row, state, time }) => {
      const { states } = simulate(
        row,
        state,
        evenTimes(2 * LONG_RUN, pace / 2).map((later) => time + later),
      );
      return Array.from(
        scales,
        (scale, i) => Math.max(...columnOf(states, scales.length, i).map(Math.abs)) / scale,
      );
    });
  };
  const absent = absentTerms(posterior, closed);
  const plain = absent.length > 0 ? extentsUnder(posterior.coefficients) : [];
  const decisive = absent.find(({ term, value, variance }) => {
    const side = Math.sign(
      endsOf(analysis).reduce((total, { state }) => total + state[Math.floor(term / terms.length)], 0),
    );
    const bound = side * (Math.max(0, side * value) + 2 * Math.sqrt(variance));
    return extentsUnder(posterior.coefficients.with(term, bound)).some(
      (extent, i) => square(extent - plain[i]) > Math.max(1, square(plain[i] / 2)),
    );
  });
  return (
    decisive && { reason: 'decisive', parameters: [decisive.term], rival: withTerm(analysis, decisive.term) }
  );
}

/**
 * Two kinds of rival can be made for any law, and so are left to their prior. One brings in time, of which every
 * single run is a function. The other sets a new shape beside a power of the same variable, to cancel its bend.
 */
function isContrived({ forms, found, problem }: Searched, terms: number[]): boolean {
  const piecesOf = (indices: number[]) =>
    indices.flatMap((index) =>
      index < coefficientCount(problem.space)
        ? { index, form: forms[index % forms.length], equation: Math.floor(index / forms.length) }
        : [],
    );
  const [own, theirs] = [piecesOf(found.fit.terms), piecesOf(terms)];
  const isTimed = (pieces: typeof own) => pieces.some(({ form }) => form.shape?.domain === 'time');
  const isBend = ({ shape, operands }: Form, name: string) =>
    !shape && termDegree(operands[0]) > 1 && mentions(operands[0], name);
  return (
    (isTimed(theirs) && !isTimed(own)) ||
    theirs.some(
      ({ index, form, equation }) =>
        form.shape &&
        !found.fit.terms.includes(index) &&
        theirs.some(
          (other) => other.equation === equation && isBend(other.form, namesIn(form.operands[0])[0].name),
        ),
    )
  );
}

/** A law that fits about as well for its length, whatever the prior thinks of its shapes, and differs beyond the data. */
export function otherLaw(analysis: Analysis): Objection | undefined {
  const { problem, posterior, searched, inLibrary } = analysis;
  const wide = analysis.beyond();
  const law = { space: problem.space, parameters: posterior.coefficients };
  const points = pointsAround(boxOf(searched));
  const lengthOf = ({ prior }: Searched['problem'], { terms }: Fit) =>
    terms.length + (prior.constantsOf?.(terms).length ?? 0);
  const scoreOf = (within: Searched, fit: Fit, by: 'score' | 'evidence') =>
    fit[by] - fit.penalty + PARAMETER_COST * lengthOf(within.problem, fit);
  const best = wide.found.fit;
  // A rival that keeps every term and adds one has been weighed by its prior already.
  const replacing = wide.rivals.filter(
    ({ terms }) =>
      (terms.length === best.terms.length || best.terms.some((term) => !terms.includes(term))) &&
      !isContrived(wide, terms),
  );
  const close = [
    best,
    ...replacing
      .filter((fit) => scoreOf(wide, fit, 'score') < scoreOf(wide, best, 'score') + EVEN_LEAD)
      .sort((a, b) => a.score - b.score),
  ];
  const rivals = close.map(({ terms, parameters }) => ({ space: wide.problem.space, terms, parameters }));
  const { other } = inLibrary;
  if (
    other &&
    !other.found.patterned &&
    scoreOf(other, other.found.fit, 'evidence') <
      scoreOf(searched, searched.found.fit, 'evidence') + EVEN_LEAD
  ) {
    rivals.push({ space: other.problem.space, ...other.found.fit });
  }
  const rival = rivals.find((each) => differenceOf(law, each, points).share > MOST_UNSURE);
  return rival && { reason: 'other-law', rival: rivalLaw(analysis, rival) };
}
