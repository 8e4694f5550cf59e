import type { OdePreset } from './types.ts';

/** Michaelis and Menten's invertase, in millimolar and minutes. */
export const enzyme: OdePreset = {
  kind: 'ode',
  label: 'Enzyme kinetics',
  description: 'An enzyme uses up its substrate, at a rate that levels off when there is plenty.',
  equations: "V = 0.76\nK = 16.7\ns' = -V*s/(K + s)",
  box: [[0, 100]],
  dt: 15,
  automatic: true,
  library: { degree: 3, constant: true, trig: false },
  budget: 100,
  pool: 100,
  threshold: 1e-6,
  radius: 5,
};
