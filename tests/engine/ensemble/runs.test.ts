import { describe, expect, it } from 'vitest';
import { createExperiment, run } from '../../../src/engine/index.ts';
import { standardDeviation } from '../../../src/engine/numerics/statistics.ts';

const lastRound = (settings) => run({ method: 'e-sindy', ...settings }, { toBudget: true }).rounds.at(-1);
const shareExact = (settings, seeds) =>
  Array.from({ length: seeds }, (_, i) => lastRound({ ...settings, seed: 501 + i })).filter(
    ({ score }) => score.exact,
  ).length / seeds;

describe('E-SINDy', () => {
  // npm run results measures both shares on 200 seeds, and Burgers on 50.
  it('finds Lorenz more often with the committee than at random', () => {
    expect(shareExact({}, 40)).toBeGreaterThan(shareExact({ sampler: 'random' }, 40));
  });

  it('finds Burgers and KS', () => {
    expect(shareExact({ system: 'burgers' }, 3)).toBe(1);
    const { model } = lastRound({ system: 'ks' });
    expect(model).toEqual({
      u: { 'u*u_x': expect.closeTo(-1, 1), u_xx: expect.closeTo(-1, 1), u_xxxx: expect.closeTo(-1, 1) },
    });
  });

  it("shows Hopf's library to be singular on the cycle, and sound over the box", () => {
    const condition = (sampler) => lastRound({ system: 'hopf', noise: 0, sampler }).conditionNumber;
    expect(condition('attractor')).toBeGreaterThan(1e10);
    expect(condition('random')).toBeLessThan(50);
  });

  it('keeps sensors at three places', () => {
    const { rounds } = run(
      { system: 'ks', method: 'e-sindy', sampler: 'sensor', budget: 40 },
      { toBudget: true },
    );
    const places = rounds.flatMap((round) => round.seeded ?? [round.chosen]);
    expect(new Set(places.map(([x]) => x))).toEqual(new Set([16, 32, 48]));
    expect(new Set(places.map(String)).size).toBe(40);
  });

  it('counts the readings that it does not pay for', () => {
    expect(lastRound({ system: 'burgers' }).readings).toBeGreaterThan(3800);
    expect(lastRound({ system: 'burgers', sampler: 'random' }).readings).toBeGreaterThan(1000);
    expect(lastRound({ system: 'burgers', sampler: 'random' }).readings).toBeLessThanOrEqual(1024);
  });
});

describe('the trajectory protocol', () => {
  function noiseOf(sampler) {
    const experiment = createExperiment({ method: 'e-sindy', sampler, seed: 4, budget: 400, members: 5 });
    const starts = Array.from({ length: 40 }, () => experiment.step().chosen);
    const noise = starts.flatMap((_, i) => {
      const { measured, clean } = experiment.inspect(i + 1).trajectory;
      return measured.flat().map((value, j) => value - clean.flat()[j]);
    });
    return { starts, noise };
  }

  it('gives every sampler the same first start and the same noise, 5% of the RMS over the box', () => {
    const [active, random] = [noiseOf('committee'), noiseOf('random')];
    expect(active.starts[0]).toEqual(random.starts[0]);
    expect(active.starts[1]).not.toEqual(random.starts[1]);
    active.noise.forEach((value, i) => expect(value).toBeCloseTo(random.noise[i], 10));
    expect(standardDeviation(active.noise) / (0.05 * 20.41)).toBeCloseTo(1, 1);
  });

  it('scores against the whole library', () => {
    const { model, score } = lastRound({ equations: "x' = -2*x + 1", noise: 0, dt: 0.001, threshold: 1.5 });
    expect(score.missing).toEqual([['x', '1']]);
    expect(score.error).toBeCloseTo(Math.hypot(model.x.x + 2, 1) / Math.hypot(2, 1), 12);
  });
});
