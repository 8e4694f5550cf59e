import chiSquaredQuantile from '@stdlib/stats-base-dists-chisquare-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

export { chiSquaredQuantile };

/** Infinite degrees of freedom give the normal quantile. */
export function studentQuantile(share: number, freedom: number): number {
  return tQuantile(share, Math.min(freedom, Number.MAX_SAFE_INTEGER));
}
