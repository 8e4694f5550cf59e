// A lab carries each round's fit on to the next, and a table is fitted from nothing. They should agree.
import { engine } from '../engine.ts';
import { countOf, type Part, seeds, table } from './part.ts';
import { hasTermsOf } from './tables.ts';

function agrees(system: string, seed: number): boolean {
  const { rounds, settings } = engine.run({ system, seed, budget: 50 }, { toBudget: true, drawing: true });
  const { degree, constant, trig } = settings;
  const inLab = rounds.at(-1)!;
  const variables = Object.keys(inLab.model);
  const runs = rounds.map(({ times, drawing }) => ({
    times: Float64Array.from(times!),
    columns: variables.map((_, v) => Float64Array.from(drawing!.measured, (state) => state[v])),
  }));
  const asTable = engine.fitData({ variables, inputs: [], runs }, { degree, constant, trig });
  return hasTermsOf(asTable.model, inLab.model) && asTable.verdict === inLab.verdict;
}

export const agreement: Part = ({ repeats }) => ({
  agreement: table(
    ['System', 'The same terms and verdict'],
    ['hopf', 'cubic-oscillator'].map((system) => [
      `\`${system}\``,
      countOf(seeds(repeats(20)), (seed) => agrees(system, seed)),
    ]),
  ),
});
