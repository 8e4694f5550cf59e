import type { OdeScene, Place, Round } from '../../engine/experiment/types.ts';
import type { Range } from '../../engine/numerics/box.ts';
import type { Layout, Trace } from '../chart/figure.ts';
import { type Theme, translucent } from '../chart/theme.ts';
import { symbolText } from '../model/termParts.ts';
import { pickSurface } from './pickSurface.ts';

export interface OdePicture {
  scene: OdeScene;
  /** The rounds up to the one on show. */
  rounds: Round<Place>[];
  /** The variables to draw. A single one is drawn against time. */
  axes: number[];
  dt: number;
  color: string;
  theme: Theme;
  hideTruth: boolean;
  /** Where a hand pick would land. */
  cursor?: Place;
}

/** A one-variable picture runs for this many measuring intervals. */
const TIME_SPAN = 14;

/** Past this many, the picks' numbers would hide the picture. */
const MOST_NUMBERED = 30;

/** The box with a margin, widened to take in the true trajectory if that stays near. */
function viewRange({ box, path }: OdeScene, axis: number, hideTruth: boolean): Range {
  const [low, high] = box[axis];
  const width = high - low;
  const values = hideTruth ? [] : path.map((state) => state[axis]);
  return [
    Math.max(low - width / 2, Math.min(low, ...values)) - width / 14,
    Math.min(high + width / 2, Math.max(high, ...values)) + width / 14,
  ];
}

/** Each edge of the box, in the drawn variables. */
function boxEdges({ box }: OdeScene, axes: number[]): Place[][] {
  const corner = (bits: number) =>
    box.map((ends, i) => ends[axes.includes(i) ? (bits >> axes.indexOf(i)) & 1 : 0]);
  return Array.from({ length: 1 << axes.length }, (_, bits) =>
    axes.flatMap((_, k) => (bits & (1 << k) ? [] : [[corner(bits), corner(bits | (1 << k))]])),
  ).flat();
}

export function odeFigure({ scene, rounds, axes, dt, color, theme, hideTruth, cursor }: OdePicture): {
  data: Trace[];
  layout: Layout;
} {
  const solid = axes.length === 3;
  const ranges = axes.map((axis) => viewRange(scene, axis, hideTruth));
  const drawing = rounds.at(-1)?.drawing;
  // WebGL markers come out larger, and its lines thinner, than flat ones of the same size.
  const [dot, stroke] = solid ? [0.55, 1.7] : [1, 1];

  /** Several curves as one trace. `step` is the time between their states. */
  function curves(list: Place[][], step: number, style: object): Trace {
    const along = (value: (state: Place, i: number) => number) =>
      list.flatMap((states) => [...states.map(value), null]);
    const [x, y, z] = axes.map((axis) => along((state) => state[axis]));
    const places = axes.length === 1 ? { x: along((_, i) => i * step), y: x } : { x, y, ...(solid && { z }) };
    return {
      type: solid ? 'scatter3d' : 'scatter',
      mode: 'lines',
      hoverinfo: 'skip',
      ...places,
      ...style,
    } as Trace;
  }
  const dots = (places: Place[], style: object) =>
    curves(places.length ? [places] : [], 0, { mode: 'markers', ...style });

  const starts = rounds.map(({ chosen }) => chosen);
  const measured = rounds.map((round) => round.drawing?.measured ?? []);
  const fan = drawing?.fan ?? [];
  const fanStep =
    (dt * ((drawing?.measured.length ?? 1) - 1)) / (Math.max(2, ...fan.map(({ length }) => length)) - 1);
  const { places = [], scores = [] } = drawing?.pool ?? {};
  const skipped = rounds.flatMap((round) => round.skipped ?? []);

  const data = [
    ...(cursor && !solid
      ? [
          axes.length === 1
            ? pickSurface([0, TIME_SPAN * dt], scene.box[axes[0]])
            : pickSurface(scene.box[axes[0]], scene.box[axes[1]]),
        ]
      : []),
    curves(boxEdges(scene, axes), 0, { line: { color: translucent(theme.muted, 0.55), width: 1 } }),
    curves(hideTruth ? [] : [scene.path], dt / 2, {
      line: { color: translucent(theme.muted, 0.5), width: stroke },
    }),
    curves(drawing?.path ? [drawing.path.states] : [], dt / 2, {
      line: { color: translucent(color, solid ? 0.75 : 0.85), width: 1.2 * stroke },
    }),
    dots(places, {
      marker: {
        size: scores.map((score) => (solid ? 5 : 4.5) + 7 * score),
        color: scores,
        colorscale: theme.sequential,
        cmin: 0,
        cmax: 1,
        opacity: 0.8,
        line: { width: 0, color: 'rgba(0,0,0,0)' },
      },
    }),
    curves(fan, fanStep, { line: { color: translucent(theme.fan, 0.8), width: 1.4 * stroke } }),
    curves(measured.slice(0, -1), dt, {
      mode: 'markers',
      marker: { size: 4 * dot, color: theme.ink, opacity: 0.55 },
    }),
    curves(measured.slice(-1), dt, { mode: 'markers', marker: { size: 6 * dot, color: theme.ink } }),
    dots(skipped, { marker: { symbol: 'x', size: 7 * dot, color: theme.bad } }),
    dots(starts, {
      mode: 'markers+text',
      text: starts.map((_, i) => (i >= starts.length - MOST_NUMBERED ? String(i + 1) : '')),
      textposition: axes.length === 1 ? 'middle left' : 'top center',
      textfont: { color: theme.ink, size: 13 },
      hoverinfo: cursor ? 'skip' : solid ? 'x+y+z' : 'x+y',
      marker: { symbol: 'diamond', size: 10 * dot, color },
    }),
    dots(starts.slice(-1), {
      marker: { symbol: 'circle-open', size: 26 * dot, color, line: { width: 2, color } },
    }),
    dots(cursor ? [cursor] : [], { marker: { symbol: 'cross', size: 13 * dot, color: theme.ink } }),
  ];

  const [first, second, third] = axes.map((axis, k) => ({
    title: { text: symbolText(scene.space.variables[axis]) },
    range: ranges[k],
  }));
  if (solid) {
    const camera = { eye: { x: 1.25, y: -1.35, z: 0.5 }, center: { x: 0, y: 0, z: -0.13 } };
    const scene3d = { xaxis: first, yaxis: second, zaxis: third, aspectmode: 'cube' as const, camera };
    return { data, layout: { showlegend: false, margin: { l: 0, r: 0, t: 0, b: 0 }, scene: scene3d } };
  }
  const time = { title: { text: 'time from the start' }, range: [-0.7 * dt, TIME_SPAN * dt] };
  return {
    data,
    layout: { showlegend: false, hovermode: 'closest', xaxis: second ? first : time, yaxis: second ?? first },
  };
}
