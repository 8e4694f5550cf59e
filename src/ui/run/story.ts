import { pickAfter } from '../../engine/lab/picks.ts';
import type { Round } from '../../engine/lab/types.ts';
import type { Place } from '../../engine/link/types.ts';
import { SAMPLER_CHOICES } from '../../engine/settings/choices.ts';
import { isField, plansTimes } from '../../engine/settings/schema.ts';
import { counted } from '../../engine/words.ts';
import { formatNumber } from '../kit/format.ts';
import { symbolText } from '../model/termParts.ts';
import { hasFog } from './maps.ts';
import type { StageState } from './useStage.ts';

export function placeNames({ settings, space }: Pick<StageState, 'settings' | 'space'>): string[] {
  return isField(settings) ? ['x', 't'] : space.variables;
}

export function describePlace(names: string[], place: Place): string {
  return place.map((value, i) => `${symbolText(names[i])}\u00a0=\u00a0${formatNumber(value)}`).join(', ');
}

function describeTiming(times: number[]): string {
  const gaps = times.slice(1).map((time, k) => time - times[k]);
  const [least, most] = [Math.min(...gaps), Math.max(...gaps)].map((gap) => formatNumber(gap, 2));
  const spacing = least === most ? `every ${least}` : `at gaps of ${least} to ${most}`;
  return `Chose to measure until t\u00a0=\u00a0${formatNumber(times.at(-1)!, 2)}, ${spacing}.`;
}

/** What was just picked, and why. */
export function describePick(stage: StageState, round: Round<Place>): string {
  const { settings, picks, playback } = stage;
  const field = isField(settings);
  const place = describePlace(placeNames(stage), round.chosen);
  const timing = plansTimes(settings) ? ` ${describeTiming(round.times!)}` : '';
  if (playback.position === 1) {
    if (hasFog(settings))
      return `Began with a coarse look at ${counted(round.points, 'place')}, too far apart to give an equation.`;
    return field
      ? `Began by reading ${counted(round.points, 'place')}, since there was no model yet to guide the choice.`
      : `Began at ${place}, by chance: there was no model yet to guide the choice.${timing}`;
  }
  const reason = pickAfter(playback.position - 1, picks)
    ? 'it was picked by hand'
    : SAMPLER_CHOICES[settings.sampler].reason;
  const act = hasFog(settings)
    ? 'Read a patch around'
    : field
      ? 'Read the field at'
      : 'Started a trajectory at';
  return `${act} ${place}, because ${reason}.${timing}`;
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
