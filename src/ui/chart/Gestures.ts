/** A press that strays further than this, in pixels, is a drag. */
const SLOP = 10;

/** A finger that stays for longer than this was resting, though some browsers still send a click. */
const LONGEST_TAP_MS = 500;

/** The second tap of a double tap comes this soon after the first, and this near. */
const DOUBLE_TAP = { ms: 400, pixels: 30 };

/** A mouse that hovers or clicks, or a finger or pen that taps. */
export type Gesture = 'hover' | 'leave' | 'click' | 'tap';

interface Options {
  /** Whether the drawing is a 3-D scene. */
  isSolid: () => boolean;
  /** Hears how far a finger has moved sideways over a 3-D scene. */
  onTurn: (pixels: number) => void;
  onPoint: (gesture: Gesture, event: MouseEvent) => void;
}

/**
 * Hears the pointer over a drawing. Only the browser knows whether a touch was a tap, or stopped a
 * scroll. So a touch counts only when the browser follows it with a click.
 */
export class Gestures {
  private press = { x: 0, y: 0, lastX: 0, at: -Infinity, isMouse: true };
  /** The latest press is the main button's, and not the second half of a double click or tap. */
  isSingle = false;

  constructor(element: HTMLElement, { isSolid, onTurn, onPoint }: Options) {
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => unknown,
    ) => element.addEventListener(type, listener, { capture: true, passive: true });

    const release = (event: PointerEvent) => {
      const isStill = Math.hypot(event.x - this.press.x, event.y - this.press.y) <= SLOP;
      if (this.isSingle && isStill) onPoint('click', event);
    };

    listen('pointerdown', ({ x, y, isPrimary, button, pointerType, timeStamp: at }) => {
      const { press } = this;
      const isSecond =
        at - press.at < DOUBLE_TAP.ms && Math.hypot(x - press.x, y - press.y) < DOUBLE_TAP.pixels;
      this.press = { x, y, lastX: x, at, isMouse: pointerType === 'mouse' };
      this.isSingle = isPrimary && button === 0 && !isSecond;
      // Plotly covers the page while a button is down, so the release lands elsewhere.
      if (this.press.isMouse) addEventListener('pointerup', release, { capture: true, once: true });
    });
    listen('pointerup', ({ timeStamp }) => {
      if (!this.press.isMouse && timeStamp - this.press.at > LONGEST_TAP_MS) this.isSingle = false;
    });
    listen('click', (event) => {
      if (this.press.isMouse || !this.isSingle) return;
      // Plotly makes a click of its own as well.
      this.isSingle = false;
      onPoint('tap', event);
    });
    listen('pointermove', (event) => event.buttons === 0 && onPoint('hover', event));
    element.addEventListener('pointerleave', (event) => onPoint('leave', event));
    listen('pointermove', ({ x, y, isPrimary, pointerType, buttons }) => {
      const { press } = this;
      if (pointerType === 'mouse' || buttons === 0 || !isPrimary) return;
      const [across, down] = [Math.abs(x - press.x), Math.abs(y - press.y)];
      if (across > Math.max(SLOP, down) && isSolid()) onTurn(x - press.lastX);
      press.lastX = x;
    });
    // Plotly would take the end of any touch for a click, and its camera would stop the page from scrolling.
    // It hears of a tap through the mouse events that the browser makes of it.
    for (const type of ['touchstart', 'touchmove', 'touchend'] as const) {
      listen(type, (event) => event.stopPropagation());
    }
  }
}
