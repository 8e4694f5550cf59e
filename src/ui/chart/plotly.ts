import bar from 'plotly.js/lib/bar';
import contour from 'plotly.js/lib/contour';
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';

Plotly.register([bar, contour, heatmap]);

export { Plotly };

/** The kinds of trace that are loaded only when a figure has one. */
const UNLOADED = new Map<unknown, () => Promise<{ default: unknown }>>([
  ['scatter3d', () => import('plotly.js/lib/scatter3d')],
  ['surface', () => import('plotly.js/lib/surface')],
]);

/** Loads what these traces need. Undefined if that is nothing. */
export function loading(traces: { type?: string }[]): Promise<unknown> | undefined {
  const missing = [...UNLOADED].filter(([type]) => traces.some((trace) => trace.type === type));
  if (missing.length === 0) return undefined;
  return Promise.all(
    missing.map(async ([type, load]) => {
      Plotly.register((await load()).default as never);
      UNLOADED.delete(type);
    }),
  );
}
