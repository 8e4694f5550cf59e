import { STRATEGY } from '../../../engine/study/compare.ts';
import { levelsLabel } from '../../../engine/study/labels.ts';
import type { ArmSummary, StudyPlan } from '../../../engine/study/types.ts';
import { samplerStyle, type Theme } from '../../chart/theme.ts';

const DASHES = ['solid', 'longdash', 'dashdot', 'longdashdot'] as const;
const SYMBOLS = ['circle', 'triangle-down', 'hexagram', 'pentagon', 'bowtie', 'hourglass', 'star-square'];
const PATTERNS = ['', '/', '\\', 'x', '-', '|', '+', '.'] as const;

export interface SeriesStyle {
  name: string;
  color: string;
  dash: 'dash' | 'dot' | (typeof DASHES)[number];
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
  const styles = distinct.map((name, i): SeriesStyle => {
    const pattern = PATTERNS[i % PATTERNS.length];
    const earlier = bases.slice(0, i).filter(({ color }) => color === bases[i].color).length;
    if (earlier === 0) return { name, pattern, ...bases[i] };
    // Random stays vermilion among other samplers. Anything else that would repeat a colour gets its own.
    const keepsColor = bases[i].color !== theme.active && styled.includes('sampler');
    return {
      name,
      pattern,
      color: keepsColor ? bases[i].color : spareColors[(earlier - 1) % spareColors.length],
      dash: DASHES[(keepsColor ? earlier + 1 : 0) % DASHES.length],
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
