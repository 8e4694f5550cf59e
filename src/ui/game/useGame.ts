import { useEffect, useState } from 'react';
import type { Place } from '../../engine/simulation/types.ts';
import type { Settings } from '../../engine/settings/types.ts';
import { updateLink, useLink } from '../../state/link.ts';
import { useStage } from '../stage/useStage.ts';
import { pickCount, tidyPick } from './games.ts';

const NO_PICKS: Place[] = [];

const setPicks = (picks: Place[], replace = false) =>
  updateLink({ picks: picks.length > 0 ? picks : undefined }, { replace });

/** A run driven by the picks in the link, beside the sampler's own run and a random one. */
export function useGame(settings: Settings) {
  const picks = useLink((state) => state.link.picks) ?? NO_PICKS;
  const stage = useStage({ settings, picks }, { byHand: true });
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

  function move(next: Place[]) {
    setRefusal(undefined);
    setPicks(next);
  }

  function pick(place: Place) {
    if (total !== undefined && made.length < total) move([...made, tidyPick(place, settings)]);
  }

  return {
    stage: refused ? { ...stage, failure: undefined } : stage,
    total,
    made: made.length,
    isOver: spent,
    refusal: refusal?.settings === settings ? refusal.message : undefined,
    pick,
    undo: () => move(made.slice(0, -1)),
    restart: () => move([]),
  };
}
