// How the values of a column move from row to row. A missing value is NaN.

function stepsOf(values: number[]): number[] {
  const known = values.filter(Number.isFinite);
  return known.slice(1).map((value, i) => value - known[i]);
}

/** Runs of three rows take two steps forward for each one back. */
export function advances(values: number[]): boolean {
  const steps = stepsOf(values);
  const [up, down] = [steps.filter((step) => step > 0).length, steps.filter((step) => step < 0).length];
  return up !== down && Math.max(up, down) >= 2 * Math.min(up, down);
}

/** It never falls, except more than half of the way back, as where a new run starts. */
export function onlyRises(values: number[]): boolean {
  const known = values.filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const falls = known.flatMap((value, i) => (value < known[i - 1] ? i : []));
  const rises = stepsOf(known).filter((step) => step > 0).length;
  return rises > 2 * falls.length && falls.every((i) => 2 * known[i] < least + known[i - 1]);
}

/** The one step by which it advances, in either direction, within each run. */
export function evenStep(values: number[]): number | undefined {
  const steps = stepsOf(values).filter(Boolean);
  const onward = steps.filter((step) => step * steps[0] > 0);
  const isEven = onward.every((step) => Math.abs(step - steps[0]) < 1e-6 * Math.abs(steps[0]));
  return isEven && onward.length > 2 && onward.length > 2 * (steps.length - onward.length)
    ? steps[0]
    : undefined;
}

/** Whether the values tell apart any neighbouring rows that have the same time. */
export function breaksTies(values: number[], times: number[]): boolean {
  return times.some((time, i) => time === times[i - 1] && Math.abs(values[i] - values[i - 1]) > 0);
}

/** The same time in another unit, or from another start, to within rounding. */
export function isProportional(values: number[], times: number[]): boolean {
  const rows = times.flatMap((time, i) => (Number.isFinite(time + values[i]) ? i : []));
  const far = rows.reduce(
    (best, i) => (Math.abs(times[i] - times[rows[0]]) > Math.abs(times[best] - times[rows[0]]) ? i : best),
    rows[0],
  );
  const share = (list: number[], i: number) => (list[i] - list[rows[0]]) / (list[far] - list[rows[0]]);
  return rows.every((i) => Math.abs(share(values, i) - share(times, i)) < 0.01);
}

/** Whether more steps go down than up. */
export function mostlyFalls(values: number[]): boolean {
  return stepsOf(values).reduce((balance, step) => balance + Math.sign(step), 0) < 0;
}
