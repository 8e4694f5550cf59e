import type { OdePreset } from './types.ts';

export const drivenDuffing: OdePreset = {
  kind: 'ode',
  label: 'Driven Duffing',
  description: 'A mass that a periodic force shakes between two wells, chaotically.',
  equations: "delta = 0.3\nF = 0.5\nw = 1.2\nx' = y\ny' = x - x^3 - delta*y + F*cos(w*t)",
  box: [
    [-2, 2],
    [-2, 2],
  ],
  dt: 0.4,
  automatic: true,
  library: { degree: 3, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.15,
  radius: 0.2,
};
