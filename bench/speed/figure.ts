import { median } from '../../src/engine/numerics/statistics.ts';
import { seeds } from '../figures/part.ts';

/** One measured line of the benchmark. */
export interface Figure {
  name: string;
  measured: string;
  target?: string;
  /** Undefined where there is no target, or nothing to judge it by. */
  met?: boolean;
}

export interface Context {
  /** PySINDy's median time for one Lorenz run, in ms. Undefined if no peer was given. */
  peerMs(): number | undefined;
  /** Scales every count of repeats. Below 1 the figures only show that the benchmark works. */
  repeats(count: number): number;
  /** The folder of other people's tables and flows. */
  data?: string;
}

export type Part = (context: Context) => Figure[] | Promise<Figure[]>;

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

/** The median processor time of a task over seeds from 1. Unlike time by the clock, it holds on a busy machine. */
export function medianMs(count: number, task: (seed: number) => unknown): number {
  return median(
    seeds(count).map((seed) => {
      const before = process.cpuUsage();
      task(seed);
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1000;
    }),
  );
}

/** The time of some other task than the peer's. Its loop is only a unit here, which lets a target suit any machine. */
export function withinLoops(name: string, time: number, loops: number, { peerMs }: Context): Figure {
  const peer = peerMs();
  return {
    name,
    measured: peer ? `${ms(time)}, ${(time / peer).toFixed(2)} loops` : ms(time),
    target: `≤ ${Number(loops.toFixed(2))} loops of the peer`,
    met: peer ? time <= loops * peer : undefined,
  };
}

/** The time of the peer's own task, whose target is to be so many times faster. */
export function againstPeer(name: string, time: number, times: number, { peerMs }: Context): Figure {
  const peer = peerMs();
  return {
    name,
    measured: peer ? `${ms(time)}, ${(peer / time).toFixed(1)}× faster` : ms(time),
    target: `≥ ${times}× faster than PySINDy`,
    met: peer ? peer / time >= times : undefined,
  };
}
