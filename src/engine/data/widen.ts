// Whether some other library would do better than the one that was asked for.
import { isInputError } from '../errors.ts';
import { widthsFor } from '../fit/filter/identify.ts';
import { allowedColumns } from '../fit/filter/propose.ts';
import { quadraticOf } from '../fit/filter/quadratic.ts';
import { filtersAbout } from '../fit/filter/refine.ts';
import { searchTerms } from '../fit/selection/search.ts';
import { SetFit } from '../fit/selection/setFit.ts';
import { termNames } from '../library/library.ts';
import { countTerms, type Model, type ModelSpace, toCoefficients, toModel } from '../library/model.ts';
import { analyse, type Analysis, sketchDataset } from './analyse.ts';
import { buildProblem } from './problem.ts';
import { isSwamped, unexplained } from './residuals.ts';
import { dataSpace } from './space.ts';
import type { FitOptions } from './types.ts';

/** Libraries with more coefficients than this take too long to try unasked. */
const MOST_TRIED = 150;
const MOST_SCREENED = 420;

/** By how much a wider library's best set must beat the model for the model to be in doubt. */
const LEAD = 4;

/** A wider library that cannot make up its own mind is no advice. */
const LIKELY = 0.3;

/** Whether, to second order about the model, terms of the next degree or sines and cosines beat it. */
export function widerLibraryLeads(analysis: Analysis): boolean {
  const { dataset, options, sketched, searched, coefficients } = analysis;
  const wider = { ...options, degree: options.degree + 1, constant: true, trig: true };
  const space = affordableSpace(analysis, wider, MOST_SCREENED);
  if (!space) return false;
  const problem = buildProblem(space, { ...sketched, tracks: searched.problem.tracks }, wider);
  const own = dataSpace(dataset, options);
  const { paths, weighing } = searched.found.best;
  const guess = { paths, coefficients: toCoefficients(space, toModel(own, coefficients)) };
  const columns = allowedColumns(problem);
  const filters = filtersAbout(problem, guess, columns, weighing.noise);
  if (!filters) return false;
  const terms = columns.filter((index) => guess.coefficients[index] !== 0);
  const widths = widthsFor(problem, { ...guess, terms });
  const { model, prior } = quadraticOf(problem, filters, guess.coefficients, columns, {
    ...weighing,
    widths,
  });
  const present = terms.map((index) => columns.indexOf(index));
  const [best] = searchTerms(model, prior, { starts: [present], afresh: false, breadth: 2 });
  const [names, ownNames] = [termNames(space.library), termNames(own.library)];
  const isNew = (column: number) => !ownNames.includes(names[columns[column] % names.length]);
  return best.score < new SetFit(model, prior, present).score - LEAD && best.terms.some(isNew);
}

/** A library that leaves less than this share of what the present one leaves is far better. */
const FAR_BETTER = 0.05;

export interface Advice {
  change: Partial<FitOptions>;
  /** Whether its residuals look like noise. If not, it only fits far better. */
  fits: boolean;
}

/** The change of options that gives the shortest model that fits, or else one that fits far better. */
export function findAdvice(
  analysis: Analysis,
  isClose: boolean,
  onShare?: (share: number) => void,
): Advice | undefined {
  const { dataset, options, sketched } = analysis;
  const first: Partial<FitOptions>[] = [{ degree: options.degree + 1 }];
  if (options.terms && Object.keys(options.terms).length > 0) first.unshift({ terms: {} });
  if (!options.constant) first.unshift({ constant: true });
  if (!options.trig) first.push({ trig: true });
  const second: Partial<FitOptions>[] = [{ degree: options.degree + 2 }];
  if (options.order === 1 && dataset.variables.length <= 2) {
    (dataset.variables.length === 1 ? first : second).push({ order: 2 });
    if (dataset.variables.length === 1)
      second.push({ order: 2, degree: options.degree + 1 }, { order: 2, trig: true });
  }
  const trials: (Advice & { size: number; left: number })[] = [];
  let tried = 0;
  for (const changes of isClose && dataset.variables.length > 1 ? [first] : [first, second]) {
    for (const change of changes) {
      onShare?.(tried++ / (first.length + second.length));
      const wider = { ...options, ...change };
      if (!affordableSpace(analysis, wider, MOST_TRIED)) continue;
      const sketch = change.order ? trySketch(analysis, change.order) : sketched;
      const trial = sketch && analyse(dataset, wider, sketch, { briefly: true });
      if (!trial || !isWellSupported(trial)) continue;
      const model = toModel(trial.problem.space, trial.coefficients);
      if (!change.terms && !usesNewTerm(model, analysis.problem.space)) continue;
      // Residuals can look like noise merely because the model explains next to nothing.
      const fits =
        trial.posterior.sets[0].probability >= LIKELY &&
        !trial.agreements.some((each) => each.patterned || isSwamped(each));
      trials.push({ change, fits, size: countTerms(model), left: unexplained(trial.agreements) });
    }
    const [shortest] = trials.filter(({ fits }) => fits).sort((a, b) => a.size - b.size);
    if (shortest) return shortest;
  }
  // Real measurements always keep some pattern.
  const [closest] = trials.sort((a, b) => a.left - b.left);
  return closest?.left < FAR_BETTER * unexplained(analysis.agreements) ? closest : undefined;
}

/** Whether the data hold several independent values for each coefficient, and some to spare. */
export function isWellSupported({ evidence, contenders, agreements }: Analysis): boolean {
  // Under heavy noise, quite different models fit too, and the search cannot be trusted to meet them all.
  const each = agreements.every(({ explained }) => explained > 0.95) ? 4 : 10;
  return evidence >= 12 + each * contenders[0].terms.length;
}

function usesNewTerm(model: Model, { library }: ModelSpace): boolean {
  const names = termNames(library);
  return Object.values(model).some((terms) => Object.keys(terms).some((name) => !names.includes(name)));
}

function affordableSpace({ dataset }: Analysis, options: FitOptions, most: number): ModelSpace | undefined {
  const space = unlessRefused(() => dataSpace(dataset, options));
  return space && dataset.variables.length * space.library.terms.length <= most ? space : undefined;
}

function trySketch({ dataset, sketched }: Analysis, order: number) {
  return unlessRefused(() => sketchDataset(dataset, order, sketched.growths));
}

function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
