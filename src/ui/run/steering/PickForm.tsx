import { Button } from '../../kit/Button.tsx';
import { Slider } from '../../kit/Slider.tsx';
import { symbolText } from '../../model/termParts.ts';
import type { Hand } from './useHand.ts';
import type { Aim } from './useAim.ts';

interface Props {
  names: string[];
  aim: Aim;
  /** The variables that need no slider. */
  except: number[];
  onPick?: Hand['pick'];
}

/** Moves the cursor without a pointer, and sets the variables that the pointer cannot. */
export function PickForm({ names, aim: { box, place, slide }, except, onPick }: Props) {
  if (except.length === box.length) return null;
  return (
    <div className="pick-form">
      {box.map(
        ([low, high], i) =>
          !except.includes(i) && (
            <Slider
              key={i}
              label={symbolText(names[i])}
              value={place[i]}
              min={low}
              max={high}
              step={(high - low) / 100}
              onChange={(value) => slide(i, value)}
            />
          ),
      )}
      {onPick && (
        <Button variant="primary" icon="target" onClick={() => onPick(place)}>
          Measure here
        </Button>
      )}
    </div>
  );
}
