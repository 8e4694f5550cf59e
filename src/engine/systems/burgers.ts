import type { FieldPreset } from './types.ts';

export const burgers: FieldPreset = {
  kind: 'field',
  label: 'Burgers',
  description: 'A bump that steepens into a shock, in a field that is mostly still.',
  equations: 'nu = 0.1\nu_t = -u*u_x + nu*u_xx',
  left: -8,
  length: 16,
  points: 256,
  initial: 'exp(-(x + 2)^2)',
  transient: 0,
  times: 128,
  timeStep: 10 / 127,
  substeps: 4,
  derivatives: 3,
  library: { degree: 3, constant: true, trig: false },
  budget: 24,
  pool: 3000,
  threshold: 0.02,
  radius: 0.03,
};
