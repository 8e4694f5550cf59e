import type { FieldPreset } from './types.ts';

export const kdv: FieldPreset = {
  kind: 'field',
  label: 'Korteweg–de Vries',
  description: 'Two waves in shallow water: the taller overtakes the other, and both keep their shapes.',
  equations: 'u_t = -6*u*u_x - u_xxx',
  left: -20,
  length: 40,
  points: 256,
  initial: 'exp(-(x + 12)^2/3) + 0.4*exp(-(x + 3)^2/6)',
  transient: 0,
  times: 128,
  timeStep: 10 / 127,
  substeps: 16,
  derivatives: 4,
  library: { degree: 3, constant: true, trig: false },
  budget: 40,
  pool: 3000,
  threshold: 0.02,
  radius: 0.03,
};
