import { describe, expect, it } from 'vitest';
import { createExperiment, decodeLink, encodeLink, run } from '../../src/engine/index.ts';
import { mean } from '../../src/engine/numerics/statistics.ts';
import { Outlook } from '../../src/engine/lab/outlook.ts';
import { branched, withoutPick } from '../../src/engine/lab/picks.ts';

const PLANE = { axes: [0, 1], through: [0, 0] };
const LABS = [
  { system: 'hopf', budget: 40 },
  { system: 'hopf', method: 'e-sindy', budget: 40 },
  { system: 'burgers', budget: 6 },
  { system: 'burgers', method: 'e-sindy', budget: 24 },
];

function after(settings, rounds) {
  const experiment = createExperiment(settings);
  const round = Array.from({ length: rounds }, () => experiment.step()).at(-1);
  return { experiment, round, outlook: new Outlook(experiment.vantage()) };
}

describe('an outlook', () => {
  it.each(LABS)('never changes the run of %j', (settings) => {
    const experiment = createExperiment(settings);
    const rounds = [];
    while (experiment.hasBudget()) {
      rounds.push(experiment.step());
      const outlook = new Outlook(experiment.vantage());
      outlook.preview([1, 1]);
      for (const name of ['score', 'unsure', 'wrong']) outlook.map(name, { axes: [0], through: [1, 1] });
    }
    expect(rounds).toEqual(run(settings, { toBudget: true }).rounds);
  });

  it('foretells the next start and its times, and gives that start the whole score', () => {
    const { experiment, outlook } = after({ system: 'hopf' }, 2);
    const { share, times, resolves } = outlook.preview(outlook.next.best);
    expect(experiment.step()).toMatchObject({ chosen: outlook.next.best, times });
    expect(share).toBe(1);
    expect(resolves).toMatch(/decide between .* in [xy]'/);
  });

  it.each([1, 2])('names terms of the law, and never a sensor’s drift, on seed %i', (seed) => {
    for (const rounds of [1, 3]) {
      const { resolves } = after({ system: 'lorenz', seed }, rounds).outlook.preview([10, 10, 35]);
      expect(resolves).not.toMatch(/drift|other values/);
    }
  });

  it('maps the score that a preview gives', () => {
    const { outlook } = after({ system: 'hopf', method: 'e-sindy' }, 3);
    const { points, values } = outlook.map('score', PLANE);
    expect(values[9][20]).toBeCloseTo(outlook.preview([points[0][20], points[1][9]]).share, 12);
  });

  it('maps how wrong the rates are', () => {
    const { round, outlook } = after({ equations: "x' = -2*x", dt: 0.1, degree: 1, constant: false }, 1);
    const { points, values, ends } = outlook.map('wrong', { axes: [0], through: [0] });
    const wrong = ends[0] * (ends[1] / ends[0]) ** values[0][0];
    expect(wrong).toBeCloseTo(Math.abs((round.model.x.x + 2) * points[0][0]), 9);
  });

  it.each([LABS[0], LABS[2]])('shows doubt fading on one scale, for %j', (settings) => {
    const [early, late] = [1, 4].map((rounds) => after(settings, rounds).outlook.map('unsure', PLANE));
    expect(late.ends).toEqual(early.ends);
    expect(mean(late.values.flat())).toBeLessThan(mean(early.values.flat()));
  });

  it('looks at the truth for the map of how wrong, and for nothing else', () => {
    const vantage = after({ system: 'hopf' }, 2).experiment.vantage();
    const blind = new Outlook({ ...vantage, trueRates: () => expect.unreachable('the truth was read') });
    blind.preview([1, 1]);
    for (const name of ['score', 'unsure']) blind.map(name, PLANE);
    expect(() => blind.map('wrong', PLANE)).toThrow('the truth was read');
  });
});

it('a pick at a later round keeps the rounds before it, through a link too', () => {
  const settings = { system: 'hopf', method: 'e-sindy', budget: 50 };
  const picks = branched(3, [], [1, -1]);
  const hash = encodeLink({ view: 'explore', settings, picks });
  expect(hash).toContain('picks=auto;auto;1,-1');
  const [own, steered] = [undefined, decodeLink(hash).picks].map(
    (picks) => run(settings, { picks, toBudget: true }).rounds,
  );
  expect(steered.slice(0, 3)).toEqual(own.slice(0, 3));
  expect(steered[3].chosen).toEqual([1, -1]);
  expect(steered).toHaveLength(5);
  expect(branched(1, picks, [0, 1])).toEqual([[0, 1]]);
  expect(withoutPick([[0, 1], [], [1, -1]], 2)).toEqual([[0, 1]]);
});
