// Walks two schemas side by side, once, and says what differs and what that does to stored objects.
import { sameJson } from '../../util/json.ts';
import { withDefaults } from '../defaults.ts';
import {
  EMBEDDED,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  PRESERVE,
  propertyOf,
  type Structural,
} from '../schema.ts';
import {
  BOUNDS,
  checksOf,
  compareBound,
  hasAlternative,
  isForOtherVariant,
  keywordsOf,
  narrowFormatOf,
  without,
  type Checks,
} from './checks.ts';
import type { Change, CrdEffect, Key, Test } from './contract.ts';
import { hasRuleAlternative, onlyForbidsChange, ruleIdentity, spares, timingOf } from './rules.ts';
import {
  coversType,
  declaredNames,
  defaultOf,
  fieldOf,
  FREE_FORM,
  isContainer,
  itemsOf,
  pathTo,
  typeOf,
  undeclaredOf,
} from './shape.ts';

/** `from` is the version in which to list the objects that a change may affect. `label` names it in the report. */
interface Versions {
  readonly from: string;
  readonly label: string;
}

interface Place {
  readonly versions: Versions;
  readonly changes: Change[];
  readonly path: string;
  readonly keys: readonly Key[];
  readonly isDetail: boolean;
}

const MAX_SHOWN = 120;
const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };
const FLOAT32 = { minimum: -3.4028234663852886e38, maximum: 3.4028234663852886e38 };

export function compareSchemas(before: Structural, after: Structural, versions: Versions): Change[] {
  const changes: Change[] = [];
  compare(before, after, { versions, changes, path: '', keys: [], isDetail: false });
  return changes;
}

function compare(before: Structural, after: Structural, outer: Place): void {
  if (before === after) return;
  const [from, to] = [typeOf(before), typeOf(after)];
  if (from !== to) compareTypes(before, after, outer);
  if (!coversType(to, from) && !coversType(from, to)) return;
  // When a whole tree is declared or made free-form, each of its fields differs. The line about its type says it all.
  const place = from !== to && (from === 'any' || to === 'any') ? { ...outer, isDetail: true } : outer;

  if (before['nullable'] && !after['nullable'])
    add(place, 'is no longer nullable', 'data-lost', { is: 'null' });
  if (!before['nullable'] && after['nullable']) add(place, 'is now nullable');
  compareBounds(before, after, place);
  const checks = [checksOf(before), checksOf(after)] as const;
  compareChoices(...checks, place);
  compareOpaque(before, ...checks, place);
  compareRules(before, after, ...checks, place);

  const type = from === 'any' ? to : from;
  if (type === 'array') compareLists(before, after, place);
  else if (isContainer(type)) compareFields(before, after, place);
}

function compareTypes(before: Structural, after: Structural, place: Place): void {
  const [from, to] = [typeOf(before), typeOf(after)];
  const description =
    from === 'any' ? `was free-form, and is now of type ${to}` : `changes type from ${from} to ${to}`;
  if (coversType(to, from)) return add(place, to === 'any' ? 'is now free-form' : description);

  const types = to === 'int-or-string' ? ['integer', 'string'] : [to];
  const mistyped = { is: 'failing', check: { type: types } } as const;
  // The server prunes by the schema before it looks at types, so it empties an object that stands where none should.
  const isEmptied = isContainer(from) && !after[PRESERVE];
  add(place, description, isEmptied && from !== 'any' ? 'data-lost' : 'invalid', mistyped);
  if (isEmptied && from === 'any') {
    const check = { type: [...new Set([...types, 'string', 'number', 'boolean'])] };
    add({ ...place, isDetail: true }, description, 'data-lost', { is: 'failing', check });
  }
}

function compareBounds(before: Structural, after: Structural, place: Place): void {
  for (const bound of BOUNDS) {
    const order = compareBound(bound, after, before);
    if (!order) continue;
    const [keyword, exclusive = ''] = keywordsOf(bound) as [string, string?];
    const text = (schema: Structural) =>
      schema[keyword] === undefined
        ? 'none'
        : show(schema[keyword]) + (schema[exclusive] ? ' (exclusive)' : '');
    const description = `changes ${bound} from ${text(before)} to ${text(after)}`;
    const check = { [keyword]: after[keyword], ...(Boolean(after[exclusive]) && { [exclusive]: true }) };
    if (order < 0) add(place, description);
    else add(place, description, 'invalid', { is: 'failing', check });
  }
  const format = narrowFormatOf(after);
  if (format && format !== narrowFormatOf(before)) {
    const check = format === 'int32' ? INT32 : FLOAT32;
    add(place, `must now have the format ${show(format)}`, 'invalid', { is: 'failing', check });
  } else if (!format && narrowFormatOf(before))
    add(place, `no longer has the format ${show(before['format'])}`);
}

function compareChoices({ choices: before }: Checks, { choices: after }: Checks, place: Place): void {
  if (!after) return before && add(place, 'is no longer an enum');
  const failing = { is: 'failing', check: { enum: after } } as const;
  if (!before) return add(place, `must now be one of ${show(after)}`, 'invalid', failing);
  const [removed, added] = [without(before, after), without(after, before)];
  if (removed.length > 0) add(place, `no longer allows ${show(removed)}`, 'invalid', failing);
  if (added.length > 0) add(place, `also allows ${show(added)}`);
}

function compareOpaque(schema: Structural, before: Checks, after: Checks, place: Place): void {
  for (const check of without(after.opaque, before.opaque)) {
    const description = `must now pass ${show(check)}`;
    if (hasAlternative(check, before.opaque) || isForOtherVariant(check, schema)) add(place, description);
    else add(place, description, 'invalid', { is: 'failing', check });
  }
  for (const check of without(before.opaque, after.opaque)) add(place, `need no longer pass ${show(check)}`);
}

function compareRules(old: Structural, next: Structural, before: Checks, after: Checks, place: Place): void {
  const removed = without(before.rules, after.rules, ruleIdentity);
  for (const rule of without(after.rules, before.rules, ruleIdentity)) {
    const description = `has the new rule ${show(rule.rule)}`;
    const replaced = removed.filter((each) => timingOf(each) === timingOf(rule));
    if (spares(rule, next, old) || hasRuleAlternative(rule, replaced)) add(place, description);
    else if (onlyForbidsChange(rule)) add(place, description, 'clients-break');
    else add(place, description, 'invalid', { is: 'unknown', because: 'only the server can run a CEL rule' });
  }
  for (const { rule } of removed) add(place, `no longer has the rule ${show(rule)}`);
}

/** How a server-side apply merges a list or a map decides which of another writer's entries it removes. */
function compareLists(before: Structural, after: Structural, place: Place): void {
  const text = (list: Structural) =>
    list[LIST_TYPE] === 'map' ? `map by ${show(keysOf(list).toSorted())}` : show(list[LIST_TYPE] ?? 'atomic');
  if (text(before) !== text(after)) {
    const description = `changes its list type from ${text(before)} to ${text(after)}`;
    // Items that differ in the old keys still differ when there are more keys.
    const onlyAddsKeys = before[LIST_TYPE] === 'map' && without(keysOf(before), keysOf(after)).length === 0;
    if (onlyAddsKeys || (after[LIST_TYPE] ?? 'atomic') === 'atomic') add(place, description, 'clients-break');
    else add(place, description, 'invalid', { is: 'repeating', fields: keysOf(after) });
  }
  compare(itemsOf(before), itemsOf(after), below(place, `${place.path}[]`, { items: true }));
}

const keysOf = (list: Structural) => (list[LIST_KEYS] ?? []) as string[];

function compareFields(before: Structural, after: Structural, place: Place): void {
  const [from, to] = [before, after].map((schema) => schema[MAP_TYPE] ?? 'granular');
  if (from !== to) add(place, `changes its map type from ${show(from)} to ${show(to)}`, 'clients-break');
  compareEmbedding(before, after, place);

  const names = declaredNames(before, after);
  for (const name of names) {
    const [old, next] = [fieldOf(before, name), fieldOf(after, name)];
    const inner = below(place, pathTo(place.path, name), name);
    if (!next) add(inner, 'is removed', 'data-lost', { is: 'present' });
    else if (!old) add(inner, 'is added');
    else {
      compareDefaults(old, next, name, place);
      compare(old, next, inner);
    }
  }
  compareRequired(before, after, place);

  const [old, next] = [undeclaredOf(before), undeclaredOf(after)];
  const builtIn = after[EMBEDDED] ? ['apiVersion', 'kind', 'metadata'] : [];
  const others = below(place, `${place.path}.*`, { except: new Set([...names, ...builtIn]) });
  if (old && next) compare(old, next, others);
  else if (next) add(others, 'is now kept');
  else if (old) {
    const description = old === FREE_FORM ? '(the unknown fields) is no longer preserved' : 'is removed';
    add(others, description, 'data-lost', { is: 'present' });
  }
}

function compareEmbedding(before: Structural, after: Structural, place: Place): void {
  if (before[EMBEDDED] && !after[EMBEDDED]) {
    add(place, 'is no longer an embedded resource');
    for (const name of ['apiVersion', 'kind', 'metadata']) {
      if (propertyOf(before, name) || fieldOf(after, name)) continue;
      add(below(place, pathTo(place.path, name), name), 'is removed', 'data-lost', { is: 'present' });
    }
  } else if (!before[EMBEDDED] && after[EMBEDDED]) {
    const check = { required: ['apiVersion', 'kind'] };
    add(place, 'is now an embedded resource', 'invalid', { is: 'failing', check });
    const because = 'the server prunes whatever is not part of ObjectMeta';
    const metadata = { ...below(place, `${place.path}.metadata`, 'metadata'), isDetail: true };
    add(metadata, 'must now be ObjectMeta', 'data-lost', { is: 'unknown', because });
  }
}

function compareRequired(before: Structural, after: Structural, place: Place): void {
  const [old, next] = [before.required ?? [], after.required ?? []];
  const at = (name: string) => ({ ...place, path: pathTo(place.path, name) });
  for (const name of without(next, old, String)) {
    // The server fills in defaults before it validates.
    if (defaultOf(propertyOf(after, name)) === undefined)
      add(at(name), 'is now required', 'invalid', { is: 'lacking', name });
  }
  for (const name of without(old, next, String))
    if (fieldOf(after, name)) add(at(name), 'is no longer required');
}

/** The server fills in defaults on each read, so a change shows in objects that nobody has touched. */
function compareDefaults(before: Structural, after: Structural, name: string, holder: Place): void {
  const [old, next] = [defaultOf(before), defaultOf(after)];
  if (sameJson(old, next)) return;
  const place = below(holder, pathTo(holder.path, name), name);
  if (old === undefined) {
    const lacking = { is: 'lacking', name } as const;
    return add({ ...holder, path: place.path }, `gets the default ${show(next)}`, 'value-added', lacking);
  }
  const defaulted = { is: 'defaulted', value: withDefaults(old, before) } as const;
  if (next === undefined) return add(place, `loses its default ${show(old)}`, 'value-changed', defaulted);

  // An object's default may spell out the defaults of its fields. A change of those is reported at the field.
  const isSame =
    sameJson(withoutImplied(old, before), withoutImplied(next, after)) ||
    sameJson(withDefaults(old, after), withDefaults(next, after));
  if (!isSame)
    add(place, `changes its default from ${show(old)} to ${show(next)}`, 'value-changed', defaulted);
}

/** `value` without the fields that equal their own defaults. */
function withoutImplied(value: unknown, schema: Structural | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutImplied(item, schema?.items));
  if (typeof value !== 'object' || value === null || !schema) return value;
  const entries = Object.entries(value).flatMap(([name, child]) => {
    const property = fieldOf(schema, name);
    const isImplied = sameJson(withDefaults(child, property), withDefaults(defaultOf(property), property));
    return isImplied ? [] : [[name, withoutImplied(child, property)] as const];
  });
  return Object.fromEntries(entries);
}

function below(place: Place, path: string, key: Key): Place {
  return { ...place, path, keys: [...place.keys, key] };
}

function add(place: Place, description: string, effect?: CrdEffect, test?: Test): void {
  const { versions, path, keys, isDetail } = place;
  if (isDetail && !effect) return;
  const probe = test && { version: versions.from, keys, test };
  place.changes.push({ version: versions.label, path: path || '.', description, effect, isDetail, probe });
}

/** Part of a schema, for one line of a report. */
function show(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}
