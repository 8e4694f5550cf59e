import type { Range } from '../../engine/numerics/box.ts';
import type { Trace } from '../chart/figure.ts';

const CELLS = 100;

/** An unseen heatmap, because Plotly reports a click only where there is data. */
export function pickSurface(across: Range, up: Range): Trace {
  const centres = ([low, high]: Range) =>
    Array.from({ length: CELLS }, (_, i) =>
      Number((low + ((high - low) * (i + 0.5)) / CELLS).toPrecision(8)),
    );
  const z = Array.from({ length: CELLS }, () => new Array<number>(CELLS).fill(0));
  return {
    type: 'heatmap',
    x: centres(across),
    y: centres(up),
    z,
    opacity: 0,
    showscale: false,
    hoverinfo: 'x+y',
  };
}
