import { Matrix, SingularValueDecomposition } from 'ml-matrix';

/** Stands for a singular matrix, since JSON has no infinity. */
export const SINGULAR = 1e18;

/**
 * The condition number of a matrix that grows a row at a time. It keeps only the R of the matrix's QR
 * factorisation, so the cost of a round does not grow with the rows, and no digits are lost to squaring.
 */
export class GrowingMatrix {
  private readonly columns: number;
  private readonly triangle: Float64Array;

  constructor(columns: number) {
    this.columns = columns;
    this.triangle = new Float64Array(columns * columns);
  }

  addRows(rows: Float64Array): void {
    const { columns, triangle } = this;
    const rest = rows.slice();
    for (let row = 0; row < rest.length; row += columns) {
      for (let j = 0; j < columns; j++) {
        const pivot = triangle[j * columns + j];
        const entry = rest[row + j];
        const radius = Math.sqrt(pivot * pivot + entry * entry);
        if (radius === 0) continue;
        const [cosine, sine] = [pivot / radius, entry / radius];
        for (let k = j; k < columns; k++) {
          const above = triangle[j * columns + k];
          triangle[j * columns + k] = cosine * above + sine * rest[row + k];
          rest[row + k] = k === j ? 0 : cosine * rest[row + k] - sine * above;
        }
      }
    }
  }

  conditionNumber(): number {
    const { columns, triangle } = this;
    if (!triangle.every(Number.isFinite)) return SINGULAR;
    const { condition } = new SingularValueDecomposition(Matrix.from1DArray(columns, columns, triangle), {
      computeLeftSingularVectors: false,
      computeRightSingularVectors: false,
    });
    return condition < SINGULAR ? condition : SINGULAR;
  }
}
