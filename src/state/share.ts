import { type ComponentType, useEffect } from 'react';
import { create } from 'zustand';
import type { Tour } from '../engine/classroom/tour.ts';
import type { Link } from '../engine/link/types.ts';
import { navigate } from './link.ts';

/** A tour that is being played, and its step on show, counted from 0. */
export interface Playing {
  tour: Tour;
  index: number;
}

/** What the open view adds to the Share dialog. */
export interface ShareContribution {
  /** Merged over the current link: the round on show, its fingerprint, or packed data. */
  link?: () => Partial<Link>;
  /** Why there can be no link as things stand. */
  refusal?: string;
  /** Drawn above the link, for something that the user must agree to. */
  Step?: ComponentType;
  /** What Add to a tour takes in place of the link. */
  playing?: Playing;
}

export const useShareContribution = create<ShareContribution>(() => ({}));

export function useShare(contribution: ShareContribution): void {
  useEffect(() => {
    useShareContribution.setState(contribution, true);
    return () => useShareContribution.setState({}, true);
  }, [contribution]);
}

type ShareChoices = Pick<Link, 'caption' | 'hide' | 'lock'>;

const useChoices = create<Record<string, ShareChoices | undefined>>(() => ({}));
const keyOf = ({ view, caption, hide, lock }: Link) => JSON.stringify([view, caption, hide, lock]);

/**
 * What the user has chosen in the Share dialog for this view, which outlasts the dialog. It is kept out of
 * the page's own link, where it would lock its author out.
 */
export function useShareChoices(link: Link) {
  const choices = useChoices((all) => all[keyOf(link)]);
  const choose = (patch: ShareChoices) => useChoices.setState({ [keyOf(link)]: { ...choices, ...patch } });
  return [choices, choose] as const;
}

/** A draft's id, and one of its steps, counted from 0. Without a step it stands for a new one. */
interface StepPlace {
  id: string;
  index?: number;
}

/** Where Add to a tour puts the next step. */
export const useStepPlace = create<{ place?: StepPlace }>(() => ({}));

/** Sends the next step to the end of this tour. It inherits no caption or locks from a step that was made or revised. */
export function startNextStep(id: string, { isAfterStep = false } = {}): void {
  if (isAfterStep || useStepPlace.getState().place?.index !== undefined) useChoices.setState({}, true);
  useStepPlace.setState({ place: { id } });
}

/** Opens what a step shows with every control free. Share then offers its locks again, and its place. */
export function reviseStep(place: StepPlace, { hide, lock, ...free }: Link): void {
  useChoices.setState({ [keyOf(free)]: { hide, lock } });
  useStepPlace.setState({ place });
  navigate(free);
}
