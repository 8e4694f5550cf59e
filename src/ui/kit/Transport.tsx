import { useControl } from '../../state/link.ts';
import { Button } from './Button.tsx';
import { Select } from './Select.tsx';
import { Slider } from './Slider.tsx';
import type { Playback } from './usePlayback.ts';

const SPEEDS = [0.5, 1, 2, 4, 16].map((value) => ({ value, label: `${value}×` }));

export function Transport(props: Playback & { unit?: string }) {
  const { position, count, playing, speed, onPosition, onPlaying, onSpeed, unit = 'round' } = props;
  const { hidden, locked } = useControl('transport');
  if (hidden) return null;
  const last = Math.max(1, count);
  const jump = (icon: 'first' | 'back' | 'next' | 'last', name: string, to: number) => (
    <Button variant="quiet" icon={icon} iconOnly onClick={() => onPosition(Math.max(1, Math.min(last, to)))}>
      {`${name} ${unit}`}
    </Button>
  );
  return (
    <fieldset className="transport" aria-label="Playback" disabled={locked}>
      <div className="transport-buttons">
        {jump('first', 'First', 1)}
        {jump('back', 'Previous', position - 1)}
        <Button
          variant="primary"
          icon={playing ? 'pause' : 'play'}
          iconOnly
          onClick={() => onPlaying(!playing)}
        >
          {playing ? 'Pause' : 'Play'}
        </Button>
        {jump('next', 'Next', position + 1)}
        {jump('last', 'Last', last)}
      </div>
      <Slider
        compact
        label={`Go to ${unit}`}
        min={1}
        max={last}
        value={position}
        format={(value) => `${value} of ${last}`}
        onChange={onPosition}
      />
      <span className="transport-position">
        {unit} <b>{position}</b> of {last}
      </span>
      <Select compact label="Playback speed" value={speed} options={SPEEDS} onChange={onSpeed} />
    </fieldset>
  );
}
