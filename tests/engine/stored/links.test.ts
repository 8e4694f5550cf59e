// What users stored with version 1 must always open. Never edit the fixtures: add new ones beside them.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeLink, resolveSettings, SYSTEMS } from '../../../src/engine/index.ts';
import { VIEWS } from '../../../src/engine/link/types.ts';

const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/v1/${name}.json`, 'utf8'));

describe('version 1', () => {
  it('has a frozen link for every view', () => {
    expect(new Set(fixture('links').map(({ holds }) => holds.view))).toEqual(new Set(VIEWS));
  });

  it.each(fixture('links'))('opens link %# whole', ({ hash, holds }) => {
    expect(decodeLink(hash)).toEqual(holds);
  });

  it.each(fixture('defaults'))('keeps the defaults of $given', ({ given, means }) => {
    expect(resolveSettings(given)).toMatchObject(means);
  });

  it.each(fixture('systems'))('keeps the meaning of $system', ({ system, ...definition }) => {
    expect(SYSTEMS[system]).toMatchObject(definition);
  });
});
