import { expect, it } from 'vitest';
import { pairsToCompare } from '../../src/engine/study/compare.ts';
import { planStudy } from '../../src/engine/study/plan.ts';
import { arrange } from '../../src/ui/study/charts/series.ts';

it('every series of a study has a colour of its own', () => {
  const theme = {
    active: 'blue',
    random: 'red',
    other: 'purple',
    series: ['blue', 'teal', 'purple', 'gold', 'pink'],
  };
  const plan = planStudy({
    methods: ['e-sindy'],
    samplers: ['committee', 'random'],
    solvers: ['stlsq', 'stridge', 'sr3'],
  });
  const { styleOf } = arrange(plan, theme);
  expect(new Set(plan.arms.map((_, arm) => styleOf(arm).color)).size).toBe(6);
});

it('both timings share a panel with a method that has none, and each is compared with it', () => {
  const plan = planStudy({ methods: ['e-sindy', 'likelihood'], timings: ['planned', 'fixed'] });
  expect(arrange(plan, { series: [] }).facets([])).toHaveLength(1);
  expect(pairsToCompare(plan)).toHaveLength(3);
});
