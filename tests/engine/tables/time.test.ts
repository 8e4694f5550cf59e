import { describe, expect, it } from 'vitest';
import { readTables } from '../../../src/engine/tables/read.ts';

const read = (...texts) => readTables(texts.map((text, i) => ({ name: `${i + 1}.csv`, text }))).dataset;
const timesOf = (text) => [...read(text).runs[0].times];

describe('which column is time', () => {
  it('is not a temperature that happens to rise', () => {
    expect(read('h,T,X\n0,30,1\n2,31,5\n4,32,2\n6,33,7').variables).toEqual(['T', 'X']);
    expect(() => read('h,T,X\n0,30,1\n2,31,5\n3,32,2\n7,33,7')).toThrow(/Say which it is/);
  });

  it('is a capital T that comes first, or after a counter', () => {
    expect(timesOf('T,X\n0,1\n2,5\n5,2')).toEqual([0, 2, 5]);
    expect(read('Frame,T,X\n1,0,1\n2,2,5\n3,5,2').variables).toEqual(['X']);
  });

  it("is found under R's short header", () => {
    const dataset = read('"t" "x"\n"1" 0 4\n"2" 0.5 3\n"3" 1 7');
    expect([dataset.variables, [...dataset.runs[0].times]]).toEqual([['x'], [0, 0.5, 1]]);
  });
});

describe('the unit of time', () => {
  const table = (heading, start) => `${heading},c\n0,${start}\n1,2\n2,1`;

  it.each([
    ['Time (s)', 't (min)'],
    ['time_s', 'time_min'],
    ['seconds', 'minutes'],
  ])('must agree between %s and %s', (first, second) => {
    expect(() => read(table(first, 3), table(second, 4))).toThrow(
      /2.csv: time is in minutes, but in 1.csv it is in seconds/,
    );
  });

  it('may be spelled in two ways', () => {
    expect(read(table('Time (s)', 3), table('t_sec', 4)).runs).toHaveLength(2);
  });

  it('is asked for when a stopwatch leaves it open', () => {
    const stopwatch = (heading) => `${heading},c\n00:00,3\n00:10,2\n01:30,1`;
    expect(() => read(stopwatch('Time'))).toThrow(/hours and minutes or minutes and seconds/);
    expect(timesOf(stopwatch('Time (mm:ss)'))).toEqual([0, 10, 90]);
    expect(timesOf(stopwatch('Time (hh:mm)'))).toEqual([0, 600, 5400]);
  });
});
