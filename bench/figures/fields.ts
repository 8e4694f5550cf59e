// The weak form on whole fields, and on patches.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Field } from '../../src/engine/io/fields/types.ts';
import type { Model } from '../../src/engine/law/model.ts';
import { roundTo } from '../../src/engine/numerics/digits.ts';
import type { FitOptions } from '../../src/engine/report/types.ts';
import { BURGERS, KNOWN, noisy, singleMode } from '../../tests/engine/fields/make.ts';
import { engine } from '../engine.ts';
import { countOf, type Part, type Row, seeds, table } from './part.ts';
import { hasTermsOf } from './tables.ts';

const FILES = { 'burgers.mat': BURGERS, 'kdv.mat': { u: { 'u*u_x': -6, u_xxx: -1 } } };
const COLUMNS = ['Field', 'Noise', 'Exact', 'Worst coefficient', 'Settled', 'Settled, not exact'];

function fitRow(
  field: Field,
  truth: Model,
  noise: number,
  draws: number,
  options?: Partial<FitOptions>,
): Row {
  const fits = seeds(noise ? draws : 1).map((seed) => engine.fitField(noisy(field, noise, seed), options));
  const exact = fits.filter(({ model }) => hasTermsOf(model, truth));
  const errors = exact.flatMap(({ model }) =>
    Object.entries(truth).flatMap(([variable, terms]) =>
      Object.entries(terms).map(([term, value]) => Math.abs(model[variable][term] / value - 1)),
    ),
  );
  const settled = fits.filter((fit) => fit.settled);
  return [
    `${100 * noise}%`,
    countOf(fits, (fit) => exact.includes(fit)),
    exact.length > 0 ? `${roundTo(100 * Math.max(...errors), 2)}%` : '',
    settled.length,
    settled.filter((fit) => !exact.includes(fit)).length,
  ];
}

export const fields: Part = ({ repeats }) => ({
  fields: table(COLUMNS, [
    ...Object.entries(KNOWN).map(([name, { make, truth, options }]) => [
      name,
      ...fitRow(make(), truth, 0.1, repeats(10), options),
    ]),
    [
      'A single decaying Fourier mode',
      ...fitRow(singleMode(), { u: { u_xx: 0.5 / 1.3 ** 2 } }, 0.1, repeats(10)),
    ],
  ]),
});

/** The files are no part of the project, so without their folder the figures stay as they are. */
export const fieldFiles: Part = async ({ repeats, mat }) => {
  if (!mat) return {};
  const rows: Row[] = [];
  for (const [name, truth] of Object.entries(FILES)) {
    const { field } = engine.readField([await engine.openTable(name, readFileSync(join(mat, name)))]);
    for (const noise of [0, 0.2, 0.5])
      rows.push([`\`${name}\``, ...fitRow(field, truth, noise, repeats(10))]);
  }
  return { 'field-files': table(COLUMNS, rows) };
};

function patchRow(system: string, sampler: string, count: number): Row {
  const runs = seeds(count).map(
    (seed) => engine.run({ system, sampler, seed, reads: 'field', budget: 1500 }, { toBudget: true }).rounds,
  );
  const exactAt = (readings: number) =>
    countOf(runs, (rounds) => rounds.find((round) => round.readings === readings)!.score.exact);
  const stops = runs.flatMap((rounds) => rounds.find(({ settled }) => settled) ?? []);
  return [
    `\`${system}\``,
    `\`${sampler}\``,
    exactAt(1000),
    exactAt(1480),
    stops.length,
    stops.filter(({ score }) => !score.exact).length,
  ];
}

export const patches: Part = ({ repeats }) => ({
  patches: table(
    ['System', 'Sampler', 'Exact at 1,000 readings', 'At 1,480', 'Settled by then', 'Settled, not exact'],
    ['burgers', 'ks'].flatMap((system) =>
      ['information', 'random'].map((sampler) => patchRow(system, sampler, repeats(40))),
    ),
  ),
});
