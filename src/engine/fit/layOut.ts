// A typed model and a table, as the estimator takes them.
import { companionOf, namesWith, withRows } from '../dataset/companions.ts';
import { longestSpan } from '../dataset/gaps.ts';
import type { DataRun, Dataset } from '../dataset/types.ts';
import { InputError, quoted } from '../errors.ts';
import { minus, named, number } from '../expression/build.ts';
import type { Expression } from '../expression/syntax.ts';
import { valueAt } from '../expression/tape.ts';
import { delaysIn } from '../law/delays.ts';
import { automaticOptions, polynomialLibrary } from '../law/library.ts';
import { hiddenOf, readModel, type TypedModel } from '../law/typed/read.ts';
import { LIMITS } from '../limits.ts';
import type { Specification } from '../prior/prior.ts';
import type { FitOptions } from '../report/types.ts';
import { strayDose } from '../report/wording.ts';
import { briefNumber, formatCount } from '../words.ts';

/** A known start is one more column: the variable less its stated value, which is exactly the dose in that row, or zero. */
export function layOut(
  given: Dataset,
  options: FitOptions,
  typed = readModel(options.model!, given, options.perRun),
): { dataset: Dataset; specification: Specification } {
  const { model, table } = withDoses(typed, given);
  const { equations, columns, starts, unknowns, inputs } = model;
  if (unknowns.some(({ isPerRun }) => isPerRun) && table.runs.length > LIMITS.perRunRuns) {
    throw new InputError(
      `There are ${formatCount(table.runs.length)} runs. With a constant for each run, the limit is ${formatCount(LIMITS.perRunRuns)}.`,
      'past-limit',
    );
  }
  checkLags(
    equations.map(({ rate }) => rate),
    table,
    unknowns,
  );
  const variables = equations.map(({ variable }) => variable);
  const symbols = [...variables, ...inputs];
  const automatic = options.automatic && equations.some(({ isOpen }) => isOpen);
  const library = polynomialLibrary(symbols, automatic ? automaticOptions(symbols.length) : options);
  const headings = [...table.variables, ...table.inputs];
  const blank = [...columns.map(({ name }) => name), ...model.inputs].find(
    (name) => !table.runs.some((run) => run.columns[headings.indexOf(name)].some(Number.isFinite)),
  );
  if (blank !== undefined) throw new InputError(`The column ${quoted(blank)} has no values.`);
  const runs = table.runs.map((whole, run) => {
    const rows = withStartRows(whole, model, run);
    const { times } = rows;
    const pick = (name: string) => rows.columns[headings.indexOf(name)];
    const inside = starts.flatMap(({ time = -Infinity }) =>
      time > whole.times[0] && !whole.times.includes(time) ? time : [],
    );
    return {
      ...rows,
      columns: [
        // What accumulated since the table's last row did not accumulate since a row that was added.
        ...columns.map(({ name, isAccumulated }) =>
          isAccumulated
            ? pick(name).map((value, row) => (inside.includes(times[row - 1]) ? NaN : value))
            : pick(name),
        ),
        ...starts.map(({ variable, time = times[0] }) => {
          const row = times.indexOf(time);
          const column = new Float64Array(times.length).fill(NaN);
          column[row] = companionOf(rows, 'dose', variable)?.[row] || 0;
          return column;
        }),
        ...inputs.map(pick),
      ],
    };
  });
  const accumulated = columns.flatMap(({ name, isAccumulated }) => (isAccumulated ? name : []));
  const dataset = {
    ...table,
    ...(accumulated.length > 0 && { accumulated }),
    variables: [
      ...columns.map(({ name }) => name),
      ...starts.map(({ variable, time }) => `${variable}(${time ?? 'start'})`),
    ],
    measures: [
      ...columns.map(({ measures }) => measures),
      ...starts.map(({ variable, value }) => minus(named(variable), value)),
    ],
    inputs,
    runs,
  };
  return {
    dataset,
    specification: { space: { variables, library, ...(options.map && { map: true }) }, model, automatic },
  };
}

/** Each dose goes into a variable of the model. A hidden one that takes doses starts empty, unless the model says otherwise. */
function withDoses(model: TypedModel, table: Dataset): { model: TypedModel; table: Dataset } {
  const { equations, columns, starts } = model;
  const isVariable = (name: string) => equations.some(({ variable }) => variable === name);
  const targets = new Map(
    namesWith(table.runs, 'dose').map((name) => {
      const measures = columns.find((column) => column.name === name)?.measures;
      const target = measures?.kind === 'name' ? measures.name : name;
      if (!isVariable(target))
        throw new InputError(
          strayDose(
            name,
            equations.map(({ variable }) => variable),
          ),
        );
      return [name, target];
    }),
  );
  const empty = [...new Set(targets.values())].filter(
    (name) => hiddenOf(model).includes(name) && !starts.some(({ variable }) => variable === name),
  );
  const runs = table.runs.map((run) => ({
    ...run,
    companions: run.companions?.map((each) =>
      each.kind === 'dose' ? { ...each, of: targets.get(each.of)! } : each,
    ),
  }));
  return {
    model: { ...model, starts: [...starts, ...empty.map((variable) => ({ variable, value: number(0) }))] },
    table: { ...table, runs },
  };
}

/** The run with a blank row at each time that has a known start and no measurement, and one for a first value to have accumulated from. */
function withStartRows(whole: DataRun, { starts, columns }: TypedModel, run: number): DataRun {
  const given = whole.times;
  const duration = given[given.length - 1] - given[0];
  const stated = starts.flatMap(({ variable, time }) => (time === undefined ? [] : { variable, time }));
  const far = stated.find(({ time }) => time < given[0] - duration || time > given[0] + 2 * duration);
  if (far) {
    throw new InputError(
      `${far.variable}(${far.time}) is far from the times of run ${run + 1}, which begin at ${given[0]}. For its first row, write ${far.variable}(${given[0]}).`,
    );
  }
  const step = given[1] - given[0];
  const needsEarlier =
    step > 0 &&
    columns.some(({ isAccumulated }) => isAccumulated) &&
    !stated.some(({ time }) => time <= given[0] && time >= given[0] - 1.5 * step);
  const added = [
    ...new Set([...stated.map(({ time }) => time), ...(needsEarlier ? [given[0] - step] : [])]),
  ].filter((time) => given.length > 0 && !given.includes(time));
  if (added.length === 0) return whole;
  const all = Float64Array.from([...given, ...added]).sort();
  return withRows(whole, all, (column) => {
    let row = 0;
    return all.map((time) => (added.includes(time) ? NaN : column[row++]));
  });
}

/** An unknown lag is taken at the least that its bounds allow. */
export function checkLags(
  typed: Expression[],
  { runs }: Dataset,
  unknowns: TypedModel['unknowns'] = [],
): void {
  const least = new Map(unknowns.map(({ name, low }) => [name, Math.max(0, low)]));
  const span = longestSpan(runs);
  for (const { lag } of typed.flatMap((expression) => delaysIn(expression))) {
    const time = valueAt(lag, least);
    if (time >= span && time < Infinity)
      throw new InputError(
        `A delay of ${briefNumber(time)} is longer than the data, whose longest run lasts ${briefNumber(span)}. Check its unit.`,
      );
  }
}
