import { valueUnder } from '../../engine/byName.ts';
import type { NoiseKind } from '../../engine/dataset/types.ts';
import type { ColumnReport, ReadOptions, Role } from '../../engine/io/tables/types.ts';

/** A role, with the variable that bars or doses belong to, or the kind of a variable's noise. */
export interface Choice {
  role: Role;
  of?: string;
  noise?: NoiseKind;
}

const COMPANIONS = ['sd', 'dose'] as const;
/** The roles that a column gets by its looks, unless it is said to be ignored. */
const GUESSED: Role[] = ['sd', 'dose', 'flag', 'names'];

/** The choice that the options give, which shows at once while the tables are being read again. */
export function choiceUnder(read: ReadOptions, column: ColumnReport): Choice {
  for (const role of COMPANIONS) {
    const [of] = Object.entries(read[role] ?? {}).find(([, name]) => name === column.name) ?? [];
    if (of !== undefined) return { role, of };
  }
  const role = roleUnder(read, column);
  return {
    role,
    of: role === column.role ? column.of : undefined,
    noise: role === 'variable' ? valueUnder(read.noise, column.name) : undefined,
  };
}

function roleUnder(
  { time, run, columns, inputs, space, names, values, ignored }: ReadOptions,
  { name, role, isNamed }: ColumnReport,
): Role {
  if (name === time) return 'time';
  if (name === names || name === values) return name === names ? 'names' : 'values';
  if (space?.includes(name)) return 'position';
  if (inputs?.includes(name)) return 'input';
  if (isNamed) return role;
  if ([run].flat().includes(name)) return 'run';
  if (columns?.includes(name)) return 'variable';
  const isLost =
    ignored?.includes(name) ||
    (role === 'variable' && columns) ||
    (role === 'time' && time === null) ||
    (role === 'run' && run === null);
  return isLost ? 'ignored' : role;
}

/** The options with one column's role changed. What the change does not touch is still worked out from the table. */
export function withRole(
  read: ReadOptions,
  columns: ColumnReport[],
  name: string,
  choice: Choice,
): ReadOptions {
  const { role } = choice;
  const was = columns.find((column) => column.name === name)!.role;
  const named = (wanted: Role) =>
    columns.flatMap((column) => ((column.name === name ? role : column.role) === wanted ? column.name : []));
  const next = { ...read, ...companionsWith(read, name, choice) };
  if (was === role) return next;

  next.ignored = [
    ...(read.ignored ?? []).filter((each) => each !== name),
    ...(role === 'ignored' ? [name] : []),
  ];
  next.inputs = named('input');
  if (read.columns || role === 'variable' || (role === 'ignored' && !GUESSED.includes(was)))
    next.columns = named('variable');
  if (was === 'run' || role === 'run') next.run = named('run').length > 0 ? named('run') : null;
  if (was === 'position' || role === 'position')
    next.space = named('position').length > 0 ? named('position') : undefined;
  if (was === 'time') next.time = null;
  if (role === 'values')
    return { ...next, names: named('names')[0] ?? read.names, values: name, columns: undefined };
  // The variables of a long table are other columns than those of its runs.
  if (role === 'names') return { ...next, names: name, columns: undefined, run: next.run ?? undefined };
  if (was === 'names' || was === 'values')
    return {
      ...next,
      names: undefined,
      values: undefined,
      columns: role === 'variable' ? [name] : undefined,
    };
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

/** The bars, doses and kinds of noise, with all that they said of this column replaced. */
function companionsWith(read: ReadOptions, name: string, { role, of, noise }: Choice): ReadOptions {
  const record = <Value>(entries: [string, Value][]) =>
    entries.length > 0 ? Object.fromEntries(entries) : undefined;
  const [sd, dose] = COMPANIONS.map((kind) => {
    const others = Object.entries(read[kind] ?? {}).filter(([, column]) => column !== name);
    return record(role === kind && of !== undefined ? [...others, [of, name]] : others);
  });
  const kinds = Object.entries(read.noise ?? {}).filter(([variable]) => variable !== name);
  return { sd, dose, noise: record(noise ? [...kinds, [name, noise]] : kinds) };
}
