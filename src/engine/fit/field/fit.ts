import { checkOptions } from '../check.ts';
import type { DataVerdict, FitExtras, FitOptions } from '../types.ts';
import { InputError } from '../../errors.ts';
import { fitWeakForm } from '../../likelihood/weak/fit.ts';
import type { TermFilter } from '../../likelihood/weak/costs.ts';
import { cutIntoPatches, FEWEST_POINTS, type Patch } from '../../likelihood/weak/patches.ts';
import { RowMaker } from '../../likelihood/weak/rows.ts';
import type { WeakLibrary } from '../../likelihood/weak/terms.ts';
import { byTerm, toModel } from '../../law/model.ts';
import { counted } from '../../limits.ts';
import { type Grid, missingCount } from '../../numerics/grid.ts';
import { sum } from '../../numerics/statistics.ts';
import { formatPercent } from '../../report/percent.ts';
import { adviceFor, describeVerdict } from '../../report/verdict.ts';
import { SWAMPED } from '../../thresholds.ts';
import { checkField, checkFieldOptions, libraryFor } from './check.ts';
import { drawField } from './drawing/index.ts';
import { withoutSpikes } from './spikes.ts';
import { withoutSharedNoise } from './thin.ts';
import type { Field, FieldResult } from './types.ts';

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
  const { space } = library;
  checkFieldOptions(library, options);

  onProgress?.(0, 'Cutting the field into patches');
  const tamed = withoutSpikes(field);
  const { patches, whole, usable } = cutIntoPatches(tamed);
  if (patches.length === 0) {
    throw new InputError(
      `Too many values are missing. Somewhere the field needs ${FEWEST_POINTS} points along every axis with no more than scattered gaps.`,
    );
  }
  onProgress?.(0.2, 'Weighing the terms');
  const allowed = new Map(Object.entries(options.terms ?? {}));
  const estimate = fitPatches(library, patches, (e, name) =>
    [variables[e], `${variables[e]}'`].every((left) => allowed.get(left)?.includes(name) ?? true),
  );
  const { coefficients, low, high, inclusion, rivals, noise, explained, resolution } = estimate;

  const thinned = estimate.patterned && withoutSharedNoise(field);
  if (thinned) {
    const result = fitField({ ...field, ...thinned }, options, extras);
    const note =
      'Neighbouring values share their noise, so the fit uses only every third along each long axis.';
    if (Object.values(result.explained).every((share) => share > SWAMPED))
      return { ...result, notes: [...result.notes, note] };
  }

  let { judgement } = estimate;
  if (estimate.patterned && library.order === 1 && !judgement.outside?.fits) {
    onProgress?.(0.6, 'Trying the second order');
    const second = fitPatches(libraryFor(field, { ...options, order: 2 }), patches);
    if (!second.patterned && second.explained.every((share) => share > SWAMPED))
      judgement = { verdict: 'library-short', reason: 'order' };
  }
  const advice =
    judgement.reason === 'order'
      ? { order: 2 as const }
      : judgement.outside && adviceFor(space, judgement.outside);
  const summary = describeVerdict({ space, judgement, rivals, resolution, columns: variables });
  const settled = judgement.verdict === 'settled';
  const byVariable = (values: number[]) => Object.fromEntries(variables.map((name, v) => [name, values[v]]));
  if (drawing) onProgress?.(0.8, 'Simulating the equations');
  return {
    field: true,
    model: toModel(space, coefficients),
    intervals: byTerm(space, (i) => (coefficients[i] ? [low[i], high[i]] : undefined)),
    alternatives: rivals.map((rival) => ({
      model: toModel(space, rival.coefficients),
      probability: rival.probability,
    })),
    inclusion: byTerm(space, (i) => (inclusion[i] >= 0.001 ? inclusion[i] : undefined)),
    resolution: Object.fromEntries(space.variables.map((name, e) => [name, resolution[e]])),
    parameters: {},
    noise: byVariable(noise),
    explained: byVariable(explained),
    space,
    coefficients: Array.from(coefficients),
    settled,
    verdict: judgement.verdict as DataVerdict,
    summary,
    ...(judgement.verdict === 'library-short' && advice && { advice }),
    notes: [...(settled ? [] : [summary]), ...describeUse(field, tamed, patches, usable)],
    ...(drawing && { drawing: drawField(tamed, whole, patches, library, estimate) }),
  };
}

function fitPatches(library: WeakLibrary, patches: Patch[], isAllowed?: TermFilter) {
  const maker = new RowMaker(library);
  return fitWeakForm(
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
