// What users stored with any version must always open. Never edit the fixtures: add new ones beside them.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { gameInput, gameSettings } from '../../../src/engine/classroom/games.ts';
import { decodeLink, encodeLink, resolveSettings, SYSTEMS } from '../../../src/engine/index.ts';
import { VIEWS } from '../../../src/engine/link/types.ts';
import { parseSystem } from '../../../src/engine/systems/typed.ts';
import { planStudy, studyOfLink } from '../../../src/engine/study/plan.ts';

const fixture = (version, name) =>
  JSON.parse(readFileSync(`tests/fixtures/v${version}/${name}.json`, 'utf8'));

/** The settings that a link of some version stands for. */
const meaningOf = (version, settings) =>
  resolveSettings(
    decodeLink(encodeLink({ view: 'explore', settings }).replace(/v=\d+/, `v=${version}`)).settings,
  );

describe('version 1', () => {
  it('has a frozen link for every view of its day', () => {
    const views = fixture(1, 'links').map(({ holds }) => holds.view);
    expect(new Set(views)).toEqual(new Set(VIEWS.filter((view) => view !== 'board')));
  });

  it.each(fixture(1, 'links'))('opens link %# whole', ({ hash, holds }) => {
    const link = decodeLink(hash);
    expect(link).toMatchObject(holds);
    expect({ ...link, settings: holds.settings }).toEqual(holds);
  });

  it.each(fixture(1, 'defaults'))('keeps the defaults of $given', ({ given, means }) => {
    expect(meaningOf(1, given)).toMatchObject({ ...means, timing: 'fixed' });
  });

  it.each(fixture(1, 'systems'))('keeps the meaning of $system', ({ system, linear, ...definition }) => {
    expect(SYSTEMS[system]).toMatchObject(definition);
    if (!linear) return;
    // A field was u_t = −u u_x plus these multiples of its derivatives.
    const terms = linear.flatMap((weight, k) => (weight ? [[`u_${'x'.repeat(k)}`, weight]] : []));
    expect(parseSystem(SYSTEMS[system].equations).truth.u).toEqual({
      'u*u_x': -1,
      ...Object.fromEntries(terms),
    });
  });

  it.each([
    [
      { system: 'cubic-oscillator', range: { x: [0, 1] } },
      { x: [0, 1], y: [-0.7, 0.7] },
    ],
    [
      { system: 'cubic-oscillator', range: { y: [0, 1] } },
      { x: [-2, 2], y: [0, 1] },
    ],
    [
      { base: 'cubic-oscillator', equations: "x' = y; y' = -x" },
      { x: [-2, 2], y: [-0.7, 0.7] },
    ],
    [
      { base: 'cubic-oscillator', equations: "x' = v; v' = -x" },
      { x: [-2, 2], v: [-2, 2] },
    ],
  ])('keeps the box of %j', (given, box) => {
    expect(meaningOf(1, given).range).toEqual(box);
  });

  it.each(['', '&system=lorenz', '&seed=4', '&puzzle=3'])('plays the game "%s" at fixed times', (rest) => {
    expect(gameSettings(gameInput(decodeLink(`#v=1&view=game${rest}`))).timing).toBe('fixed');
  });

  it.each([
    ['&repeats=5', ['e-sindy', 'e-sindy']],
    ['&noise=0.1', ['likelihood', 'likelihood']],
    ['&methods=e-sindy,likelihood', ['e-sindy', 'likelihood']],
  ])('runs the study "%s" at fixed times', (rest, methods) => {
    const { arms } = planStudy(studyOfLink(decodeLink(`#v=1&view=compare${rest}`)));
    expect(arms.map(({ settings }) => settings)).toMatchObject(
      methods.map((method) => ({ method, timing: 'fixed' })),
    );
  });
});

describe('version 2', () => {
  it.each(fixture(2, 'links'))('opens link %# whole', ({ hash, holds }) => {
    expect(decodeLink(hash)).toEqual(holds);
  });

  it.each(fixture(2, 'defaults'))('keeps the defaults of $given', ({ given, means }) => {
    expect(meaningOf(2, given)).toMatchObject(means);
  });
});
