// A typed model and a table, as the estimator takes them.
import { InputError, quoted } from '../errors.ts';
import { call, minus, named, number, plus, substitute, times } from '../expression/build.ts';
import type { Expression } from '../expression/syntax.ts';
import type { Offer } from '../likelihood/stateSpace/searchLaws.ts';
import { automaticOptions, polynomialLibrary, RUN } from '../law/library.ts';
import type { DataRun, Dataset, FitOptions } from './types.ts';
import { readModel, type TypedModel } from '../law/typed/read.ts';

/** Each is a parameter of its own, and a fit costs the square of their number. */
const MOST_PER_RUN = 120;

/**
 * A known start is one more column: the variable less its stated value, read as exactly zero at one time. A
 * per-run constant is a sum of one constant for each run, of which the input `RUN` picks one.
 */
export function layOut(table: Dataset, options: FitOptions): { dataset: Dataset; offer: Offer } {
  const model = readModel(options.model!, table, options.perRun);
  const { equations, columns, starts, unknowns } = model;
  const labels = table.runs.map(({ label }, run) => label ?? String(run + 1));
  const perRun = unknowns.filter(({ isPerRun }) => isPerRun).map(({ name }) => name);
  if (perRun.length * labels.length > MOST_PER_RUN) {
    throw new InputError(
      `There would be ${perRun.length * labels.length} per-run constants, and the limit is ${MOST_PER_RUN}.`,
    );
  }
  const isRun = (run: number) => minus(number(1), call('abs', call('sign', minus(named(RUN), number(run)))));
  const byRun = (expression: Expression) =>
    substitute(expression, (name) =>
      perRun.includes(name)
        ? labels.map((_, run) => times(named(`${name}#${run}`), isRun(run))).reduce(plus)
        : undefined,
    );
  const constants = unknowns.flatMap(({ name, low, high, isPerRun }) =>
    (isPerRun
      ? labels.map((label, run) => ({ name: `${name}#${run}`, label: `${name}[${label}]` }))
      : [{ name }]
    ).map((names) => ({ ...names, low, high, value: 1 })),
  );

  const variables = equations.map(({ variable }) => variable);
  const symbols = [...variables, ...model.inputs];
  const inputs = perRun.length > 0 ? [...model.inputs, RUN] : model.inputs;
  const isOpen = equations.some((equation) => equation.isOpen);
  const automatic = options.automatic && isOpen;
  const { terms } = polynomialLibrary(symbols, automatic ? automaticOptions(symbols.length) : options);
  const library = {
    symbols: [...variables, ...inputs],
    terms: [...terms, ...equations.map(({ rate }) => byRun(rate))],
    constants,
  };
  const headings = [...table.variables, ...table.inputs];
  const blank = [...columns.map(({ name }) => name), ...model.inputs].find(
    (name) => !table.runs.some((run) => run.columns[headings.indexOf(name)].some(Number.isFinite)),
  );
  if (blank !== undefined) throw new InputError(`The column ${quoted(blank)} has no values.`);
  const runs = table.runs.map((whole, run) => {
    const { times: all, columns: cells } = withStartRows(whole, model, run);
    const pick = (name: string) => cells[headings.indexOf(name)];
    return {
      times: all,
      columns: [
        ...columns.map(({ name }) => pick(name)),
        ...starts.map(({ time }) =>
          all.map((_, row) => (all[row] === time && all[row - 1] !== time ? 0 : NaN)),
        ),
        ...inputs.map((name) => (name === RUN ? all.map(() => run) : pick(name))),
      ],
    };
  });
  const dataset = {
    variables: [
      ...columns.map(({ name }) => name),
      ...starts.map(({ variable, time }) => `${variable}(${time})`),
    ],
    measures: [
      ...columns.map(({ measures }) => measures),
      ...starts.map(({ variable, value }) => minus(named(variable), value)),
    ].map(byRun),
    inputs,
    runs,
  };
  return {
    dataset,
    offer: { space: { variables, library, ...(options.map && { map: true }) }, model, automatic },
  };
}

/** The run with a blank row at each time that has a known start and no measurement. */
function withStartRows({ times: given, columns }: DataRun, { starts }: TypedModel, run: number): DataRun {
  const duration = given[given.length - 1] - given[0];
  const added = [...new Set(starts.map(({ time }) => time))].filter(
    (time) => given.length > 0 && !given.includes(time),
  );
  const far = starts.find(({ time }) => time < given[0] - duration || time > given[0] + 2 * duration);
  if (far) {
    throw new InputError(
      `${far.variable}(${far.time}) is far from the times of run ${run + 1}, which begin at ${given[0]}. For its first row, write ${far.variable}(${given[0]}).`,
    );
  }
  if (added.length === 0) return { times: given, columns };
  const all = Float64Array.from([...given, ...added]).sort();
  const spread = (column: Float64Array, row = 0) =>
    all.map((time) => (added.includes(time) ? NaN : column[row++]));
  return { times: all, columns: columns.map((column) => spread(column)) };
}
