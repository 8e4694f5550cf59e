import type { OdePreset } from './types.ts';

export const duffing: OdePreset = {
  kind: 'ode',
  label: 'Duffing',
  description: 'A damped mass that comes to rest in one of two wells.',
  equations: "delta = 0.3\nx' = y\ny' = x - x^3 - delta*y",
  box: [
    [-2, 2],
    [-2, 2],
  ],
  dt: 0.2,
  library: { degree: 3, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.15,
  radius: 0.2,
};
