// Reads, copies and writes JSON without harming big integers.
//
// Kubernetes has 64-bit integers, and JavaScript cannot tell 9007199254740992 from 9007199254740993. An object that
// was read and written back would silently change such a field, even one that the controller has never heard of. So the
// exact digits are remembered by the object or array that holds them, and put back when that is written.
import { containersIn, isContainer, sameJson, type Container } from './json.ts';
import { MultiMap } from './maps.ts';
import { isRecord } from './options.ts';

const sourceText = JSON as unknown as { rawJSON(text: string): unknown };
const longInteger = /[:,[]\s*-?\d{16}/;
/** A whole string, so that digits inside one are passed over, or else a whole number. */
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/** For each parsed object or array, the digits of its integers that a JavaScript number cannot hold. */
const exactDigits = new WeakMap<object, Map<string, string>>();

/** For each part of a copy, the parsed part that it began as. */
const originals = new WeakMap<object, Container>();

const isInexact = (value: unknown): value is number =>
  Number.isInteger(value) && !Number.isSafeInteger(value);

/** `JSON.parse` that gives integers above 2^53 as bigints, for code that has to compare them. */
export function parseWithBigInts(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value: unknown, context?: { source?: string }) => {
    const isBig =
      typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context!.source!);
    return isBig ? BigInt(context!.source!) : value;
  });
}

/** `JSON.parse` that remembers integers above 2^53, so that `stringify` can write them back unharmed. */
export function parse(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!isContainer(value) || !longInteger.test(text)) return value;
  // A reviver could see the digits, but it recurses, and one deep object would fail the whole list. So the text is
  // parsed a second time with its big integers in quotes, and the two results are walked side by side.
  const quote = (token: string, number?: string) =>
    number && isInexact(Number(number)) ? `"${number}"` : token;
  const twins = containersIn(JSON.parse(text.replace(stringOrNumber, quote)));
  for (const container of containersIn(value)) {
    const twin = twins.next().value as Container;
    const inexact = Object.keys(container).filter((key) => isInexact(container[key]));
    if (inexact.length > 0)
      exactDigits.set(container, new Map(inexact.map((key) => [key, twin[key] as string])));
  }
  return value;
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
  const anywhere = allExactDigits(origin);
  return JSON.stringify(value, function (this: Container, key, item: unknown) {
    if (typeof item === 'bigint') return sourceText.rawJSON(String(item));
    const holder = counterparts.get(this);
    if (isContainer(item))
      counterparts.set(item, counterpartOf(item, item === value ? origin : holder?.[key]));
    if (!isInexact(item)) return item;
    const inPlace = holder?.[key] === item && exactDigits.get(holder)?.get(key);
    const [digits, another] = inPlace ? [inPlace] : anywhere.get(item);
    // Two different integers of the origin round to this number, and nothing says which one it is.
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
  for (const container of containersIn(value)) if (Object.values(container).some(isInexact)) return true;
  return isInexact(value);
}

/** An item of a list is taken for the one that stood there if, at most, it has gained fields. */
function isKeptBy(before: unknown, after: unknown): boolean {
  return sameJson(isRecord(before) && isRecord(after) ? { ...after, ...before } : before, after);
}

function allExactDigits(value: unknown): MultiMap<number, string> {
  const found = new MultiMap<number, string>();
  for (const container of containersIn(value)) {
    const digits = exactDigits.get(originals.get(container) ?? container);
    for (const each of digits?.values() ?? []) found.add(Number(each), each);
  }
  return found;
}
