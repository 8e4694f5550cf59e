// Checks the claims of lessons and mysteries that take many runs. The exit status is 1 if one fails.
import { run } from '../../src/engine/lab/run.ts';
import { puzzleSettings } from '../../src/engine/classroom/puzzle.ts';
import { LESSONS } from '../../src/ui/lessons/lessons.ts';
import type { Part } from '../figures/part.ts';
import { faultOf, isStatistical } from './lessonMeasures.ts';

const PUZZLES = { tried: 20, leastSolved: 15 };

let checked = 0;

function report(claim: string, fault: string | undefined): void {
  checked++;
  if (fault === undefined) return;
  console.error(`${claim}: ${fault}.`);
  process.exitCode = 1;
}

export const lessons: Part = () => {
  for (const { id, steps } of LESSONS) {
    for (const [i, step] of steps.entries()) {
      for (const claim of step.claims) {
        const name = `Lesson ${id}, step ${i + 1}, “${claim.says}”`;
        if (isStatistical(claim, step)) report(name, faultOf(claim, step));
        if (claim.between && !claim.thisSeed) report(`${name}, on other seeds`, faultOf(claim, step, true));
      }
    }
  }

  for (const first of [1001, 1002]) {
    const solved = Array.from({ length: PUZZLES.tried }, (_, i) => puzzleSettings(first + 2 * i)).filter(
      (settings) => run(settings, { toBudget: true }).rounds.at(-1)!.score.exact,
    ).length;
    report(
      `Most mysteries can be solved, counting in twos from ${first}`,
      solved < PUZZLES.leastSolved ? `only ${solved} of ${PUZZLES.tried} are` : undefined,
    );
  }

  console.log(`Checked ${checked} claims of lessons and mysteries.`);
  return {};
};
