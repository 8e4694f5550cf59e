import { hasWebGl } from '../chart/webgl.ts';
import { Segmented } from '../kit/Segmented.tsx';
import { Select } from '../kit/Select.tsx';
import { symbolText } from '../model/termParts.ts';

interface Props {
  variables: string[];
  axes: number[];
  /** Rules out the 3-D view. */
  flat: boolean;
  onChange: (axes: number[]) => void;
}

const AXIS_NAMES = ['First axis', 'Second axis', 'Third axis'];

/** The variables to draw: the wanted ones if this system and browser allow, or else a sensible view. */
export function usableAxes(wanted: number[] | undefined, size: number, flat: boolean): number[] {
  if (size < 3) return [0, 1].slice(0, size);
  const fits = wanted?.every((axis, i) => axis < size && wanted.indexOf(axis) === i);
  const axes = wanted && fits ? wanted : [0, 1, 2];
  return axes.length === 3 && (flat || !hasWebGl()) ? [axes[0], axes[2]] : axes;
}

export function AxesPicker({ variables, axes, flat, onChange }: Props) {
  if (variables.length < 3) return null;
  const names = variables.map(symbolText);
  const solid = !flat && hasWebGl();
  if (variables.length === 3) {
    const planes = ['01', '02', '12'].map((value) => ({
      value,
      label: [...value].map((axis) => names[Number(axis)]).join('–'),
    }));
    return (
      <Segmented
        compact
        label="View"
        value={axes.join('')}
        options={solid ? [{ value: '012', label: '3-D' }, ...planes] : planes}
        onChange={(value) => onChange([...value].map(Number))}
      />
    );
  }
  const options = names.map((label, value) => ({ value, label }));
  return AXIS_NAMES.slice(0, solid ? 3 : 2).map((label, k) => (
    <Select
      key={label}
      compact
      label={label}
      value={axes[k] ?? -1}
      options={[
        ...options.map((option) => ({
          ...option,
          disabled: option.value !== axes[k] && axes.includes(option.value),
        })),
        ...(k === 2 ? [{ value: -1, label: 'flat' }] : []),
      ]}
      onChange={(axis) =>
        onChange([...axes.slice(0, k), axis, ...axes.slice(k + 1)].filter((kept) => kept >= 0))
      }
    />
  ));
}
