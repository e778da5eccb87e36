// The server does not show the result of an apply that it refuses. This works it out, from what `managedFields` tells
// of the schema: a map or a list that has members there is merged member by member, and any other is replaced whole.
import { field, without } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import type { KubeObject } from '../objects.ts';
import {
  below,
  entriesOf,
  memberFor,
  membersOf,
  ROOT,
  storedAt,
  union,
  wantedAt,
  type FieldAt,
  type FieldSet,
} from './field-set.ts';
import { removedByApply } from './takeover.ts';

/** A part of the merged object about which the manifest says nothing: another writer's, or a default. */
export interface Unstated extends FieldAt {
  /** What can be removed from it without removing all of it. */
  readonly parts: readonly Unstated[];
}

/** What a forced apply of `manifest` would make of `live`, before defaults and admission. */
export function mergeLocally(live: KubeObject, manifest: object, fieldManager: string) {
  const dropped = removedByApply(live, manifest, { fieldManager, from: [] }).map(({ path }) => path);
  const shape = union(entriesOf(live).flatMap(({ fieldsV1 }) => fieldsV1 ?? []));
  const unstated: Unstated[] = [];
  return {
    merged: merge(
      membersOf(shape).length > 0 ? shape : undefined,
      without(live, dropped),
      manifest,
      ROOT,
      unstated,
    ),
    unstated,
  };
}

function merge(
  shape: FieldSet | undefined,
  live: unknown,
  wanted: unknown,
  at: FieldAt,
  found: Unstated[],
): unknown {
  if (shape && membersOf(shape).length === 0 && !isEmpty(wanted)) return wanted;
  if (shape && Array.isArray(live) && Array.isArray(wanted) && membersOf(shape).length > 0)
    return mergeList(shape, live, wanted, at, found);
  if (!isRecord(live) || !isRecord(wanted)) return wanted;

  const entries = Object.keys({ ...live, ...wanted }).map((key) => {
    const [stored, stated] = [storedAt(`f:${key}`, live, at), field(wanted, key)];
    if (!stored) return [key, stated];
    if (stated !== undefined) return [key, merge(below(shape, key), stored.value, stated, stored.at, found)];
    found.push(unstatedAt(below(shape, key), stored.value, stored.at));
    return [key, stored.value];
  });
  return Object.fromEntries(entries);
}

/** The manifest's items take, in its order, the places that they had. Other items stay where they are. */
function mergeList(
  shape: FieldSet,
  live: unknown[],
  wanted: unknown[],
  at: FieldAt,
  found: Unstated[],
): unknown[] {
  const members = live.map((item) => memberFor(shape, item));
  const stated = members.map((member) => member && wantedAt(member, wanted));
  const queue = [...wanted];
  const placed = (index: number, member: string | undefined): FieldAt => ({
    path: [...at.path, index],
    name: (member && storedAt(member, live, at)?.at.name) ?? `${at.name}[${index}]`,
  });
  const next = (index: number) => {
    const item = queue.shift();
    const was = stated.indexOf(item);
    return was < 0 ? item : merge(shape[members[was]!], live[was], item, placed(index, members[was]), found);
  };

  const items = live.map((item, index) => {
    const member = members[index];
    if (stated[index] !== undefined && stated.indexOf(stated[index]) === index) return next(index);
    found.push(unstatedAt(member ? shape[member] : undefined, item, placed(index, member)));
    return item;
  });
  while (queue.length > 0) items.push(next(items.length));
  return items;
}

function unstatedAt(shape: FieldSet | undefined, value: unknown, at: FieldAt): Unstated {
  const isItem = typeof at.path.at(-1) === 'number';
  const parts = membersOf(shape ?? {}).flatMap((member) => {
    const part = storedAt(member, value, at);
    // A port without its name, or a variable without its value, is not what its writer meant. It stays or goes whole.
    if (!part || (isItem && typeof part.value !== 'object')) return [];
    return [unstatedAt(shape![member], part.value, part.at)];
  });
  return { ...at, parts };
}

function isEmpty(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}
