import { attempt, InputError } from '../../errors.ts';
import type { Model, ModelSpace } from '../../law/model.ts';
import type { Place } from '../../link/types.ts';
import { columnOf, toRows } from '../../numerics/arrays.ts';
import type { Grid } from '../../numerics/grid.ts';
import { followField } from '../../systems/solveField.ts';
import { parseSystem } from '../../systems/typed.ts';
import type { FieldPreset } from '../../systems/types.ts';
import { termsOutside } from '../score.ts';
import type { FieldScene } from '../types.ts';
import { solutionOf } from './lab.ts';

export function trueField(preset: FieldPreset): Grid {
  const { xs, ts, symbols } = solutionOf(preset);
  return { axes: [ts, xs], values: [columnOf(symbols, preset.derivatives + 1, 0)] };
}

export function fieldScene(preset: FieldPreset, space: ModelSpace): FieldScene {
  const { truth } = parseSystem(preset.equations);
  const {
    axes: [ts, xs],
    values: [u],
  } = trueField(preset);
  const outside = termsOutside(space, truth);
  return {
    kind: 'field',
    space,
    truth,
    outside,
    xs: Array.from(xs),
    ts: Array.from(ts),
    u: toRows(u, xs.length),
    sensors: [],
  };
}

/** A found model run from the true field's first time, as `u[t][x]`. It stops early if there is a `problem`. */
export function simulateFound(preset: FieldPreset, model: Model): { u: number[][]; problem?: string } {
  const start = trueField(preset).values[0].subarray(0, preset.points);
  const u: number[][] = [];
  const problem = attempt(() => followField(preset, model.u, start, (row) => u.push(Array.from(row))));
  return { u, ...(problem && { problem }) };
}

export function checkPick({ left, length, times, timeStep }: FieldPreset, pick: Place): void {
  const [x, t] = pick;
  if (pick.length === 2 && x >= left && x <= left + length && t >= 0 && t <= times * timeStep) return;
  throw new InputError(`A pick must give x and t within the field, but it is ${pick.join(', ')}.`);
}
