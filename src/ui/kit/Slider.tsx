import { type CSSProperties, useId } from 'react';
import { Field, type Labelled } from './Field.tsx';
import { formatNumber } from './format.ts';
import { useSideways } from './useSideways.ts';

interface Props extends Labelled {
  value: number;
  min?: number;
  max?: number;
  step?: number;
  /** The values to offer, in rising order, in place of an even scale. */
  stops?: number[];
  format?: (value: number) => string;
  onChange: (value: number) => void;
}

export function Slider(props: Props) {
  const { value, step = 1, format = formatNumber, onChange, disabled } = props;
  const id = useId();
  const { change, handlers } = useSideways(onChange);
  const stops = props.stops && [...new Set([...props.stops, value])].sort((a, b) => a - b);
  const [min, max] = stops ? [0, stops.length - 1] : [props.min ?? 0, props.max ?? 1];
  const position = stops ? stops.indexOf(value) : value;
  return (
    <Field {...props} id={id} aside={format(value)}>
      <input
        id={id}
        className="slider"
        type="range"
        style={{ '--filled': (position - min) / (max - min || 1) } as CSSProperties}
        min={min}
        max={max}
        step={step}
        value={position}
        aria-valuetext={format(value)}
        disabled={disabled}
        {...handlers}
        onChange={({ target }) => change(stops ? stops[target.valueAsNumber] : target.valueAsNumber)}
      />
    </Field>
  );
}
