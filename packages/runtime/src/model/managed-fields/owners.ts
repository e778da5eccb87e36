// Who owns a field, and who lost one to a write.
import { field } from '../../util/json.ts';
import type { KubeObject } from '../objects.ts';
import {
  below,
  entriesOf,
  memberFor,
  membersOf,
  ROOT,
  storedAt,
  type Entry,
  type FieldSet,
} from './field-set.ts';

/** A field that another manager owns, and that a write sets to another value. */
export interface TakenField {
  /** As the server names it in a conflict, such as `'.spec.replicas'`. */
  readonly field: string;
  readonly manager: string;
}

/** The managers that own the field at this path, or something inside it. An item of a list is named by its index. */
export function managersOf(object: KubeObject, path: readonly string[]): string[] {
  const owns = (set: FieldSet | undefined, value: unknown, [key, ...rest]: readonly string[]): boolean => {
    // A node without members is owned as a whole.
    if (!set || key === undefined || membersOf(set).length === 0) return set !== undefined;
    if (!Array.isArray(value)) return owns(below(set, key), field(value, key), rest);
    const item: unknown = value[Number(key)];
    const member = memberFor(set, item);
    return member !== undefined && owns(set[member], item, rest);
  };
  const owners =
    path.length === 0 ? [] : entriesOf(object).filter(({ fieldsV1 }) => owns(fieldsV1, object, path));
  return [...new Set(owners.map(({ manager }) => manager))];
}

/**
 * The managers that set this very annotation, by other means than a server-side apply. Unlike `managersOf`, this leaves
 * out one that owns only the map: whoever added the first annotation still does, after losing all of its keys.
 */
export function updatersOfAnnotation(object: KubeObject, key: string): string[] {
  return entriesOf(object)
    .filter(({ operation }) => operation === 'Update')
    .filter(({ fieldsV1 }) => below(below(below(fieldsV1, 'metadata'), 'annotations'), key))
    .map(({ manager }) => manager);
}

/**
 * What a forced write by `fieldManager` took from others, given the object just before it and just after. These are the
 * conflicts that it would have had without force. The server's 409 lists them too, but names the managers only in prose.
 */
export function takenFields(before: KubeObject, after: KubeObject, fieldManager: string): TakenField[] {
  return entriesOf(before).flatMap((entry) => {
    const { manager, operation, subresource, fieldsV1 = {} } = entry;
    if (manager === fieldManager && operation === 'Apply' && !subresource) return [];
    const kept = entriesOf(after).find((other) => isSameEntry(entry, other))?.fieldsV1;
    // A manager also loses a field that is removed, and that is no conflict. But an entry of another API version may
    // have other paths than the object, so there the two cannot be told apart.
    const stored = entry.apiVersion === after.apiVersion ? after : undefined;
    return lostBelow(fieldsV1, kept, stored, '').map((name) => ({ field: name, manager }));
  });
}

function isSameEntry(a: Entry, b: Entry): boolean {
  return (['manager', 'operation', 'subresource', 'apiVersion'] as const).every((key) => a[key] === b[key]);
}

function lostBelow(owned: FieldSet, kept: FieldSet | undefined, stored: unknown, parent: string): string[] {
  return membersOf(owned).flatMap((member) => {
    const value = storedAt(member, stored, ROOT)?.value;
    if (stored !== undefined && value === undefined) return [];
    const name = parent + conflictNameOf(member);
    const keptHere = field(kept, member) as FieldSet | undefined;
    if (membersOf(owned[member]!).length > 0) return lostBelow(owned[member]!, keptHere, value, name);
    return keptHere ? [] : [name];
  });
}

function conflictNameOf(member: string): string {
  const text = member.slice(2);
  if (member.startsWith('f:')) return `.${text}`;
  if (!member.startsWith('k:')) return `[=${text}]`;
  const keys = Object.entries(JSON.parse(text) as object);
  return `[${keys.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(',')}]`;
}
