import { expect, it } from 'vitest';
import { z } from 'zod';
import { readDocument, writeDocument } from '../../../src/engine/stored/document.ts';

// Version 2 renamed `n` to `count`, and version 3 counts from 0.
const format = {
  name: 'tally',
  expected: 'a tally',
  upgrades: [({ n }) => ({ count: n }), ({ count }) => ({ count: count - 1 })],
};
const schema = z.strictObject({ count: z.int() });
const read = (saved, apart) => readDocument(format, schema, 'f', JSON.stringify(saved), apart);

it('takes each version through just the upgrades after it', () => {
  expect(read({ format: 'tally', version: 1, n: 5 })).toEqual({ count: 4 });
  expect(read({ format: 'tally', version: 2, count: 5 })).toEqual({ count: 4 });
  expect(read(JSON.parse(writeDocument(format, { count: 4 })))).toEqual({ count: 4 });
});

it('upgrades what was stored apart with the rest', () => {
  expect(read({ format: 'tally', version: 1 }, { n: 5 })).toEqual({ count: 4 });
});

it.each([
  [4, 'reads up to version 3'],
  [0, 'no version'],
  ['1', 'no version'],
  [undefined, 'no version'],
])('refuses version %j', (version, message) => {
  expect(() => read({ format: 'tally', version, count: 1 })).toThrow(message);
});
