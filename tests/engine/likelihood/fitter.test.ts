import { describe, expect, test } from 'vitest';
import { planScorer } from '../../../src/engine/design/plans.ts';
import { fieldOf } from '../../../src/engine/law/dynamics.ts';
import { lawOf } from '../../../src/engine/law/law.ts';
import { polynomialLibrary } from '../../../src/engine/law/library.ts';
import { toCoefficients } from '../../../src/engine/law/model.ts';
import { modelOf } from '../../../src/engine/law/plainTerms.ts';
import { trajectoryLikelihood } from '../../../src/engine/learner/trajectories.ts';
import { supportOf } from '../../../src/engine/likelihood/quadratic/subsets.ts';
import { evenTimes, integrate } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';

const space = {
  variables: ['x', 'y'],
  library: polynomialLibrary(['x', 'y'], { degree: 2, constant: true, trig: false }),
};
const truth = toCoefficients(space, { x: { x: 1, 'x*y': -0.5 }, y: { y: -1, 'x*y': 0.5 } });
const times = evenTimes(10, 0.25);

function measure(count: number, { units = [1, 1], second = 1 } = {}) {
  const random = new Random(7);
  return Array.from({ length: count }, () => {
    const { states } = integrate(
      fieldOf(lawOf(space, truth)),
      [1 + 4 * random.uniform(), 1 + 4 * random.uniform()],
      times,
    );
    return {
      times: times.map((time) => time * second),
      states: states.map((value, i) => (value + 0.05 * random.normal()) * units[i % 2]),
    };
  });
}

function observeEach(trajectories: ReturnType<typeof measure>) {
  const fitter = trajectoryLikelihood(space);
  return trajectories.map((trajectory) => fitter.observe([trajectory]));
}

test.each([
  { units: [1000, 1000], second: 1 },
  { units: [1e-6, 1e5], second: 1 },
  { units: [1, 1], second: 1000 },
])('other units give the same terms and probabilities in every round (%o)', (scaling) => {
  const plain = observeEach(measure(5));
  const scaled = observeEach(measure(5, scaling));
  scaled.forEach(({ coefficients, inclusion, judgement }, round) => {
    expect(supportOf(coefficients)).toEqual(supportOf(plain[round].coefficients));
    expect(judgement.verdict).toBe(plain[round].judgement.verdict);
    inclusion.forEach((share, j) => expect(share).toBeCloseTo(plain[round].inclusion[j], 3));
  });
  expect(supportOf(plain[4].coefficients)).toEqual(supportOf(truth));
  expect(scaled[4].coefficients[4] * scaling.units[1] * scaling.second).toBeCloseTo(
    plain[4].coefficients[4],
    6,
  );
});

test('adding trajectories one by one ends where fitting them at once does', () => {
  const trajectories = measure(34);
  const gradual = observeEach(trajectories).at(-1)!;
  const atOnce = trajectoryLikelihood(space).observe(trajectories);
  expect(supportOf(gradual.coefficients)).toEqual(supportOf(atOnce.coefficients));
  for (const j of supportOf(truth)) {
    expect(Math.abs(gradual.coefficients[j] - atOnce.coefficients[j])).toBeLessThan(
      0.05 * (atOnce.high[j] - atOnce.low[j]),
    );
  }
});

test('measurements that are all noise never settle', () => {
  const random = new Random(3);
  const noise = Array.from({ length: 15 }, () => ({
    times,
    states: new Float64Array(20).map(() => random.normal()),
  }));
  expect(observeEach(noise).map(({ judgement }) => judgement.verdict)).not.toContain('settled');
});

describe('a fit that diverges', () => {
  test('falls back to the last good model, says so, and carries on', () => {
    const trajectories = measure(5);
    const fitter = trajectoryLikelihood(space);
    const good = fitter.observe(trajectories.slice(0, 4));
    const failed = fitter.observe([{ times, states: trajectories[0].states.map((value) => value * 1e200) }]);
    expect(failed.coefficients).toEqual(good.coefficients);
    expect(failed.judgement).toMatchObject({ verdict: 'open', reason: 'diverged' });
    expect(supportOf(fitter.observe([trajectories[4]]).coefficients)).toEqual(supportOf(truth));
  });

  test('keeps the part of a trajectory before it ran away', () => {
    const trajectories = measure(5);
    trajectories[4].states.fill(5000, 18);
    const last = observeEach(trajectories).at(-1)!;
    expect(supportOf(last.coefficients)).toEqual(supportOf(truth));
    expect(last.analysis.outliers).toEqual([0, 1].map((column) => ({ run: 4, row: 9, column })));
  });
});

test('the committee is repeatable, and its scatter is what spread() says', () => {
  const estimate = observeEach(measure(6)).at(-1)!;
  const draw = () => estimate.members(space).map((law) => toCoefficients(space, modelOf(law)));
  const members = draw();
  expect(members.length).toBeGreaterThanOrEqual(16);
  expect(draw()).toEqual(members);
  const cross = 4;
  const scatter = members.flatMap((member) =>
    [cross, 6 + cross].map((j) => (member[j] - estimate.coefficients[j]) ** 2),
  );
  const ratio = scatter.reduce((a, b) => a + b) / members.length / estimate.spread()[cross * 6 + cross];
  expect(ratio).toBeGreaterThan(0.4);
  expect(ratio).toBeLessThan(2);
});

test('the information sampler prefers a wide orbit to rest, and rules out a start that it cannot follow', () => {
  const estimate = observeEach(measure(4)).at(-1)!;
  const score = planScorer(estimate.analysis, [
    [0, 7],
    [0, 7],
  ]);
  const [rest, orbit, wild] = [
    [0, 0],
    [7, 0.5],
    [1e200, 1e200],
  ].map((start) => score({ start, times }));
  expect(rest).toBeGreaterThanOrEqual(0);
  expect(orbit).toBeGreaterThan(rest);
  expect(wild).toBe(-Infinity);
});
