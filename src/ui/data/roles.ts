import type { ColumnReport, ReadOptions, Role } from '../../engine/io/tables/types.ts';

/** The role that the options give, which shows at once while the tables are being read again. */
export function roleUnder(
  { time, run, columns, inputs, space }: ReadOptions,
  { name, role }: ColumnReport,
): Role {
  if (name === time) return 'time';
  if (space?.includes(name)) return 'position';
  if (inputs?.includes(name)) return 'input';
  if ([run].flat().includes(name)) return 'run';
  if (columns?.includes(name)) return 'variable';
  const isLost =
    (role === 'variable' && columns) ||
    (role === 'time' && time === null) ||
    (role === 'run' && run === null);
  return isLost ? 'ignored' : role;
}

/** The options with one column's role changed. What the change does not touch is still worked out from the table. */
export function withRole(read: ReadOptions, columns: ColumnReport[], name: string, role: Role): ReadOptions {
  const was = columns.find((column) => column.name === name)!.role;
  const named = (wanted: Role) =>
    columns.flatMap((column) => ((column.name === name ? role : column.role) === wanted ? column.name : []));
  const next = { ...read, inputs: named('input') };
  if (read.columns || role === 'variable' || role === 'ignored') next.columns = named('variable');
  if (was === 'run' || role === 'run') next.run = named('run').length > 0 ? named('run') : null;
  if (was === 'position' || role === 'position')
    next.space = named('position').length > 0 ? named('position') : undefined;
  if (was === 'time') next.time = null;
  if (role !== 'time') return next;
  // The column that was taken for time by mistake is a variable again.
  const freed = columns
    .filter((column) => column.role === 'time' && column.isMeasured)
    .map((column) => column.name);
  const variables =
    next.columns &&
    columns.map((column) => column.name).filter((each) => [...next.columns!, ...freed].includes(each));
  return { ...next, time: name, columns: variables, dt: undefined, from: undefined, to: undefined };
}
