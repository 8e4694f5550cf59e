import { valueUnder } from '../engine/byName.ts';
import type { EnsembleResult } from '../engine/fit/ensemble.ts';
import type { FieldResult } from '../engine/fit/field/types.ts';
import { ROLES, type TableReport } from '../engine/io/tables/types.ts';
import type { Model } from '../engine/law/model.ts';
import { constantsOf, writtenEquationsOf } from '../engine/report/export/equations.ts';
import { type ExportFormat, exportModel } from '../engine/report/export/index.ts';
import type { Exportable } from '../engine/report/export/types.ts';
import { formatChance, formatPercent } from '../engine/report/percent.ts';
import {
  briefTerm,
  formatCoefficient,
  formatInterval,
  leftSide,
  printModel,
} from '../engine/report/print.ts';
import { describeRoles } from '../engine/report/roles.ts';
import type { Advice, FitResult } from '../engine/report/types.ts';
import { describeGain, rivalChanges } from '../engine/report/wording.ts';
import { briefNumber, counted, inUnit, listedErrors } from '../engine/words.ts';
import type { Data } from './loadData.ts';
import { printAside, printJson, printLines, section, showProgress } from './output.ts';
import type { Options } from './settingOptions.ts';

type Result = (FitResult | FieldResult | EnsembleResult) &
  Partial<
    Pick<FitResult, 'advice' | 'resolution' | 'rmse' | 'ladder' | 'corrections' | 'units' | 'meanings'>
  >;

/** A result as JSON, as lines for people, and as an export with its notes. */
export interface Forms {
  json: object;
  lines: string[];
  exportable: Exportable;
  notes: string[];
}

/** Prints a result in the form that the options ask for. */
export function printResult(options: Options, forms: Forms): void {
  showProgress('');
  if (options.json) return printJson(forms.json);
  if (!options.export) return printLines(forms.lines);
  printLines(
    exportModel(options.export as ExportFormat, forms.exportable)
      .trimEnd()
      .split('\n'),
  );
  // The file holds only the model, so its caveats go where the user will still see them.
  printAside(forms.notes.map((note) => `note: ${note}`));
}

/** A fit of tables in each form. The reader's notes come after the fit's own. */
export function formsOf({ reading, typed, template }: Data, result: Result, sections: string[] = []): Forms {
  const { variables, inputs, runs } = reading.dataset;
  const rows = runs.reduce((total, { times }) => total + times.length, 0);
  const notes = [...result.notes, ...reading.notes];
  return {
    exportable: result,
    notes,
    json: {
      ...result,
      notes,
      map: result.space.map,
      roles: typed?.roles,
      template,
      // These only repeat `model` and `starts`.
      simulation: undefined,
      space: undefined,
      coefficients: undefined,
      variables,
      inputs,
      runs: runs.length,
      runNames: reading.runNames,
      rows,
    },
    lines: [
      ...tableLines(reading.tables),
      `Fitted to ${counted(rows, 'row')} in ${counted(runs.length, 'run')}.`,
      ...section(
        'The model from the template (to change it, give it with --model)',
        template?.split('\n').map((line) => [line]) ?? [],
      ),
      ...section('How the names in the model were read', typed ? describeRoles(typed) : []),
      ...resultLines(result, reading.notes),
      ...sections,
    ],
  };
}

export function tableLines(tables: TableReport[]): string[] {
  return tables.map(({ name, description, columns }) => {
    const roles = ROLES.flatMap((role) => {
      const own = columns.filter((column) => column.role === role);
      if (role === 'ignored' || own.length === 0) return [];
      if (role === 'sd' || role === 'dose')
        return own.map(
          (column) => `${role === 'sd' ? 'error bars of' : 'doses into'} ${column.of} in ${column.name}`,
        );
      return `${role}${own.length > 1 ? 's' : ''} ${own.map((column) => column.name).join(', ')}`;
    });
    return [`${name}: ${description}`, ...roles].join('; ');
  });
}

export function resultLines(result: Result, readingNotes: string[]): string[] {
  const {
    space,
    model,
    intervals,
    alternatives,
    summary,
    advice,
    resolution = {},
    units,
    meanings = {},
  } = result;
  const left = (variable: string) => leftSide(space, variable);
  const shown = writtenEquationsOf(result);
  const intervalRows = shown.flatMap(({ variable, terms }) =>
    terms.flatMap(({ name, interval }) =>
      interval
        ? [[left(variable), briefTerm(name), inUnit(formatInterval(interval), units?.terms[variable], name)]]
        : [],
    ),
  );
  const constantRows = constantsOf(result).map(({ name, value, interval }) => [
    name,
    ...(interval
      ? [inUnit(formatCoefficient(value, interval), units?.constants, name), formatInterval(interval)]
      : ['', 'undetermined']),
    valueUnder(meanings, name) ?? '',
  ]);
  const unseenRows = shown
    .filter(({ variable }) => resolution[variable] > 0)
    .map(({ variable }) => [left(variable), formatPercent(resolution[variable], 2)]);
  const rivalRows = alternatives
    .slice(1)
    .map((rival) => [formatChance(rival.probability), describeChanges(model, rival.model, left)]);
  const { rmse = {}, ladder = [], corrections = [] } = result;
  const correctionRows = corrections.map((correction) => [
    left(correction.variable),
    `${briefNumber(correction.coefficient, 2)}${correction.term === '1' ? '' : ` ${briefTerm(correction.term)}`}`,
    describeGain({ rmse, units, corrections }, correction),
  ]);
  const ladderRows = (ladder.length > 1 ? ladder : []).map((rung) => [
    counted(rung.terms, 'term'),
    listedErrors(rung.rmse, units?.variables),
    rung.model === model ? '(shown)' : '',
  ]);
  const notes = [...result.notes.filter((note) => note !== summary), ...readingNotes];
  return [
    '',
    ...shown.map(({ variable }) => `  ${printModel({ [variable]: model[variable] }, intervals, left)[0]}`),
    '',
    summary,
    ...(advice ? [describeAdvice(advice)] : []),
    ...section('Small corrections', correctionRows),
    ...section('Constants, with 95% intervals', constantRows),
    ...section('95% intervals', intervalRows),
    ...section(
      `How much of each ${space.map ? 'next value' : 'rate'} a term we left out could explain`,
      unseenRows,
    ),
    ...section(
      `Rival models (exactly the terms above have a probability of ${formatChance(alternatives[0]?.probability ?? 1)})`,
      rivalRows,
    ),
    ...section('The best model of each length, and its error (show one with --rung)', ladderRows),
    ...section(
      'Notes',
      notes.map((note) => [note]),
    ),
  ];
}

/** A rival with the same shapes differs only in its numbers, so it is written out. */
function describeChanges(model: Model, rival: Model, left: (variable: string) => string): string {
  const changes = rivalChanges(model, rival).map(
    ({ variable, term, added }) =>
      `${added ? 'adds' : 'removes'} ${term === '1' ? 'a constant' : briefTerm(term)} ${added ? 'to' : 'from'} ${left(variable)}`,
  );
  return changes.join(', ') || printModel(rival, undefined, left).join('; ');
}

/** A user's text as one word for a shell, in which nothing is run. */
function shellWord(text: string): string {
  if (/^[\w.-]+$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

function describeAdvice({ terms, inputs = [], model, ...added }: Advice): string {
  if (added.automatic) return 'Fit again without --degree, --trig, --no-constant and --terms.';
  const flags = [
    ...inputs.map((name) => `--input ${shellWord(name)}`),
    ...(model === undefined ? [] : [`--model ${shellWord(model)}`]),
    ...Object.entries(added).map(([name, value]) =>
      typeof value === 'boolean' ? `--${value ? '' : 'no-'}${name}` : `--${name} ${value}`,
    ),
  ];
  // The settings were inputs in this fit already.
  if (flags.length === inputs.length && !terms)
    return `To confirm the ${inputs.length > 1 ? 'inputs' : 'input'} of this fit, give ${flags.join(' ')}.`;
  const changes = [
    ...(flags.length > 0 ? [`with ${flags.join(' ')}`] : []),
    ...(terms ? ['without --terms'] : []),
  ];
  return `Fit again ${changes.join(' and ')}.`;
}
