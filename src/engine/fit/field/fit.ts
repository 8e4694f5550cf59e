import { SWAMPED } from '../../dataset/columns.ts';
import { InputError } from '../../errors.ts';
import { FEWEST_POINTS } from '../../io/fields/size.ts';
import type { Field } from '../../io/fields/types.ts';
import { byTerm, toModel } from '../../law/model.ts';
import { weakEstimate } from '../../learner/weakForm.ts';
import { leavesPattern, searchField } from '../../learner/weakSearch.ts';
import type { TermFilter } from '../../likelihood/weak/costs.ts';
import { weakField } from '../../likelihood/weak/field.ts';
import { cutIntoPatches, type Patch } from '../../likelihood/weak/patches.ts';
import { RowMaker } from '../../likelihood/weak/rows.ts';
import type { WeakLibrary } from '../../likelihood/weak/terms.ts';
import { type Grid, missingCount } from '../../numerics/grid.ts';
import { sum } from '../../numerics/statistics.ts';
import { adviceFor } from '../../report/advice.ts';
import { formatPercent } from '../../report/percent.ts';
import type { DataVerdict, FitExtras, FitOptions } from '../../report/types.ts';
import { describeVerdict } from '../../report/verdict.ts';
import { counted } from '../../words.ts';
import { checkOptions } from '../check.ts';
import { withDefaults } from '../space.ts';
import { checkField, checkFieldOptions, libraryFor } from './check.ts';
import { drawField } from './drawing/index.ts';
import { withoutSpikes } from './spikes.ts';
import { withoutSharedNoise } from './thin.ts';
import { readFieldTerms } from './typedTerms.ts';
import type { FieldResult } from './types.ts';

/** Finds the partial differential equations behind a field, and how sure they are. */
export function fitField(
  field: Field,
  options: Partial<FitOptions> = {},
  extras: FitExtras = {},
): FieldResult {
  checkField(field);
  checkOptions(options, extras);
  const { variables } = field;
  const { drawing, onProgress } = extras;
  const library = libraryFor(field, options);
  checkFieldOptions(options);
  const { isAllowed, typed } = readFieldTerms(library, options.terms);
  const { automatic } = withDefaults(options);

  onProgress?.(0, 'Cutting the field into patches');
  const tamed = withoutSpikes(field);
  const { patches, whole, usable } = cutIntoPatches(tamed);
  if (patches.length === 0) {
    throw new InputError(
      `Too many values are missing. Somewhere the field needs ${FEWEST_POINTS} points along every axis with no more than scattered gaps.`,
    );
  }
  onProgress?.(0.2, 'Comparing the terms');
  function secondOrder() {
    onProgress?.(0.6, 'Trying the second order');
    const rows = rowsOn(libraryFor(field, { ...options, order: 2 }), patches);
    const fit = searchField(rows, { places: automatic ? { automatic, typed: [] } : undefined }).shown!;
    const fits = !leavesPattern(fit) && fit.parts.every(({ weighing }) => weighing.explained > SWAMPED);
    return fits ? fit : undefined;
  }
  const rows = rowsOn(library, patches, isAllowed);
  const search = searchField(rows, {
    places: { automatic, typed },
    secondOrder: library.order === 1 ? secondOrder : undefined,
  });
  const estimate = weakEstimate(rows, search.posterior());
  const { space, judgement, coefficients, low, high, inclusion, rivals, noise, explained, resolution } =
    estimate;

  const thinned = estimate.patterned && withoutSharedNoise(field);
  if (thinned) {
    const result = fitField({ ...field, ...thinned.grid }, options, extras);
    const note = `Neighbouring values share their noise, so the fit uses only one in ${thinned.stride} along each long axis.`;
    if (Object.values(result.explained).every((share) => share > SWAMPED))
      return { ...result, notes: [...result.notes, note] };
  }

  const advice = adviceFor(library.space, judgement);
  const model = toModel(space, coefficients);
  const summary = describeVerdict({ space, judgement, advice, model, resolution, columns: variables });
  const settled = judgement.verdict === 'settled';
  const byVariable = (values: number[]) => Object.fromEntries(variables.map((name, v) => [name, values[v]]));
  if (drawing) onProgress?.(0.8, 'Simulating the equations');
  return {
    field: true,
    model,
    intervals: byTerm(space, (i) => (coefficients[i] ? [low[i], high[i]] : undefined)),
    alternatives: rivals.map((rival) => ({
      model: toModel(space, rival.coefficients),
      probability: rival.probability,
    })),
    inclusion: byTerm(space, (i) => (inclusion[i] >= 0.001 ? inclusion[i] : undefined)),
    resolution: Object.fromEntries(space.variables.map((name, e) => [name, resolution[e]])),
    parameters: estimate.parameters,
    noise: byVariable(noise),
    explained: byVariable(explained),
    space,
    coefficients: Array.from(coefficients),
    probability: judgement.probability!,
    settled,
    verdict: judgement.verdict as DataVerdict,
    summary,
    ...(advice && { advice }),
    notes: [...(settled ? [] : [summary]), ...describeUse(field, tamed, patches, usable)],
    ...(drawing && { drawing: drawField(tamed, whole, patches, library, estimate) }),
  };
}

function rowsOn(library: WeakLibrary, patches: Patch[], isAllowed?: TermFilter) {
  const maker = new RowMaker(library);
  return weakField(
    library,
    patches.map((patch) => maker.rowsOf(patch)),
    isAllowed,
  );
}

function describeUse(field: Grid, tamed: Grid, patches: Patch[], usable: number): string[] {
  const [missing, absent] = [field, tamed].map(({ values }) => sum(values.map(missingCount)));
  const outliers = absent - missing;
  const used = sum(patches.map((patch) => patch.values[0].length)) / field.values[0].length;
  return [
    missing > 0 &&
      `The field lacks ${counted(missing, 'value')}. Scattered ones were filled in from their neighbours.`,
    outliers > 0 && `The fit leaves out ${counted(outliers, 'outlier')}.`,
    usable < 1 && `Around holes and gaps, ${formatPercent(1 - usable)} of the grid was left out.`,
    used < usable && `The fit uses ${formatPercent(used)} of the values, spread over the whole field.`,
  ].filter((note) => note !== false);
}
