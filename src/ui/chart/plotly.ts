import bar from 'plotly.js/lib/bar';
import contour from 'plotly.js/lib/contour';
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';

Plotly.register([bar, contour, heatmap]);

export { Plotly };

export async function registerScatter3d(): Promise<void> {
  Plotly.register((await import('plotly.js/lib/scatter3d')).default);
}

export async function registerSurface(): Promise<void> {
  Plotly.register((await import('plotly.js/lib/surface')).default);
}
