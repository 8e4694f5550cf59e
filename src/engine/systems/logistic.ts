import type { OdePreset } from './types.ts';

export const logistic: OdePreset = {
  kind: 'ode',
  label: 'Logistic',
  description: 'A population that grows until it fills its habitat.',
  equations: "r = 1.6\nx' = r*x - x^2",
  box: [[0, 3]],
  dt: 0.25,
  library: { degree: 3, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.4,
  radius: 0.03,
};
