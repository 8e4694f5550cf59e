/** To this many significant digits. */
export function roundTo(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** The power of ten of the leading digit. */
export function exponentOf(value: number): number {
  return Number(value.toExponential().split('e')[1]);
}
