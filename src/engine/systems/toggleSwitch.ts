import type { OdePreset } from './types.ts';

/** The symmetric form of Gardner, Cantor and Collins's switch, which has two stable states for a > 2. */
export const toggleSwitch: OdePreset = {
  kind: 'ode',
  label: 'Toggle switch',
  description: 'Two genes that repress each other, until one of them wins.',
  equations: "a = 3\nu' = a/(1 + v^2) - u\nv' = a/(1 + u^2) - v",
  box: [
    [0, 4],
    [0, 4],
  ],
  dt: 0.3,
  automatic: true,
  library: { degree: 3, constant: true, trig: false },
  budget: 100,
  pool: 100,
  threshold: 0.05,
  radius: 0.2,
};
