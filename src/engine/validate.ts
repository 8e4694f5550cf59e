import { z } from 'zod';
import { InputError } from './errors.ts';

// The content security policy forbids the code that zod would otherwise generate.
z.config({ jitless: true });

/** The value as the schema reads it. A mistake throws an InputError that names `what` and the place in it. */
export function validated<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${what}${path.length > 0 ? `, at ${path.join('.')}` : ''}: ${message}.`);
}
