import { isRecord } from './options.ts';

/** Not recursive: the server accepts objects nested deeper than the stack allows, and one must not stop a watch. */
export function deepFreeze<T extends object>(root: T): T {
  const pending: object[] = [root];
  for (let value; (value = pending.pop());) {
    if (Object.isFrozen(value)) continue;
    for (const child of Object.values(Object.freeze(value))) {
      if (typeof child === 'object' && child !== null) pending.push(child);
    }
  }
  return root;
}

/** A field of a JSON object, never one that it inherits: `constructor` is a valid label key. */
export function field(value: unknown, key: string): unknown {
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** Whether two values are the same JSON, in any key order. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((x, i) => sameJson(x, b[i]));
  return isRecord(a) && isRecord(b) && changedKeys(a, b).length === 0;
}

export function changedKeys(a: object, b: object): string[] {
  return Object.keys({ ...a, ...b }).filter((key) => !sameJson(field(a, key), field(b, key)));
}

/** The result of an RFC 7386 merge patch. Changes neither argument. */
export function merged(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch) || patch instanceof Date) return patch;
  const result = new Map(Object.entries(isRecord(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else if (value !== undefined) result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}

/** The keys that an RFC 6901 pointer such as `/metadata/labels/a~1b` names. */
export function fromPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function toPointer(keys: readonly string[]): string {
  return keys.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}
