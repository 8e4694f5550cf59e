import type { CSSProperties } from 'react';

export interface Key {
  label: string;
  shape: 'line' | 'dash' | 'dotted' | 'dot' | 'diamond' | 'square' | 'ramp';
  /** Any CSS background. */
  color: string;
}

export function Legend({ keys }: { keys: Key[] }) {
  return (
    <ul className="legend">
      {keys.map((key) => (
        <li key={key.label}>
          <span className={`key-${key.shape}`} style={{ '--key': key.color } as CSSProperties} />
          {key.label}
        </li>
      ))}
    </ul>
  );
}
