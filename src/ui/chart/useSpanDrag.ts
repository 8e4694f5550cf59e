import { type PointerEvent, type RefObject, useState } from 'react';

/** The part of Plotly's working state that knows where the x axis lies. */
interface LiveAxis {
  _fullLayout?: { xaxis?: { _offset: number; p2d(pixel: number): number } };
}

/** A shorter drag is a click or a slip. */
const LEAST_PIXELS = 12;

function bandOf(start: number, end: number) {
  const width = Math.abs(end - start);
  return width < LEAST_PIXELS ? undefined : { left: Math.min(start, end), width };
}

/** A sideways drag across a drawing, by mouse or finger. `band` is where it lies so far, in pixels. */
export function useSpanDrag(
  plot: RefObject<HTMLElement | null>,
  onSpan?: (from: number, to: number) => void,
) {
  const [drag, setDrag] = useState<{ start: number; now: number }>();
  const pixelOf = ({ clientX }: PointerEvent) => clientX - plot.current!.getBoundingClientRect().left;
  const handlers = onSpan && {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary || (event.target as Element).closest('.legend')) return;
      // Plotly covers the page while a button is down, which would take the rest of the drag.
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ start: pixelOf(event), now: pixelOf(event) });
    },
    onPointerMove(event: PointerEvent) {
      if (drag && event.isPrimary) setDrag({ ...drag, now: pixelOf(event) });
    },
    onPointerUp(event: PointerEvent) {
      setDrag(undefined);
      const axis = (plot.current as LiveAxis)._fullLayout?.xaxis;
      // The last moves may not have been rendered yet.
      const band = drag && bandOf(drag.start, pixelOf(event));
      if (!axis || !band) return;
      // A larger page magnifies the drawing.
      const zoom = plot.current!.getBoundingClientRect().width / plot.current!.offsetWidth;
      const valueAt = (pixel: number) => axis.p2d(pixel / zoom - axis._offset);
      onSpan(valueAt(band.left), valueAt(band.left + band.width));
    },
    onPointerCancel: () => setDrag(undefined),
  };
  return { handlers, band: drag && bandOf(drag.start, drag.now) };
}
