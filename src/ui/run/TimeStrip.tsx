import { formatNumber } from '../kit/format.ts';

interface Props {
  times: number[];
  /** The time at the strip's end. It is the same for a whole run, so that durations can be compared. */
  span: number;
  /** The times are those of a measurement that has not been made. */
  isForecast: boolean;
}

/** When a trajectory is measured, as marks on a line. */
export function TimeStrip({ times, span, isForecast }: Props) {
  const name = isForecast ? 'Would measure at' : 'Measured at';
  const end = Math.max(span, times.at(-1)!);
  const list = times.map((time) => formatNumber(time)).join(', ');
  return (
    <div
      className={`time-strip ${isForecast ? 'forecast' : ''}`}
      role="img"
      aria-label={`${name} times ${list}`}
      title={list}
    >
      <span>{name} t = 0</span>
      <div>
        {times.map((time, i) => (
          <i key={i} style={{ left: `${(100 * time) / end}%` }} />
        ))}
      </div>
      <span>{formatNumber(end, 2)}</span>
    </div>
  );
}
