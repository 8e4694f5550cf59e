import { pickCount } from '../../engine/classroom/games.ts';
import type { Place } from '../../engine/link/types.ts';
import type { Settings } from '../../engine/settings/types.ts';
import { updateLink, useLink } from '../../state/link.ts';
import { useHand } from '../run/steering/useHand.ts';
import { useStage } from '../run/useStage.ts';

const NO_PICKS: Place[] = [];

/** What a link holds of one playing of a game. */
export const UNPLAYED = { picks: undefined, player: undefined, checksum: undefined };

const setPicks = (picks: Place[], _round: number, replace = false) =>
  updateLink({ ...UNPLAYED, ...(picks.length > 0 && { picks }) }, { replace });

/** A run driven by the picks in the link, beside the sampler's own run and a random one. */
export function useGame(settings: Settings) {
  const picks = useLink((state) => state.link.picks) ?? NO_PICKS;
  const round = useLink((state) => state.link.round);
  const { stage, refusal, pickAt, undoAt } = useHand(
    useStage({ settings, picks, round }, { byHand: true }),
    setPicks,
  );
  const { rounds, spent } = stage.main;
  const total = rounds.length > 0 ? pickCount(settings, rounds[0].points) : undefined;
  const made = picks.slice(0, total);

  return {
    stage,
    total,
    made,
    isOver: spent,
    refusal,
    pick(place: Place) {
      if (total !== undefined && made.length < total) pickAt(made.length + 1, place);
    },
    undo: () => undoAt(made.length - 1),
    restart: () => undoAt(0),
  };
}
