// On Back a browser scrolls to the old place at once, before the view has grown long enough to have it.

const INPUTS = ['pointerdown', 'wheel', 'keydown'];

/** By the hash that was left. */
const places = new Map<string, number>();

let returning: AbortController | undefined;

export function rememberScroll(hash: string): void {
  returning?.abort();
  places.set(hash, scrollY);
}

/** Goes to the place at which this hash was left, and again whenever the page grows, until the user takes over. */
export function returnToScroll(hash: string): void {
  returning?.abort();
  const place = places.get(hash);
  if (!place) return;
  places.delete(hash);
  const own = (returning = new AbortController());
  const sizes = new ResizeObserver(() => scrollTo(0, place));
  sizes.observe(document.body);
  own.signal.addEventListener('abort', () => sizes.disconnect());
  for (const type of INPUTS) addEventListener(type, () => own.abort(), { signal: own.signal, passive: true });
}
