import { expect, it } from 'vitest';
import { readModel } from '../../src/engine/law/typed/read.ts';
import { decidingStart } from '../../src/engine/report/verdict.ts';
import { chartNamesOf } from '../../src/ui/data/chartNames.ts';
import { openingRange } from '../../src/ui/data/further/ranges.ts';

it.each([
  [[0.12, 4.7], undefined, [0, 5]],
  [[-0.01, 4.7], undefined, [0, 5]],
  [[0.12, 4.7], 6.9, [0, 7]],
  [[31, 68], 15, [10, 70]],
])('Measure next opens %j, with the advised start %s, at %j', (extent, advised, [low, high]) => {
  expect(openingRange('x', extent, advised)).toEqual({ name: 'x', low, high });
});

it('advises a start in round numbers, and of no constant that differs by run', () => {
  const rival = {
    law: { frame: { symbols: ['x', 'T', 'k'], perRun: [{ name: 'k' }] } },
    place: [6.876, 293.456, 0.4],
  };
  expect(Object.fromEntries(decidingStart({ rival }))).toEqual({ x: 6.9, T: 293 });
});

it("gives a model's variable the row, and so the colour, of the column that measures it", () => {
  const reading = { variables: ['in_bed'], inputs: [], tables: [{ columns: [] }] };
  const typed = readModel("S' = -b*S*I; I' = b*S*I - g*I; in_bed = I", reading);
  const fitted = { typed, explained: { in_bed: 1 }, space: { variables: ['S', 'I'] } };
  expect(chartNamesOf(fitted, reading).rows).toEqual(['I', 'S']);
});
