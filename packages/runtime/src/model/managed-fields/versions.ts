// `managedFields` of a kind with several versions. Each entry names its fields in the shape of one version.
import { stringify } from '../../util/exact-json.ts';
import { field, isContainer, sameJson } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import type { KubeObject } from '../objects.ts';
import { entriesOf, membersOf, ROOT, storedAt, union, type Entry, type FieldSet } from './field-set.ts';

/** Whether an apply in the object's own version owns a field of the spec or status that the object does not have. */
export function lacksAppliedFields(object: {
  readonly apiVersion: string;
  readonly metadata?: unknown;
}): boolean {
  const lacks = (owned: FieldSet, value: unknown): boolean =>
    membersOf(owned).some((member) => {
      const stored = storedAt(member, value, ROOT);
      return !stored || lacks(owned[member]!, stored.value);
    });
  return ((field(object.metadata, 'managedFields') ?? []) as Entry[]).some(
    ({ operation, apiVersion, fieldsV1: { 'f:metadata': _, ...owned } = {} }) =>
      operation === 'Apply' && apiVersion === object.apiVersion && lacks(owned, object),
  );
}

/** How the server divides a value among its managers, as the value's schema says. */
export interface Layout {
  readonly isAtomic: boolean;
  /** The fields that identify the items of a map list. Unset for a set. */
  readonly keys: readonly string[] | undefined;
  of(step: string | number): Layout;
}

export interface Translation {
  /** The object in another version, or `undefined` if entries of that version are to stay. */
  objectIn(apiVersion: string): object | undefined;
  /** Converts some fields of the object in another version to the object's own. */
  convert(part: object, apiVersion: string): object;
  readonly layout: Layout;
}

/** The object's entries, with those of other versions restated in its own. `undefined` if there are none of those. */
export function translateEntries(object: KubeObject, translation: Translation): object[] | undefined {
  const entries = entriesOf(object);
  const translated = entries.map((entry): Entry => {
    const source = entry.apiVersion !== object.apiVersion && translation.objectIn(entry.apiVersion);
    if (!source) return entry;
    const { 'f:metadata': metadata, ...owned } = entry.fieldsV1 ?? {};
    const annotations = ownedPart(
      metadata?.['f:annotations'] ?? {},
      field(field(source, 'metadata'), 'annotations'),
      false,
    );
    const convert = (part: unknown) => translation.convert(part as object, entry.apiVersion);
    const part = convert({ ...(ownedPart(owned, source, false) as object), metadata: { annotations } });
    // A converter may fill in values of its own, which are no manager's.
    const fields = fieldsOf(part, convert({}), object, translation.layout) ?? {};
    const fieldsV1 = metadata ? union([fields, { 'f:metadata': metadata }]) : fields;
    return { ...entry, apiVersion: object.apiVersion, fieldsV1 };
  });
  if (translated.every((entry, i) => entry === entries[i])) return undefined;

  // The server keeps a manager's updates apart by their version, and would let one of two alike entries replace the other.
  const alike = Map.groupBy(translated, (each) =>
    JSON.stringify([each.manager, each.operation, each.subresource, each.apiVersion]),
  );
  const merged = [...alike.values()]
    .map((group) => ({ ...group.at(-1), fieldsV1: union(group.map(({ fieldsV1 = {} }) => fieldsV1)) }))
    .filter(({ fieldsV1 }) => membersOf(fieldsV1).length > 0);
  // The server takes an empty list for "no change", and a list of one empty entry for "none".
  return merged.length > 0 ? merged : [{}];
}

function ownedPart(owned: FieldSet, value: unknown, leafIsWhole = true): unknown {
  if (leafIsWhole && membersOf(owned).length === 0) return value;
  const parts = membersOf(owned).flatMap((member) => {
    const stored = storedAt(member, value, ROOT);
    if (!stored) return [];
    const keys = member.startsWith('k:') && (JSON.parse(member.slice(2)) as object);
    const part = ownedPart(owned[member]!, stored.value, !keys);
    return [[stored.at.path[0]!, keys ? { ...keys, ...(part as object) } : part] as const];
  });
  return Array.isArray(value) ? parts.map(([, item]) => item) : Object.fromEntries(parts);
}

/** The fields of `part` that `stored` has too, and that are not just those of `constant`. */
function fieldsOf(part: unknown, constant: unknown, stored: unknown, layout: Layout): FieldSet | undefined {
  if (stored === undefined || sameJson(part, constant)) return undefined;
  if (layout.isAtomic || !isContainer(part)) return {};
  const members = Object.entries(part).flatMap(([name, child]): [string, FieldSet][] => {
    const member = Array.isArray(part) ? memberOfItem(child, layout) : `f:${name}`;
    const [inConstant, inStored] = [constant, stored].map((each) => storedAt(member, each, ROOT)?.value);
    const inside = fieldsOf(child, inConstant, inStored, layout.of(Array.isArray(part) ? 0 : name));
    if (!inside) return [];
    return [
      [member, member.startsWith('k:') ? { '.': {}, ...inside } : member.startsWith('v:') ? {} : inside],
    ];
  });
  return members.length > 0 || Object.keys(part).length === 0 ? Object.fromEntries(members) : undefined;
}

function memberOfItem(item: unknown, { keys }: Layout): string {
  if (!keys || !isRecord(item)) return `v:${stringify(item)}`;
  return `k:${stringify(Object.fromEntries(keys.toSorted().map((key) => [key, item[key]])))}`;
}
