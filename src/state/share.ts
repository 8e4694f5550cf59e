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
