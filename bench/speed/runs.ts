import { median } from '../../src/engine/numerics/statistics.ts';
import type { SettingsInput } from '../../src/engine/settings/types.ts';
import { PAPER_RECORDINGS } from '../../src/engine/systems/recordings.ts';
import { sindy } from '../cli.ts';
import { engine } from '../engine.ts';
import { SPRING, UNREAD } from '../figures/limits.ts';
import { seeds } from '../figures/part.ts';
import { againstPeer, type Figure, medianMs, ms, type Part, withinLoops } from './figure.ts';

const METHODS = ['e-sindy', 'likelihood'] as const;

const msPerRun = (settings: SettingsInput, repeats: number) =>
  medianMs(repeats, (seed) => engine.run({ ...settings, seed }, { toBudget: true }));

/** A process keeps the field or recording that it has simulated, so each of these runs has one to itself. */
async function msPerCommand(settings: string, repeats: number): Promise<number> {
  const results = await inTurn(seeds(repeats), (seed) => sindy(`run ${settings} --seed ${seed}`.split(' ')));
  return median(results.map(({ cpuMs }) => cpuMs));
}

/** Measures one thing at a time, so that no measurement competes with another. */
export async function inTurn<Item, Result>(
  items: Item[],
  measure: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

const LORENZ_RUNS: [name: string, settings: SettingsInput, repeats: number, timesFaster: number][] = [
  ['e-sindy', { method: 'e-sindy' }, 100, 200],
  ['likelihood, fixed times', { timing: 'fixed' }, 40, 50],
  ['likelihood, planned times', { timing: 'planned' }, 40, 35],
];

export const lorenz: Part = (context) =>
  LORENZ_RUNS.map(([name, settings, repeats, timesFaster]) =>
    againstPeer(
      `Lorenz, 100 points, ${name}`,
      msPerRun(settings, context.repeats(repeats)),
      timesFaster,
      context,
    ),
  );

/** Lorenz's model of 1996, on a ring of eight. */
export const RING = Array.from('abcdefgh', (name, i) => {
  const at = (offset: number) => 'abcdefgh'[(i + offset + 8) % 8];
  return `${name}' = (${at(1)} - ${at(-2)})*${at(-1)} - ${name} + 2`;
}).join('; ');

export const ring: Part = (context) => {
  const time = medianMs(context.repeats(3), (seed) => engine.run({ equations: RING, seed }));
  return [withinLoops('A lab of eight typed variables', time, 3, context)];
};

export const limits: Part = (context) =>
  [SPRING, ...UNREAD].map((lab) => {
    const name = `${lab.system}, ${lab.observe ? `reading ${lab.observe.join(', ')}` : 'with chosen signals'}, to its budget`;
    return withinLoops(name, msPerRun(lab, context.repeats(20)), 0.5, context);
  });

export const ks: Part = (context) =>
  inTurn([...METHODS], async (method) => {
    const time = await msPerCommand(`--system ks --method ${method}`, context.repeats(5));
    return withinLoops(`sindy run on KS, ${method}, with start-up and the field solve`, time, 0.5, context);
  });

export const recording: Part = (context) =>
  inTurn(Object.keys(PAPER_RECORDINGS), async (system) => {
    const time = await msPerCommand(`--method frank-wolfe --system ${system}`, context.repeats(3));
    return withinLoops(`sindy run on a recording of ${system}, with start-up`, time, 0.25, context);
  });

const POOLS = { lorenz: [100, 1000, 10_000], ks: [3000, 30_000] };

export const pool: Part = (context) =>
  METHODS.flatMap((method) =>
    Object.entries(POOLS).flatMap(([system, sizes]) => {
      const times = sizes.map((pool) => msPerRun({ system, method, pool }, context.repeats(5)));
      return sizes.slice(1).map((size, i): Figure => ({
        name: `${system}, ${method}, pool ${sizes[i]} to ${size}`,
        measured: `${ms(times[i])} to ${ms(times[i + 1])}, ${(times[i + 1] / times[i]).toFixed(1)}×`,
        target: '≤ 10×',
        met: times[i + 1] <= 10 * times[i],
      }));
    }),
  );
