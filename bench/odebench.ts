// Counts the ODEBench systems whose terms `fitData` finds exactly.
// Usage: npx tsx bench/odebench.ts FILE [DRAWS] [FIRST_SEED], where FILE is a JSON list of {id, model, starts}.
import { readFileSync } from 'node:fs';
import { polynomialLibrary } from '../src/engine/library/library.ts';
import { modelField } from '../src/engine/library/dynamics.ts';
import { type Model, toCoefficients } from '../src/engine/library/model.ts';
import { concatenate } from '../src/engine/numerics/arrays.ts';
import { evenTimes } from '../src/engine/numerics/ode.ts';
import { Random } from '../src/engine/numerics/random.ts';
import { standardDeviation } from '../src/engine/numerics/statistics.ts';
import { cleanRun, fitData, hasTermsOf, withNoise } from './fitting.ts';

const [file, draws = '5', firstSeed = '101'] = process.argv.slice(2);
if (!file) throw new Error('Give the path of the list of systems.');
const systems: { id: number; model: Model; starts: number[][] }[] = JSON.parse(readFileSync(file, 'utf8'));
const options = { degree: 3, constant: true, trig: false };

function trial({ id, model, starts }: (typeof systems)[number], noise: number, seed: number) {
  const variables = Object.keys(model);
  const space = { variables, library: polynomialLibrary(variables, options) };
  const field = modelField(space, toCoefficients(space, model));
  const clean = starts.map((start) => cleanRun(field, start, evenTimes(512, 10 / 511)));
  const sizes = variables.map(
    (_, v) => noise * standardDeviation(concatenate(clean.map((run) => run.columns[v]))),
  );
  const random = new Random(seed, 'odebench', id);
  const result = fitData(
    { variables, inputs: [], runs: clean.map((run) => withNoise(run, sizes, random)) },
    options,
  );
  const exact = hasTermsOf(result.model, model);
  const covered = (exact ? variables : []).flatMap((name) =>
    Object.entries(result.intervals[name]).map(
      ([term, [low, high]]) => low <= model[name][term] && model[name][term] <= high,
    ),
  );
  return { id, exact, settled: result.settled, covered };
}

for (const noise of [0, 0.01, 0.05]) {
  const rounds = Array.from({ length: noise ? Number(draws) : 1 }, (_, draw) =>
    systems.map((system) => trial(system, noise, Number(firstSeed) + draw)),
  );
  const all = rounds.flat();
  const covered = all.flatMap((each) => each.covered);
  const settled = all.filter((each) => each.settled);
  console.log(
    [
      `${100 * noise}% noise: ${rounds.map((round) => round.filter(({ exact }) => exact).length).join(', ')} of ${systems.length} exact`,
      `missed: ${all.flatMap(({ id, exact }) => (exact ? [] : [id])).join(' ') || 'none'}`,
      `${settled.length} of ${all.length} settled, ${settled.filter(({ exact }) => !exact).length} wrongly`,
      `${covered.filter(Boolean).length} of ${covered.length} intervals hold the truth`,
    ].join('; '),
  );
}
