// The request forms that the API server pins to a uid. Several obvious ones are not among them;
// docs/guarantees.md has the table.
import { field, isTooDeep, MAX_DEPTH, merged, toPointer } from '../util/json.ts';
import type { Reference } from '../model/objects.ts';
import { isRecord, show, typeOf } from '../util/options.ts';

export type JsonPatchOperation =
  | { readonly op: 'add' | 'replace' | 'test'; readonly path: string; readonly value: unknown }
  | { readonly op: 'remove'; readonly path: string }
  | { readonly op: 'move' | 'copy'; readonly path: string; readonly from: string };

export interface Fields {
  readonly [key: string]: unknown;
  readonly metadata: Readonly<Record<string, unknown>>;
}

export function toFields(method: string, value: unknown): Fields {
  if (!isRecord(value)) throw new TypeError(`${method} takes an object, not ${typeOf(value)}.`);
  if (isTooDeep(value))
    throw new TypeError(
      `${method} takes JSON that is nested at most ${MAX_DEPTH} levels deep, and does not contain itself.`,
    );
  const { metadata = {} } = value;
  if (!isRecord(metadata))
    throw new TypeError(`${method}: 'metadata' must be an object, not ${show(metadata)}.`);
  // JSON.stringify would send whatever a `toJSON` returns, and so drop the uid that we are about to put in.
  const plain = (part: object) => ('toJSON' in part ? { ...part, toJSON: undefined } : part) as Fields;
  return { ...plain(value), metadata: plain(metadata) };
}

/** Overwrites the identity, whatever the caller put there: an empty or null uid would switch the check off. */
export function pinned(fields: Fields, { namespace, name, uid }: Reference): Fields {
  return {
    ...fields,
    metadata: { ...fields.metadata, namespace, name, uid, resourceVersion: lockOf(fields) },
  };
}

/** The resourceVersion that the caller wants to lock on, if any. */
export function lockOf({ metadata: { resourceVersion } }: Fields): string | undefined {
  return typeof resourceVersion === 'string' && /[^0]/.test(resourceVersion) ? resourceVersion : undefined;
}

export function testUid(uid: string): JsonPatchOperation {
  return { op: 'test', path: '/metadata/uid', value: uid };
}

/**
 * A merge patch as JSON patch operations, since a custom resource's /status ignores the uid in a merge patch.
 * Like a merge patch, they take no lock. But `add` needs its parent to exist, so they are built for the parents that
 * `base` has, and fail without writing if one has come or gone since.
 */
export function mergeAsOperations(base: unknown, patch: object, parent = ''): JsonPatchOperation[] {
  return Object.entries(patch).flatMap(([key, value]: [string, unknown]): JsonPatchOperation[] => {
    const path = parent + toPointer([key]);
    if (value === undefined) return [];
    // `remove` fails on a missing field, so make sure that there is one.
    if (value === null)
      return [
        { op: 'add', path, value },
        { op: 'remove', path },
      ];
    if (!isRecord(value) || value instanceof Date) return [{ op: 'add', path, value }];
    const existing = field(base, key);
    if (isRecord(existing)) return mergeAsOperations(existing, value, path);
    return [
      { op: 'test', path, value: existing ?? null },
      { op: 'add', path, value: merged({}, value) },
    ];
  });
}

/** The JSON pointers below which the operations may change something. */
export function changedPointers(operations: readonly JsonPatchOperation[]): string[] {
  return operations.flatMap((operation) => {
    if (operation.op === 'test') return [];
    return operation.op === 'move' ? [operation.path, operation.from] : [operation.path];
  });
}

/** Refuses operations that reach the object's identity, which is the pin, or its finalizers. */
export function checkJsonPatch(operations: readonly JsonPatchOperation[]): void {
  if (!Array.isArray(operations)) throw new TypeError('jsonPatch takes an array of operations.');
  for (const pointer of changedPointers(operations)) {
    if (!/^\/./.test(pointer) || /^\/metadata(\/?$|\/(uid|name|namespace)(\/|$))/.test(pointer))
      throw new TypeError(`jsonPatch cannot change ${show(pointer)}: that holds the object's identity.`);
    if (/^\/metadata\/finalizers(\/|$)/.test(pointer)) refuseFinalizers('jsonPatch');
  }
}

/** A directive such as `$patch: replace`, on the whole object or its metadata, could drop the uid or a finalizer. */
export function checkStrategic(fields: Fields): void {
  if (fields.metadata['finalizers'] !== undefined) refuseFinalizers('strategicPatch');
  const directive = [...Object.keys(fields), ...Object.keys(fields.metadata)].find((key) =>
    key.startsWith('$'),
  );
  if (directive)
    throw new TypeError(`strategicPatch cannot use '${directive}' on the whole object or its metadata.`);
}

export function refuseFinalizers(method: string): never {
  throw new TypeError(
    `This ${method} would change finalizers, and a PATCH that removes the last one can delete a later object ` +
      'of the same name. Use addFinalizer, removeFinalizer or update; an apply must repeat those that it applied before.',
  );
}
