import { useState } from 'react';
import type { Place, Scene } from '../../../engine/simulation/types.ts';
import type { Frame, Pixel } from '../../chart/Frame.ts';
import type { Gesture } from '../../chart/Gestures.ts';
import { boxOf, tidyPick } from './picks.ts';
import { placeUnder } from './plane.ts';

/** Where the cursor starts in each range. Many systems rest at the middle, where a pick learns nothing. */
const CURSOR_START = 0.7;

interface Options {
  scene: Scene;
  axes: number[];
  /** Where the link puts the cursor. With `onCursor`, the link keeps it too. */
  cursor?: Place;
  onCursor?: (place: Place) => void;
  /** Whether pointing shows a preview. */
  previews: boolean;
  onPick?: (place: Place) => void;
  /** Hears a click or tap in the box that does nothing else. */
  onIdleTap?: () => void;
}

/** The picture's cursor, and what the pointer does to it. */
export function useAim({ scene, axes, cursor: linked, onCursor, previews, onPick, onIdleTap }: Options) {
  const box = boxOf(scene);
  const [moved, setMoved] = useState<{ scene: Scene; place: Place }>();
  const [pointed, setPointed] = useState<Place>();
  const wanted = moved?.scene === scene ? moved.place : linked;
  const cursor =
    (wanted && tidyPick(wanted, box)) ??
    tidyPick(
      box.map(([low, high]) => low + CURSOR_START * (high - low)),
      box,
    )!;

  function moveTo(place: Place) {
    const tidy = tidyPick(place, box);
    if (!tidy) return;
    setPointed(undefined);
    if (onCursor) onCursor(tidy);
    else setMoved({ scene, place: tidy });
  }

  function onPoint(gesture: Gesture, pixel: Pixel, frame: Frame) {
    const place =
      gesture !== 'leave' && frame.holds(pixel) ? placeUnder(frame, pixel, box, axes, cursor) : undefined;
    const inside = place && tidyPick(place, box);
    if (gesture === 'hover' || gesture === 'leave') return setPointed(previews ? inside : undefined);
    if (!place || !(previews || onPick || onIdleTap)) return;
    moveTo(place);
    // A finger cannot hover, so its tap shows the preview, and the button measures.
    if (onPick && !(previews && gesture === 'tap' && inside)) onPick(place);
    else if (!previews && inside) onIdleTap?.();
  }

  return { box, cursor, aimed: (previews && pointed) || cursor, moveTo, onPoint };
}
