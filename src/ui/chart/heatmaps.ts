import type { Table } from '../kit/DataTable.tsx';
import { axisSuffix, type Layout, type Trace } from './figure.ts';
import type { Theme } from './theme.ts';

type Value = number | null;

/** Maps of one quantity over the same two axes. */
export interface Heat {
  name: string;
  across: { title: string; points: number[] };
  up: { title: string; points: number[] };
  /** Each `z[up][across]`. */
  maps: { title: string; z: Value[][] }[];
  /** The values that the colours must span. */
  scaleOf: Value[];
}

const GUTTER = 0.04;
/** A field that stays this much farther from zero than it varies, as in kelvin, has no use for a colour of zero. */
const FAR_FROM_ZERO = 0.5;

export function heatScale(values: Value[], theme: Theme) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const reach = Math.max(-low, high);
  return Math.max(low, -high) > FAR_FROM_ZERO * (high - low)
    ? { zmin: low, zmax: high, colorscale: theme.sequential }
    : { zmin: -reach, zmax: reach, colorscale: theme.diverging };
}

/** Plotly cannot lay out a map with no values at all, so that one is drawn unseen. */
const blank = (z: Value[][]) => ({
  z: z.map((row) => row.map(() => 0)),
  opacity: 0,
  hovertemplate: '',
  hoverinfo: 'skip',
});

/** The maps side by side, with one scale of colour and one zoom. */
export function heatFigure(
  { name, across, up, maps, scaleOf }: Heat,
  theme: Theme,
): { data: Trace[]; layout: Layout } {
  const scale = heatScale(scaleOf, theme);
  const width = (1 + GUTTER) / maps.length;
  const spanOf = (points: number[]) => [points[0], points.at(-1)];
  const data = maps.map(({ z }, i) => ({
    type: 'heatmap',
    x: across.points,
    y: up.points,
    z,
    ...scale,
    xaxis: `x${axisSuffix(i)}`,
    showscale: i === 0,
    colorbar: { title: { text: name, side: 'top' } },
    hoverongaps: false,
    hovertemplate: '%{z:.4g} at %{x:.3g}, %{y:.3g}<extra></extra>',
    ...(z.every((row) => row.every((value) => value === null)) && blank(z)),
  }));
  const xaxes = maps.map((_, i) => [
    `xaxis${axisSuffix(i)}`,
    {
      title: { text: across.title },
      range: spanOf(across.points),
      domain: [i * width, Math.min(1, (i + 1) * width - GUTTER)],
      showgrid: false,
      ...(i > 0 && { matches: 'x', anchor: 'y' }),
    },
  ]);
  return {
    data: data as Trace[],
    layout: {
      showlegend: false,
      hovermode: 'closest',
      margin: { t: 22 },
      ...Object.fromEntries(xaxes),
      yaxis: { title: { text: up.title }, range: spanOf(up.points), showgrid: false },
      annotations: maps.flatMap(({ title }, i) =>
        title
          ? {
              text: title,
              showarrow: false,
              xref: 'paper',
              yref: 'paper',
              x: (i + 0.5) * width - GUTTER / 2,
              xanchor: 'center',
              y: 1,
              yanchor: 'bottom',
            }
          : [],
      ),
    },
  };
}

export function heatTable({ name, across, up, maps }: Heat): Table {
  return {
    columns: [up.title, across.title, ...maps.map(({ title }) => title || name)],
    rows: up.points.flatMap((y, row) =>
      across.points.map((x, column) => [y, x, ...maps.map(({ z }) => z[row][column])]),
    ),
  };
}
