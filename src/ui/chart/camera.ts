import type { Camera } from 'plotly.js';

/** From where a 3-D scene is seen: degrees round the upright axis, degrees down from it, and tenths of its unit of distance. */
export type Angle = [round: number, down: number, distance: number];

const DEGREE = Math.PI / 180;

/** A little below the middle of the box, which leaves room for the labels under it. */
const CENTER = { x: -0.07, y: -0.06, z: -0.18 };

export const FIRST_ANGLE: Angle = [312, 73, 20];

export function cameraAt([round, down, distance]: Angle): Partial<Camera> {
  const [level, up] = [Math.sin, Math.cos].map((side) => (distance / 10) * side(down * DEGREE));
  const [x, y] = [Math.cos, Math.sin].map((side) => level * side(round * DEGREE));
  return { center: { ...CENTER }, eye: { x: CENTER.x + x, y: CENTER.y + y, z: CENTER.z + up } };
}

/** In whole numbers, which is as finely as anyone turns a scene. */
export function angleOf({ eye, center }: Partial<Camera>): Angle {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => eye![axis]! - center![axis]!);
  return [
    (Math.round(Math.atan2(y, x) / DEGREE) + 360) % 360,
    Math.round(Math.atan2(Math.hypot(x, y), z) / DEGREE),
    Math.max(1, Math.round(10 * Math.hypot(x, y, z))),
  ];
}

/** The camera, moved round the upright axis by so many radians. */
export function turned({ eye, ...camera }: Partial<Camera>, radians: number): Partial<Camera> {
  const { x = 0, y = 0, z } = eye!;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return { ...camera, eye: { x: x * cos + y * sin, y: y * cos - x * sin, z } };
}
