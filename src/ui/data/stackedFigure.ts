import type { Series } from '../../engine/data/types.ts';
import type { Layout, Trace } from '../chart/figure.ts';
import type { Table } from '../kit/DataTable.tsx';

const GAP = 0.1;
/** More points than this are drawn smaller, so that the line shows through them. */
const CROWDED = 120;
/** Longer titles would run into each other up the side, so they lie along the top of their bands. */
const SIDE_TITLE = 12;

/** One band for each variable over a shared time axis, since variables seldom share a scale. */
export function stackedLayout(titles: string[], timeTitle: string, axis: Layout['yaxis'] = {}): Layout {
  const count = titles.length;
  const top = (i: number) => (count - i - (i === 0 ? 0 : GAP)) / count;
  const atSide = titles.every((text) => text.length <= SIDE_TITLE);
  const labels = titles.map((text, i) => ({
    text,
    xref: 'paper',
    yref: 'paper',
    x: 1,
    y: top(i),
    yanchor: 'middle',
    showarrow: false,
  }));
  const bands = titles.map((text, i) => [
    `yaxis${i === 0 ? '' : i + 1}`,
    {
      ...axis,
      ...(atSide && { title: { text } }),
      nticks: 5,
      domain: [(count - 1 - i) / count, top(i)],
    },
  ]);
  return {
    xaxis: { title: { text: timeTitle }, anchor: 'free', position: 0 },
    ...Object.fromEntries(bands),
    ...(!atSide && { annotations: labels }),
  };
}

export function bandTraces(
  { times, values }: Series,
  name: string,
  mode: 'markers' | 'lines',
  colors: string[],
): Trace[] {
  const isCrowded = times.length > CROWDED;
  return values.map((y, i) => ({
    type: 'scatter',
    mode,
    name,
    x: times,
    y,
    yaxis: i === 0 ? 'y' : `y${i + 1}`,
    legendgroup: name,
    showlegend: i === 0,
    marker: { color: colors[i % colors.length], size: isCrowded ? 4.5 : 6.5, opacity: isCrowded ? 0.6 : 0.9 },
    line: { color: colors[i % colors.length], width: isCrowded ? 1.5 : 2 },
  }));
}

/** Each series in turn, a row for each time. */
export function seriesTable(
  titles: string[],
  timeTitle: string,
  named: [name: string, series: Series][],
): Table {
  return {
    columns: ['Series', timeTitle, ...titles],
    rows: named.flatMap(([name, { times, values }]) =>
      times.flatMap((time, i) =>
        values.every((list) => list[i] === null)
          ? []
          : [[name, String(Number(time.toPrecision(12))), ...values.map((list) => list[i])]],
      ),
    ),
  };
}
