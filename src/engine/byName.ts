/** The value under a user's name, which may also be one that every object has, such as "constructor". */
export function valueUnder<Value>(
  byName: Record<string, Value> | undefined,
  name: string,
): Value | undefined {
  return byName && Object.hasOwn(byName, name) ? byName[name] : undefined;
}
