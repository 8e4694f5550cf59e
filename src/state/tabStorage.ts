// What outlasts a reload, and goes with the tab. A browser may refuse to store it, and the page then works without.
const keyOf = (name: string) => `sindy-playground-${name}`;

export function readForTab(name: string): string | undefined {
  try {
    return sessionStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a text it forgets the name. */
export function writeForTab(name: string, text: string | undefined): void {
  try {
    if (text === undefined) sessionStorage.removeItem(keyOf(name));
    else sessionStorage.setItem(keyOf(name), text);
  } catch {
    // Nothing depends on it until a reload.
  }
}
