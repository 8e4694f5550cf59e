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
}

export type Part = (context: Context) => Figure[] | Promise<Figure[]>;

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

/** A time whose target is to be so many times faster than PySINDy's run. */
export function againstPeer(name: string, time: number, times: number, { peerMs }: Context): Figure {
  const peer = peerMs();
  return {
    name,
    measured: peer ? `${ms(time)}, ${(peer / time).toFixed(1)}× faster` : ms(time),
    target: `≥ ${times}× faster than PySINDy`,
    met: peer ? peer / time >= times : undefined,
  };
}
