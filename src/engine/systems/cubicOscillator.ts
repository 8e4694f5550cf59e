import type { OdePreset } from './types.ts';

export const cubicOscillator: OdePreset = {
  kind: 'ode',
  label: 'Cubic oscillator',
  description: 'A damped oscillator whose forces are all cubic.',
  equations: "x' = -0.1*x^3 + 2*y^3\ny' = -2*x^3 - 0.1*y^3",
  box: [
    [-2, 2],
    [-2, 2],
  ],
  dt: 0.15,
  library: { degree: 3, constant: false, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.05,
  radius: 0.2,
};
