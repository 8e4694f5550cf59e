import type { FieldPreset } from './types.ts';

export const fisherKpp: FieldPreset = {
  kind: 'field',
  label: 'Fisher–KPP',
  description: 'Two colonies that grow, spread as fronts, and meet.',
  equations: 'D = 0.2\nu_t = D*u_xx + u*(1 - u)',
  left: 0,
  length: 20,
  points: 256,
  initial: '0.8*exp(-(x - 7)^2) + 0.2*exp(-2*(x - 14)^2)',
  transient: 0,
  times: 128,
  timeStep: 6 / 127,
  substeps: 2,
  derivatives: 3,
  library: { degree: 3, constant: true, trig: false },
  budget: 40,
  pool: 3000,
  threshold: 0.02,
  radius: 0.03,
};
