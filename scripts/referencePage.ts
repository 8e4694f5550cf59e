import { format, resolveConfig } from 'prettier';
import { LIMITS } from '../src/engine/limits.ts';
import { METHODS, ROW_CHOICES, SAMPLER_CHOICES, SOLVER_CHOICES } from '../src/engine/settings/choices.ts';
import { resolveSettings } from '../src/engine/settings/resolve.ts';
import { kebabCase, SETTING_NAMES, type SettingName, specOf } from '../src/engine/settings/schema.ts';
import type { Settings } from '../src/engine/settings/types.ts';
import { SYSTEMS } from '../src/engine/systems/index.ts';
import { formatCount } from '../src/engine/words.ts';

export const REFERENCE_PATH = 'docs/reference/settings.md';

const LIMIT_LABELS: Record<keyof typeof LIMITS, string> = {
  pool: 'Candidates in a pool',
  budget: 'Points in a budget',
  members: 'Committee members',
  readings: 'Readings of the field itself in a run',
  repeats: 'Repeats of a study',
  libraryTerms: 'Terms in a library',
  variables: 'Variables',
  labInputs: 'Inputs of a lab',
  equationCharacters: 'Characters of typed equations',
  equationDepth: 'Depth of nesting in typed equations',
  tableBytes: 'Bytes of tables',
  tableColumns: 'Columns of a table',
  formulas: 'Formula columns',
  longCells: 'Names times rows of a long table',
  tableRows: 'Rows of tables',
  perRunRuns: 'Runs, where a constant differs by run',
  predictedDelays: "Length of a prediction, in its model's shortest delay",
  fieldValues: 'Values of a field',
  coupledFields: 'Coupled fields',
  captionCharacters: 'Characters of a caption',
  tourSteps: 'Steps of a tour',
  tourBytes: "Bytes of a tour's file",
  boardGames: 'Games on a class board',
  boardCharacters: 'Characters pasted into a board',
  linkCharacters: 'Characters of a link',
  linkUnpackedBytes: "Bytes of a link's tables, unpacked",
};

const code = (text: string) => `\`${text}\``;
const prose = (text: string) => text.replace(/[*_]/g, '\\$&');
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const written = (name: SettingName, settings: Settings) =>
  settings[name] === undefined ? '' : specOf(name).type.write(settings[name]);

const presets = Object.keys(SYSTEMS).map((system) => resolveSettings({ system }));
const typed = resolveSettings({ equations: "x' = -x" });
const BY_SYSTEM: SettingName[] = [
  'range',
  'dt',
  'automatic',
  'degree',
  'constant',
  'trig',
  'pool',
  'budget',
  'members',
  'threshold',
  'radius',
];

function defaultOf(name: SettingName): string {
  if (BY_SYSTEM.includes(name)) return 'by system';
  return name === 'sampler' ? 'by method' : written(name, presets[0]);
}

function settingRow(name: SettingName): string[] {
  const { help, type, methods = [], protocols = [] } = specOf(name);
  const scope = [methods.map(code).join(', '), protocols.join(', ')].filter(Boolean).join('; ');
  return [code(kebabCase(name)), prose(help), type.expected, defaultOf(name), scope];
}

const choices = (entries: Record<string, { description: string }>) =>
  table(
    ['Name', 'What it does'],
    Object.entries(entries).map(([name, { description }]) => [code(name), prose(description)]),
  );

/** The settings page, from the same schema as the controls, the link and the command line. */
export async function referencePage(): Promise<string> {
  const page = `# Settings

<!-- Written by npm run reference. -->

A setting has one name everywhere: \`--noise-sd\` on the [command line](command-line.md), \`noise-sd\` in a [link](links.md), and
\`noiseSd\` in the [library](library.md).

${table(['Setting', 'Meaning', 'Values', 'Default', 'Only for'], SETTING_NAMES.map(settingRow))}

## Defaults by system

[Systems](systems.md) has the equations. A [recording](../guides/recording.md) has its own library, noise and row counts. For typed
equations each variable's range is −2 to 2, and the radius is a twentieth of the narrowest range.

${table(
  ['system', ...BY_SYSTEM].map(code),
  [...presets, typed].map((settings) => [
    code(settings.system),
    ...BY_SYSTEM.map((name) => written(name, settings)),
  ]),
)}

## Methods and their samplers

The first sampler is the default. Any other pairing is refused.

${table(
  ['Method', 'Trajectories', 'Fields', 'Recording'],
  Object.entries(METHODS).map(([name, { samplers }]) => [
    code(name),
    ...[samplers.trajectories, samplers.fields, samplers.recording].map((names = []) =>
      names.map(code).join(', '),
    ),
  ]),
)}

${choices(SAMPLER_CHOICES)}

## Solvers

${choices(SOLVER_CHOICES)}

## Regression rows

${choices(ROW_CHOICES)}

## Limits

Input past a limit is refused at once, with a message that names it.

${table(
  ['What', 'At most'],
  Object.entries(LIMITS).map(([name, limit]) => [
    LIMIT_LABELS[name as keyof typeof LIMITS],
    formatCount(limit),
  ]),
)}
`;
  return format(page, { ...(await resolveConfig(REFERENCE_PATH)), parser: 'markdown' });
}
