// Measures the published figures, and writes each into its block in the README or the docs.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Argument, Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { agreement } from './figures/agreement.ts';
import { fieldFiles, fields, patches } from './figures/fields.ts';
import { otherFlows } from './figures/flows.ts';
import { signals, unknowable, unread, unreadAutomatic } from './figures/limits.ts';
import { measured } from './figures/measured.ts';
import { odebench, odebenchOther } from './figures/odebench.ts';
import type { Context, Part } from './figures/part.ts';
import { readings } from './figures/readings.ts';
import { recordings } from './figures/recordings.ts';
import { hopf, lorenz, presets, solvers, typed } from './figures/runs.ts';
import { suggestions } from './figures/suggestions.ts';
import { models, verdict } from './figures/verdict.ts';
import { lessons } from './results/lessons.ts';
import { paper } from './results/paper.ts';
import { shares } from './results/shares.ts';

const PARTS: Record<string, Part> = {
  lorenz,
  hopf,
  presets,
  typed,
  signals,
  unread,
  'unread-automatic': unreadAutomatic,
  unknowable,
  agreement,
  odebench,
  'odebench-other': odebenchOther,
  measured,
  readings,
  suggestions,
  recordings,
  fields,
  'field-files': fieldFiles,
  patches,
  verdict,
  'other-flows': otherFlows,
  models,
  paper,
  solvers,
  lessons,
  shares,
};

const program = new Command('npm run results --')
  .description('Measure the published figures, and write them into the docs.')
  .addArgument(new Argument('[parts...]', 'The default is all of them.').choices(Object.keys(PARTS)))
  .option('--seeds <count>', 'Use at most this many seeds for each row.', Number, Infinity)
  .option('--threads <count>', 'How many runs of a study to make at once.', Number, availableParallelism())
  .option('--mat <folder>', "A folder with PySINDy's burgers.mat and kdv.mat, for field-files.")
  .option(
    '--data <folder>',
    'A folder with the files that bench/data/README.md lists, for measured, verdict and other-flows.',
  )
  .option('--print', 'Print the figures, and leave the docs as they are.')
  .parse();
const { seeds, threads, mat, data, print } = program.opts<{
  seeds: number;
  threads: number;
  mat?: string;
  data?: string;
  print?: boolean;
}>();
const context: Context = { repeats: (count) => Math.min(count, seeds), threads, mat, data };

async function fillBlock(name: string, text: string): Promise<void> {
  const [open, close] = [`<!-- results: ${name} -->`, '<!-- end -->'];
  const filepath = [
    'README.md',
    ...readdirSync('docs', { recursive: true }).map((file) => `docs/${file}`),
  ].find((path) => path.endsWith('.md') && readFileSync(path, 'utf8').includes(open));
  if (!filepath) throw new Error(`No page has the line ${open}`);
  const [before, rest] = readFileSync(filepath, 'utf8').split(open);
  const page = [before + open, text, rest.slice(rest.indexOf(close))].join('\n\n');
  writeFileSync(filepath, await format(page, { ...(await resolveConfig(filepath)), filepath }));
}

for (const part of program.args.length > 0 ? program.args : Object.keys(PARTS)) {
  for (const [name, text] of Object.entries(await PARTS[part](context))) {
    console.log(`<!-- results: ${name} -->\n${text}\n`);
    if (!print) await fillBlock(name, text);
  }
}
