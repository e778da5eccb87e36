// What `managedFields` tells about who wrote an object, or one field of it.
import { valueAt, type Path } from '../../util/json.ts';
import type { KubeObject } from '../objects.ts';
import {
  applyEntryOf,
  below,
  entriesOf,
  memberFor,
  membersOf,
  ROOT,
  storedAt,
  union,
  wantedAt,
  type Entry,
  type FieldSet,
} from './field-set.ts';
import type { Takeover } from './takeover.ts';

/** The server stamps an object and its first entry one after the other, each to the second. */
const SAME_REQUEST_MS = 1000;

/**
 * Whether this manager made the object a child of that owner. A manager that only added a field to it did not.
 * If the reference was put back by hand, it is enough that the manager applies the object and no other applies the reference.
 */
export function wroteChild(child: KubeObject, fieldManager: string, ownerUid: string): boolean {
  const writers = entriesOf(child).filter((entry) => ownsReference(entry, ownerUid));
  if (writers.some(({ manager }) => manager === fieldManager)) return true;
  const madeIt = ({ operation, fieldsV1 = {} }: Entry) =>
    operation === 'Apply' || membersOf(fieldsV1).length > 1;
  return applyEntryOf(child, fieldManager) !== undefined && !writers.some(madeIt);
}

/**
 * Whether this manager's Update entries hold an earlier form of the whole child, from a POST or a PUT, and not fields
 * that it patches beside its apply. That is so until its first apply. After that, an entry counts only if it holds the
 * reference to the owner and has not changed since the child was created.
 */
export function createdWithoutApply(child: KubeObject, fieldManager: string, ownerUid: string): boolean {
  const updates = entriesOf(child).filter(
    ({ manager, operation, subresource }) =>
      manager === fieldManager && operation === 'Update' && !subresource,
  );
  const isOriginal = (entry: Entry) =>
    ownsReference(entry, ownerUid) &&
    Date.parse(entry.time ?? '') - Date.parse(child.metadata.creationTimestamp) <= SAME_REQUEST_MS;
  return updates.length > 0 && (!applyEntryOf(child, fieldManager) || updates.every(isOriginal));
}

function ownsReference({ fieldsV1 }: Entry, uid: string): boolean {
  const references = below(below(fieldsV1, 'metadata'), 'ownerReferences');
  return references !== undefined && memberFor(references, { uid }) !== undefined;
}

/**
 * Where a path into a manifest leads in the live object, whose lists may have other writers' items between ours.
 * `undefined` if it goes through a list item that is not in both.
 */
export function livePathOf(path: Path, manifest: unknown, live: KubeObject): Path | undefined {
  let shape: FieldSet | undefined = union(entriesOf(live).flatMap(({ fieldsV1 }) => fieldsV1 ?? []));
  const found: (string | number)[] = [];
  for (const [depth, step] of path.entries()) {
    const [stated, stored] = [valueAt(manifest, path.slice(0, depth)), valueAt(live, found)];
    if (!Array.isArray(stated) && !Array.isArray(stored)) {
      found.push(step);
      shape = below(shape, String(step));
      continue;
    }
    const item = valueAt(stated, [step]);
    const members: string[] = membersOf(shape ?? {});
    const member = members.find((each) => wantedAt(each, stated) === item);
    // The items of a list without members have no keys, so only their places tell them apart.
    const index = members.length === 0 ? Number(step) : member && storedAt(member, stored, ROOT)?.at.path[0];
    if (item === undefined || typeof index !== 'number' || valueAt(stored, [index]) === undefined)
      return undefined;
    found.push(index);
    shape = member ? shape?.[member] : undefined;
  }
  return found;
}

/** Whether the field at `path` is another manager's and in no part ours, so that an apply without it leaves it alone. */
export function isLeftToOthers(live: KubeObject, path: Path, { fieldManager, from }: Takeover): boolean {
  const applied = applyEntryOf(live, fieldManager);
  const owners = entriesOf(live).filter(({ fieldsV1 }) =>
    path.reduce<FieldSet | undefined>((set, step, depth) => {
      if (typeof step === 'string') return below(set, step);
      const member = set && memberFor(set, valueAt(live, path.slice(0, depth + 1)));
      return member ? set[member] : undefined;
    }, fieldsV1),
  );
  const isOurs = (entry: Entry) => entry === applied || (from.includes(entry.manager) && !entry.subresource);
  return owners.length > 0 && !owners.some(isOurs);
}
