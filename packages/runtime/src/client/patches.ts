// The request forms that the API server pins to a uid. Several obvious ones are not among them;
// docs/guarantees.md has the table.
import { field, merged } from '../util/json.ts';
import type { Kind } from '../model/kind.ts';
import type { KubeObject, Reference } from '../model/objects.ts';
import { isRecord, show } from '../util/options.ts';

export type JsonPatchOperation =
  | { readonly op: 'add' | 'replace' | 'test'; readonly path: string; readonly value: unknown }
  | { readonly op: 'remove'; readonly path: string }
  | { readonly op: 'move' | 'copy'; readonly path: string; readonly from: string };

export interface Fields {
  readonly [key: string]: unknown;
  readonly metadata: Readonly<Record<string, unknown>>;
}

export function toFields(method: string, value: unknown): Fields {
  if (!isRecord(value)) throw new TypeError(`${method} takes an object, not ${show(value)}.`);
  const { metadata = {} } = value;
  if (!isRecord(metadata))
    throw new TypeError(`${method}: 'metadata' must be an object, not ${show(metadata)}.`);
  // `toJSON` would replace the body after the pin has been put in.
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
 * They hold whatever else has changed, and fail, harming nothing, only if a parent has come or gone since `base`.
 */
export function mergeAsOperations(base: unknown, patch: object, parent = ''): JsonPatchOperation[] {
  return Object.entries(patch).flatMap(([key, value]: [string, unknown]): JsonPatchOperation[] => {
    const path = `${parent}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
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

/** The paths that the operations may change. Refuses any that reach the identity or the finalizers. */
export function changedPaths(operations: readonly JsonPatchOperation[]): string[][] {
  if (!Array.isArray(operations)) throw new TypeError('jsonPatch takes an array of operations.');
  return operations.flatMap((operation: JsonPatchOperation) => {
    const pointers =
      operation.op === 'test'
        ? []
        : operation.op === 'move'
          ? [operation.path, operation.from]
          : [operation.path];
    return pointers.map((pointer) => {
      if (!/^\/./.test(pointer) || /^\/metadata(\/?$|\/(uid|name|namespace)(\/|$))/.test(pointer)) {
        throw new TypeError(`jsonPatch cannot change ${show(pointer)}: that holds the object's identity.`);
      }
      if (/^\/metadata\/finalizers(\/|$)/.test(pointer)) refuseFinalizers('jsonPatch');
      return pointer
        .split('/')
        .slice(1)
        .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
    });
  });
}

/** A directive at either of these levels could drop the uid or a finalizer. */
export function checkStrategic(fields: Fields): void {
  if (fields.metadata['finalizers'] !== undefined) refuseFinalizers('strategicPatch');
  const directive = [...Object.keys(fields), ...Object.keys(fields.metadata)].find((key) =>
    key.startsWith('$'),
  );
  if (directive)
    throw new TypeError(`strategicPatch cannot use '${directive}' on the whole object or its metadata.`);
}

/** An apply drops each finalizer that its manager applied before and now leaves out. */
export function applyChangesFinalizers(object: KubeObject, manifest: Fields, fieldManager: string): boolean {
  const wanted = (manifest.metadata['finalizers'] ?? []) as string[];
  const owned = appliedFinalizers(object, fieldManager);
  return owned.length !== wanted.length || owned.some((name) => !wanted.includes(name));
}

export function appliedFinalizers(object: KubeObject, fieldManager: string): string[] {
  return Object.keys(field(field(appliedFields(object, fieldManager), 'f:metadata'), 'f:finalizers') ?? {})
    .filter((key) => key.startsWith('v:'))
    .map((key) => JSON.parse(key.slice(2)) as string);
}

/** The set of fields, in the server's notation, that a manager's last apply to the main resource owns. */
export function appliedFields({ metadata }: KubeObject, fieldManager: string): unknown {
  return metadata.managedFields?.find(
    ({ manager, operation, subresource }) =>
      manager === fieldManager && operation === 'Apply' && !subresource,
  )?.fieldsV1;
}

export function refuseFinalizers(method: string): never {
  throw new TypeError(
    `This ${method} would change finalizers, and a PATCH that removes the last one can delete a later object ` +
      'of the same name. Use addFinalizer, removeFinalizer or update; an apply must repeat those that it applied before.',
  );
}

/** A manifest in the form that server-side apply wants. */
export function applicable(method: string, kind: Kind, manifest: unknown): Fields {
  const fields = toFields(method, manifest);
  for (const key of ['apiVersion', 'kind'] as const) {
    if (fields[key] !== undefined && fields[key] !== kind[key]) {
      throw new TypeError(
        `${method}: the manifest's ${key} is ${show(fields[key])}, but the kind's is '${kind[key]}'.`,
      );
    }
  }
  const { managedFields: _, ...metadata } = fields.metadata;
  const body = { ...fields, apiVersion: kind.apiVersion, kind: kind.kind, metadata };
  return kind.apiVersion === 'v1' && kind.kind === 'Secret' ? withEncodedData(body) : body;
}

/** The server would record `stringData` as ours and `data` as nobody's, so a dropped key would stay for ever. */
function withEncodedData({ stringData, ...secret }: Fields): Fields {
  if (!isRecord(stringData)) return secret;
  const encoded = Object.entries(stringData).map(([key, value]) => {
    if (typeof value !== 'string')
      throw new TypeError(`A Secret's stringData.${key} must be a string; quote it.`);
    return [key, Buffer.from(value).toString('base64')];
  });
  return { ...secret, data: { ...(secret['data'] as object), ...Object.fromEntries(encoded) } };
}
