import type { LayoutAxis } from 'plotly.js';
import { sum } from '../../../engine/numerics/statistics.ts';
import { capitalised } from '../../../engine/study/labels.ts';
import { aboveZero, axisSuffix, type Layout, type Trace } from '../../chart/figure.ts';
import type { Sheet } from './types.ts';

export type Axis = Partial<LayoutAxis>;

export interface Panel {
  title?: string;
  x: Axis;
  y: Axis;
  traces: Trace[];
}

interface Options {
  /** As many as there is room for. */
  columns: number;
  /** The least size of a panel, in pixels. */
  least?: { width: number; height: number };
  /** Whether the panels of a row have one y-axis, so that only the first needs its labels. */
  sharesY?: boolean;
  marginLeft?: number;
  marginRight?: number;
}

const TITLE_LINE = 16;
/** The width of a title's letter, on average, in pixels. */
const TITLE_LETTER = 6.7;
const X_LABELS = 40;
const LEGEND_LINE = 21;

export const titled = (text: string, rest: Axis = {}): Axis => ({ title: { text }, ...rest });

export function extent(values: number[]): [number, number] {
  return values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
}

/** A log axis that holds the values, with labels at round numbers. A narrow range is drawn linearly. */
export function logAxis(text: string, values: number[], isTall = true): Axis {
  const [low, high] = extent(values.map((value) => Math.log10(aboveZero(value))));
  const decades = high - low;
  if (decades < 0.6) {
    const margin = Math.max(0.06 * decades, 0.002);
    return titled(text, {
      type: 'linear',
      range: [10 ** (low - margin), 10 ** (high + margin)],
      tickformat: '.3~g',
    });
  }
  const pad = 0.05 * decades;
  const isPlain = low > -4 && high < 5;
  return titled(text, {
    type: 'log',
    range: [low - pad, high + pad],
    dtick: decades > (isTall ? 3.2 : 1.2) ? Math.ceil(decades / (isTall ? 9 : 4)) : 'D2',
    tickformat: isPlain ? '~g' : '.0e',
  });
}

/** Plotly wraps a legend into equal columns, and cuts off what overflows the room above the drawing. */
function legendLines(names: string[], room: number): number {
  const widths = names.map((name) => 50 + 6.6 * name.length);
  if (sum(widths) < room) return Math.min(1, names.length);
  return Math.ceil(names.length / Math.max(1, Math.floor(room / Math.max(...widths))));
}

/** A title in lines that fit its panel. It breaks after a comma or a colon. */
function titleLines(title: string, room: number): string[] {
  const lines: string[] = [];
  for (const part of capitalised(title).match(/.+?(?:[,:] |$)/g) ?? []) {
    const joined = `${lines.at(-1)}${part}`;
    if (lines.length > 0 && TITLE_LETTER * joined.trim().length <= room) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines.map((line) => line.trim());
}

/** Lays panels out in one figure, so that it saves as one picture. A series is in the legend once. */
export function layOut(sheet: Pick<Sheet, 'width' | 'height' | 'theme'>, panels: Panel[], options: Options) {
  const { least = { width: 230, height: 190 }, marginLeft = 56, marginRight = 14 } = options;
  const columns = Math.max(1, Math.min(options.columns, Math.floor(sheet.width / least.width)));
  const isWrapped = columns < options.columns;
  const sharesY = options.sharesY && !isWrapped;
  const rows = Math.ceil(panels.length / columns);

  const legend = new Set<string>();
  const data = panels.flatMap(({ traces }, i) =>
    traces.map((trace) => {
      const { name, showlegend = true } = trace as { name?: string; showlegend?: boolean };
      const isNew = showlegend && name !== undefined && !legend.has(name);
      if (isNew) legend.add(name);
      return {
        legendgroup: name,
        ...trace,
        showlegend: isNew,
        xaxis: `x${axisSuffix(i)}`,
        yaxis: `y${axisSuffix(i)}`,
      } as Trace;
    }),
  );

  const width = sheet.width - marginLeft - marginRight;
  const gap = (sharesY ? 18 : 66) / width;
  const panelWidth = (1 - gap * (columns - 1)) / columns;
  const titles = panels.map(({ title }) => (title ? titleLines(title, panelWidth * width) : []));
  const hasXLabels = (i: number) => isWrapped || i + columns >= panels.length;
  const above = (row: number): number =>
    8 +
    TITLE_LINE * Math.max(...titles.slice(row * columns, (row + 1) * columns).map(({ length }) => length));
  const below = isWrapped ? X_LABELS + 8 : 6;
  const top = 4 + LEGEND_LINE * legendLines([...legend], sheet.width - marginRight - 24);
  const trim = sum(Array.from({ length: rows }, (_, row) => above(row))) + (rows - 1) * below;
  const room = (sheet.height - top - X_LABELS - trim) / rows;
  const panelHeight = Math.max(isWrapped ? Math.max(170, least.height) : least.height, room);
  const inner = { width, height: rows * panelHeight + trim };

  const layout: Layout = {
    margin: { l: marginLeft, r: marginRight, t: top, b: X_LABELS, autoexpand: false } as Layout['margin'],
    showlegend: legend.size > 0,
    legend: {
      font: { size: 12, color: sheet.theme.ink },
      tracegroupgap: 0,
      traceorder: 'normal',
      ...{ maxheight: 1 },
      x: (8 - marginLeft) / inner.width,
    },
    hovermode: 'closest',
    annotations: [],
  };
  let offset = 0;
  panels.forEach(({ x, y }, i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    if (column === 0) offset += above(row) + (row > 0 ? panelHeight + below : 0);
    const left = column * (panelWidth + gap);
    const upper = 1 - offset / inner.height;
    const bare = { showticklabels: false, title: { text: '' } };
    Object.assign(layout, {
      [`xaxis${axisSuffix(i)}`]: {
        ...x,
        ...(!hasXLabels(i) && bare),
        automargin: false,
        anchor: `y${axisSuffix(i)}`,
        domain: [left, Math.min(1, left + panelWidth)],
      },
      [`yaxis${axisSuffix(i)}`]: {
        ...y,
        ...(sharesY && column > 0 && bare),
        automargin: false,
        ticklabelstandoff: 4,
        anchor: `x${axisSuffix(i)}`,
        domain: [Math.max(0, upper - panelHeight / inner.height), upper],
      },
    });
    titles[i].toReversed().forEach((text, line) =>
      layout.annotations!.push({
        text,
        yshift: TITLE_LINE * line,
        font: { size: 12, color: sheet.theme.ink, weight: 600 },
        showarrow: false,
        xref: 'paper',
        yref: 'paper',
        x: left,
        y: upper,
        xanchor: 'left',
        yanchor: 'bottom',
      }),
    );
  });
  return { data, layout, height: Math.round(top + inner.height + X_LABELS) };
}
