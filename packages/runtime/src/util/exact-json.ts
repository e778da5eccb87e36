// Reads, copies and writes JSON without harming the integers that a JavaScript number cannot hold.
import { sameJson } from './json.ts';
import { MultiMap } from './maps.ts';
import { isRecord } from './options.ts';

const sourceText = JSON as unknown as { rawJSON(text: string): unknown };
const longInteger = /[:,[]\s*-?\d{16}/;

/** For each parsed object or array, the digits of its integers that a JavaScript number cannot hold. */
const exactDigits = new WeakMap<object, Map<string, string>>();

/** For each part of a copy, the parsed part that it began as. */
const originals = new WeakMap<object, Container>();

type Container = Record<string, unknown>;
const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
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

/** A deep copy whose parts remember where they came from, so that big integers keep their digits wherever they move. */
export function copyOf<T>(value: T): T {
  const copy = structuredClone(value);
  link(copy, value);
  return copy;
}

/** Returns whether there is a big integer below. Parts without one need no link. */
function link(copy: unknown, part: unknown): boolean {
  if (!isContainer(copy) || !isContainer(part)) return false;
  const original = originals.get(part) ?? part;
  let needed = exactDigits.has(original);
  for (const key in copy) needed = link(copy[key], part[key]) || needed;
  if (needed) originals.set(copy, original);
  return needed;
}

/** `JSON.stringify` that writes bigints, and restores the exact digits of big integers that came from `origin`. */
export function stringify(value: unknown, origin?: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (!longInteger.test(text)) return text;
  } catch {
    // A bigint. Any other cause is raised again below.
  }
  /** For each part of `value`, the parsed part whose keys still mean the same. */
  const counterparts = new Map<unknown, Container | undefined>();
  const anywhere = allExactDigits(origin, new MultiMap());
  return JSON.stringify(value, function (this: Container, key, item: unknown) {
    if (typeof item === 'bigint') return sourceText.rawJSON(String(item));
    const holder = counterparts.get(this);
    if (isContainer(item))
      counterparts.set(item, counterpartOf(item, item === value ? origin : holder?.[key]));
    if (!isInexact(item)) return item;
    const inPlace = holder?.[key] === item && exactDigits.get(holder)?.get(key);
    const [digits, another] = inPlace ? [inPlace] : anywhere.get(item);
    // Neighbouring integers round to one number.
    if (another)
      throw new TypeError(
        `Cannot tell which of several integers above 2^53 the value at '${key}' is, since it may have moved. ` +
          'Edit or move the object that holds it without copying it, use jsonPatch, or give the value as a bigint.',
      );
    return digits ? sourceText.rawJSON(digits) : item;
  });
}

function counterpartOf(part: Container, samePlace: unknown): Container | undefined {
  const source = originals.get(part) ?? (exactDigits.has(part) ? part : samePlace);
  const shifted =
    Array.isArray(source) && !source.every((item, i) => !holdsInexact(item) || isKeptBy(item, part[i]));
  return isContainer(source) && !shifted ? source : undefined;
}

function holdsInexact(value: unknown): boolean {
  return isContainer(value) ? Object.values(value).some(holdsInexact) : isInexact(value);
}

/** An item of a list is taken for the one that stood there if, at most, it has gained fields. */
function isKeptBy(before: unknown, after: unknown): boolean {
  return sameJson(isRecord(before) && isRecord(after) ? { ...after, ...before } : before, after);
}

function allExactDigits(value: unknown, found: MultiMap<number, string>): MultiMap<number, string> {
  if (!isContainer(value)) return found;
  for (const digits of exactDigits.get(originals.get(value) ?? value)?.values() ?? [])
    found.add(Number(digits), digits);
  for (const child of Object.values(value)) allExactDigits(child, found);
  return found;
}
