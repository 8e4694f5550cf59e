import { counted } from '../engine/limits.ts';
import type { FitResult } from '../engine/data/types.ts';
import type { FieldResult } from '../engine/fields/types.ts';
import { equationsOf, positionCount } from '../engine/report/export/equations.ts';
import { formatChance } from '../engine/report/percent.ts';
import { formatInterval, rivalChanges } from '../engine/report/export/describe.ts';
import { fieldRate, printModel } from '../engine/report/print.ts';
import { type Reading, ROLES, type TableReport } from '../engine/tables/types.ts';

/** The result as `--json` prints it, with the reader's notes after the fit's own. */
export function fitJson<Result extends FitResult>(reading: Reading, result: Result): object {
  const { variables, inputs, runs } = reading.dataset;
  return {
    ...result,
    notes: [...result.notes, ...reading.notes],
    // Both only repeat `model`.
    space: undefined,
    coefficients: undefined,
    variables,
    inputs,
    runs: runs.length,
    runNames: reading.runNames,
    rows: rowCount(reading),
  };
}

/** The result as lines for people. */
export function fitLines(reading: Reading, result: FitResult): string[] {
  return [
    ...tableLines(reading.tables),
    `Fitted to ${counted(rowCount(reading), 'row')} in ${counted(reading.dataset.runs.length, 'run')}.`,
    ...resultLines(result, reading.notes),
  ];
}

export function tableLines(tables: TableReport[]): string[] {
  return tables.map(({ name, description, columns }) => {
    const roles = ROLES.flatMap((role) => {
      const names = columns.filter((column) => column.role === role).map((column) => column.name);
      return role === 'ignored' || names.length === 0
        ? []
        : `${role}${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
    });
    return [`${name}: ${description}`, ...roles].join('; ');
  });
}

export function resultLines(result: FitResult | FieldResult, readingNotes: string[]): string[] {
  const { space, model, intervals, alternatives, summary } = result;
  const rate = 'field' in result ? fieldRate : (variable: string) => `${variable}'`;
  const equations = equationsOf(result);
  const shown = equations.slice(positionCount(space, equations));
  const intervalRows = shown.flatMap(({ variable, terms }) =>
    terms.map(({ name, interval }) => [rate(variable), name, formatInterval(interval!)]),
  );
  const rivalRows = alternatives.slice(1).map((rival) => [
    formatChance(rival.probability),
    rivalChanges(model, rival.model)
      .map(({ variable, term, added }) => `${added ? 'with' : 'without'} ${term} in ${rate(variable)}`)
      .join(', '),
  ]);
  const notes = [...result.notes.filter((note) => note !== summary), ...readingNotes];
  return [
    '',
    ...shown.map(({ variable }) => `  ${printModel({ [variable]: model[variable] }, intervals, rate)[0]}`),
    '',
    summary,
    ...section('95% intervals', intervalRows),
    ...section(`Rivals (the model above has ${formatChance(alternatives[0]?.probability ?? 1)})`, rivalRows),
    ...section(
      'Notes',
      notes.map((note) => [note]),
    ),
  ];
}

/** A heading over rows in aligned columns, or nothing if there are no rows. */
export function section(heading: string, rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return [
    '',
    heading,
    ...rows.map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i])).join('  ')}`.trimEnd()),
  ];
}

function rowCount({ dataset }: Reading): number {
  return dataset.runs.reduce((total, { times }) => total + times.length, 0);
}
