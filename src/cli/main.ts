#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { isInputError } from '../engine/errors.ts';
import { addFitCommand } from './commands/fit.ts';
import { addPredictCommand } from './commands/predict.ts';
import { addRunCommand } from './commands/run.ts';
import { addServeCommand } from './commands/serve.ts';
import { addStudyCommand } from './commands/study.ts';
import { addSuggestCommand } from './commands/suggest.ts';
import { PointedMistake } from './mistakes.ts';
import { printable, showProgress } from './output.ts';

const USER_MISTAKE = 2;

const program = new Command('sindy')
  .description("Discover a system's equations from few, noisy measurements.")
  .exitOverride();
for (const add of [
  addServeCommand,
  addRunCommand,
  addStudyCommand,
  addFitCommand,
  addSuggestCommand,
  addPredictCommand,
])
  add(program);

// A reader such as `head` may close the pipe once it has what it wants.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  showProgress('');
  if (isInputError(error)) {
    const lines = [`error: ${error.message}`, ...(error instanceof PointedMistake ? error.pointer : [])];
    process.stderr.write(`${lines.map(printable).join('\n')}\n`);
  } else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : USER_MISTAKE;
}
