import { z } from 'zod';
import { InputError, quoted } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { DATE_ORDERS, DECIMAL_MARKS } from './types.ts';

// The content security policy forbids the code that zod would otherwise generate.
z.config({ jitless: true });

const FORMAT = 'sindy-playground-work';
const VERSION = 1;
/** JSON spells a tab, a quote or a line end with two characters. */
const MOST_SAVED_BYTES = 2 * LIMITS.tableBytes + 1_000_000;

// Names are values in lists, never keys, so that any text is safe as a name.
const workSchema = z.object({
  tables: z.array(z.object({ name: z.string(), text: z.string(), credit: z.string().optional() })),
  read: z.object({
    time: z.string().optional(),
    run: z.string().nullable().optional(),
    columns: z.array(z.string()).optional(),
    inputs: z.array(z.string()).optional(),
    decimal: z.enum(DECIMAL_MARKS).optional(),
    dates: z.enum(DATE_ORDERS).optional(),
  }),
  fit: z.object({
    degree: z.int().min(1).max(12),
    constant: z.boolean(),
    trig: z.boolean(),
    order: z.literal([1, 2]),
  }),
  switchedOff: z.array(z.object({ variable: z.string(), term: z.string() })),
  ranges: z.array(
    z
      .object({ name: z.string(), low: z.number(), high: z.number() })
      .refine(({ low, high }) => low < high, 'low must be below high'),
  ),
  /** Of the result that was on show when the work was saved. */
  fingerprint: z.string().max(16).optional(),
});

/** Everything that the user has given the Your data view: the tables as they came, and the choices made. */
export type Work = z.infer<typeof workSchema>;

export const EMPTY_WORK: Work = {
  tables: [],
  read: {},
  fit: { degree: 2, constant: true, trig: false, order: 1 },
  switchedOff: [],
  ranges: [],
};

export function writeWork(work: Work): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...work });
}

export function checkSavedBytes(name: string, bytes: number): void {
  if (bytes <= MOST_SAVED_BYTES) return;
  throw new InputError(
    `${name} is too large to be saved work: the limit is ${LIMITS.tableBytes / 1e6} MB of tables.`,
  );
}

/** `source` names the file or link in messages. */
export function readWork(source: string, text: string): Work {
  let saved: { format?: unknown; version?: unknown } | null;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new InputError(`${source} is cut off or damaged: it is not valid JSON.`);
  }
  if (saved?.format !== FORMAT) {
    throw new InputError(
      `${source} is not work saved by SINDy Playground. If it holds a table, save that as CSV.`,
    );
  }
  if (saved.version !== VERSION) {
    throw new InputError(
      `${source} is of version ${quoted(JSON.stringify(saved.version ?? null))}, and this release reads version ${VERSION}. Update the app to open it.`,
    );
  }
  const { data, error } = workSchema.safeParse(saved);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${source} is damaged at ${path.join('.')}. ${message}.`);
}
