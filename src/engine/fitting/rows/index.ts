import type { RowBuilder } from '../types.ts';
import { derivativeRows } from './derivative.ts';

export const ROW_BUILDERS: Record<string, RowBuilder> = {
  derivative: derivativeRows,
};
