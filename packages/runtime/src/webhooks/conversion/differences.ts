// What a round trip through another version loses of an object, and how that is put back.
import { createHash } from 'node:crypto';
import { fieldOf, itemsOf } from '../../crd/change/shape.ts';
import { LIST_KEYS, LIST_TYPE, type Structural } from '../../crd/schema.ts';
import { field, sameJson } from '../../util/json.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isRecord } from '../../util/options.ts';

/** A field's name, or a list's item. An item is found by its id; its index only says where to insert it. */
type Step = string | readonly [id: string, index: number];

/** One place where an object differs from its round trip. */
export interface Difference {
  readonly path: readonly Step[];
  /** The object's value. Unset if only the round trip has one. */
  readonly value?: unknown;
  /**
   * A digest of the round trip's value, if it has one. If that changes, someone has edited it, and `value` is dropped.
   */
  readonly seen?: string | undefined;
  /**
   * How many steps of the path exist in the round trip. If fewer do later, someone has removed the field's parent, and
   * `value` is dropped.
   */
  readonly depth: number;
}

/** With `whole`, a value that the round trip lacks is one difference, and not one for each field inside it. */
export function differencesBetween(
  object: unknown,
  roundTrip: unknown,
  root: Structural,
  whole = false,
): Difference[] {
  const found: Difference[] = [];
  function visit(
    ours: unknown,
    theirs: unknown,
    schema: Structural | undefined,
    path: Step[],
    depth: number,
  ) {
    if (sameJson(ours, theirs)) return;
    const children = whole && theirs === undefined ? [] : pairUp(ours, theirs, schema);
    if (children.length === 0) found.push({ path, value: ours, seen: digestOf(theirs), depth });
    for (const [step, a, b] of children)
      visit(a, b, schemaAt(schema, step), [...path, step], theirs === undefined ? depth : path.length);
  }
  visit(object, roundTrip, root, [], 0);
  return found;
}

/** The fields or items that two values have, side by side. None if they can only be compared as a whole. */
function pairUp(ours: unknown, theirs: unknown, schema: Structural | undefined): [Step, unknown, unknown][] {
  if (isRecord(ours) && (isRecord(theirs) || theirs === undefined))
    return Object.keys({ ...ours, ...theirs }).map((key) => [key, field(ours, key), field(theirs, key)]);
  const others = theirs ?? [];
  if (!Array.isArray(ours) || !Array.isArray(others) || theirs === null) return [];
  const [ourIds, theirIds] = [idsOf(ours, schema), idsOf(others, schema)];
  const [a, b] = [
    new Map(ourIds.map((id, i) => [id, ours[i]])),
    new Map(theirIds.map((id, i) => [id, others[i]])),
  ];
  const shared = (ids: string[]) => ids.filter((id) => a.has(id) && b.has(id));
  if (!sameJson(shared(ourIds), shared(theirIds))) return [];
  if (ours.length === others.length) return theirIds.map((id, i) => [[id, i], ours[i], others[i]]);
  if (schema?.[LIST_TYPE] !== 'map' && schema?.[LIST_TYPE] !== 'set') return [];
  return [...new Set([...ourIds, ...theirIds])].map((id, i) => [[id, i], a.get(id), b.get(id)]);
}

/** An item is known by the list's keys, or else by its `name`, or else by all that it holds. Never by its position. */
function idsOf(items: readonly unknown[], list: Structural | undefined): string[] {
  const keys = list?.[LIST_KEYS] as string[] | undefined;
  const counts = new Map<string, number>();
  return items.map((item) => {
    const id = digestOf(keys?.map((key) => field(item, key)) ?? field(item, 'name') ?? item)!;
    const earlier = counts.get(id) ?? 0;
    counts.set(id, earlier + 1);
    return earlier ? `${id}-${earlier}` : id;
  });
}

function schemaAt(schema: Structural | undefined, step: Step): Structural | undefined {
  return schema && (typeof step === 'string' ? fieldOf(schema, step) : itemsOf(schema));
}

export function isDeclared(path: readonly Step[], root: Structural): boolean {
  return path.reduce<Structural | undefined>(schemaAt, root) !== undefined;
}

/** The path with `*` for each key that is data and not a declared field. */
export function withoutMapKeys(path: readonly Step[], root: Structural): Step[] {
  let schema: Structural | undefined = root;
  return path.map((step) => {
    const isKey = typeof step === 'string' && !Object.hasOwn(schema?.properties ?? {}, step);
    schema = schemaAt(schema, step);
    return isKey ? '*' : step;
  });
}

export function digestOf(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const canonical = JSON.stringify(value, (_, part: unknown) => {
    if (typeof part === 'bigint') return `${part}n`;
    return isRecord(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  });
  return createHash('sha256').update(canonical).digest('hex').slice(0, 12);
}

/** A copy of `converted` with those of the differences put back that no edit has overtaken. */
export function restored(
  converted: unknown,
  differences: readonly Difference[],
  schema: Structural | undefined,
  level = 0,
): unknown {
  const here = differences.find(({ path, seen }) => path.length === level && seen === digestOf(converted));
  if (here) return here.value;
  const canHold = (step: Step) => (typeof step === 'string' ? isRecord(converted) : Array.isArray(converted));
  const inside = differences.filter(
    ({ path, depth }) =>
      path.length > level && (converted === undefined ? depth < level : canHold(path[level]!)),
  );
  if (inside.length === 0) return converted;

  const isList =
    converted === undefined ? typeof inside[0]!.path[level] !== 'string' : Array.isArray(converted);
  const items = (converted ?? []) as unknown[];
  const children = new Map(
    isList ? idsOf(items, schema).map((id, i) => [id, items[i]]) : Object.entries(items),
  );
  const inserted: [index: number, item: unknown][] = [];
  for (const [key, group] of groupedAt(inside, level)) {
    const step = group[0]!.path[level]!;
    const child = restored(children.get(key), group, schemaAt(schema, step), level + 1);
    if (typeof step !== 'string' && !children.has(key)) inserted.push([step[1], child]);
    else children.set(key, child);
  }

  const present = [...children].filter(([, child]) => child !== undefined);
  const list = present.map(([, item]) => item);
  for (const [index, item] of inserted.sort(([a], [b]) => a - b))
    if (item !== undefined) list.splice(index, 0, item);
  if (converted === undefined && list.length === 0) return undefined;
  return isList ? list : Object.fromEntries(present);
}

/** The differences by the field or item that their path leads through at this level. */
export function groupedAt(differences: readonly Difference[], level: number): Map<string, Difference[]> {
  const groups = new Map<string, Difference[]>();
  for (const each of differences) getOrCreate(groups, keyOfStep(each.path[level] ?? ''), () => []).push(each);
  return groups;
}

export function keyOfStep(step: Step): string {
  return typeof step === 'string' ? step : step[0];
}

/** Such as `.spec.ports[].name`. */
export function describePath(path: readonly Step[]): string {
  return path.map((step) => (typeof step === 'string' ? `.${step}` : '[]')).join('');
}
