import { median } from '../../src/engine/numerics/statistics.ts';
import { studyTail } from '../cli.ts';
import { againstPeer, type Figure, ms, type Part } from './figure.ts';

const METHODS = ['e-sindy', 'likelihood'];
const RECORDINGS = ['logistic', 'lotka-volterra', 'cubic-oscillator', 'lorenz'];

/** The median time of a run on one thread, as `sindy study` reports it. */
async function msPerRun(settings: string, repeats: number): Promise<number> {
  return (await studyTail([...settings.split(' '), '--repeats', String(repeats), '--threads', '1'])).msPerRun;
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

export const lorenz: Part = async (context) => [
  againstPeer(
    'Lorenz, 100 points, e-sindy',
    await msPerRun('--method e-sindy', context.repeats(100)),
    100,
    context,
  ),
  againstPeer(
    'Lorenz, 100 points, likelihood',
    await msPerRun('--method likelihood', context.repeats(40)),
    10,
    context,
  ),
];

/** A thread solves a field once and keeps it, so each run here has a process to itself. */
export const ks: Part = (context) =>
  inTurn(METHODS, async (method) => {
    const seeds = Array.from({ length: context.repeats(7) }, (_, i) => i + 1);
    const times = await inTurn(seeds, (seed) => msPerRun(`--system ks --method ${method} --seed ${seed}`, 1));
    return againstPeer(`KS, 100 points, ${method}, cold, with the field solve`, median(times), 2, context);
  });

export const pool: Part = async (context) => {
  const cases = METHODS.flatMap((method) => [
    { name: `Lorenz, ${method}`, settings: `--method ${method}`, sizes: [100, 1000, 10_000] },
    { name: `KS, ${method}`, settings: `--system ks --method ${method}`, sizes: [3000, 30_000] },
  ]);
  const figures = await inTurn(cases, async ({ name, settings, sizes }) => {
    const times = await inTurn(sizes, (size) => msPerRun(`${settings} --pool ${size}`, context.repeats(15)));
    return sizes.slice(1).map((size, i): Figure => ({
      name: `${name}, pool ${sizes[i]} to ${size}`,
      measured: `${ms(times[i])} to ${ms(times[i + 1])}, ${(times[i + 1] / times[i]).toFixed(1)}×`,
      target: '≤ 10×',
      met: times[i + 1] <= 10 * times[i],
    }));
  });
  return figures.flat();
};

export const recording: Part = (context) =>
  inTurn(RECORDINGS, async (system) => {
    const settings = `--method frank-wolfe --system ${system}`;
    const seeds = Array.from({ length: context.repeats(5) }, (_, i) => i + 1);
    const times = await inTurn(seeds, (seed) => msPerRun(`${settings} --seed ${seed}`, 1));
    return againstPeer(`Frank–Wolfe, ${system}, cold, with the recording`, median(times), 4, context);
  });
