import type { ReactNode } from 'react';
import type { Box } from '../../../engine/numerics/box.ts';
import type { Place } from '../../../engine/simulation/types.ts';
import { Slider } from '../../kit/Slider.tsx';
import { symbolText } from '../../model/termParts.ts';

interface Props {
  names: string[];
  box: Box;
  cursor: Place;
  /** The variables that need no slider. */
  except?: number[];
  onMove: (cursor: Place) => void;
  /** The buttons that act on the cursor. */
  children?: ReactNode;
}

/** Moves the cursor without a pointer, and sets the variables that the pointer cannot. */
export function PickForm({ names, box, cursor, except = [], onMove, children }: Props) {
  if (except.length === box.length) return null;
  return (
    <div className="pick-form">
      {box.map(
        ([low, high], i) =>
          !except.includes(i) && (
            <Slider
              key={i}
              label={symbolText(names[i])}
              value={cursor[i]}
              min={low}
              max={high}
              step={(high - low) / 100}
              onChange={(value) => onMove(cursor.with(i, value))}
            />
          ),
      )}
      {children}
    </div>
  );
}
