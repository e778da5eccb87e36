// What the undisturbed runs agree on. A fault is to blame only for a difference in that: whatever differs between two
// undisturbed runs, such as a random password or which of two objects came first, varies by itself.
import { toPointer } from '../../../util/json.ts';
import {
  isBranch,
  isCredential,
  isSecretValue,
  leafPaths,
  treeAt,
  type Snapshot,
  type Tree,
} from './snapshot.ts';

export interface Difference {
  /** Into a snapshot, such as `['objects', 'Secret', 'key', 'data', 'token']`. */
  readonly path: readonly string[];
  readonly expected: Tree | undefined;
  readonly actual: Tree | undefined;
  /** Set if the value is random, and should equal the one at this path. */
  readonly shouldEqual?: readonly string[];
  /** Set if the value is a random credential, and was overwritten more often than in any undisturbed run. */
  readonly replaced?: true;
}

/** A run's snapshot at each rest: after `arrange`, and after each step. A fault can leave some untaken. */
type Snapshots = readonly (Snapshot | undefined)[];

/** Stands for a key that is different in each run. */
export const ANY_KEY = '*';
/** Shorter random values can be equal by chance. */
const MIN_RANDOM_LENGTH = 8;

export class Baseline {
  readonly #samples: Snapshots[];
  /** The fields that each reconcile changes on purpose. */
  readonly #restless = new Set<string>();

  constructor(undisturbed: Snapshots) {
    this.#samples = [undisturbed];
  }

  /** Learns from one more undisturbed run. */
  addSample(snapshots: Snapshots): void {
    this.#samples.push(snapshots);
  }

  /**
   * Learns which fields to leave out of comparisons, from the states before and after a reconcile that had no cause. A
   * number that changed is a count of reconciles, which most faults raise. A credential that changed is being renewed
   * on a schedule, if a requeue is pending. Any other change shows a handler that is not idempotent, so that field is
   * still compared.
   */
  addNeedlessReconcile(before: Snapshot, after: Snapshot, requeued = false): void {
    for (const { path, expected, actual } of compare([before], after, [])) {
      const isCounter = path[0] === 'objects' && isNumeric(expected) && isNumeric(actual);
      if (isCounter || (requeued && isCredential(path))) this.#restless.add(fieldOf(path));
    }
  }

  /** How `actual` differs from the undisturbed runs at that rest. */
  differences(rest: number, actual: Snapshot): Difference[] {
    const samples = this.#samples.flatMap((snapshots) => snapshots[rest] ?? []);
    const random = [...leafPaths(samples[0])].filter((path) => isRandom(samples, path));
    const unexpected = [...compare(samples, actual, []), ...replacedCredentials(random, samples, actual)];
    return [
      ...unexpected.filter(({ path }) => path[0] !== 'replaced' && !this.#restless.has(fieldOf(path))),
      ...brokenCopies(random, samples, actual),
    ];
  }
}

/**
 * A random value cannot be predicted, but it can be followed. If a Secret's password equals the database's in every
 * undisturbed run, it must do so after a fault. Other copies, such as the id of the reconcile that wrote two objects,
 * can rightly come apart.
 */
function* brokenCopies(random: string[][], samples: Snapshot[], actual: Snapshot): Generator<Difference> {
  const same = (a: string[], b: string[]) => samples.every((each) => treeAt(each, a) === treeAt(each, b));
  for (const [index, path] of random.entries()) {
    const twin = random.slice(0, index).find((other) => [path, other].some(isPrecious) && same(path, other));
    const [value, copy] = [treeAt(actual, path), twin && treeAt(actual, twin)];
    if (twin && value !== undefined && copy !== undefined && value !== copy)
      yield { path, expected: undefined, actual: undefined, shouldEqual: twin };
  }
}

/** Anyone may read a password as soon as it is stored. A new one locks them out, even if all copies agree in the end. */
function* replacedCredentials(
  random: string[][],
  samples: Snapshot[],
  actual: Snapshot,
): Generator<Difference> {
  const texts = random.map((path) => treeAt(actual, path)).filter((value) => typeof value === 'string');
  for (const path of random.filter(isCredential)) {
    const value = treeAt(actual, path);
    // Such as a URL with the password in it, which also changes when the host does.
    const isDerived =
      typeof value === 'string' && texts.some((part) => part !== value && value.includes(part));
    const times = (snapshot: Snapshot) => Number(treeAt(snapshot, ['replaced', toPointer(path)]) ?? 0);
    if (!isDerived && samples.every((sample) => times(actual) > times(sample)))
      yield { path, expected: undefined, actual: undefined, replaced: true };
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

function isRandom(samples: readonly Snapshot[], path: string[]): boolean {
  const values = samples.map((sample) => treeAt(sample, path));
  const long = values.every((value) => typeof value === 'string' && value.length >= MIN_RANDOM_LENGTH);
  return long && values.length > 1 && new Set(values).size === values.length;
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
