import { describe, expect, it } from 'vitest';
import { evenTimes, integrate } from '../../../src/engine/numerics/ode.ts';
import { equationsOf } from '../../../src/engine/settings/resolve.ts';
import { parseSystem } from '../../../src/engine/systems/typed.ts';

const fieldOf = (system) => parseSystem(equationsOf({ system })).field;

describe('Dormand–Prince', () => {
  it('follows the logistic curve from a tiny start', () => {
    const times = evenTimes(21, 1);
    const { states } = integrate(fieldOf('logistic'), [8e-8], times);
    times.forEach((t, i) => {
      const exact = 1.6 / (1 + (1.6 / 8e-8 - 1) * Math.exp(-1.6 * t));
      expect(Math.abs(states[i] / exact - 1)).toBeLessThan(1e-8);
    });
  });

  it("follows Hopf's spiral", () => {
    const { states } = integrate(fieldOf('hopf'), [0.2, 0], [0, 3]);
    const radius = 1 / Math.sqrt(1 + 24 * Math.exp(-6));
    expect(states[2]).toBeCloseTo(radius * Math.cos(3), 8);
    expect(states[3]).toBeCloseTo(radius * Math.sin(3), 8);
  });

  it('conserves the Lotka–Volterra invariant', () => {
    const invariant = (x, y) => 0.2 * x - 0.1 * Math.log(x) + 0.1 * y - 0.2 * Math.log(y);
    const { states } = integrate(fieldOf('lotka-volterra'), [2, 1], [0, 500]);
    expect(invariant(states[2], states[3])).toBeCloseTo(invariant(2, 1), 8);
  });

  it('is of fifth order', () => {
    // With so loose a tolerance, every step is as long as the spacing of the output times.
    const error = (steps) => {
      const field = (state, rate, t) => void (rate[0] = state[0] * Math.cos(t));
      const { states } = integrate(field, [1], evenTimes(steps + 1, 2 / steps), { tolerance: 1e6 });
      return Math.abs(states[steps] - Math.exp(Math.sin(2)));
    };
    expect(Math.log2(error(20) / error(40))).toBeCloseTo(5, 0);
  });

  it("stops at x' = x²'s blow-up, and says when", () => {
    const { blewUpAt, count, states } = integrate(parseSystem("x' = x^2").field, [0.4], evenTimes(5, 1));
    expect(blewUpAt).toBeCloseTo(2.5, 6);
    expect(count).toBe(3);
    expect(states[2]).toBeCloseTo(2, 7);
  });

  it('stops where the field is undefined', () => {
    expect(integrate(parseSystem("x' = log(x)").field, [-1], [0, 1]).blewUpAt).toBe(0);
  });

  it('gives up on a stiff system at the step limit', () => {
    const { field } = parseSystem("x' = -1e9*(x - y); y' = 1");
    expect(integrate(field, [1, 0], [0, 1], { maxSteps: 100 }).blewUpAt).toBeLessThan(1e-5);
  });
});
