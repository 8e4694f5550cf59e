import type { ReactNode } from 'react';
import { Sketch } from './Sketch.tsx';

interface Props {
  sketch: string;
  eyebrow: ReactNode;
  title: string;
  blurb: string;
  children?: ReactNode;
}

/** What a card of the index holds. */
export function CardFace({ sketch, eyebrow, title, blurb, children }: Props) {
  return (
    <>
      <Sketch name={sketch} />
      <div className="card-text">
        <p className="eyebrow">{eyebrow}</p>
        <h3>{title}</h3>
        <p className="muted">{blurb}</p>
        {children}
      </div>
    </>
  );
}
