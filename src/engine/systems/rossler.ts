import type { OdePreset } from './types.ts';

export const rossler: OdePreset = {
  kind: 'ode',
  label: 'Rössler',
  description: 'Chaos from one nonlinear term: a spiral that folds over.',
  equations: "a = 0.2\nb = 0.2\nc = 5.7\nx' = -y - z\ny' = x + a*y\nz' = b + z*(x - c)",
  box: [
    [-8, 8],
    [-8, 8],
    [0, 3],
  ],
  dt: 0.35,
  library: { degree: 2, constant: true, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.1,
  radius: 0.8,
};
