import type { Plane } from '../../../engine/lab/outlook.ts';
import type { Place } from '../../../engine/link/types.ts';
import type { Box } from '../../../engine/numerics/box.ts';
import type { Frame, Pixel } from '../../chart/Frame.ts';

/** The axes along which the pointer moves. In 3-D those are all but `slice`, and at first they face the camera. */
export function planeAxes(axes: number[], slice = axes[1]): number[] {
  if (axes.length < 3) return axes;
  return axes.filter((axis) => axis !== (axes.includes(slice) ? slice : axes[1]));
}

/** A state in the drawing's own coordinates. A single variable is drawn against time. */
export const drawnAt = (axes: number[], state: Place, time = 0): number[] =>
  axes.length === 1 ? [time, state[axes[0]]] : axes.map((axis) => state[axis]);

/** The place on a plane at these shares of the box's sides. */
export function onPlane(box: Box, { axes, through }: Plane, shares: number[]): Place {
  return axes.reduce((place, axis, k) => {
    const [low, high] = box[axis];
    return place.with(axis, low + shares[k] * (high - low));
  }, through);
}

/** The place on a plane that lies under a pixel. It may be outside the box. */
export function placeUnder(frame: Frame, pixel: Pixel, box: Box, axes: number[], plane: Plane): Place {
  const corner = (shares: number[], time?: number) => drawnAt(axes, onPlane(box, plane, shares), time);
  return onPlane(box, plane, frame.sharesAt(pixel, corner([0, 0]), corner([1, 0]), corner([0, 1], 1)));
}
