import { type PointerEvent, type RefObject, useState } from 'react';

/** The part of Plotly's working state that knows where the x axis lies. */
interface LiveAxis {
  _fullLayout?: { xaxis?: { _offset: number; p2d(pixel: number): number } };
}

/** A shorter drag is a click or a slip. */
const LEAST_PIXELS = 12;

/** A sideways drag across a drawing, by mouse or finger. `band` is where it lies so far, in pixels. */
export function useSpanDrag(
  plot: RefObject<HTMLElement | null>,
  onSpan?: (from: number, to: number) => void,
) {
  const [drag, setDrag] = useState<{ start: number; now: number }>();
  const pixelOf = ({ clientX }: PointerEvent) => clientX - plot.current!.getBoundingClientRect().left;
  const band = drag && { left: Math.min(drag.start, drag.now), width: Math.abs(drag.now - drag.start) };
  const isLong = band !== undefined && band.width >= LEAST_PIXELS;
  const handlers = onSpan && {
    onPointerDown(event: PointerEvent) {
      if (event.button === 0 && event.isPrimary) setDrag({ start: pixelOf(event), now: pixelOf(event) });
    },
    onPointerMove(event: PointerEvent) {
      if (!drag || !event.isPrimary) return;
      if (event.buttons === 0) return setDrag(undefined);
      // Captured any sooner, a click on the legend would never reach it.
      if (isLong) event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ ...drag, now: pixelOf(event) });
    },
    onPointerUp() {
      setDrag(undefined);
      const axis = (plot.current as LiveAxis)._fullLayout?.xaxis;
      if (!axis || !isLong) return;
      // A larger page magnifies the drawing.
      const zoom = plot.current!.getBoundingClientRect().width / plot.current!.offsetWidth;
      const valueAt = (pixel: number) => axis.p2d(pixel / zoom - axis._offset);
      onSpan(valueAt(band.left), valueAt(band.left + band.width));
    },
    onPointerCancel: () => setDrag(undefined),
  };
  return { handlers, band: isLong ? band : undefined };
}
