import { useEffect, useRef, useState } from 'react';
import type { Place } from '../../engine/simulation/types.ts';
import type { Settings } from '../../engine/settings/types.ts';
import { updateLink, useLink } from '../../state/link.ts';
import { useStage } from '../stage/useStage.ts';
import { pickCount } from '../../engine/classroom/games.ts';
import { boxOf } from '../stage/Picture.tsx';
import { isDoubleTap, type Tap, tidyPick } from './picks.ts';

const NO_PICKS: Place[] = [];

/** What a link holds of one playing of a game. */
export const UNPLAYED = { picks: undefined, player: undefined, checksum: undefined };

const setPicks = (picks: Place[], replace = false) =>
  updateLink({ ...UNPLAYED, ...(picks.length > 0 && { picks }) }, { replace });

/** A run driven by the picks in the link, beside the sampler's own run and a random one. */
export function useGame(settings: Settings) {
  const picks = useLink((state) => state.link.picks) ?? NO_PICKS;
  const round = useLink((state) => state.link.round);
  const stage = useStage({ settings, picks, round }, { byHand: true });
  const { rounds, failure, spent } = stage.main;
  const total = rounds.length > 0 ? pickCount(settings, rounds[0].points) : undefined;
  const made = picks.slice(0, total);

  // A pick that the lab refuses costs nothing: it leaves the link, and its reason stays until the next move.
  const refused = failure && !failure.died && rounds.length > 0 ? failure : undefined;
  const [refusal, setRefusal] = useState<{ message: string; settings: Settings }>();
  if (refused && (refusal?.message !== refused.message || refusal.settings !== settings))
    setRefusal({ message: refused.message, settings });
  useEffect(() => {
    if (refused) setPicks(picks.toSpliced(rounds.length - 1, 1), true);
  }, [refused, picks, rounds.length]);

  const lastTap = useRef<Tap>(undefined);

  function move(next: Place[], tap?: Tap) {
    lastTap.current = tap;
    setRefusal(undefined);
    setPicks(next);
  }

  function pick(place: Place) {
    if (total === undefined || made.length >= total || !stage.scene) return;
    const tap = { place, at: Date.now() };
    if (lastTap.current && isDoubleTap(lastTap.current, tap, boxOf(stage.scene))) return;
    const tidy = tidyPick(place, settings);
    if (made.some((earlier) => String(earlier) === String(tidy)))
      setRefusal({ message: 'You have measured there already. Pick another place.', settings });
    else move([...made, tidy], tap);
  }

  return {
    stage: refused ? { ...stage, failure: undefined } : stage,
    total,
    made,
    isOver: spent,
    refusal: refusal?.settings === settings ? refusal.message : undefined,
    pick,
    undo: () => move(made.slice(0, -1)),
    restart: () => move([]),
  };
}
