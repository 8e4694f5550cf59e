import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { arraysOf, burgersField, longTableOf, matOf } from '../engine/fields/make.ts';
import { json, output, sindy } from './sindy.ts';

const folder = mkdtempSync(join(tmpdir(), 'sindy-field-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('fits the same field from a .mat file and from a long table', async () => {
  const field = burgersField(40, 120);
  const [mat, csv] = ['field.mat', 'field.csv'].map((name) => join(folder, name));
  writeFileSync(mat, matOf(arraysOf(field)));
  writeFileSync(csv, longTableOf(field));
  const { model, settled } = await json('fit', mat);
  expect(model).toEqual({ u: { 'u*u_x': expect.closeTo(-1, 2), u_xx: expect.closeTo(0.1, 3) } });
  expect(settled).toBe(true);
  expect(await output('fit', csv, '--space', 'x')).toMatch(
    /u_t = -(1\.00|0\.99)\d* u\*u_x \+ 0\.(10|099)\d* u_xx/,
  );
  expect((await sindy('fit', csv)).stderr).toContain('(--space x), or separate runs (--run x)');
  expect((await sindy('suggest', mat, '--range', 'u=0:1')).stderr).toContain('holds a field');
});
