import { CHANGED_RESULT, fingerprintOf } from '../../engine/lab/fingerprint.ts';
import type { Link } from '../../engine/link/types.ts';
import { Notice } from '../kit/Notice.tsx';
import type { StageState } from './useStage.ts';

function differs({ fingerprint, round }: Link, { main, complete }: StageState): boolean {
  if (!fingerprint || main.failure) return false;
  const linked = round ? main.rounds.at(round - 1) : complete ? main.rounds.at(-1) : undefined;
  return linked ? fingerprintOf(linked) !== fingerprint : complete;
}

/** Says so if the run here differs from the one that the link's maker saw. */
export function ChangedResult({ link, stage }: { link: Link; stage: StageState }) {
  return differs(link, stage) && <Notice tone="warn">{CHANGED_RESULT}</Notice>;
}
