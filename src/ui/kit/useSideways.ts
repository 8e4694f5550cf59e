import { type TouchEvent, useRef } from 'react';

/** A finger has chosen its direction once it has moved this far, in pixels. */
const SLOP = 8;

/**
 * Browsers move a slider as soon as a finger lands on it, even if that finger goes on to scroll the page.
 * So during a touch `change` holds the value back, until the finger goes sideways or is lifted where it landed.
 */
export function useSideways(onChange: (value: number) => void) {
  const touch = useRef<{ x: number; y: number; isSideways?: boolean; held?: number }>(undefined);
  return {
    change(value: number) {
      if (!touch.current || touch.current.isSideways) onChange(value);
      else touch.current.held = value;
    },
    handlers: {
      onTouchStartCapture({ touches }: TouchEvent) {
        touch.current = { x: touches[0].screenX, y: touches[0].screenY };
      },
      onTouchMoveCapture({ touches }: TouchEvent) {
        const start = touch.current;
        if (!start) return;
        const [across, down] = [touches[0].screenX - start.x, touches[0].screenY - start.y].map(Math.abs);
        if (Math.max(across, down) > SLOP) start.isSideways ??= across > down;
      },
      onTouchEnd() {
        const { isSideways, held } = touch.current ?? {};
        touch.current = undefined;
        if (isSideways === undefined && held !== undefined) onChange(held);
      },
      onTouchCancel: () => (touch.current = undefined),
    },
  };
}
