import { field, sameJson } from '../../util/json.ts';
import type { KubeObject } from '../../model/objects.ts';
import { isRecord } from '../../util/options.ts';
import { appliedFields, type Fields } from '../../client/patches.ts';

/**
 * Whether applying `manifest` would change nothing: the manager owns exactly its fields, and they have its values.
 * It may wrongly say no, for a value that the server respells (`cpu: 0.5`), but never wrongly yes.
 */
export function alreadyApplied(manifest: Fields, live: KubeObject, fieldManager: string): boolean {
  const { apiVersion: _version, kind: _kind, ...rest } = manifest;
  const { name: _name, namespace: _namespace, ...metadata } = manifest.metadata;
  return inPlace({ ...rest, metadata }, live, appliedFields(live, fieldManager));
}

/** In `owned`, `f:` marks a field, `k:` a list item by its key fields, `v:` a list item by value, and `.` the node. */
function inPlace(wanted: unknown, live: unknown, owned: unknown): boolean {
  if (!isRecord(owned)) return false;
  const members = Object.keys(owned).filter((member) => member !== '.');
  // The server stores no empty map or list.
  if (members.length === 0) return sameJson(wanted, live ?? (Array.isArray(wanted) ? [] : {}));

  if (isRecord(wanted)) {
    const entries = Object.entries(wanted).filter(([, value]) => value !== undefined);
    return (
      entries.length === members.length &&
      entries.every(([key, value]) => inPlace(value, field(live, key), field(owned, `f:${key}`)))
    );
  }
  if (!Array.isArray(wanted) || !Array.isArray(live) || wanted.length !== members.length) return false;
  // Our items, in the order in which they stand among other managers' items.
  const ours = live.flatMap((item: unknown) => {
    const member = members.find((each) => identifies(each, item));
    return member ? [{ item, member }] : [];
  });
  return (
    ours.length === wanted.length &&
    ours.every(({ item, member }, i) => inPlace(wanted[i], item, owned[member]))
  );
}

function identifies(member: string, item: unknown): boolean {
  if (member.startsWith('f:')) return false;
  const identity: unknown = JSON.parse(member.slice(2));
  if (member.startsWith('v:')) return sameJson(identity, item);
  return Object.entries(identity as object).every(([key, value]) => field(item, key) === value);
}
