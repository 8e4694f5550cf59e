import type { TypedModel } from '../../../law/typed/read.ts';
import { expand } from '../../../expression/expand.ts';
import { type InnerConstant, termNames } from '../../../law/library.ts';
import { coefficientCount, type ModelSpace } from '../../../law/model.ts';
import { columnOf } from '../../../numerics/arrays.ts';
import { rms, typicalSize } from '../../../numerics/statistics.ts';
import { describeColumn } from '../../../dataset/columns.ts';
import { type Measurements, rangesOf } from '../../../dataset/measurements.ts';
import type { Prepared } from '../../../dataset/prepare.ts';
import { NEAR_ZERO, NOISE_FLOOR } from '../../../thresholds.ts';
import { termCosts, termWidths } from '../../../prior/costs.ts';
import { completed, repeatsSwitch, sensorsOf, spanOf, stepOf, termSizes, widthOf } from '../problem.ts';
import type { Problem } from '../types.ts';

/** What the smoothed columns say of each variable at each row: its own, or the slope of one that it is the velocity of. */
export function seenCurves(
  { dataset, segments }: Prepared,
  { equations }: TypedModel,
  data: Measurements,
): (Float64Array | undefined)[] {
  const width = dataset.variables.length;
  const columnFor = (variable?: string) =>
    dataset.measures!.findIndex(
      (measures, m) =>
        measures.kind === 'name' &&
        measures.name === variable &&
        segments.every(({ columns }) => describeColumn([columns[m]]).count > 2),
    );
  return equations.map(({ variable }) => {
    const position = equations.find(
      ({ rate, isOpen }) => !isOpen && rate.kind === 'name' && rate.name === variable,
    );
    const [own, other] = [columnFor(variable), columnFor(position?.variable)];
    return own >= 0
      ? columnOf(data.curve, width, own)
      : other >= 0
        ? columnOf(data.slopes, width, other)
        : undefined;
  });
}

/** The problem whose equations are forced in, with its sizes taken from a guess at the path. */
export function typedProblem(
  prepared: Prepared,
  model: TypedModel,
  plain: ModelSpace,
  rows: Measurements,
  path: Float64Array,
  constants: InnerConstant[],
): Problem {
  const space = { ...plain, library: { ...plain.library, constants } };
  const { variables, library } = space;
  const size = variables.length;
  const span = spanOf(prepared);
  const slopes = new Float64Array(path.length);
  for (const [from, to] of rangesOf(rows)) {
    for (let at = from * size, k = from; k + 1 < to; k = Math.floor(++at / size))
      slopes[at] = (path[at + size] - path[at]) / (rows.times[k + 1] - rows.times[k] || Infinity);
  }
  const data = { ...rows, curve: path, slopes };
  const scales = Float64Array.from(variables, (_, i) => {
    const { mean: centre, spread } = describeColumn([columnOf(path, size, i)]);
    return spread > NOISE_FLOOR * Math.abs(centre) ? spread : Math.abs(centre) || 1;
  });
  const rates = scales.map((scale, i) =>
    space.map ? scale : Math.max(typicalSize(columnOf(slopes, size, i)), (NEAR_ZERO * scale) / span),
  );

  // A column with one value to a run can only state a start.
  const sensors = sensorsOf(prepared).map((sensor, m) => {
    if (describeColumn(prepared.segments.map(({ columns }) => columns[m])).count > prepared.segments.length)
      return sensor;
    const name = model.columns[m]?.name ?? model.starts[m - model.columns.length].variable;
    const scale = scales[variables.indexOf(name)] ?? sensor.scale;
    return {
      scale,
      floor: NOISE_FLOOR * scale,
      noise: NOISE_FLOOR * scale,
      mostNoise: Infinity,
      isKnown: true,
    };
  });

  const names = termNames(library);
  const first = coefficientCount(space);
  const known = new Float64Array(first + constants.length);
  const allowed = new Uint8Array(first);
  const typed = names.length - size;
  // Values that cancel nothing, to see which terms an equation already holds.
  const values = new Map(model.unknowns.map(({ name }, k) => [name, 1 + Math.sqrt(k + 2)]));
  model.equations.forEach(({ rate, isOpen }, e) => {
    known[e * names.length + typed + e] = 1;
    const held = isOpen ? expand(rate, library.symbols, values).map(({ name }) => name) : [];
    for (let j = 0; isOpen && j < typed; j++)
      allowed[e * names.length + j] = Number(
        !held.includes(names[j]) && !repeatsSwitch(prepared, library.terms[j]),
      );
  });
  const [costs, widths] = [new Float64Array(known.length).fill(Infinity), new Float64Array(known.length)];
  costs.set(termCosts(space, allowed));
  widths.set(termWidths(rates, termSizes(library, size, data)));
  constants.forEach(
    (constant, k) => ([known[first + k], widths[first + k]] = [constant.value, widthOf(constant)]),
  );
  const step = stepOf(data);
  const pace = space.map ? step : 1 / rms(rates.map((rate, i) => rate / scales[i]));
  const rest = {
    space,
    data,
    sensors,
    known,
    scales,
    rates,
    pace,
    step,
    drifts: 0,
    velocities: new Float64Array(size * size),
  };
  return completed(
    { ...rest, measures: prepared.dataset.measures!, isStrict: sensors.some(({ isKnown }) => isKnown) },
    costs,
    widths,
  );
}
