// Searches beyond a library: screens forms against the best fit so far, really fits the short list, and repeats.
import { type Form, termOf } from '../../../prior/forms.ts';
import { type InnerConstant, termDegree } from '../../../law/library.ts';
import { coefficientCount } from '../../../law/model.ts';
import { widerIndex } from '../../../prior/widen.ts';
import type { Measurements } from '../../../dataset/measurements.ts';
import { AUDIT_WINDOW, FAR_BETTER, MOST_SHAPES, SCREENED_ROWS, WINDOW } from '../../../thresholds.ts';
import { columnsOf } from '../../quadratic/quadratic.ts';
import { sameTerms } from '../../quadratic/search.ts';
import { climb, fitWithNoise, isBetter, widthsFor } from '../climb.ts';
import { hasPattern } from '../identify.ts';
import { wholeVariances } from '../noise.ts';
import { partOf } from '../parts.ts';
import { widened } from '../problem.ts';
import { findPath, refine } from '../refine.ts';
import { type Law, lawOf, type Searched } from '../searched.ts';
import type { Guess } from '../types.ts';
import { equationRows, FormValues } from './rows.ts';
import { screen } from './screen.ts';

interface ShapeOptions {
  /** The forms on offer to an equation, beyond the library. */
  formsFor(equation: number): Form[];
  /** The rows to screen on. */
  coarse: Measurements;
  /** A law to try as well, such as the last round's. */
  hint?: Law;
  onRound?(): void;
}

/** The best model once the forms are on offer, starting from `base`, whose terms all stay on offer. */
export function searchShapes(base: Searched, { formsFor, coarse, hint, onRound }: ShapeOptions): Searched {
  const offers = base.problem.space.variables.map((_, e) => {
    const own = base.forms.map((form, j): [Form, number] => [
      form,
      base.problem.prior.costs[e * base.forms.length + j],
    ]);
    const further = formsFor(e).map((form): [Form, number] => [form, form.cost]);
    return new Map([...own, ...further].filter(([, cost]) => cost < Infinity));
  });
  let current = base;
  let plainest = base;
  for (let round = 0; round <= 2 * MOST_SHAPES; round++) {
    onRound?.();
    const law = lawOf(current);
    const laws = [...shortList(current, law, offers, coarse), ...(hint && round === 0 ? [hint] : [])];
    const next = tryLaws(base, current, law, laws, offers);
    const hasMoved = !sameTerms(next.found.fit.terms, next.held);
    current = next;
    // Shapes go on gaining where no law fits. They are kept there only while they are few, and each round gains much.
    const isPlain = lawOf(current).every(
      (pieces) => pieces.filter(({ form }) => form.shape).length < MOST_SHAPES,
    );
    const added = parameterCount(current) - parameterCount(plainest);
    // Shapes can also trace a sensor's wandering, so they must do clearly better than that does.
    if (
      hasMoved &&
      plainest.found.fit.noise.wander &&
      added >= (current.found.patterned ? 0 : 2) &&
      !isBetter(current.found.fit, plainest.found.fit, -WINDOW)
    )
      break;
    if (
      !current.found.patterned ||
      added <= 0 ||
      (isPlain && FAR_BETTER * errorOf(current) < errorOf(plainest))
    )
      plainest = current;
    if (!hasMoved || (plainest !== current && (round > 1 || !isPlain))) break;
  }
  return plainest;
}

function parameterCount({ problem: { prior }, found: { fit } }: Searched): number {
  return columnsOf(prior, fit.terms).length;
}

/** The variance that a model leaves while the state moves by its own spread, as a share of that spread. */
function errorOf({ problem, found: { fit } }: Searched): number {
  const variances = wholeVariances(problem, fit.noise, problem.pace);
  return Math.max(...problem.sensors.map(({ scale }, m) => variances[m] / (scale * scale)));
}

/** The present law with one equation changed, in each way that screens well, and with every equation at its best. */
function shortList(
  { problem, found }: Searched,
  law: Law,
  offers: Map<Form, number>[],
  coarse: Measurements,
): Law[] {
  const part = partOf({ ...problem, data: coarse }, SCREENED_ROWS);
  const isSame = part.data === problem.data;
  const redundancy = Math.max(1, (found.fit.redundancy * part.data.times.length) / problem.data.times.length);
  const path = isSame ? found.fit.path : findPath(part, { ...found.fit, path: part.data.curve })?.path;
  const values = path && new FormValues(part, path);
  const rowsOf = values && equationRows(part, { ...found.fit, path, redundancy }, values);
  if (!rowsOf) return [];
  const best = [...law];
  const changed = law.flatMap((pieces, e) => {
    if (offers[e].size === 0) return [];
    const plain = [...offers[e].keys()].filter((form) => !form.shape && form.constants.length === 0);
    const upTo = (degree: number) => plain.filter(({ operands }) => termDegree(operands[0]) <= degree);
    const cheapest = plain.toSorted((a, b) => offers[e].get(a)! - offers[e].get(b)!).slice(0, 1);
    // A shape often shows only once the linear terms are in, and a long polynomial or a law in time is far from any short one.
    const seeds =
      found.patterned ||
      pieces.length > MOST_SHAPES ||
      pieces.some(({ form }) => form.shape?.domain === 'time')
        ? [[], cheapest, [...new Set([...cheapest, ...upTo(0)])], upTo(1)]
        : [];
    const { held, listed } = screen(rowsOf(e, pieces), values, offers[e], pieces, seeds);
    if (listed[0]?.score < (held?.score ?? Infinity)) best[e] = listed[0].pieces;
    return listed.map((set) => law.with(e, set.pieces));
  });
  return best.filter((pieces, e) => pieces !== law[e]).length > 1 ? [best, ...changed] : changed;
}

/** Really fits the laws, in a library that holds them all, and climbs from the best. `held` are the present law's terms there. */
function tryLaws(
  base: Searched,
  current: Searched,
  law: Law,
  laws: Law[],
  offers: Map<Form, number>[],
): Searched & { held: number[] } {
  const { space } = base.problem;
  const forms = [...base.forms];
  const constants: InnerConstant[] = [...space.library.constants];
  for (const { form, constants: values } of [law, ...laws].flat(2)) {
    if (forms.some(({ key }) => key === form.key)) continue;
    forms.push(form);
    form.constants.forEach(({ name, label, low, high, blur }, k) => {
      if (!constants.some((constant) => constant.name === name))
        constants.push({ name, label, low, high, blur, value: values[k] });
    });
  }
  const terms = [...space.library.terms, ...forms.slice(base.forms.length).map(termOf)];
  const wider = { ...space, library: { ...space.library, terms, constants } };
  // A shape that one equation found is on offer to all, so that they can share its constants. A typed term is not.
  const isOffered = (e: number, form: Form) =>
    offers[e].has(form) || (form.shape !== undefined && [...offers[e].keys()].some(({ shape }) => shape));
  const problem = widened(
    { ...base.problem, hasSmoothErrors: base.found.fit.redundancy > 1 },
    wider,
    base.found.fit.path,
    (e, j) => (isOffered(e, forms[j]) ? forms[j].cost : Infinity),
  );
  const { fit } = current.found;

  function guessOf(pieces: Law): Guess {
    const parameters = problem.known.slice();
    const chosen: number[] = [];
    // The drifts and the library's own constants carry over.
    space.library.constants.forEach((_, k) => {
      const index = coefficientCount(space) + k;
      const [from, to] = [current.problem.space, wider].map((each) => widerIndex(space, each, index));
      parameters[to] = fit.parameters[from];
      if (fit.terms.includes(from)) chosen.push(to);
    });
    pieces.forEach((own, e) => {
      for (const { form, coefficient, constants: values } of own) {
        const index = e * forms.length + forms.findIndex(({ key }) => key === form.key);
        chosen.push(index);
        parameters[index] = coefficient;
        form.constants.forEach(
          ({ name }, k) =>
            (parameters[coefficientCount(wider) + constants.findIndex((each) => each.name === name)] =
              values[k]),
        );
      }
    });
    const guess = { ...fit, terms: chosen.sort((a, b) => a - b), parameters };
    return { ...guess, widths: widthsFor(problem, guess) };
  }

  const held = refine(problem, guessOf(law));
  if (!held) return { ...current, held: fit.terms };
  const trials = laws.flatMap(
    (each) => refine(problem, guessOf(each), { hopeless: held.evidence + AUDIT_WINDOW }) ?? [],
  );
  // Under noise that has swollen to cover a poor law, a right one and a near miss score alike.
  const hopefuls = trials
    .filter(({ score }) => score < held.score + (current.found.patterned ? AUDIT_WINDOW : 0))
    .sort((a, b) => a.score - b.score);
  const refitted = hopefuls
    .slice(0, current.found.patterned ? 2 * MOST_SHAPES : 1)
    .flatMap((trial) => fitWithNoise(problem, trial) ?? []);
  const start = refitted.reduce((best, each) => (isBetter(each, best) ? each : best), {
    ...held,
    pressure: 0,
  });
  const ranking = climb(problem, start);
  if (!ranking) return { ...current, held: fit.terms };

  const stays = sameTerms(ranking.fit.terms, held.terms);
  const rivals = stays
    ? trials.map((trial) => ({ ...trial, score: trial.score - held.score + ranking.fit.score }))
    : [];
  const [own, ...rest] = ranking.sets;
  const known = rivals
    .filter(({ terms }) => !rest.some((set) => set.parameters && sameTerms(set.terms, terms)))
    .map(({ terms, parameters, score }) => ({
      terms,
      parameters,
      score: own.score + Math.max(0, score - ranking.fit.score),
    }));
  const others = rest.filter(
    (set) => set.parameters || !known.some(({ terms }) => sameTerms(terms, set.terms)),
  );
  const sets = [own, ...[...others, ...known].sort((a, b) => a.score - b.score)];
  return {
    problem,
    forms,
    rivals,
    held: held.terms,
    found: { ...ranking, sets, patterned: hasPattern(problem, ranking.fit) },
  };
}
