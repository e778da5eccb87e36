import { isRecord } from './options.ts';

const sourceText = JSON as unknown as { rawJSON(text: string): unknown };
const longInteger = /[:,[]\s*-?\d{16}/;

/** For each parsed object or array, the digits of its integers that a JavaScript number cannot hold. */
const exactDigits = new WeakMap<object, Map<string, string>>();

const isInexact = (value: unknown): value is number =>
  Number.isInteger(value) && !Number.isSafeInteger(value);

/** `JSON.parse` that remembers integers above 2^53, so that `stringify` can write them back unharmed. */
export function parse(text: string): unknown {
  if (!longInteger.test(text)) return JSON.parse(text);
  return JSON.parse(text, function (this: object, key, value: unknown, context?: { source?: string }) {
    if (isInexact(value) && context?.source) {
      exactDigits.set(this, (exactDigits.get(this) ?? new Map<string, string>()).set(key, context.source));
    }
    return value;
  });
}

/** `JSON.stringify` that writes bigints, and restores the exact digits of big integers that came from `origin`. */
export function stringify(value: unknown, origin?: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (!longInteger.test(text)) return text;
  } catch {
    // A bigint. Any other cause is raised again below.
  }
  const counterparts = new Map<unknown, unknown>();
  const moved = allExactDigits(origin, new Map());
  return JSON.stringify(value, function (this: object, key, item: unknown) {
    if (typeof item === 'bigint') return sourceText.rawJSON(String(item));
    const holder = counterparts.get(this) as Record<string, unknown> | undefined;
    if (typeof item === 'object') counterparts.set(item, item === value ? origin : holder?.[key]);
    if (!isInexact(item)) return item;
    // Neighbouring integers round to one number, so the same place in `origin` counts before the same value.
    const digits =
      exactDigits.get(this)?.get(key) ??
      (holder?.[key] === item ? exactDigits.get(holder)?.get(key) : moved.get(item));
    return digits ? sourceText.rawJSON(digits) : item;
  });
}

function allExactDigits(value: unknown, found: Map<number, string>): Map<number, string> {
  if (typeof value !== 'object' || value === null) return found;
  for (const digits of exactDigits.get(value)?.values() ?? []) found.set(Number(digits), digits);
  for (const child of Object.values(value)) allExactDigits(child, found);
  return found;
}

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
