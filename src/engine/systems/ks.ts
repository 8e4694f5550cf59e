import type { FieldPreset } from './types.ts';

export const ks: FieldPreset = {
  kind: 'field',
  label: 'Kuramoto–Sivashinsky',
  description: 'A flame front that is chaotic everywhere at once.',
  equations: 'u_t = -u*u_x - u_xx - u_xxxx',
  left: 0,
  length: 64,
  points: 256,
  // The phases break the mirror symmetry, which the solution would otherwise keep for ever.
  initial: 'cos(pi*x/32) + 0.5*sin(pi*x/16 + 0.7) + 0.3*cos(7*(pi*x/32) + 1.9)',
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
