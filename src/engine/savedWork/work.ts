import { z } from 'zod';
import { InputError } from '../errors.ts';
import { ORDERS } from '../law/order.ts';
import { LIMITS } from '../limits.ts';
import { readDocument, writeDocument } from '../stored/document.ts';
import { WORK } from '../stored/formats.ts';
import { readOptionsSchema, sourcesSchema } from '../io/tables/schema.ts';

/** JSON spells a tab, a quote or a line end with two characters. */
const MOST_SAVED_BYTES = 2 * LIMITS.tableBytes + 1_000_000;

// Names are values in lists, never keys, so that any text is safe as a name.
const workSchema = z.object({
  /** A table with a `use` is never fitted. It is a test, or only holds inputs for a prediction. */
  tables: z.array(sourcesSchema.element.and(z.object({ use: z.enum(['test', 'inputs']).optional() }))),
  read: readOptionsSchema,
  fit: z.object({
    /** While it is on, the next three only wait for it to be switched off. */
    automatic: z.boolean(),
    degree: z.int().min(1).max(12),
    constant: z.boolean(),
    trig: z.boolean(),
    order: z.literal(ORDERS),
    map: z.boolean(),
  }),
  switchedOff: z.array(z.object({ variable: z.string(), term: z.string() })),
  /** As typed, mistakes and all. They count only while the library is not automatic. */
  terms: z.string().optional(),
  /** As typed, mistakes and all. It is kept while it is not in use. */
  model: z.object({ text: z.string(), perRun: z.array(z.string()), inUse: z.boolean() }).optional(),
  /** The length of the ladder's law that was asked for. */
  rung: z.int().min(0).optional(),
  prediction: z
    .object({
      start: z.array(z.object({ name: z.string(), value: z.number() })),
      until: z.number().positive().optional(),
      /** The name of the table whose inputs it follows. */
      inputsFrom: z.string().optional(),
    })
    .optional(),
  /** E-SINDy's. */
  threshold: z.number().min(0).optional(),
  ranges: z.array(
    z
      .object({ name: z.string(), low: z.number(), high: z.number() })
      .refine(({ low, high }) => low <= high, 'low must not be above high'),
  ),
  /** Of the result that was on show when the work was saved. */
  fingerprint: z.string().max(16).optional(),
});

/** Everything that the user has given the Your data view: the tables as they came, and the choices made. */
export type Work = z.infer<typeof workSchema>;

export const EMPTY_WORK: Work = {
  tables: [],
  read: {},
  fit: { automatic: true, degree: 2, constant: true, trig: false, order: 1, map: false },
  switchedOff: [],
  ranges: [],
};

export const fittedAmong = (tables: Work['tables']) => tables.filter(({ use }) => !use);

export function writeWork(work: Work): string {
  return writeDocument(WORK, work);
}

export function isSavedWork(fileName: string): boolean {
  return /\.json$/i.test(fileName);
}

export function checkSavedBytes(name: string, bytes: number): void {
  if (bytes <= MOST_SAVED_BYTES) return;
  throw new InputError(
    `${name} is too large to be saved work: the limit is ${LIMITS.tableBytes / 1e6} MB of tables.`,
    'past-limit',
  );
}

/** `source` names the file or link in messages. The browser's storage keeps the tables `apart`. */
export function readWork(source: string, text: string, apart?: { tables: unknown }): Work {
  return readDocument(WORK, workSchema, source, text, apart);
}
