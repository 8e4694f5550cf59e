import { type Segment, sliceSegment } from './segmentRows.ts';

/** A value this many times larger than any before it has run away. */
const LEAP = 3;

/** The fewest points that are kept. */
const KEPT = 3;

/**
 * The segment up to where it leaps far beyond all earlier measurements, as it does just before blowing up.
 * Undefined if it never does.
 */
export function beforeRunaway(segment: Segment, earlier: Segment[]): Segment | undefined {
  const size = segment.states.length / segment.times.length;
  const largest = new Float64Array(size);
  for (const { states } of earlier) {
    for (let i = 0; i < states.length; i++)
      largest[i % size] = Math.max(largest[i % size], Math.abs(states[i]));
  }
  for (let i = 0; i < segment.states.length; i++) {
    const magnitude = Math.abs(segment.states[i]);
    if (i >= KEPT * size && magnitude > LEAP * largest[i % size])
      return sliceSegment(segment, 0, Math.floor(i / size));
    largest[i % size] = Math.max(largest[i % size], magnitude);
  }
  return undefined;
}
