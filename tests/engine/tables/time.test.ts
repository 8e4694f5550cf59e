import { describe, expect, it } from 'vitest';
import { mistake } from '../errors.ts';
import { readAll } from './reading.ts';

const read = (...texts) => readAll(texts).dataset;
const timesOf = (text) => [...read(text).runs[0].times];

describe('which column is time', () => {
  it('is not a temperature that happens to rise', () => {
    expect(read('h,T,X\n0,30,1\n2,31,5\n4,33,2\n6,34,7').variables).toEqual(['T', 'X']);
    expect(() => read('h,T,X\n0,30,1\n2,31,5\n3,32,2\n7,33,7')).toThrow(/Say which it is/);
  });

  it('is a capital T that comes first, or after a counter', () => {
    expect(timesOf('T,X\n0,1\n2,5\n5,2')).toEqual([0, 2, 5]);
    expect(read('Frame,T,X\n1,0,1\n2,2,5\n3,5,2').variables).toEqual(['X']);
  });

  it.each([
    ['a counter and a rising column', 'n,when,x\n1,0,5\n2,1,3\n3,4,4\n4,9,1', '"n", "when"'],
    ['two even columns', 'depth,dose,x\n0,5,5\n2,10,3\n4,15,4\n6,20,1', '"depth", "dose"'],
    ['row numbers with no header', '1,0,5\n2,0.5,3\n3,1,4\n4,1.5,1', '"x1", "x2"'],
    [
      'two columns of dates',
      'sent,read,x\n2020-01-01,2020-01-09,1\n2020-01-02,2020-01-11,3\n2020-01-05,2020-01-12,2',
      '"sent", "read"',
    ],
    ['year and week', 'year,week,x\n2020,51,1\n2020,52,3\n2021,1,2\n2021,2,5\n2021,3,4', '"year", "week"'],
  ])('is asked for between %s', (_, text, names) => {
    expect(() => read(text)).toThrow(
      mistake('time-column', `Time could be any of ${names}. Say which it is`),
    );
  });

  it('is the one that advances, or the first of two that say the same', () => {
    expect(timesOf('age,day,x\n40,0,1\n40,2,5\n40,5,2')).toEqual([0, 2, 5]);
    expect(timesOf('minutes,seconds,x\n0,0,1\n0.5,30,5\n2,120,2')).toEqual([0, 0.5, 2]);
  });

  it.each([
    ['year,month,x\n2019,10,1\n2020,1,5\n2020,4,2\n2020,7,3', [2019.75, 2020, 2020.25, 2020.5]],
    ['Month,Year,x\nOct,2019,1\nJan,2020,5\nApril,2020,2', [2019.75, 2020, 2020.25]],
    ['year,quarter,x\n2019,Q4,1\n2020,Q1,5\n2020,Q2,2', [2019.75, 2020, 2020.25]],
    ['x,Month,Day\n1,5,30\n5,5,31\n2,6,1\n3,6,3', [0, 1, 2, 4]],
    ['year,month,day,x\n2023,12,31,1\n2024,2,28,5\n2024,2,29,4\n2024,3,1,2', [0, 59, 60, 61]],
    ['date,hour,x\n2024-01-01,6,1\n2024-01-01,18,5\n2024-01-02,6,2', [0, 0.5, 1]],
    ['min,sec,x\n0,0,1\n0,30,5\n1,0,2\n1,30,3', [0, 30, 60, 90]],
  ])('may be split over columns: %j', (text, times) => {
    expect([timesOf(text), read(text).variables]).toEqual([times, ['x']]);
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
