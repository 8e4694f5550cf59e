import { cos, sin } from '../../numerics/math.ts';
import type { FieldPreset } from './types.ts';

const LENGTH = 64;

export const ks: FieldPreset = {
  kind: 'field',
  label: 'Kuramoto–Sivashinsky',
  description: 'A flame front that is chaotic everywhere at once.',
  linear: [0, 0, -1, 0, -1],
  left: 0,
  length: LENGTH,
  points: 256,
  // The phases break the mirror symmetry, which the solution would otherwise keep for ever.
  start(x) {
    const angle = (2 * Math.PI * x) / LENGTH;
    return cos(angle) + 0.5 * sin(2 * angle + 0.7) + 0.3 * cos(7 * angle + 1.9);
  },
  transient: 80,
  times: 128,
  timeStep: 0.8,
  substeps: 8,
  derivatives: 4,
  library: { degree: 3, constant: true, trig: false },
  budget: 100,
  pool: 3000,
  threshold: 0.02,
  radius: 0.03,
};
