import { useMemo } from 'react';
import type { Sample } from '../../engine/fit/samples.ts';
import { useTheme } from '../chart/theme.ts';

const [WIDTH, HEIGHT] = [240, 64];

/** The sample's own columns against time. */
export function SamplePicture({ sample }: { sample: Sample }) {
  const { series } = useTheme();
  const lines = useMemo(() => {
    const rows = sample
      .table()
      .text.trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').slice(1).map(Number));
    const [low, high] = [Math.min(...rows.flat()), Math.max(...rows.flat())];
    return rows[0].map((_, column) =>
      rows
        .map(
          (row, i) => `${(WIDTH * i) / (rows.length - 1)},${(HEIGHT * (high - row[column])) / (high - low)}`,
        )
        .join(' '),
    );
  }, [sample]);
  return (
    <svg viewBox={`0 -2 ${WIDTH} ${HEIGHT + 4}`} preserveAspectRatio="none" aria-hidden="true">
      {lines.map((points, i) => (
        <polyline key={i} points={points} stroke={series[i]} />
      ))}
    </svg>
  );
}
