import type { RowBuilder } from '../../verdict/estimate.ts';
import { derivativeRows } from './derivative.ts';
import { integralRows } from './integral.ts';
import { weakRows } from './weak.ts';

export const ROW_BUILDERS: Record<string, RowBuilder> = {
  derivative: derivativeRows,
  integral: integralRows,
  weak: weakRows,
};
