import { roundTo } from '../../../engine/numerics/digits.ts';
import { numberFrom } from '../../../engine/settings/values.ts';
import { NumberField } from '../../kit/NumberField.tsx';
import { Term } from '../../model/Term.tsx';
import type { NamedRange } from './ranges.ts';

const END = numberFrom(-1e300, 1e300, 'a number');

/** An end typed past the other one carries it along, so that they can be typed in either order. */
function withEnd(range: NamedRange, end: 'low' | 'high', value: number): NamedRange {
  const moved = { ...range, [end]: value };
  if (moved.low <= moved.high) return moved;
  const width = Math.max(range.high - range.low, Math.abs(value) / 10);
  const other = roundTo(end === 'low' ? value + width : value - width, 12);
  return END.accepts(other) ? { ...moved, [end === 'low' ? 'high' : 'low']: other } : range;
}

export function RangeEditor({
  ranges,
  disabled,
  onChange,
}: {
  ranges: NamedRange[];
  disabled: boolean;
  onChange: (range: NamedRange) => void;
}) {
  return (
    <div className="ranges" role="group" aria-label="Ranges that can be reached">
      {ranges.map((range) => (
        <div key={range.name}>
          <Term name={range.name} symbols={[range.name]} />
          <NumberField
            compact
            label={`Lowest ${range.name}`}
            type={END}
            disabled={disabled}
            value={range.low}
            onChange={(value) => onChange(withEnd(range, 'low', value))}
          />
          <span className="muted small">to</span>
          <NumberField
            compact
            label={`Highest ${range.name}`}
            type={END}
            disabled={disabled}
            value={range.high}
            onChange={(value) => onChange(withEnd(range, 'high', value))}
          />
        </div>
      ))}
    </div>
  );
}
