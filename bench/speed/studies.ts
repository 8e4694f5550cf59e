import { sindy } from '../cli.ts';
import type { Part } from './figure.ts';
import { inTurn } from './runs.ts';

const study = (settings: string, repeats: number, threads: number) =>
  sindy(['study', ...settings.split(' '), '--repeats', String(repeats), '--threads', String(threads)]);

/** Times the whole command, start-up included. */
export const workers: Part = (context) =>
  inTurn(
    [
      { name: 'e-sindy', settings: '--method e-sindy --sampler committee,random', repeats: 1000 },
      { name: 'likelihood', settings: '--method likelihood', repeats: 1000 },
    ],
    async ({ name, settings, repeats }) => {
      const [one, two] = await inTurn(
        [1, 2],
        async (threads) => (await study(settings, context.repeats(repeats), threads)).wallMs,
      );
      return {
        name: `Two workers against one, Lorenz, ${name}`,
        measured: `${(one / 1000).toFixed(1)} s to ${(two / 1000).toFixed(1)} s, ${(one / two).toFixed(2)}×`,
        target: '≥ 1.7×',
        met: one / two >= 1.7,
      };
    },
  );

export const memory: Part = (context) =>
  inTurn(
    [
      '--method e-sindy --sampler committee,random',
      '--method likelihood --json',
      '--system ks --method e-sindy --json',
    ],
    async (settings) => {
      const repeats = context.repeats(1000);
      const { peakMegabytes, bytes } = await study(settings, repeats, 2);
      return {
        name: `Peak memory, ${repeats} repeats, ${settings}`,
        measured: `${peakMegabytes.toFixed(0)} MB${bytes > 1e6 ? `, printing ${(bytes / 1e6).toFixed(0)} MB` : ''}`,
        target: '< 300 MB',
        met: peakMegabytes < 300,
      };
    },
  );
