/** A press that strays further than this, in pixels, is a drag. */
const SLOP = 10;

/** The second tap of a double tap comes this soon after the first, and this near. */
const DOUBLE_TAP = { ms: 400, pixels: 30 };

/** A mouse that hovers or clicks, or a finger or pen that taps. */
export type Gesture = 'hover' | 'leave' | 'click' | 'tap';

interface Options {
  /** Whether the drawing is a 3-D scene. */
  isSolid: () => boolean;
  /** Hears how far a finger has moved sideways over a 3-D scene. */
  onTurn: (pixels: number) => void;
  onPoint: (gesture: Gesture, event: PointerEvent) => void;
}

/** Tells taps from swipes, which Plotly does not: it takes the end of any touch for a click. */
export class Gestures {
  private press = { x: 0, y: 0, lastX: 0, at: -Infinity };
  private isTap = false;

  constructor(element: HTMLElement, { isSolid, onTurn, onPoint }: Options) {
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => unknown,
    ) => element.addEventListener(type, listener, { capture: true, passive: true });

    const release = (event: PointerEvent) => {
      const isStill = Math.hypot(event.x - this.press.x, event.y - this.press.y) <= SLOP;
      if (this.isTap && isStill) onPoint(event.pointerType === 'mouse' ? 'click' : 'tap', event);
    };

    listen('pointerdown', ({ x, y, isPrimary, button, timeStamp: at }) => {
      const { press } = this;
      const isSecond =
        at - press.at < DOUBLE_TAP.ms && Math.hypot(x - press.x, y - press.y) < DOUBLE_TAP.pixels;
      this.press = { x, y, lastX: x, at };
      this.isTap = isPrimary && button === 0 && !isSecond;
      // Plotly covers the page while a button is down, so the release lands elsewhere.
      addEventListener('pointerup', release, { capture: true, once: true });
    });
    listen('pointermove', (event) => event.buttons === 0 && onPoint('hover', event));
    element.addEventListener('pointerleave', (event) => onPoint('leave', event));
    listen('pointermove', ({ x, y, isPrimary, pointerType, buttons }) => {
      const { press } = this;
      // Plotly tells a mouse's clicks from its drags.
      if (pointerType === 'mouse' || buttons === 0 || !isPrimary) return;
      const [across, down] = [Math.abs(x - press.x), Math.abs(y - press.y)];
      if (Math.hypot(across, down) > SLOP) this.isTap = false;
      if (across > Math.max(SLOP, down) && isSolid()) onTurn(x - press.lastX);
      press.lastX = x;
    });
    // The browser has taken the touch, to scroll or zoom the page.
    listen('pointercancel', () => (this.isTap = false));
    // Plotly's camera would claim every touch, and so stop the page from scrolling.
    for (const type of ['touchstart', 'touchmove', 'touchend'] as const) {
      listen(type, (event) => isSolid() && event.stopPropagation());
    }
  }

  /** Whether the click that Plotly reports now was meant. A tap counts once, and so does a double tap. */
  takeClick(): boolean {
    const { isTap } = this;
    this.isTap = false;
    return isTap;
  }
}
