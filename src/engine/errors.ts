/** A mistake in what the user gave us. Its message names the cause and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Checks the name, not the class, because an error loses its class on the way out of a worker. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

/** A user's text, quoted and cut to a length that suits a message. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

/** The value, or the reason that the user's input gives none. */
export function attempt<Value>(make: () => Value): Value | string {
  try {
    return make();
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}
