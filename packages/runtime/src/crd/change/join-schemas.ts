// Joins a live schema with a wanted one. The result keeps every value that either keeps, and accepts every value that
// either accepts, because nothing says which of the two is the newer, or which of them the objects were written under.
import { sameJson } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import { withDefaults } from '../defaults.ts';
import {
  EMBEDDED,
  INT_OR_STRING,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  PRESERVE,
  propertyOf,
  RULES,
  type CelRule,
  type Structural,
} from '../schema.ts';
import {
  BOUNDS,
  checksOf,
  compareBound,
  eitherCheck,
  hasAlternative,
  isForOtherVariant,
  keywordsOf,
  narrowFormatOf,
  OPAQUE_KEYWORDS,
  without,
} from './checks.ts';
import {
  eitherRule,
  hasRuleAlternative,
  onlyForbidsChange,
  readsOnlyDefaulted,
  ruleIdentity,
  spares,
  timingOf,
} from './rules.ts';
import { coversType, declaredNames, defaultOf, isBuiltIn, isContainer, pathTo, typeOf } from './shape.ts';

interface Place {
  readonly path: string;
  /** Collects the places where no one schema fits both. */
  readonly conflicts: string[];
  /** Whether the live schema keeps unknown fields here although this node does not say so, as the items of a list can. */
  readonly inheritsPreserve?: boolean;
  /** Whether this is a built-in field of an object, or inside one, which the server never prunes by the schema. */
  readonly isBuiltIn?: boolean;
}

export function joinSchemas(
  live: Structural,
  wanted: Structural,
): { schema: Structural; conflicts: string[] } {
  const conflicts: string[] = [];
  const schema = join(
    { ...live, [EMBEDDED]: true },
    { ...wanted, [EMBEDDED]: true },
    { path: '', conflicts },
  );
  copy(schema, live, [EMBEDDED]);
  return { schema, conflicts };
}

function join(live: Structural, wanted: Structural, place: Place): Structural {
  const [from, to] = [typeOf(live), typeOf(wanted)];
  if (from === 'any' && to !== 'any') return live;
  // A free-form value has no place for the defaults and rules inside a live object.
  if (from !== to && (isContainer(from) || !(coversType(to, from) || coversType(from, to)))) {
    place.conflicts.push(`${place.path} is of type ${from} in the cluster, and ${to} in this release`);
    return live;
  }

  // Whatever is not mentioned below, such as a description, follows the wanted schema.
  const result = { ...wanted };
  if (!coversType(to, from)) copy(result, live, ['type', INT_OR_STRING]);
  if (live['nullable']) result['nullable'] = true;
  if (live[PRESERVE] && !result[INT_OR_STRING]) result[PRESERVE] = true;
  // These decide what an apply merges and what it replaces, and the server's record of field owners is written in them.
  const topology = [LIST_TYPE, LIST_KEYS, MAP_TYPE, EMBEDDED];
  if (!topology.every((keyword) => sameJson(live[keyword], wanted[keyword]))) copy(result, live, topology);

  for (const bound of BOUNDS)
    if (compareBound(bound, wanted, live) > 0) copy(result, live, keywordsOf(bound));
  joinChecks(live, wanted, result);
  if (to === 'array') joinItems(live, wanted, result, place);
  else if (isContainer(to)) joinFields(live, wanted, result, place);

  // An object that was stored before the field had a default still lacks the field, and reads as whatever the default is.
  if (defaultOf(live) !== undefined && !sameJson(live['default'], wanted['default']))
    result['default'] = withDefaults(live['default'], result);
  return result;
}

function joinItems(live: Structural, wanted: Structural, result: Structural, place: Place): void {
  const inheritsPreserve = Boolean(live[PRESERVE] || place.inheritsPreserve);
  const items = join(live.items ?? {}, wanted.items ?? {}, {
    ...place,
    path: `${place.path}[]`,
    inheritsPreserve,
  });
  // The server demands that each key of a list is required or has a default.
  const keys = (result[LIST_KEYS] ?? []) as string[];
  const needed = keys.filter((key) => defaultOf(propertyOf(items, key)) === undefined);
  const missing = without(needed, items.required ?? []);
  result.items = missing.length > 0 ? { ...items, required: [...(items.required ?? []), ...missing] } : items;
}

function joinFields(live: Structural, wanted: Structural, result: Structural, place: Place): void {
  const wasFreeForm = Boolean(live[PRESERVE] || place.inheritsPreserve) && !place.isBuiltIn;
  const inner = (path: string, builtIn = false) => ({
    ...place,
    path,
    inheritsPreserve: false,
    isBuiltIn: place.isBuiltIn || builtIn,
  });
  const fields = Array.from(declaredNames(wanted, live), (name) => {
    const [old, next] = [propertyOf(live, name), propertyOf(wanted, name)];
    if (old && next) return [name, join(old, next, inner(pathTo(place.path, name), isBuiltIn(live, name)))];
    return [name, old ?? (wasFreeForm && !isBuiltIn(live, name) ? preserving(next!) : next)];
  });
  if (fields.length > 0) result.properties = Object.fromEntries(fields) as Record<string, Structural>;

  const [old, next] = [live.additionalProperties, wanted.additionalProperties];
  if (isRecord(old) && isRecord(next))
    result.additionalProperties = join(old, next, inner(`${place.path}.*`));
  else if (isRecord(old) && wanted[PRESERVE]) {
    // The map becomes free-form. As in `join`, that leaves no place for the defaults and rules inside its entries.
    if (old.type === 'object' || old.type === 'array')
      place.conflicts.push(`${place.path}.* is of type ${old.type} in the cluster, and any in this release`);
  } else if (old || wasFreeForm) copy(result, live, ['additionalProperties']);
  if (fields.length > 0 && (isRecord(old) || isRecord(result.additionalProperties)))
    place.conflicts.push(`${place.path} is a map in one schema, and has named fields in the other`);

  // What only one side requires, the other side's objects may lack. A default fills it in before anything is validated.
  const [before, after] = [new Set(live.required), new Set(wanted.required)];
  const required = [...new Set([...after, ...before])].filter(
    (name) => (before.has(name) && after.has(name)) || defaultOf(propertyOf(result, name)) !== undefined,
  );
  put(result, 'required', required);
}

/**
 * Makes a new field keep unknown fields at every depth. The live schema kept anything at this place, so stored objects
 * may hold more there than the new field declares.
 */
function preserving(schema: Structural): Structural {
  const { properties, additionalProperties, items } = schema;
  const fields = Object.entries(properties ?? {}).map(([name, child]) => [
    name,
    isBuiltIn(schema, name) ? child : preserving(child),
  ]);
  return {
    ...schema,
    ...(!schema[INT_OR_STRING] && { [PRESERVE]: true }),
    ...(properties && { properties: Object.fromEntries(fields) as Record<string, Structural> }),
    ...(isRecord(additionalProperties) && { additionalProperties: preserving(additionalProperties) }),
    ...(items && { items: preserving(items) }),
  };
}

function joinChecks(live: Structural, wanted: Structural, result: Structural): void {
  const [old, next] = [checksOf(live), checksOf(wanted)];
  const choices = old.choices && next.choices && [...next.choices, ...without(old.choices, next.choices)];
  const opaque = joinOpaque(old.opaque, next.opaque, live, wanted);
  const rules = joinRules(old.rules, next.rules, live, wanted);
  const isNumeric = (schema: Structural) => schema.type === 'integer' || schema.type === 'number';
  const keepsType = typeOf(result) === typeOf(wanted);
  const keepsFormat =
    keepsType && (!narrowFormatOf(wanted) || narrowFormatOf(wanted) === narrowFormatOf(live));
  const allowsNull = [live, wanted].some((schema) => schema['nullable'] && !schema.enum);
  const isAsWanted =
    keepsFormat &&
    sameJson([choices, opaque, rules], [next.choices, next.opaque, next.rules]) &&
    !(allowsNull && wanted.enum);
  if (isAsWanted) return;

  for (const keyword of [...OPAQUE_KEYWORDS, 'enum']) delete result[keyword];
  if (isNumeric(result)) copy(result, keepsFormat ? wanted : live, ['format']);
  if (result[INT_OR_STRING]) result['anyOf'] = [{ type: 'integer' }, { type: 'string' }];
  // Each check goes back to its own keyword if that is free. A format in particular decides the type that CEL sees.
  const allOf = opaque.filter((check) => {
    const [keyword = '', another] = Object.keys(check);
    const fits = !another && OPAQUE_KEYWORDS.includes(keyword) && !(keyword in result);
    if (fits) Object.assign(result, check);
    return !fits;
  });
  // An `enum` refuses null, unless it stands inside `allOf`.
  if (choices && allowsNull) allOf.push({ enum: choices });
  else if (choices) result.enum = choices;
  put(result, 'allOf', allOf);
  put(result, RULES, rules);
}

/**
 * A check that only one side makes has to go, as the other side's values may fail it. But when each side has a check
 * of its own, such as a pattern that was edited, a value must still pass one of the two.
 */
function joinOpaque(
  old: Structural[],
  next: Structural[],
  live: Structural,
  wanted: Structural,
): Structural[] {
  const onlyOld = without(old, next).filter((check) => !isForOtherVariant(check, wanted));
  const onlyNext = without(next, old).filter((check) => !isForOtherVariant(check, live));
  const shared = without([...next, ...without(old, next)], [...onlyOld, ...onlyNext]);
  if (onlyOld.length === 0 || onlyNext.length === 0) return shared;
  const isJoined = onlyOld.every((check) => hasAlternative(check, next));
  return [...shared, ...(isJoined ? onlyOld : [eitherCheck(onlyOld, onlyNext)])];
}

/**
 * Does for CEL rules what `joinOpaque` does for other checks. A rule about a field that only one side declares is kept,
 * if it cannot refuse an object that the other side accepts.
 */
function joinRules(
  old: readonly CelRule[],
  next: readonly CelRule[],
  live: Structural,
  wanted: Structural,
): CelRule[] {
  const others = without(old, next, ruleIdentity);
  const kept = others.filter((rule) => spares(rule, live, wanted));
  // Immutability makes no stored object invalid, so it simply follows the release that runs.
  const onlyOld = others.filter((rule) => !kept.includes(rule) && !onlyForbidsChange(rule));
  const onlyNext = without(next, old, ruleIdentity).filter(
    (rule) => !spares(rule, wanted, live) && !onlyForbidsChange(rule),
  );

  const joined = [...Map.groupBy(onlyOld, timingOf)].flatMap(([timing, some]) => {
    const rivals = onlyNext.filter((rule) => timingOf(rule) === timing);
    if (rivals.length === 0) return some.filter((rule) => readsOnlyDefaulted(rule, live, wanted));
    if (some.every((rule) => hasRuleAlternative(rule, rivals))) return some;
    return rivals.every((rule) => hasRuleAlternative(rule, some)) ? rivals : [eitherRule(some, rivals)];
  });
  return [...without(next, onlyNext, ruleIdentity), ...kept, ...joined];
}

function copy(target: Structural, source: Structural, keywords: readonly string[]): void {
  for (const keyword of keywords) {
    if (source[keyword] === undefined) delete target[keyword];
    else target[keyword] = source[keyword];
  }
}

/** The server leaves an empty list out. */
function put(target: Structural, keyword: string, list: readonly unknown[]): void {
  copy(target, list.length > 0 ? { [keyword]: list } : {}, [keyword]);
}
