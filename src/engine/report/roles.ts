import type { Role, TypedModel } from '../law/typed/read.ts';

const LABELS: Record<Role, string> = {
  measured: 'Measured',
  reading: 'Readings',
  hidden: 'Hidden',
  input: 'Inputs',
  time: 'Time',
  unknown: 'Unknown',
  known: 'Known',
  unused: 'Not used',
};

/** What each name in a typed model was taken to be: a row for each role that any has. */
export function describeRoles({ roles }: TypedModel): [label: string, names: string][] {
  return Object.entries(LABELS).flatMap(([role, label]) => {
    const names = roles.filter((each) => each.role === role).map(({ name }) => name);
    return names.length > 0 ? [[label, names.join(', ')]] : [];
  });
}
