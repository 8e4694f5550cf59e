import { type ComponentType, useEffect } from 'react';
import { create } from 'zustand';
import type { Step } from '../engine/classroom/tour.ts';
import type { Link } from '../engine/link/types.ts';

/** What the open view adds to the Share dialog. */
export interface ShareContribution {
  /** Merged over the current link: the round on show, its fingerprint, or packed data. */
  link?: () => Partial<Link>;
  /** Why there can be no link as things stand. */
  refusal?: string;
  /** Drawn above the link, for something that the user must agree to. */
  Step?: ComponentType;
  /** What Add to a tour takes in place of the link. */
  tourStep?: Step;
}

export const useShareContribution = create<ShareContribution>(() => ({}));

export function useShare(contribution: ShareContribution): void {
  useEffect(() => {
    useShareContribution.setState(contribution, true);
    return () => useShareContribution.setState({}, true);
  }, [contribution]);
}

type ShareChoices = Pick<Link, 'caption' | 'hide' | 'lock'>;

const useDrafts = create<Record<string, ShareChoices>>(() => ({}));

/**
 * What the user has chosen in the Share dialog for this view, which outlasts the dialog. It is kept out of
 * the page's own link, where it would lock its author out.
 */
export function useShareChoices({ view, caption, hide, lock }: Link) {
  const key = JSON.stringify([view, caption, hide, lock]);
  const choices: ShareChoices | undefined = useDrafts((drafts) => drafts[key]);
  const choose = (patch: ShareChoices) => useDrafts.setState({ [key]: { ...choices, ...patch } });
  return [choices, choose] as const;
}
