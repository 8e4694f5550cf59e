import type { z } from 'zod';
import { InputError } from '../errors.ts';
import { validated } from '../validate.ts';
import { currentVersion, type DocumentFormat, upgraded } from './formats.ts';

export function writeDocument(format: DocumentFormat, content: object): string {
  return JSON.stringify({ format: format.name, version: currentVersion(format), ...content });
}

/**
 * Upgrades a document and checks it against the present schema. `source` names the file or link in messages.
 * `apart` holds any keys that were stored apart from the text.
 */
export function readDocument<Schema extends z.ZodType>(
  format: DocumentFormat,
  schema: Schema,
  source: string,
  text: string,
  apart?: object,
): z.output<Schema> {
  let saved: Record<string, unknown>;
  try {
    saved = { ...JSON.parse(text), ...apart };
  } catch {
    throw new InputError(`${source} is cut off or damaged: it is not valid JSON.`);
  }
  const { format: name, version, ...content } = saved;
  if (name !== format.name) throw new InputError(`${source} is not ${format.expected}.`);
  return validated(schema, upgraded(format, source, version, content), `${source} is damaged`);
}
