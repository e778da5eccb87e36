// The FieldsV1 notation. Each entry of `managedFields` holds a tree whose keys are `f:name` for a field of an object,
// `k:{"name":"web"}` for the item of a list that has these key fields, `v:"text"` for an item of a set, and `.` for the
// node itself. A node without keys stands for itself too.
import { field, sameJson, type Path } from '../../util/json.ts';
import type { KubeObject } from '../objects.ts';

/** A node of a FieldsV1 tree. */
export interface FieldSet {
  readonly [member: string]: FieldSet;
}

export interface Entry {
  readonly manager: string;
  readonly operation: 'Apply' | 'Update';
  /** The version in whose shape `fieldsV1` names the fields. */
  readonly apiVersion: string;
  readonly subresource?: string;
  readonly time?: string;
  readonly fieldsV1?: FieldSet;
}

/** A field of one version of an object. */
export interface FieldAt {
  /** The keys and list indexes that lead to it. */
  readonly path: Path;
  /** For people, such as `spec.containers[name=web].env[name=DEBUG]`. */
  readonly name: string;
}

export const ROOT: FieldAt = { path: [], name: '' };

export function entriesOf({ metadata }: KubeObject): readonly Entry[] {
  return (metadata.managedFields ?? []) as readonly Entry[];
}

/** A manager has at most one, whichever versions it has applied in. */
export function applyEntryOf(object: KubeObject, fieldManager: string): Entry | undefined {
  return entriesOf(object).find(
    ({ manager, operation, subresource }) =>
      manager === fieldManager && operation === 'Apply' && !subresource,
  );
}

export function membersOf(set: FieldSet): string[] {
  return Object.keys(set).filter((member) => member !== '.');
}

export function below(set: FieldSet | undefined, name: string): FieldSet | undefined {
  return field(set, `f:${name}`) as FieldSet | undefined;
}

/** Whether the node is owned itself, and not only some fields below it. */
export function ownsNode(set: FieldSet): boolean {
  return '.' in set || membersOf(set).length === 0;
}

export function union(sets: readonly FieldSet[]): FieldSet {
  if (sets.length === 1) return sets[0]!;
  const members = [...new Set(sets.flatMap(membersOf))];
  const children = members.map((member) => [member, union(sets.flatMap((set) => set[member] ?? []))]);
  const itself = members.length > 0 && sets.some(ownsNode) ? [['.', {}]] : [];
  return Object.fromEntries([...itself, ...children]) as FieldSet;
}

/** The object's finalizers that a whole entry's tree owns. */
export function finalizersIn(set: FieldSet | undefined, object: KubeObject): string[] {
  const owned = below(below(set, 'metadata'), 'finalizers');
  return object.metadata.finalizers?.filter((name) => owned && memberFor(owned, name)) ?? [];
}

/** The member of a list's node that stands for this stored item. */
export function memberFor(list: FieldSet, item: unknown): string | undefined {
  return Object.keys(list).find((member) => standsFor(member, item));
}

function standsFor(member: string, item: unknown): boolean {
  if (member.startsWith('v:')) return sameJson(JSON.parse(member.slice(2)), item);
  return member.startsWith('k:') && keysIn(member).every(([key, value]) => field(item, key) === value);
}

function keysIn(member: string): [string, unknown][] {
  return Object.entries(JSON.parse(member.slice(2)) as object);
}

/** The part of a stored value that a member stands for, if it is there. */
export function storedAt(member: string, parent: unknown, at: FieldAt) {
  if (member.startsWith('f:')) {
    const key = member.slice(2);
    const value = field(parent, key);
    const name = at.name ? `${at.name}.${key}` : key;
    return value === undefined ? undefined : { value, at: { path: [...at.path, key], name } };
  }
  const index = Array.isArray(parent) ? parent.findIndex((item) => standsFor(member, item)) : -1;
  if (index < 0) return undefined;
  const label = member.startsWith('k:') ? keysIn(member).map((pair) => pair.join('=')) : [index];
  const name = `${at.name}[${label.join(',')}]`;
  return { value: (parent as unknown[])[index], at: { path: [...at.path, index], name } };
}

/**
 * The part of a manifest that a member stands for. A manifest may leave a list item's key to its default. The only such
 * key in the built-in kinds is a port's `protocol`; for any other, the default is taken to be the member's value.
 */
export function wantedAt(member: string, parent: unknown): unknown {
  if (member.startsWith('f:')) return field(parent, member.slice(2));
  if (!Array.isArray(parent)) return undefined;
  if (!member.startsWith('k:')) return parent.find((item) => standsFor(member, item));
  const keys = keysIn(member);
  return parent.find((item) =>
    keys.every(([key, value]) => (field(item, key) ?? (key === 'protocol' ? 'TCP' : value)) === value),
  );
}
