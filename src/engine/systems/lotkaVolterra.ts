import type { OdePreset } from './types.ts';

export const lotkaVolterra: OdePreset = {
  kind: 'ode',
  label: 'Lotka–Volterra',
  description: 'Prey and predators that rise and fall in turn.',
  equations: "x' = 0.2*x - 0.1*x*y\ny' = -0.1*y + 0.2*x*y",
  box: [
    [0, 3],
    [0, 5],
  ],
  dt: 1,
  library: { degree: 2, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.04,
  radius: 0.2,
};
