import type { OdePreset } from './types.ts';

export const lorenz: OdePreset = {
  kind: 'ode',
  label: 'Lorenz',
  description: 'Chaotic convection: three variables that trace a butterfly.',
  equations: "sigma = 10\nrho = 28\nbeta = 8/3\nx' = sigma*(y - x)\ny' = x*(rho - z) - y\nz' = x*y - beta*z",
  box: [
    [-25, 25],
    [-25, 25],
    [0, 50],
  ],
  dt: 0.02,
  library: { degree: 2, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.5,
  radius: 2.5,
};
