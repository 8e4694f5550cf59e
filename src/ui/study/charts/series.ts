import { STRATEGY } from '../../../engine/study/compare.ts';
import { levelsLabel } from '../../../engine/study/labels.ts';
import type { ArmSummary, StudyPlan } from '../../../engine/study/types.ts';
import { samplerStyle, type Theme } from '../../chart/theme.ts';

const DASHES = ['longdash', 'dashdot', 'longdashdot'] as const;
const SYMBOLS = ['circle', 'triangle-down', 'hexagram', 'pentagon', 'bowtie', 'hourglass', 'star-square'];
const PATTERNS = ['', '/', '\\', 'x', '-', '|', '+', '.'] as const;

export interface SeriesStyle {
  name: string;
  color: string;
  dash: 'solid' | 'dash' | 'dot' | (typeof DASHES)[number];
  symbol: string;
  /** Tells bars apart without colour. */
  pattern: (typeof PATTERNS)[number];
}

export interface Arrangement {
  styleOf(arm: number): SeriesStyle;
  /** The arms under each noise level and pool, which share a panel. */
  facets(arms: ArmSummary[]): { title: string; arms: ArmSummary[] }[];
}

/** Strategies are told apart by style and conditions by panel. With one strategy, conditions take the styles. */
export function arrange({ arms, varied }: StudyPlan, theme: Theme): Arrangement {
  const strategies = varied.filter((factor) => STRATEGY.includes(factor));
  const styled = strategies.length > 0 ? strategies : varied;
  const panelled = varied.filter((factor) => !styled.includes(factor));
  const names = arms.map(({ levels, label }) => levelsLabel(levels, styled) || label);
  const titles = arms.map(({ levels }) => levelsLabel(levels, panelled));

  const distinct = [...new Set(names)];
  const bases = distinct.map((name) => samplerStyle(theme, arms[names.indexOf(name)].settings.sampler));
  const spareColors = [
    theme.other,
    ...theme.series.filter((color) => ![theme.other, theme.active].includes(color)),
  ];
  // The first series of each kind has its sampler's style. Every later one gets a colour of its own.
  const isFirst = bases.map(({ color }, i) => bases.findIndex((base) => base.color === color) === i);
  const styles = distinct.map((name, i): SeriesStyle => {
    const pattern = PATTERNS[i % PATTERNS.length];
    if (isFirst[i]) return { name, pattern, ...bases[i] };
    const earlier = isFirst.slice(0, i).filter((first) => !first).length;
    const lap = Math.floor(earlier / spareColors.length);
    return {
      name,
      pattern,
      color: spareColors[earlier % spareColors.length],
      dash: lap === 0 ? bases[i].dash : DASHES[(lap - 1) % DASHES.length],
      symbol: SYMBOLS[i % SYMBOLS.length],
    };
  });

  return {
    styleOf: (arm) => styles[distinct.indexOf(names[arm])],
    facets: (summaries) =>
      [...new Set(titles)].map((title) => ({
        title,
        arms: summaries.filter(({ arm }) => titles[arm] === title),
      })),
  };
}
