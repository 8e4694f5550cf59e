import { describe, expect, it } from 'vitest';
import { resolveSettings, SYSTEMS } from '../../src/engine/index.ts';
import { budgetType } from '../../src/engine/settings/resolve.ts';
import { draftOf, editStudy } from '../../src/ui/compare/editStudy.ts';
import { describeOthers, isInUse } from '../../src/ui/settings/inUse.ts';
import { isEditOf, reconcile } from '../../src/ui/settings/reconcile.ts';

const ODES = Object.keys(SYSTEMS).filter((name) => SYSTEMS[name].kind === 'ode');

describe('a change of settings', () => {
  it('keeps all that means the same on the new system', () => {
    const kept = { method: 'frank-wolfe', noiseSd: 0.01, budget: 30, pool: 7, members: 9, seed: 4 };
    expect(reconcile({ ...kept, degree: 4, dt: 0.5 }, { system: 'hopf' })).toEqual({
      ...kept,
      system: 'hopf',
    });
    expect(editStudy(draftOf({ pools: [10, 20] }), { settings: { system: 'hopf' } }).pools).toEqual([10, 20]);
  });

  it('keeps a setting while it has no effect', () => {
    const input = { method: 'e-sindy', threshold: 0.3, solver: 'sr3' };
    expect(reconcile(reconcile(input, { method: 'likelihood' }), { method: 'e-sindy' })).toEqual(input);
  });

  it('drops a recording’s absolute noise when another method joins its study', () => {
    const draft = draftOf({ methods: ['frank-wolfe'], settings: { noiseSd: 0.1 } });
    expect(editStudy(draft, { methods: ['e-sindy', 'frank-wolfe'] }).settings.noiseSd).toBeUndefined();
  });
});

describe.each(ODES)('%s, opened for editing', (base) => {
  const { equations } = SYSTEMS[base];

  it('has the same settings', () => {
    const edited = resolveSettings(reconcile({ system: base }, { system: 'custom', equations, base }));
    expect(edited).toEqual({ ...resolveSettings({ system: base }), system: 'custom', equations, base });
  });

  it('is still itself with another term, and not once another system is typed', () => {
    expect([`${equations} + 0.1`, "p' = q; q' = -p"].map((text) => isEditOf(base, text))).toEqual([
      true,
      false,
    ]);
  });
});

describe('a study of several methods', () => {
  const runs = ['e-sindy', 'frank-wolfe'].map((method) => resolveSettings({ system: 'lorenz', method }));
  const usersOf = (name) => runs.filter((run) => isInUse(name, run));

  it('offers each setting that one of them uses', () => {
    const methods = ['published', 'threshold', 'range', 'timing'].map((name) =>
      usersOf(name).map(({ method }) => method),
    );
    expect(methods).toEqual([['frank-wolfe'], ['e-sindy'], ['e-sindy'], []]);
  });

  it('says where their defaults differ', () => {
    expect(describeOthers('dt', runs)).toBe(`Frank–Wolfe uses ${runs[1].dt}.`);
    expect(describeOthers('seed', runs)).toBe('');
  });
});

it('a run states one range for its budget', () => {
  for (const budget of [2, 5000])
    expect(() => resolveSettings({ system: 'hopf', budget })).toThrow(budgetType(resolveSettings()).expected);
});
