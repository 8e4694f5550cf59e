import { counted } from '../../engine/limits.ts';
import type { Place, Round } from '../../engine/simulation/types.ts';
import { SAMPLER_CHOICES } from '../../engine/settings/choices.ts';
import { isField } from '../../engine/settings/schema.ts';
import { formatNumber } from '../kit/format.ts';
import { symbolText } from '../model/termParts.ts';
import type { StageState } from './useStage.ts';

export function placeNames({ settings, space }: Pick<StageState, 'settings' | 'space'>): string[] {
  return isField(settings) ? ['x', 't'] : space.variables;
}

function describePlace(names: string[], place: Place): string {
  return place.map((value, i) => `${symbolText(names[i])}\u00a0=\u00a0${formatNumber(value)}`).join(', ');
}

/** What was just picked, and why. */
export function describePick(stage: StageState, round: Round<Place>): string {
  const { settings, picks = [], playback } = stage;
  const field = isField(settings);
  const place = describePlace(placeNames(stage), round.chosen);
  const hasFog = settings.reads === 'field';
  if (playback.position === 1) {
    if (hasFog)
      return `Began with a coarse look at ${counted(round.points, 'place')}, too far apart to give an equation.`;
    return field
      ? `Began by reading ${counted(round.points, 'place')}, since there was no model yet to guide the choice.`
      : `Began at ${place}, by chance: there was no model yet to guide the choice.`;
  }
  const reason =
    playback.position <= picks.length + 1
      ? 'it was picked by hand'
      : SAMPLER_CHOICES[settings.sampler].reason;
  return `${hasFog ? 'Read a patch around' : field ? 'Read the field at' : 'Started a trajectory at'} ${place}, because ${reason}.`;
}

interface Ending {
  tone: 'good' | 'warn' | 'info';
  title: string;
  text: string;
}

/** How the run ended, in the learner's own terms: it does not know the truth. */
export function describeEnding(rounds: Round<Place>[]): Ending {
  const { verdict, points, summary } = rounds.at(-1)!;
  const spent = counted(points, 'point');
  // A run that was carried on may have met its stopping rule long before its last round.
  const first = rounds.find(({ settled }) => settled)?.points ?? points;
  const earlier = first < points && counted(first, 'point');
  switch (verdict) {
    case 'settled':
    case 'library-short': {
      const title = summary.slice(0, summary.indexOf('.') + 1);
      return {
        tone: verdict === 'settled' ? 'good' : 'warn',
        title,
        text: summary.slice(title.length).trim(),
      };
    }
    case 'agreed':
      return {
        tone: 'info',
        title: 'The committee agrees.',
        text: `${earlier ? `It first did at ${earlier}` : `That took ${spent}`}. Agreeing is no promise of being right.`,
      };
    case 'open':
      return {
        tone: 'info',
        title: 'Out of budget.',
        text: earlier
          ? `The method would have stopped at ${earlier}, but after all ${spent} it is no longer sure. ${summary}`
          : summary,
      };
  }
}

export function describeScore({ score }: Round<Place>): string {
  if (score.exact) return 'all terms right';
  const faults = [
    score.missing.length > 0 && `${score.missing.length} missing`,
    score.spurious.length > 0 && `${score.spurious.length} spurious`,
  ];
  return faults.filter(Boolean).join(', ');
}
