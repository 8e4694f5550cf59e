import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { REFERENCE_PATH, referencePage } from '../scripts/referencePage.ts';

it('the settings page is what npm run reference writes', async () => {
  expect(readFileSync(REFERENCE_PATH, 'utf8')).toBe(await referencePage());
});
