import { concatenate } from '../../numerics/arrays.ts';
import type { Rows } from '../../numerics/gram.ts';
import type { FieldReading } from '../../verdict/estimate.ts';

export function stackRows(parts: Rows[]): Rows {
  return {
    count: parts.reduce((count, part) => count + part.count, 0),
    design: concatenate(parts.map((part) => part.design)),
    targets: concatenate(parts.map((part) => part.targets)),
  };
}

export function readingRows(readings: FieldReading[]): Rows {
  return {
    count: readings.length,
    design: concatenate(readings.map((reading) => reading.terms)),
    targets: Float64Array.from(readings, (reading) => reading.rate),
  };
}

/** The rows with each column of the design divided by its scale. */
export function scaledRows(rows: Rows, scales: Float64Array): Rows {
  const design = new Float64Array(rows.design.length);
  for (let row = 0; row < design.length; row += scales.length) {
    for (let j = 0; j < scales.length; j++) design[row + j] = rows.design[row + j] / scales[j];
  }
  return { ...rows, design };
}
