import { Button } from './Button.tsx';

interface Props {
  label: string;
  value: number;
  max: number;
  onCancel?: () => void;
}

export function Progress({ label, value, max, onCancel }: Props) {
  return (
    <div className="progress">
      <span>{label}</span>
      <progress aria-label={label} value={value} max={max || 1} />
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}
