import { Command, CommanderError } from 'commander';
import { isInputError } from '../engine/errors.ts';
import { PlacedMistake } from '../engine/report/mistakes.ts';
import { addFitCommand } from './commands/fit.ts';
import { addPredictCommand } from './commands/predict.ts';
import { addRunCommand } from './commands/run.ts';
import { addServeCommand } from './commands/serve.ts';
import { addStudyCommand } from './commands/study.ts';
import { addSuggestCommand } from './commands/suggest.ts';
import { printAside, showProgress } from './output.ts';

const COMMANDS = [
  addServeCommand,
  addRunCommand,
  addStudyCommand,
  addFitCommand,
  addSuggestCommand,
  addPredictCommand,
];
const USER_MISTAKE = 2;

/** Does what the arguments say, and sets the exit status. */
export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('sindy')
    .description("Discover a system's equations from few, noisy measurements.")
    .exitOverride();
  for (const add of COMMANDS) add(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    showProgress('');
    if (isInputError(error)) {
      const pointer = error instanceof PlacedMistake ? error.pointer : [];
      printAside([`error: ${error.message}`, ...pointer.map((line) => `  ${line}`)]);
    } else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : USER_MISTAKE;
  }
}
