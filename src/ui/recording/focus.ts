import type { Variant } from '../../engine/frankWolfe/trace.ts';

/** What is on show of one run. It never changes the result. Anything left out follows the run. */
export interface Focus {
  equation: number;
  variant?: Variant;
  /** The place on the path over α. */
  stop?: number;
  /** Where the solver is paused. */
  frame?: number;
  /** The two variables of the phase plane. */
  plane?: number[];
}

/** Reads a link's `chart`, as in `equation-2,plain,stop-17`. Links count from 1. */
export function readFocus(chart = ''): Focus {
  const place = (name: string) => {
    const count = new RegExp(`${name}-([1-9]\\d*)`).exec(chart)?.[1];
    return count === undefined ? undefined : Number(count) - 1;
  };
  const variant = (['plain', 'corrective'] as const).find((name) => chart.includes(name));
  const plane = /plane-([1-8])([1-8])/
    .exec(chart)
    ?.slice(1)
    .map((digit) => Number(digit) - 1);
  return { plane, equation: place('equation') ?? 0, variant, stop: place('stop'), frame: place('frame') };
}

export function writeFocus({ equation, variant, stop, frame, plane }: Focus): string | undefined {
  const parts = [
    equation > 0 && `equation-${equation + 1}`,
    variant,
    stop !== undefined && `stop-${stop + 1}`,
    frame !== undefined && `frame-${frame + 1}`,
    plane && `plane-${plane.map((axis) => axis + 1).join('')}`,
  ];
  return parts.filter(Boolean).join() || undefined;
}
