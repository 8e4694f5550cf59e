import type { Place } from '../../engine/simulation/types.ts';
import type { Box } from '../../engine/numerics/box.ts';
import { Button } from '../kit/Button.tsx';
import { Slider } from '../kit/Slider.tsx';
import { symbolText } from '../model/termParts.ts';

interface Props {
  names: string[];
  box: Box;
  cursor: Place;
  onMove: (cursor: Place) => void;
  onPick: (place: Place) => void;
}

/** Picks a place without a pointer, and sets the variables that the picture does not show. */
export function PickForm({ names, box, cursor, onMove, onPick }: Props) {
  return (
    <div className="pick-form">
      {box.map(([low, high], i) => (
        <Slider
          key={i}
          label={symbolText(names[i])}
          value={cursor[i]}
          min={low}
          max={high}
          step={(high - low) / 100}
          onChange={(value) => onMove(cursor.with(i, Math.min(high, Math.max(low, value))))}
        />
      ))}
      <Button variant="primary" icon="target" onClick={() => onPick(cursor)}>
        Measure here
      </Button>
    </div>
  );
}
