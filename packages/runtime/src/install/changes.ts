// The difference between two versions of an object, field by field.
//
// A diff of their YAML would take quadratic time on a large CRD, and would pair lines that merely look alike. This walks
// both trees, so only a list that has changed needs a search, and each change is named by the path to its field.
import { diffArrays } from 'diff';
import { field, sameJson } from '../util/json.ts';
import { isRecord } from '../util/options.ts';
import { withBigInts, type View } from './view.ts';

/** One step of a path: a key, or a list's item as `[name="web"]` or `[2]`. */
type Segment = string | { readonly item: string };

export interface Change {
  /** A `reorder` is of a list whose items have names, and holds those names in the old order and the new. */
  readonly type: 'add' | 'remove' | 'replace' | 'reorder';
  readonly path: readonly Segment[];
  readonly before?: unknown;
  readonly after?: unknown;
}

/** The fields by which Kubernetes' lists tell their items apart. The first that is unique in a list is used. */
const ITEM_KEYS = ['name', 'mountPath', 'containerPort', 'port', 'key', 'type'];
/** Aligning two lists takes quadratic time. Beyond this many edits, their items are paired by position. */
const MAX_EDITS = 1000;

export function changesBetween(before: View, after: View): Change[] {
  return compare(withBigInts(before), withBigInts(after), []);
}

/** In the notation that the server uses for conflicts, such as `.spec.containers[name="web"].image`. */
export function fieldName(path: readonly Segment[]): string {
  return path.map((segment) => (typeof segment === 'string' ? `.${segment}` : segment.item)).join('');
}

function compare(before: unknown, after: unknown, path: readonly Segment[]): Change[] {
  if (before === after) return [];
  if (before === undefined) return [{ type: 'add', path, after }];
  if (after === undefined) return [{ type: 'remove', path, before }];
  if (isRecord(before) && isRecord(after)) {
    const keys = Object.keys({ ...before, ...after }).sort();
    return keys.flatMap((key) => compare(field(before, key), field(after, key), [...path, key]));
  }
  if (!Array.isArray(before) || !Array.isArray(after)) return [{ type: 'replace', path, before, after }];
  const key = ITEM_KEYS.find((candidate) => identifies(candidate, before) && identifies(candidate, after));
  return key ? compareByKey(key, before, after, path) : compareInOrder(before, after, path);
}

function identifies(key: string, items: readonly unknown[]): boolean {
  const values = items.map((item) => field(item, key));
  const areScalars = values.every((value) => typeof value === 'string' || typeof value === 'number');
  return areScalars && new Set(values).size === items.length;
}

function compareByKey(key: string, before: unknown[], after: unknown[], path: readonly Segment[]): Change[] {
  const byKey = (items: unknown[]) => new Map(items.map((item) => [field(item, key), item]));
  const [old, next] = [byKey(before), byKey(after)];
  const changes = [...new Set([...old.keys(), ...next.keys()])].flatMap((id) =>
    compare(old.get(id), next.get(id), [...path, { item: `[${key}=${JSON.stringify(id)}]` }]),
  );
  // Order has meaning: init containers run in it, and a variable can refer only to an earlier one.
  const kept = (ids: Iterable<unknown>) => [...ids].filter((id) => old.has(id) && next.has(id));
  if (sameJson(kept(old.keys()), kept(next.keys()))) return changes;
  return [...changes, { type: 'reorder', path, before: [...old.keys()], after: [...next.keys()] }];
}

/** Finds the items that stay. Between two of those, the first old item is taken to have become the first new one. */
function compareInOrder(before: unknown[], after: unknown[], path: readonly Segment[]): Change[] {
  const runs = diffArrays(before, after, { comparator: sameJson, maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const changes: Change[][] = [];
  let [oldStart, oldEnd, newStart, newEnd] = [0, 0, 0, 0];
  for (const { added, removed, count } of [...runs, { added: false, removed: false, count: 0 }]) {
    if (removed) oldEnd += count;
    else if (added) newEnd += count;
    else {
      const [gone, come] = [before.slice(oldStart, oldEnd), after.slice(newStart, newEnd)];
      for (let i = 0; i < Math.max(gone.length, come.length); i++) {
        const index = i < come.length ? newStart + i : oldStart + i;
        changes.push(compare(gone[i], come[i], [...path, { item: `[${index}]` }]));
      }
      oldStart = oldEnd += count;
      newStart = newEnd += count;
    }
  }
  return changes.flat();
}
