import type { Box } from '../../../engine/numerics/box.ts';
import type { Place } from '../../../engine/simulation/types.ts';
import type { Frame, Pixel } from '../../chart/Frame.ts';

/** The axes along which the pointer moves. In 3-D that is an upright plane, which faces the camera at first. */
export const planeAxes = (axes: number[]): number[] => (axes.length === 3 ? [axes[0], axes[2]] : axes);

/** A state in the drawing's own coordinates. A single variable is drawn against time. */
export const drawnAt = (axes: number[], state: Place, time = 0): number[] =>
  axes.length === 1 ? [time, state[axes[0]]] : axes.map((axis) => state[axis]);

/** The place at these shares of the box's sides, on the plane through another. */
export function onPlane(box: Box, axes: number[], through: Place, shares: number[]): Place {
  return planeAxes(axes).reduce((place, axis, k) => {
    const [low, high] = box[axis];
    return place.with(axis, low + shares[k] * (high - low));
  }, through);
}

/** The place under a pixel, on the plane through another. It may lie outside the box. */
export function placeUnder(frame: Frame, pixel: Pixel, box: Box, axes: number[], through: Place): Place {
  const corner = (shares: number[], time?: number) =>
    drawnAt(axes, onPlane(box, axes, through, shares), time);
  const shares = frame.sharesAt(pixel, corner([0, 0]), corner([1, 0]), corner([0, 1], 1));
  return onPlane(box, axes, through, shares);
}
