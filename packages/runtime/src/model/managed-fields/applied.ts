// What one manager's own writes have left in `managedFields`.
import { field, sameJson } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import type { KubeObject } from '../objects.ts';
import { applyEntryOf, below, finalizersIn, memberFor, membersOf, type FieldSet } from './field-set.ts';

/** What a manager's last apply to the main resource owns. */
export function appliedFields(object: KubeObject, fieldManager: string): FieldSet | undefined {
  return applyEntryOf(object, fieldManager)?.fieldsV1;
}

/** The object's finalizers that this manager's next apply would remove if it left them out. */
export function appliedFinalizers(object: KubeObject, fieldManager: string): string[] {
  return finalizersIn(appliedFields(object, fieldManager), object);
}

/** One text for each of a manager's entries, which changes when the server credits that manager with a change. */
export function timestampsOf({ metadata }: KubeObject, fieldManager: string): string[] {
  return (metadata.managedFields ?? [])
    .filter(({ manager }) => manager === fieldManager)
    .map(({ operation, subresource, time }) => `${operation} ${subresource} ${time}`);
}

/** A merge patch that removes the owned fields that `wanted` lacks, as an apply would. It does not look into lists. */
export function droppedFields(owned: FieldSet | undefined, wanted: unknown): object {
  const removals = membersOf(owned ?? {})
    .filter((member) => member.startsWith('f:'))
    .flatMap((member): [string, object | null][] => {
      const key = member.slice(2);
      const inside = droppedFields(owned?.[member], field(wanted, key));
      if (Object.keys(inside).length > 0) return [[key, inside]];
      return field(wanted, key) === undefined ? [[key, null]] : [];
    });
  return Object.fromEntries(removals);
}

/**
 * Whether applying `manifest` would change nothing: the manager owns exactly its fields, and they have its values.
 * It may wrongly say no, for a value that the server respells (`cpu: 0.5` as `500m`), but never wrongly yes.
 */
export function isApplied(
  manifest: { readonly [key: string]: unknown; readonly metadata: Readonly<Record<string, unknown>> },
  live: KubeObject,
  fieldManager: string,
): boolean {
  // These say which object is meant, and nobody owns them.
  const { apiVersion: _version, kind: _kind, ...rest } = manifest;
  const { name: _name, namespace: _namespace, ...metadata } = manifest.metadata;
  return ownsExactly(appliedFields(live, fieldManager), { ...rest, metadata }, live);
}

function ownsExactly(owned: FieldSet | undefined, wanted: unknown, live: unknown): boolean {
  if (!isRecord(owned)) return false;
  const members = membersOf(owned);
  // A leaf: a scalar, or a value that is owned as a whole. The server does not store an empty map or list.
  if (members.length === 0) return sameJson(wanted, live ?? (Array.isArray(wanted) ? [] : {}));

  if (isRecord(wanted)) {
    const entries = Object.entries(wanted).filter(([, value]) => value !== undefined);
    return (
      entries.length === members.length &&
      entries.every(([key, value]) => ownsExactly(below(owned, key), value, field(live, key)))
    );
  }
  if (!Array.isArray(wanted) || !Array.isArray(live) || wanted.length !== members.length) return false;
  // Other managers may have put items between ours. Ours must still be in the manifest's order.
  const ours = live.flatMap((item: unknown) => {
    const member = memberFor(owned, item);
    return member ? [{ item, member }] : [];
  });
  return (
    ours.length === wanted.length &&
    ours.every(({ item, member }, i) => ownsExactly(owned[member], wanted[i], item))
  );
}
