import { differences } from './compare.ts';
import { counted, levelsLabel, percent, rounded } from './labels.ts';
import type { ArmSummary, Comparison, StudyPlan } from './types.ts';

type Result = Omit<Comparison, 'sentence'>;

const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);

function signed(share: number): string {
  const points = Math.round(100 * share);
  return `${points > 0 ? '+' : points < 0 ? '−' : ''}${Math.abs(points)}`;
}

export function armSentence({ label, exact, runs, points, medianError }: ArmSummary): string {
  return (
    `${capitalised(label)} is exact in ${percent(exact.value)} of ${counted(runs, 'run')} at ${counted(points, 'point')} ` +
    `(95% interval ${percent(exact.low)} to ${percent(exact.high)}), with a median error of ${rounded(medianError)}.`
  );
}

/** States the difference in the share exact, or that there is no clear one, and then the other measures. */
export function comparisonSentence({ arms, varied }: StudyPlan, result: Result): string {
  const pair = [arms[result.first], arms[result.second]];
  const differing = differences(pair[0], pair[1]);
  const [first, second] = pair.map(({ levels }) => {
    const name = levelsLabel(levels, differing);
    return differing.length > 1 ? name.replace(', ', ' with ') : differing[0] === 'pool' ? `a ${name}` : name;
  });
  const shared = levelsLabel(
    { ...pair[0].levels, ...pair[1].levels },
    varied.filter((factor) => !differing.includes(factor)),
  );
  const sentences = [exactSentence(result, first, second), ...otherSentences(result, first, second)];
  return `${shared && `${capitalised(shared)}: `}${sentences.map(capitalised).join(' ')}`;
}

function exactSentence({ exact, seeds }: Result, first: string, second: string): string {
  const { value, low, high } = exact.difference;
  const figures = (a: number, b: number, [middle, from, to]: number[]) =>
    `${percent(a)} against ${percent(b)} on ${counted(seeds, 'seed')} ` +
    `(${signed(middle)} points, 95% interval ${signed(from)} to ${signed(to)}).`;
  if (exact.winner === 'second') {
    return `${second} is exact more often than ${first}: ${figures(exact.second, exact.first, [-value, -high, -low])}`;
  }
  const claim =
    exact.winner === 'first'
      ? `${first} is exact more often than ${second}`
      : `there is no clear difference in how often ${first} and ${second} end exact`;
  return `${claim}: ${figures(exact.first, exact.second, [value, low, high])}`;
}

function otherSentences({ exact, sooner, error }: Result, first: string, second: string): string[] {
  const sentences = [];
  if (sooner && sooner.winner !== 'unclear' && sooner.winner !== exact.winner) {
    const [name, wins, losses] =
      sooner.winner === 'first'
        ? [first, sooner.first, sooner.second]
        : [second, sooner.second, sooner.first];
    sentences.push(
      `${name} gets there with fewer points on ${counted(wins, 'seed')}, and with more on ${losses}.`,
    );
  }
  if (error.ratio && error.winner !== 'unclear') {
    const { value, low, high } = error.ratio;
    const [name, ...ratios] =
      error.winner === 'first' ? [first, value, low, high] : [second, 1 / value, 1 / high, 1 / low];
    const [middle, from, to] = ratios.map((ratio) => rounded(ratio));
    sentences.push(`${name} has the lower error, ${middle} times the other's (${from} to ${to}).`);
  } else if (error.ratio) {
    sentences.push('their errors show no clear difference.');
  }
  return sentences;
}
