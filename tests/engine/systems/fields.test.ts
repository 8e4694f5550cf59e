import { describe, expect, it } from 'vitest';
import { columnOf } from '../../../src/engine/numerics/arrays.ts';
import { mean, rms } from '../../../src/engine/numerics/statistics.ts';
import { burgers } from '../../../src/engine/simulation/systems/burgers.ts';
import { ks } from '../../../src/engine/simulation/systems/ks.ts';
import { solveField } from '../../../src/engine/simulation/systems/solveField.ts';

const symbolOf = (preset, solution, order) => columnOf(solution.symbols, preset.derivatives + 1, order);
const lastRow = (preset) => symbolOf(preset, solveField(preset), 0).slice(-preset.points);
const gap = (a, b) => rms(a.map((value, i) => value - b[i]));

/** Burgers' equation on the whole line, by the Cole–Hopf transform. */
function coleHopf(x, t) {
  const step = 0.002;
  let [potential, weighted, total] = [0, 0, 0];
  for (let y = -20; y < 20; y += step) {
    potential += step * Math.exp(-((y - step / 2 + 2) ** 2));
    const weight = Math.exp(-(potential + (x - y) ** 2 / (2 * t)) / 0.2);
    weighted += ((x - y) / t) * weight;
    total += weight;
  }
  return weighted / total;
}

describe('the field solver', () => {
  it('matches Cole–Hopf on Burgers', () => {
    const solution = solveField(burgers);
    const u = symbolOf(burgers, solution, 0);
    for (const row of [12, 40, 127]) {
      for (let column = 64; column < 200; column += 8) {
        expect(u[row * 256 + column]).toBeCloseTo(coleHopf(solution.xs[column], solution.ts[row]), 4);
      }
    }
  });

  it('grows a small KS mode at the rate k² − k⁴', () => {
    const k = (2 * Math.PI * 7) / 64;
    const u = lastRow({ ...ks, start: (x) => 1e-9 * Math.cos(k * x), transient: 0, times: 6 });
    expect(u[0] / 1e-9).toBeCloseTo(Math.exp((k ** 2 - k ** 4) * 4), 6);
  });

  it('is of fourth order in time', () => {
    const at = (substeps) => lastRow({ ...burgers, times: 2, timeStep: 1, substeps });
    const reference = at(1024);
    expect(Math.log2(gap(at(64), reference) / gap(at(128), reference))).toBeCloseTo(4, 0);
  });

  it("conserves KS's mean", () => {
    expect(Math.abs(mean(lastRow(ks)))).toBeLessThan(1e-12);
  });

  it.each([
    ['burgers', burgers, (u) => -u[0] * u[1] + 0.1 * u[2]],
    ['ks', ks, (u) => -u[0] * u[1] - u[2] - u[4]],
  ])('differences u_t on %s to better than 0.01%%', (_, preset, equation) => {
    const { symbols, rates } = solveField(preset);
    const width = preset.derivatives + 1;
    const exact = rates.map((_, site) => equation(symbols.subarray(site * width, (site + 1) * width)));
    expect(gap(rates, exact) / rms(exact)).toBeLessThan(1e-4);
  });
});
