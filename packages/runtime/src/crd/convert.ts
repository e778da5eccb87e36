// Turns JSON Schema into the structural schema of a CRD. A keyword that checks something is translated or refused,
// never dropped: Belay does not run the schema itself, so a check that the CRD lacks is made by nobody.
import { field } from '../util/json.ts';
import { isRecord } from '../util/options.ts';
import { checkRules, usesOldSelf } from './cel.ts';
import { problemWith, withDefaults } from './defaults.ts';
import { checkExtensions, copyKeywords } from './keywords.ts';
import { addScalarChecks, NAME_FORMATS, stringChecks } from './scalars.ts';
import { CEL_FIX, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, RULES } from './schema.ts';
import { maxEntries, moveEnumIntoAllOf, refuseSchema, type Structural } from './schema.ts';
import { UNTRANSLATABLE, type JsonSchema } from './source.ts';
import { discriminatorOf, mergeVariants } from './variants.ts';
import { warnIgnored } from './warnings.ts';

interface Place {
  readonly path: string;
  readonly root: JsonSchema;
  /** The references that led here. Meeting one of them again means that the schema is recursive. */
  readonly followed: readonly string[];
  /** How many values of this schema one object can hold. */
  readonly instances: number;
}

export function toStructural(root: JsonSchema, path: string): Structural {
  const result = convert(root, { path, root, followed: [], instances: 1 });
  finish(result, path);
  return result;
}

function convert(given: unknown, place: Place): Structural {
  const { path } = place;
  const schema = given === true ? {} : given;
  if (!isRecord(schema) || 'not' in schema)
    refuseSchema(path, `is a negation or accepts nothing. Leave it out, or use ${CEL_FIX}`);
  if (typeof schema[UNTRANSLATABLE] === 'string') refuseSchema(path, schema[UNTRANSLATABLE]);
  if ('$ref' in schema) return inline(schema, place);
  if ('anyOf' in schema || 'oneOf' in schema || Array.isArray(schema['type'])) return union(schema, place);
  if ('prefixItems' in schema) refuseSchema(path, 'is a tuple. Use an object, or an array of one type');

  const result = copyKeywords(schema, path);
  if ('const' in schema) result.enum = [schema['const']];
  if (result.enum) inferTypeOfEnum(result, result.enum, path);
  if (result.type === 'null') refuseSchema(path, 'can only be null. Make another type nullable');

  if (result.type === 'object') Object.assign(result, fields(schema, place));
  else if (result.type === 'array') Object.assign(result, list(schema, place));
  else addScalarChecks(result, schema, path);
  if ('allOf' in schema) result.allOf = [...(result.allOf ?? []), ...furtherChecks(schema, path)];
  // A field of any type, which is to keep whatever it is given.
  if (!result.type && !result[INT_OR_STRING]) Object.assign(result, { [PRESERVE]: true, nullable: true });
  return result;
}

/** A CRD has no references, so each is replaced by what it refers to. */
function inline({ $ref, ...rest }: JsonSchema, place: Place): Structural {
  const reference = String($ref);
  if (reference === '#' || place.followed.includes(reference))
    refuseSchema(place.path, 'is recursive, which a CRD cannot be. Limit the depth, or use z.unknown() here');
  const name = reference.replace('#/$defs/', '').replaceAll('~1', '/').replaceAll('~0', '~');
  const target = field(place.root['$defs'], name);
  if (!isRecord(target)) refuseSchema(place.path, `refers to '${reference}'. Put that schema in its place`);
  return convert({ ...target, ...rest }, { ...place, followed: [...place.followed, reference] });
}

/** A field of a CRD has one type, so only the unions that can be said with one type are translated. */
function union({ anyOf, oneOf, type, ...shared }: Record<string, unknown>, place: Place): Structural {
  const all = (anyOf ?? oneOf ?? (type as string[]).map((type) => ({ type }))) as JsonSchema[];
  const branches = all.filter((branch) => branch['type'] !== 'null');
  if (branches.length < all.length) shared['nullable'] = true;
  if (typeof type === 'string') shared['type'] = type;
  if (branches.length === 0) return convert({ type: 'null' }, place);
  if (branches.length === 1) {
    const rules = [branches[0]![RULES] ?? [], shared[RULES] ?? []].flat();
    return convert({ ...branches[0], ...shared, ...(rules.length > 0 && { [RULES]: rules }) }, place);
  }

  const converted = branches.map((branch) => convert(branch, place));
  if (converted.some((option) => option['nullable'])) shared['nullable'] = true;
  const options = converted.map(({ nullable: _, ...option }): Structural => option);
  const discriminator = discriminatorOf(options);
  if (discriminator !== undefined) {
    const merged = mergeVariants(options, discriminator, place);
    const own = convert({ ...shared, type: 'object' }, place);
    const rules = [merged[RULES] ?? [], own[RULES] ?? []].flat();
    return { ...merged, ...own, ...(rules.length > 0 && { [RULES]: rules }) };
  }

  const hasRules = options.some((option) => option[RULES]);
  if (options.every((option) => option.enum)) {
    if (hasRules) warnIgnored(place.path, 'has a CEL rule on one of its constants. Put it on the union');
    return convert({ ...shared, enum: options.flatMap((option) => option.enum) }, place);
  }
  const types = new Set(options.map((option) => option.type));
  const isIntOrString = types.size === 2 && types.has('integer') && types.has('string');
  const bounds = isIntOrString && !hasRules && intOrStringBounds(options);
  if (bounds) {
    const either = [{ type: 'integer' }, { type: 'string' }];
    const result = { ...bounds, ...convert({ ...shared, [INT_OR_STRING]: true }, place), anyOf: either };
    return yieldFormatToDefault(
      result,
      branches.find((branch) => branch['type'] === 'string')?.['format'],
      place.path,
    );
  }
  return refuseSchema(
    place.path,
    'is a union that a CRD cannot hold. Use z.discriminatedUnion() for objects, z.union([z.int(), z.string()]), ' +
      `or one object with optional fields and ${CEL_FIX}; or z.unknown() to store anything`,
  );
}

/**
 * Each bound applies to values of its own type only, so those of the integer and of the string can stand side by
 * side.
 */
function intOrStringBounds(options: readonly Structural[]): Structural | undefined {
  const [integer, ...strings] = options.toSorted((a, b) => a.type!.localeCompare(b.type!));
  if (integer!.enum || strings[0]!.type !== 'string') return undefined;
  let string = strings[0]!;
  if (strings.every((option) => option.enum)) {
    // An `enum` would apply to the integers too, and a pattern does not.
    const words = strings.flatMap((option) => option.enum as string[]);
    string = { pattern: `^(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})$` };
  } else if (strings.length > 1) return undefined;
  const { type: _, format: __, ...bounds } = { ...integer, ...string };
  // A schema has room for one format. The integer's is already expressed by its bounds, and the string's is kept unless
  // a pattern expresses it.
  if (string['format'] && !string['pattern']) Object.assign(bounds, { format: string['format'] });
  return integer!.allOf && string.allOf ? { ...bounds, allOf: [...integer!.allOf, ...string.allOf] } : bounds;
}

/**
 * The server holds the default of an int-or-string to the string's format, even if that default is an integer, and
 * refuses the CRD if it does not fit. So the format is left out where it alone stands in the way.
 */
function yieldFormatToDefault(schema: Structural, format: unknown, path: string): Structural {
  if (!('default' in schema) || !problemWith(schema['default'], schema)) return schema;
  const { [NAME_FORMATS.has(format as string) ? 'pattern' : 'format']: _, ...plain } = schema;
  if (problemWith(schema['default'], plain)) return schema;
  warnIgnored(
    path,
    "has a default that does not fit its string's format, so the format is not checked. Use a pattern",
  );
  return plain;
}

function inferTypeOfEnum(result: Structural, all: unknown[], path: string): void {
  const values = all.filter((value) => value !== null);
  const [type, ...others] = new Set(values.map((value) => (Array.isArray(value) ? 'array' : typeof value)));
  if (!type || others.length > 0) refuseSchema(path, 'has constants of mixed types. Use strings for all');
  result.type = values.every(Number.isSafeInteger) ? 'integer' : type;
  if (values.length < all.length) result['nullable'] = true;
  result.enum = values;
}

/** Several patterns or divisors on one value. Any other `allOf` is an intersection of schemas. */
function furtherChecks({ allOf, type }: JsonSchema, path: string): Structural[] {
  return (allOf as JsonSchema[]).map((part) => {
    if (!type || !Object.keys(part).every((key) => key === 'pattern' || key === 'multipleOf'))
      refuseSchema(path, 'is an intersection. Make it one schema, as .extend() does');
    return { ...part, ...stringChecks(part, path) };
  });
}

function fields(schema: JsonSchema, place: Place): Structural {
  const { path } = place;
  const { properties = {}, additionalProperties: rest = false, propertyNames = {} } = schema;
  const { type: _, description: __, enum: names, ...keyChecks } = propertyNames as JsonSchema;
  if (Object.keys(keyChecks).length > 0)
    refuseSchema(path, `restricts its keys. Use plain string keys, and check self.all(key, …) in ${CEL_FIX}`);

  // A record whose keys are an enum is an object with those fields.
  const declared = Array.isArray(names)
    ? names.map((name: string) => [name, rest] as const)
    : Object.entries(properties as JsonSchema);
  const result: Structural = {};
  if (declared.length > 0) {
    result.properties = Object.fromEntries(
      declared.map(([name, child]) => [name, convert(child, { ...place, path: `${path}.${name}` })]),
    );
  }
  // A closed object needs no keyword, and may have none: the server prunes or refuses undeclared fields by itself.
  if (rest === false || names) return result;
  if (Object.keys(rest as object).length === 0) return { ...result, [PRESERVE]: true };
  if (result.properties)
    refuseSchema(path, 'has both named fields and a catch-all. Move the catch-all into a record of its own');
  const instances = place.instances * maxEntries(schema);
  return { additionalProperties: convert(rest, { ...place, path: `${path}.*`, instances }) };
}

function list(schema: JsonSchema, place: Place): Structural {
  const instances = place.instances * maxEntries(schema);
  const items = convert(schema['items'] ?? true, { ...place, path: `${place.path}[]`, instances });
  // The server refuses `uniqueItems`, and a set says the same. The objects in a set must be atomic.
  const listType = schema[LIST_TYPE] ?? (schema['uniqueItems'] ? 'set' : undefined);
  if (listType === 'set' && items.type === 'object') items[MAP_TYPE] ??= 'atomic';
  return listType ? { items, [LIST_TYPE]: listType } : { items };
}

interface Enclosure {
  /** The enclosing list, if any, whose items the server cannot match with their old versions. */
  readonly unkeyedList?: string | undefined;
  /** Inside a record (`additionalProperties`), the API server does not validate defaults. */
  readonly isInRecord?: boolean;
}

/**
 * Checks the schema as the server will. It is a second pass because a node is final only once its unions are merged.
 */
function finish(schema: Structural, path: string, enclosure: Enclosure = {}): void {
  const { unkeyedList, isInRecord } = enclosure;
  checkRules(schema, path);
  if (unkeyedList && schema[RULES]?.some(usesOldSelf)) {
    refuseSchema(
      path,
      `has a rule on oldSelf, but the items of ${unkeyedList} have no key to find their old versions by. ` +
        `Give the list .meta({ '${LIST_TYPE}': 'map', '${LIST_KEYS}': ['name'] })`,
    );
  }
  const { properties = {}, additionalProperties: entry, items } = schema;
  for (const [name, child] of Object.entries(properties)) finish(child, `${path}.${name}`, enclosure);
  if (entry) finish(entry, `${path}.*`, { unkeyedList, isInRecord: true });
  const isKeyed = schema[LIST_TYPE] === 'map';
  if (items)
    finish(items, `${path}[]`, isKeyed ? enclosure : { ...enclosure, unkeyedList: unkeyedList ?? path });

  checkExtensions(schema, path);
  if (schema['nullable']) moveEnumIntoAllOf(schema);
  if (!('default' in schema)) return;
  schema['default'] = withDefaults(schema['default'], schema);
  const problem = !isInRecord && problemWith(schema['default'], schema);
  if (problem)
    refuseSchema(
      path,
      `has a default that the server refuses: ${problem}. Change it, or use .optional() in its place`,
    );
}
