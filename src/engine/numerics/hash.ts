/** A well-mixed, unsigned 32-bit hash. It is for seeds and fingerprints, not for secrets. */
export function hashText(text: string, salt = 0): number {
  let hash = mix(salt + 0x9e3779b9);
  for (let i = 0; i < text.length; i++) hash = mix(hash + text.charCodeAt(i) + 0x9e3779b9);
  return hash >>> 0;
}

// The multipliers are those of MurmurHash3's finaliser.
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
