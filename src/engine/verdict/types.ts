import type { Expression } from '../expression/syntax.ts';
import type { Spelled } from './extrapolation.ts';

/**
 * - `settled`: the model reproduces the measurements, and rival term sets are improbable.
 * - `open`: the data cannot decide yet.
 * - `library-short`: no model in the library explains the measurements.
 * - `no-signal`: the measurements look like noise.
 * - `agreed`: the committee agrees (E-SINDy's stop), which is no promise of being right.
 */
export type Verdict = 'settled' | 'open' | 'library-short' | 'no-signal' | 'agreed';

/** Why a verdict is what it is. `report/verdict.ts` has a sentence for each. */
export type Reason =
  | 'clear'
  | 'committee'
  | 'few-rows'
  | 'unchanging'
  | 'noise'
  | 'few-values'
  | 'outside'
  | 'order'
  | 'pattern'
  | 'rival'
  | 'swamped'
  | 'confounded'
  | 'contested'
  | 'diverged'
  | 'searching'
  | 'map'
  | 'wandering'
  | 'disturbed'
  | 'slow-error'
  | 'drifting'
  | 'piled'
  | 'unseen'
  | 'untested'
  | 'halved'
  | 'unbounded'
  | 'undetermined'
  | 'mirror'
  | 'imprecise'
  | 'blows-up'
  | 'decisive'
  | 'other-law';

export interface Judgement {
  verdict: Verdict;
  reason: Reason;
  /** The measured columns or the equations that the reason is about. */
  columns?: number[];
  outside?: Outside;
  /** The parameters that it is about. */
  parameters?: number[];
  /** The law that stands in the way of settling. */
  rival?: RivalLaw;
  /** How far off the law could be. */
  share?: number;
  /** How many rows a committee has, if they are fewer than the terms. */
  rows?: number;
}

export type Objection = Omit<Judgement, 'verdict'>;

export interface RivalLaw extends Spelled {
  terms: number[];
  /** A value for each symbol, near the data, where it parts most from the best law. */
  place: number[];
}

/** What terms from beyond the library would do. */
export interface Outside {
  /** The probability that one of them belongs. */
  probability: number;
  /** Those in the most probable model, the most needed first. Empty if that model is no real improvement. */
  terms: Expression[];
  /** Whether that model leaves only noise. If not, it merely comes far closer. */
  fits: boolean;
}

/** How far the chosen terms lead. */
export interface Margin {
  probability: number;
  /** In score over the nearest rival, and the same with no preference for low degrees. */
  lead: number;
  evenLead: number;
}

/** All that a verdict rests on, whichever method made the fit. */
export interface Checks extends Margin {
  /** Of the least well estimated noise. */
  freedom: number;
  /** The share of each column's variance that the model reproduces. */
  explained: number[];
  /** Whether the measurements differ from the model by more than independent noise. */
  patterned: boolean;
  /** A kind of noise that accounts for the whole pattern. */
  cause?: 'wandering' | 'disturbed';
  /** Whether the measurements never change, jump about from row to row, or follow a curve. */
  signal: 'none' | 'rough' | 'smooth';
  /** Equations for which a second fit, to other rows, prefers other terms. */
  contested?: number[];
  outside(): Outside;
  isConfounded(): boolean;
  /** What would say more than a close rival does, and what must still be got past when there is none. */
  firstObjection?(): Objection | undefined;
  lastObjection?(): Objection | undefined;
}
