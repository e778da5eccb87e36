// What the undisturbed runs agree on. A fault is to blame only for a difference in that: whatever differs between two
// undisturbed runs, such as a random password or which of two objects came first, varies by itself.
import { toPointer } from '../../../util/json.ts';
import { isBranch, treeAt, type Snapshot, type Tree } from './snapshot.ts';

export interface Difference {
  /** Into a snapshot, such as `['objects', 'Secret', 'key', 'data', 'token']`. */
  readonly path: readonly string[];
  readonly expected: Tree | undefined;
  readonly actual: Tree | undefined;
  /** Set if the value is random, and should equal the one at this path, in this snapshot or in the one before. */
  readonly shouldEqual?: readonly string[] | 'before';
}

/** A run's snapshot at each rest: after `arrange`, and after each step. A fault can leave some untaken. */
export type Snapshots = readonly (Snapshot | undefined)[];

/** Stands for a key that is different in each run. */
export const ANY_KEY = '*';
/** Shorter random values can be equal by chance. */
const MIN_RANDOM_LENGTH = 8;

export class Baseline {
  readonly #samples: Snapshots[];
  readonly #counters = new Set<string>();

  constructor(undisturbed: Snapshots) {
    this.#samples = [undisturbed];
  }

  /** Learns from one more undisturbed run. */
  addSample(snapshots: Snapshots): void {
    this.#samples.push(snapshots);
  }

  /**
   * Learns from the states before and after a needless reconcile. A number that it changed counts reconciles, and most
   * faults cause more of those. Anything else that it changed is the mark of a handler that is not safe to repeat.
   */
  addCounters(before: Snapshot, after: Snapshot): void {
    for (const { path, expected, actual } of compare([before], after, []))
      if (path[0] === 'objects' && isNumeric(expected) && isNumeric(actual))
        this.#counters.add(fieldOf(path));
  }

  /** How `actual` differs from the undisturbed runs at that rest. `previous` is the same run's state at the rest before. */
  differences(rest: number, actual: Snapshot, previous?: Snapshot): Difference[] {
    const samples = this.#samples.flatMap((snapshots) => snapshots[rest] ?? []);
    return [
      ...compare(samples, actual, []).filter(({ path }) => !this.#counters.has(fieldOf(path))),
      ...this.#brokenLinks(rest, samples, actual, previous),
    ];
  }

  /**
   * A random value cannot be predicted, but it can be followed. If a Secret's password equals the database's in every
   * undisturbed run, it must do so after a fault. And if it never changes there, a new one is damage.
   */
  *#brokenLinks(rest: number, samples: Snapshot[], actual: Snapshot, previous: Snapshot | undefined) {
    const random = [...leafPaths(samples[0], [])].filter((path) => isRandom(samples, path));
    const same = (a: string[], b: string[]) => samples.every((each) => treeAt(each, a) === treeAt(each, b));
    for (const [index, path] of random.entries()) {
      const value = treeAt(actual, path);
      const differsFrom = (other: Tree | undefined) =>
        value !== undefined && other !== undefined && other !== value;
      const difference = { path, expected: undefined, actual: undefined };
      // Other copies, such as the id of the reconcile that wrote two objects, can rightly come apart.
      const twin = random
        .slice(0, index)
        .find((other) => [path, other].some(isPrecious) && same(path, other));
      if (twin && differsFrom(treeAt(actual, twin))) yield { ...difference, shouldEqual: twin };
      const lasts = this.#samples.every((each) => treeAt(each[rest], path) === treeAt(each[rest - 1], path));
      if (isSecretValue(path) && lasts && differsFrom(treeAt(previous, path)))
        yield { ...difference, shouldEqual: 'before' as const };
    }
  }
}

function compare(
  samples: readonly (Tree | undefined)[],
  actual: Tree | undefined,
  path: string[],
): Difference[] {
  const [expected] = samples;
  const presentInAll = samples.every((sample) => sample !== undefined);
  const difference = [{ path, expected, actual }];
  // An object or a fake's record that is missing is one difference, not one for each of its fields.
  const isWhole = path[0] === 'objects' ? path.length === 3 : path[0] === 'externalState' && path.length > 1;
  if (isWhole && (actual === undefined || !presentInAll)) {
    const isExtra = actual !== undefined && samples.every((sample) => sample === undefined);
    return presentInAll || isExtra ? difference : [];
  }

  const trees = [...samples, actual];
  if (trees.every((tree) => tree === undefined || isBranch(tree)))
    return compareChildren(samples, actual, path);
  if (samples.every((sample) => sample === expected)) return actual === expected ? [] : difference;
  return presentInAll && actual === undefined ? difference : [];
}

/** Keys that every sample has are compared by key. The others are random, and are compared in order of appearance. */
function compareChildren(samples: readonly (Tree | undefined)[], actual: Tree | undefined, path: string[]) {
  const keysOf = (tree: Tree | undefined) => (isBranch(tree) ? [...tree.keys()] : []);
  const child = (tree: Tree | undefined, key: string | undefined) =>
    key === undefined ? undefined : treeAt(tree, [key]);
  const at = (key: string) =>
    compare(
      samples.map((sample) => child(sample, key)),
      child(actual, key),
      [...path, key],
    );
  const shared = new Set(keysOf(samples[0]).filter((key) => samples.every((s) => keysOf(s).includes(key))));
  const unshared = (tree: Tree | undefined) => keysOf(tree).filter((key) => !shared.has(key));
  const differences = [...shared].flatMap(at);

  const [ours, theirs] = [unshared(actual), samples.map(unshared)];
  // The first two levels are the sections and the kinds, whose names are never random.
  const areKinds = path.length < 2 && path[0] !== 'externalState';
  if (areKinds || theirs.every((keys) => keys.length === 0)) return [...differences, ...ours.flatMap(at)];
  if (theirs.some((keys) => keys.length !== theirs[0]!.length)) return differences;
  for (let i = 0; i < Math.max(ours.length, theirs[0]!.length); i++) {
    const counterparts = samples.map((sample, n) => child(sample, theirs[n]![i]));
    const mine = child(actual, ours[i]);
    // Among several, nothing says which is the counterpart of which, so only their number is compared.
    if (theirs[0]!.length === 1 || mine === undefined || counterparts[0] === undefined)
      differences.push(...compare(counterparts, mine, [...path, ANY_KEY]));
  }
  return differences;
}

function* leafPaths(tree: Tree | undefined, path: string[]): Generator<string[]> {
  if (!isBranch(tree)) yield path;
  else for (const [key, child] of tree) yield* leafPaths(child, [...path, key]);
}

function isRandom(samples: readonly Snapshot[], path: string[]): boolean {
  const values = samples.map((sample) => treeAt(sample, path));
  const long = values.every((value) => typeof value === 'string' && value.length >= MIN_RANDOM_LENGTH);
  return long && values.length > 1 && new Set(values).size === values.length;
}

export function isSecretValue([section, kind, , key]: readonly string[]): boolean {
  return section === 'objects' && kind === 'Secret' && key === 'data';
}

function isPrecious(path: readonly string[]): boolean {
  return isSecretValue(path) || path[0] === 'externalState';
}

export function isNumeric(value: Tree | undefined): boolean {
  return typeof value === 'number' || (typeof value === 'string' && /^\d+$/.test(value));
}

/** The same field in every object of the kind. */
function fieldOf(path: readonly string[]): string {
  return toPointer(path.toSpliced(2, 1));
}
