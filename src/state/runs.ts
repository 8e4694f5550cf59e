import { pickAfter } from '../engine/lab/picks.ts';
import type { Round, Scene } from '../engine/lab/types.ts';
import type { Place } from '../engine/link/types.ts';
import type { Failure } from '../worker/client.ts';
import type { Lane } from '../worker/explore.worker.ts';

/** What a view wants computed. */
export interface Plan {
  main: Lane;
  /** Runs to set beside the main one. Each goes as far as it does. */
  companions: Lane[];
  /** The main run stops when it settles. If that is before this round, it carries on to its budget. */
  atLeast: number;
  /** The main run takes only the rounds that its picks give. */
  byHand: boolean;
  /** Nothing shows the companions, so they are not computed. */
  alone?: boolean;
}

export interface LaneResult {
  /** The lane that these rounds were computed for. */
  lane: Lane;
  rounds: Round<Place>[];
  /** The budget has no room for another round. */
  spent: boolean;
  /** Why the next round could not be computed. */
  failure?: Failure;
}

export interface Computed {
  lanes: Record<string, LaneResult>;
  scene?: { lane: Lane; value: Scene };
}

const NO_ROUNDS: Round<Place>[] = [];

export const sameSettings = (a: Lane, b: Lane) => JSON.stringify(a.settings) === JSON.stringify(b.settings);

/** How many opening rounds two lanes have in common. */
function sharedRounds(a: Lane, b: Lane): number {
  if (!sameSettings(a, b)) return 0;
  const most = Math.max(a.picks?.length ?? 0, b.picks?.length ?? 0);
  for (let taken = 1; taken <= most; taken++)
    if (String(pickAfter(taken, a.picks)) !== String(pickAfter(taken, b.picks))) return taken;
  return Infinity;
}

/** What is known of a lane. Every result passes through here, so none computed for other settings is shown. */
export function resultOf({ lanes }: Computed, lane: Lane): LaneResult {
  const known = lanes[lane.id];
  const shared = known ? sharedRounds(known.lane, lane) : 0;
  if (shared === 0) return { lane, rounds: NO_ROUNDS, spent: false };
  if (shared > known.rounds.length) return known;
  const whole = shared === known.rounds.length;
  return { lane, rounds: whole ? known.rounds : known.rounds.slice(0, shared), spent: whole && known.spent };
}

/** The main run as far as the plan takes it, whatever was computed for an earlier plan. */
export function mainRun(computed: Computed, { main, atLeast, byHand }: Plan) {
  const known = resultOf(computed, main);
  const picks = main.picks?.length ?? 0;
  const settledAt = byHand ? 0 : known.rounds.findIndex(({ settled }, i) => settled && i >= picks) + 1;
  const stops = settledAt >= atLeast;
  const result: LaneResult =
    stops && settledAt < known.rounds.length
      ? { lane: main, rounds: known.rounds.slice(0, settledAt), spent: false }
      : known;
  return {
    result,
    complete: stops || known.spent || !!known.failure || (byHand && known.rounds.length > picks),
    /** It goes past the round at which it settled. */
    carriesOn: settledAt > 0 && !stops,
  };
}

/** The lanes that still need a round, the main one first. */
export function unfinishedLanes(computed: Computed, plan: Plan): Lane[] {
  const { result: main, complete } = mainRun(computed, plan);
  const behind = plan.companions.filter((lane) => {
    const { rounds, spent, failure } = resultOf(computed, lane);
    return (
      !plan.alone && !spent && !failure && (rounds.at(-1)?.points ?? 0) < (main.rounds.at(-1)?.points ?? 0)
    );
  });
  return complete ? behind : [plan.main, ...behind];
}
