import { contours } from 'd3-contour';
import { createExperiment } from '../../engine/lab/run.ts';
import type { FieldScene, OdeScene, Scene } from '../../engine/lab/types.ts';
import type { Place } from '../../engine/link/types.ts';
import { toRows } from '../../engine/numerics/arrays.ts';
import type { Box, Range } from '../../engine/numerics/box.ts';
import { protocolOf } from '../../engine/settings/schema.ts';
import { bestWidth, density, outerShare, placesOf, steepShare } from '../../engine/study/places.ts';
import type { RunRecord, StudyPlan } from '../../engine/study/types.ts';
import type { Grid, Lines, PlaceMaps } from './types.ts';

const START_CELLS = 48;
const FIELD_CELLS = 96;
const START_KERNELS = [0.035, 0.055, 0.09, 0.14, 0.22];
const FIELD_KERNELS = [0.008, 0.015, 0.03];

const scenes = new WeakMap<StudyPlan, Scene>();

/** Where each arm's sampler went. Undefined if no arm has chosen a place. */
export function mapPlaces(
  plan: StudyPlan,
  byArm: RunRecord[][],
  axes: [number, number],
): PlaceMaps | undefined {
  const choosing = byArm.filter((runs) => runs[0]?.places.length > 0);
  const arm = plan.arms.find(({ settings }) => protocolOf(settings) !== 'recording');
  if (!arm || choosing.length === 0) return undefined;
  const scene = scenes.get(plan) ?? createExperiment(arm.input).scene();
  scenes.set(plan, scene);
  return scene.kind === 'field' ? mapField(scene, choosing) : mapStarts(scene, choosing, axes);
}

function mapStarts(scene: OdeScene, byArm: RunRecord[][], axes: [number, number]): PlaceMaps {
  const { variables } = scene.space;
  // One variable has no plane of its own, so its starts are set against the round.
  const isLine = variables.length === 1;
  const picks = byArm[0][0].places.length;
  const project = (start: Place, i: number) =>
    isLine ? [start[0], 2 + (i % picks)] : axes.map((axis) => start[axis]);
  const box: Box = isLine ? [scene.box[0], [1.5, picks + 1.5]] : axes.map((axis) => scene.box[axis]);
  const path = isLine ? [] : scene.path.map(project);
  return {
    names: isLine ? [variables[0], 'Round'] : [variables[axes[0]], variables[axes[1]]],
    box,
    outline: { x: path.map(([x]) => x), y: path.map(([, y]) => y) },
    maps: byArm.map((runs) => {
      const starts = placesOf(runs, variables.length);
      const { values, levelEnclosing } = smoothed(starts.map(project), box, START_CELLS, START_KERNELS);
      const enclosing = (share: number) => contourLines(values, START_CELLS, [levelEnclosing(share)], box);
      return {
        arm: runs[0].arm,
        count: starts.length,
        density: gridOf(values, START_CELLS, box),
        contours: [enclosing(0.5), enclosing(0.9)],
        focus: outerShare(starts, scene.box),
      };
    }),
  };
}

function mapField(scene: FieldScene, byArm: RunRecord[][]): PlaceMaps {
  const { xs, ts, u } = scene;
  const around = (axis: number[]): Range => [
    1.5 * axis[0] - axis[1] / 2,
    axis.at(-1)! + (axis[1] - axis[0]) / 2,
  ];
  const box = [around(xs), around(ts)];
  const flat = Float64Array.from(u.flat());
  const largest = flat.reduce((a, b) => Math.max(a, b));
  const half = <Item>(items: Item[]) => items.filter((_, i) => i % 2 === 0);
  return {
    names: ['position x', 'time t'],
    box,
    outline: contourLines(flat, xs.length, [0.25 * largest], box),
    field: { x: half(xs), y: ts, z: u.map(half) },
    maps: byArm.map((runs) => {
      const readings = placesOf(runs, 2);
      return {
        arm: runs[0].arm,
        count: readings.length,
        density: gridOf(smoothed(readings, box, FIELD_CELLS, FIELD_KERNELS).values, FIELD_CELLS, box),
        focus: steepShare(readings, scene),
      };
    }),
  };
}

function smoothed(points: Place[], box: Box, cells: number, kernels: number[]) {
  return density(points, box, cells, bestWidth(points, box, cells, kernels));
}

const along = ([low, high]: Range, fraction: number) => low + (high - low) * fraction;

function gridOf(values: Float64Array, cells: number, box: Box): Grid {
  const [x, y] = box.map((range) => Array.from({ length: cells }, (_, i) => along(range, (i + 0.5) / cells)));
  return { x, y, z: toRows(values, cells) };
}

function contourLines(values: Float64Array, columns: number, levels: number[], box: Box): Lines {
  const rows = values.length / columns;
  const points = contours()
    .size([columns, rows])
    .thresholds(levels)(Array.from(values))
    .flatMap(({ coordinates }) => coordinates.flat())
    .flatMap((ring) => [...ring, undefined]);
  return {
    x: points.map((point) => (point ? along(box[0], point[0] / columns) : null)),
    y: points.map((point) => (point ? along(box[1], point[1] / rows) : null)),
  };
}
