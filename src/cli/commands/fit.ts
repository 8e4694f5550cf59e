import type { Command } from 'commander';

export function addFitCommand(program: Command): void {
  program.command('fit');
}
