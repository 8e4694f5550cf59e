// ODEBench's systems, each measured from two starts and fitted with no options.
import type { Model } from '../../src/engine/law/model.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { engine } from '../engine.ts';
import { type Context, countOf, type Part, seeds, table } from './part.ts';
import { boxAround, dataFile, deviationsOf, equationsOf, hasTermsOf, missOf, tableOf } from './tables.ts';

interface System {
  id: number;
  starts: number[][];
}

interface Outcome {
  id: number;
  right: boolean;
  settled: boolean;
}

const systemsIn = <Truth>(file: string): (System & Truth)[] => JSON.parse(dataFile(file).text);

/** One fit for each draw of the noise. */
function fitsOf({ id, starts }: System, equations: string, noise: number, { repeats }: Context) {
  return seeds(noise ? repeats(3) : 1).map((seed) => {
    const measured = tableOf(
      equations,
      starts,
      evenTimes(512, 10 / 511),
      noise,
      new Random(seed, 'odebench', id),
    );
    return { measured, ...engine.fitData(measured.dataset) };
  });
}

const OUTCOME_COLUMNS = ['Missed, by number', 'Settled', 'Settled and missed'];

function outcomeCells(noise: number, outcomes: Outcome[]) {
  const missed = outcomes.filter(({ right }) => !right);
  return [
    formatPercent(noise),
    countOf(outcomes, ({ right }) => right),
    missed.map(({ id }) => id).join(', ') || 'None',
    outcomes.filter(({ settled }) => settled).length,
    missed.filter(({ settled }) => settled).length,
  ];
}

export const odebench: Part = (context) => {
  const systems = systemsIn<{ model: Model }>('odebench.json');
  const rows = [0, 0.01, 0.05].map((noise) => {
    const outcomes = systems.flatMap(({ model: truth, ...system }) =>
      fitsOf(system, equationsOf(truth), noise, context).map((fit) => ({
        id: system.id,
        right: hasTermsOf(fit.model, truth),
        settled: fit.settled,
        deviations: deviationsOf(fit, truth),
      })),
    );
    const deviations = outcomes.flatMap((outcome) => (outcome.right ? outcome.deviations : []));
    return [...outcomeCells(noise, outcomes), countOf(deviations, (halfWidths) => halfWidths <= 1)];
  });
  return {
    odebench: table(['Noise', 'Exact', ...OUTCOME_COLUMNS, 'Intervals of exact fits that hold'], rows),
  };
};

export const odebenchOther: Part = (context) => {
  const systems = systemsIn<{ rates: Record<string, string> }>('odebench-other.json');
  const rows = [0, 0.01].map((noise) => {
    const outcomes = systems.flatMap(({ rates, ...system }) => {
      const equations = Object.entries(rates).map(([name, rate]) => `${name}' = ${rate}`);
      return fitsOf(system, equations.join('; '), noise, context).map(({ model, measured, settled }) => ({
        id: system.id,
        right: missOf(model, measured.equations, boxAround(measured, 3), 10) < (noise ? 0.05 : 0.01),
        settled,
      }));
    });
    return outcomeCells(noise, outcomes);
  });
  return { 'odebench-other': table(['Noise', 'Right', ...OUTCOME_COLUMNS], rows) };
};
