import { SECONDS_A_DAY } from '../tables/dates.ts';
import type { Column } from '../tables/survey.ts';
import { countedIn, timeUnitNotes } from '../tables/timeAxis.ts';
import type { Clock } from './raw.ts';

/** Dates are read as seconds, and counted in days from the earliest. */
export function clockOf(columns: Column[], times: Float64Array): Clock {
  const unit = countedIn(columns);
  const origin = times.reduce((least, time) => (time < least ? time : least), Infinity);
  return {
    columns,
    heading: unit ? { name: 'time', unit } : columns[0],
    count: (time) => (unit === 'days' ? (time - origin) / SECONDS_A_DAY : time),
    notes: timeUnitNotes(columns),
  };
}
