import { counted } from '../../words.ts';

const ROWS_LISTED = 4;

/** Counts the rows that something happened to, and remembers the first few for a note. */
export class RowTally {
  private count = 0;
  private readonly first: number[] = [];

  add(row: number): void {
    if (this.count++ < ROWS_LISTED) this.first.push(row);
  }

  /** "2 rows with no time were left out (rows 4, 9).", or nothing if there were none. */
  note(noun: string, which: string, fate: string): string[] {
    if (this.count === 0) return [];
    const rows = this.first.join(', ') + (this.count > ROWS_LISTED ? ', …' : '');
    const [verb, where] = this.count === 1 ? ['was', 'row'] : ['were', 'rows'];
    return [`${counted(this.count, noun)} ${which} ${verb} ${fate} (${where} ${rows}).`];
  }
}
