/** A number for reading, with a true minus sign. One that is not finite shows as a dash. */
export function formatNumber(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e7)
      ? value.toExponential(digits - 1).replace('e+', 'e')
      : (size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits))).toLocaleString(
          'en-US',
          {
            maximumFractionDigits: 20,
          },
        );
  return text.replaceAll('-', '−');
}
