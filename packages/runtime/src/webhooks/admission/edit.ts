// A mutator's draft, and the JSON patch that it amounts to.
//
// The patch is the difference between two copies of the JSON that the API server sent. Nothing is decoded into a type,
// so a field that this program has never heard of is in both copies, and the patch does not mention it.
import { copyOf, parseWithBigInts, stringify } from '../../util/exact-json.ts';
import { containersIn, isContainer, isTooDeep, toPointer } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';

interface Change {
  readonly op: 'add' | 'replace' | 'remove';
  readonly path: string;
  readonly value?: unknown;
}

type Key = string | number;

export class Edit<T> {
  readonly draft: T;
  readonly #original: T;
  #hasBigIntegers = false;

  constructor(original: T) {
    this.#original = original;
    const copy = this.#copy(original) as T;
    // Only `copyOf` keeps a big integer's exact digits when the draft moves it. It is far slower, and seldom needed.
    this.draft = this.#hasBigIntegers ? copyOf(original) : copy;
  }

  /** What has been done to the draft so far. Write it with `stringify`, since its values may hold bigints. */
  changes(): Change[] {
    const changes: Change[] = [];
    compare([], this.#exact(this.#original), this.#exact(this.draft), changes);
    return changes;
  }

  /** A plain deep copy, which also notes whether there are big integers. */
  #copy(value: unknown): unknown {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) this.#hasBigIntegers = true;
    if (!isContainer(value)) return value;
    if (Array.isArray(value)) return value.map((item) => this.#copy(item));
    const copy = { ...value };
    for (const key in copy) if (typeof copy[key] !== 'string') copy[key] = this.#copy(copy[key]);
    return copy;
  }

  /** Two big integers that differ can be the same JavaScript number, so they are compared as bigints. */
  #exact(value: unknown): unknown {
    return this.#hasBigIntegers ? parseWithBigInts(stringify(value, this.#original)) : value;
  }
}

/** Adds to `changes` what turns `before` into `after`. Both are values of `key` in the object or list at `path`. */
function compareAt(path: Key[], key: Key, before: unknown, after: unknown, changes: Change[]): void {
  if (before === after) return;
  path.push(key);
  assertJson(path, after);
  compare(path, before, after instanceof Date ? after.toJSON() : after, changes);
  path.pop();
}

function compare(path: Key[], before: unknown, after: unknown, changes: Change[]): void {
  if (Array.isArray(before) && Array.isArray(after)) {
    for (let i = 0; i < after.length; i++) compareAt(path, i, before[i], after[i] ?? null, changes);
    // From the end, so that removing one item does not move the next.
    for (let i = before.length - 1; i >= after.length; i--) compareAt(path, i, before[i], undefined, changes);
  } else if (isRecord(before) && isRecord(after)) {
    // Every review for a mutator passes here, and `for...in` is much cheaper than `Object.keys`.
    for (const key in after)
      compareAt(path, key, Object.hasOwn(before, key) ? before[key] : undefined, after[key], changes);
    for (const key in before)
      if (!Object.hasOwn(after, key)) compareAt(path, key, before[key], undefined, changes);
  } else if (before !== after) {
    const op = before === undefined ? 'add' : after === undefined ? 'remove' : 'replace';
    if (isTooDeep(after))
      throw new TypeError(`The value at ${pointerTo(path)} is too deep, or contains itself.`);
    for (const part of containersIn(after)) for (const item of Object.values(part)) assertJson(path, item);
    changes.push({ op, path: pointerTo(path), value: after });
  }
}

/** JSON would store these as `{}` or null, without a word. */
function assertJson(path: Key[], value: unknown): void {
  if (value instanceof Promise)
    throw new TypeError(`It put a promise at ${pointerTo(path)}. Is an await missing?`);
  if (value instanceof Map || value instanceof Set || (typeof value === 'number' && !Number.isFinite(value)))
    throw new TypeError(
      `It put a Map, a Set, NaN or Infinity at ${pointerTo(path)}, which JSON cannot hold.`,
    );
}

const pointerTo = (path: Key[]) => toPointer(path.map(String));
