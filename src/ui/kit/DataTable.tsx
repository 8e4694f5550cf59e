import { formatNumber } from './format.ts';
import { TableHead } from './TableHead.tsx';

const MOST_ROWS = 1000;

export interface Table {
  columns: readonly string[];
  rows: readonly (readonly (string | number | null | undefined)[])[];
}

export function DataTable({ caption, columns, rows }: Table & { caption: string }) {
  return (
    <div className="table-scroll" tabIndex={0} role="group" aria-label={caption}>
      <table className="table">
        <caption className={rows.length > MOST_ROWS ? undefined : 'sr-only'}>
          {caption}
          {rows.length > MOST_ROWS &&
            `: the first ${formatNumber(MOST_ROWS)} of ${formatNumber(rows.length)} rows`}
        </caption>
        <TableHead columns={columns} />
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, i) => (
            <tr key={i}>
              {row.map((cell, j) => (
                <td key={j}>{typeof cell === 'number' ? formatNumber(cell, 4) : (cell ?? '–')}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
