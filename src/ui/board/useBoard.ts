import { useDeferredValue, useMemo, useState } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { entrantsOf, gamesAmong, type Replays, standingsOf } from '../../engine/classroom/board.ts';
import { readHandIns } from '../../engine/classroom/handIn.ts';
import type { Replayed } from '../../engine/classroom/replay.ts';
import { attempt } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import { studyWorkers } from '../../worker/kinds.ts';

/** Each redraw ranks everyone and repaints the picture, so results are shown in batches. */
const REDRAW_MS = 400;

const NO_REPLAYS: Replays = new Map();

/** What the teacher pasted. It holds students' names, so it lasts only as long as the tab. */
export const usePasted = create(
  persist(() => ({ text: '' }), {
    name: 'sindy-playground-board',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ text }) => ({ text: text.length > LIMITS.boardCharacters ? '' : text }),
  }),
);

/** The board of the most played game among the pasted links, or of the one that the teacher chose. */
export function useBoard() {
  const text = useDeferredValue(usePasted((state) => state.text));
  const [chosen, choose] = useState<string>();
  const read = useMemo(() => attempt(() => readHandIns(text)), [text]);
  const games = useMemo(() => (typeof read === 'string' ? [] : gamesAmong(read.handIns)), [read]);
  const game = games.find(({ key }) => key === chosen) ?? games.at(0);
  const field = useMemo(() => game && entrantsOf(game, games), [game, games]);

  // Pasting more, or resuming, replays only what is new.
  const [known] = useState(() => new Map<string, Replayed | string>());
  const job = useJob(
    useMemo<Task<void, Replays> | undefined>(
      () =>
        field &&
        (async ({ signal, onPartial }) => {
          const waiting = field.entrants.filter(({ playKey }) => !known.has(playKey));
          const show = () => onPartial(new Map(known));
          const timer = setInterval(show, REDRAW_MS);
          try {
            await studyWorkers.each(
              signal,
              waiting,
              (api, { play }) => api.replay(play) as Promise<Replayed | string>,
              (outcome, { playKey }) => known.set(playKey, outcome),
            );
          } finally {
            clearInterval(timer);
            show();
          }
        }),
      [field, known],
    ),
  );
  const replays = job.partial ?? NO_REPLAYS;
  const ranked = useMemo(() => standingsOf(field?.entrants ?? [], replays), [field, replays]);

  const refused = ranked.refused.flatMap(({ handIn, reason }) => (handIn ? { ...handIn, text: reason } : []));
  return {
    problem: typeof read === 'string' ? read : undefined,
    games,
    game,
    choose,
    job,
    standings: ranked.standings,
    total: field?.entrants.length ?? 0,
    waiting: ranked.waiting,
    absent: ranked.refused.filter(({ handIn }) => !handIn),
    leftOut: [...(typeof read === 'string' ? [] : read.damaged), ...(field?.leftOut ?? []), ...refused],
    notes: field?.notes ?? [],
  };
}
