import type { Posterior } from '../likelihood/quadratic/posterior.ts';
import { argmax, sum } from '../numerics/statistics.ts';
import {
  CLEAR_LEAD,
  CLOSE,
  CONVICTION,
  DOUBT,
  EVEN_COST,
  EVEN_LEAD,
  LEAST_FREEDOM,
  PEER_LEAD,
  SETTLED_PROBABILITY,
  SWAMPED,
} from '../thresholds.ts';
import type { Checks, Judgement, Margin } from './types.ts';

/** The one verdict, for labs, tables and recordings. The costly checks are made only if they could matter. */
export function judge(checks: Checks): Judgement {
  const { explained, patterned, signal, freedom, contested = [] } = checks;
  const swamped = Array.from(explained.keys()).filter((m) => !(explained[m] > SWAMPED));
  if (signal === 'none') return { verdict: 'no-signal', reason: 'unchanging' };
  if (freedom < LEAST_FREEDOM) return { verdict: 'open', reason: 'few-values' };
  if (signal === 'rough' && !patterned && swamped.length === explained.length)
    return { verdict: 'no-signal', reason: 'noise' };

  // Blaming the library takes more data than doubting it, since a false minimum looks the same.
  const canBlame = freedom >= 2 * LEAST_FREEDOM;
  const outside = checks.outside();
  if (canBlame && outside.probability > CONVICTION && outside.terms.length > 0) {
    return { verdict: 'library-short', reason: 'outside', outside };
  }
  if (patterned) {
    const worst = argmax(explained.map((share) => -share));
    if (checks.cause && swamped.length < explained.length)
      return { verdict: 'open', reason: checks.cause, columns: [worst] };
    const isShort = freedom >= 4 * LEAST_FREEDOM && !(explained[worst] >= CLOSE);
    return { verdict: isShort ? 'library-short' : 'open', reason: 'pattern', columns: [worst] };
  }
  const first = checks.firstObjection?.();
  if (first) return { verdict: 'open', ...first };
  if (contested.length > 0) return { verdict: 'open', reason: 'contested', columns: contested };
  if (checks.probability < SETTLED_PROBABILITY || checks.lead < CLEAR_LEAD || checks.evenLead < EVEN_LEAD) {
    return { verdict: 'open', reason: 'rival' };
  }
  if (outside.probability >= DOUBT) return { verdict: 'open', reason: 'outside', outside };
  if (swamped.length > 0) return { verdict: 'open', reason: 'swamped', columns: swamped };
  if (checks.isConfounded()) return { verdict: 'open', reason: 'confounded' };
  const last = checks.lastObjection?.();
  return last ? { verdict: 'open', ...last } : { verdict: 'settled', reason: 'clear' };
}

export function marginOf({ sets: [best, ...rivals], prior }: Pick<Posterior, 'sets' | 'prior'>): Margin {
  const costOf = ({ terms }: typeof best) => sum(terms.map((term) => prior.costs[term]));
  const evenScore = (set: typeof best) => set.score - costOf(set) + EVEN_COST * set.terms.length;
  const isPeer = (rival: typeof best) =>
    rival.terms.length === best.terms.length && costOf(rival) < costOf(best) + 1;
  const leadOver = (rival: typeof best) => rival.score - best.score - (isPeer(rival) ? PEER_LEAD : 0);
  return {
    probability: best.probability,
    lead: rivals.reduce((least, rival) => Math.min(least, leadOver(rival)), Infinity),
    evenLead: rivals.reduce((least, rival) => Math.min(least, evenScore(rival) - evenScore(best)), Infinity),
  };
}
