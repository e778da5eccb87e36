// Turns JSON Schema into the structural subset that a CRD takes. A keyword is translated or refused, never dropped.
import { field } from '../util/json.ts';
import { isRecord } from '../util/options.ts';
import { CEL_FIX, LOST, refuseSchema, type JsonSchema } from './source.ts';
import { stringChecks } from './strings.ts';

export interface CelRule {
  readonly rule: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly reason?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

export interface Structural {
  [keyword: string]: unknown;
  type?: string;
  properties?: Record<string, Structural>;
  additionalProperties?: Structural;
  items?: Structural;
  required?: string[];
  enum?: unknown[];
  'x-kubernetes-validations'?: readonly CelRule[];
}

export const RULES = 'x-kubernetes-validations';
export const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const LIST_TYPE = 'x-kubernetes-list-type';
const LIST_KEYS = 'x-kubernetes-list-map-keys';
const INT_OR_STRING = 'x-kubernetes-int-or-string';

const words = (text: string) => new Set(text.split(' '));
const COPIED = words(
  'type title description default example externalDocs nullable enum required minimum maximum multipleOf ' +
    'minLength maxLength minItems maxItems minProperties maxProperties x-kubernetes-map-type ' +
    `x-kubernetes-embedded-resource ${RULES} ${PRESERVE} ${LIST_TYPE} ${LIST_KEYS} ${INT_OR_STRING}`,
);
const TRANSLATED = words(
  'const exclusiveMinimum exclusiveMaximum format pattern allOf items uniqueItems properties ' +
    'additionalProperties propertyNames',
);
const NOTES = words('$schema $id $defs $comment id examples deprecated readOnly writeOnly contentEncoding');
const ONE_SHAPE = `Use one object with optional fields, and ${CEL_FIX}; or z.unknown() to store anything`;

interface Place {
  readonly path: string;
  readonly root: JsonSchema;
  /** The references that led here. */
  readonly followed: readonly string[];
  /** The enclosing list whose items the server cannot match with their old versions, if any. */
  readonly unkeyedList?: string | undefined;
}

export function toStructural(root: JsonSchema, path: string): Structural {
  return convert(root, { path, root, followed: [] });
}

function convert(given: unknown, place: Place): Structural {
  const { path } = place;
  const schema = given === true ? {} : given;
  if (!isRecord(schema) || 'not' in schema)
    refuseSchema(path, `is a negation or accepts nothing. Leave it out, or use ${CEL_FIX}`);
  if (typeof schema[LOST] === 'string') refuseSchema(path, schema[LOST]);
  if ('$ref' in schema) return inline(schema, place);
  if ('anyOf' in schema || 'oneOf' in schema || Array.isArray(schema['type'])) return union(schema, place);
  if ('prefixItems' in schema) refuseSchema(path, 'is a tuple. Use an object, or an array of one type');

  const result: Structural = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (COPIED.has(keyword)) result[keyword] = structuredClone(value);
    else if (!TRANSLATED.has(keyword) && !NOTES.has(keyword))
      refuseSchema(path, `has '${keyword}', which a CRD cannot hold. Check the spelling, or use ${CEL_FIX}`);
  }
  if ('const' in schema) result.enum = [schema['const']];
  if (result.enum) typeEnum(result, result.enum, path);
  if (result.type === 'null') refuseSchema(path, 'can only be null. Make another type nullable');
  if (place.unkeyedList && result[RULES]?.some(({ rule }) => /\boldSelf\b/.test(rule))) {
    refuseSchema(
      path,
      `has a rule on oldSelf, but the items of ${place.unkeyedList} have no key to find their old versions by. ` +
        `Give the list .meta({ '${LIST_TYPE}': 'map', '${LIST_KEYS}': ['name'] })`,
    );
  }

  if (result.type === 'object') Object.assign(result, fields(schema, place));
  else if (result.type === 'array') Object.assign(result, list(schema, place));
  else Object.assign(result, scalarChecks(schema, path));
  if ('allOf' in schema) result['allOf'] = furtherChecks(schema, path);
  if (!result.type && !result[INT_OR_STRING]) Object.assign(result, { [PRESERVE]: true, nullable: true });
  if ('default' in result) result['default'] = withDefaults(result['default'], result);
  return result;
}

function inline({ $ref, ...rest }: JsonSchema, place: Place): Structural {
  const reference = String($ref);
  if (reference === '#' || place.followed.includes(reference))
    refuseSchema(place.path, 'is recursive, which a CRD cannot be. Limit the depth, or use z.unknown() here');
  const name = reference.replace('#/$defs/', '').replaceAll('~1', '/').replaceAll('~0', '~');
  const target = field(place.root['$defs'], name);
  if (!isRecord(target)) refuseSchema(place.path, `refers to '${reference}'. Put that schema in its place`);
  return convert({ ...target, ...rest }, { ...place, followed: [...place.followed, reference] });
}

/** A field has one type. The exceptions are null, a choice of constants, and an integer or a string. */
function union({ anyOf, oneOf, type, ...shared }: Record<string, unknown>, place: Place): Structural {
  const all = (anyOf ?? oneOf ?? (type as string[]).map((type) => ({ type }))) as JsonSchema[];
  const branches = all.filter((branch) => branch['type'] !== 'null');
  if (branches.length < all.length) shared['nullable'] = true;
  if (typeof type === 'string') shared['type'] = type;
  if (branches.length === 1) {
    const rules = [branches[0]![RULES] ?? [], shared[RULES] ?? []].flat();
    return convert({ ...branches[0], ...shared, ...(rules.length > 0 && { [RULES]: rules }) }, place);
  }

  const options = branches.map((branch) => convert(branch, place));
  if (options.every((option) => option.enum))
    return convert({ ...shared, enum: options.flatMap((option) => option.enum) }, place);
  const types = options.map((option) => (option.enum || option[RULES] ? 'other' : String(option.type)));
  if (types.sort().join() !== 'integer,string')
    refuseSchema(
      place.path,
      `is a union, and a CRD allows only that of an integer and a string. ${ONE_SHAPE}`,
    );
  // Each bound applies to values of its own type only, so those of both can stand side by side.
  const { type: _, format: __, ...bounds } = { ...options[0], ...options[1] };
  const either = [{ type: 'integer' }, { type: 'string' }];
  return { ...bounds, ...convert({ ...shared, [INT_OR_STRING]: true }, place), anyOf: either };
}

function typeEnum(result: Structural, all: unknown[], path: string): void {
  const values = all.filter((value) => value !== null);
  const [type, ...others] = new Set(values.map((value) => typeof value));
  if (!type || others.length > 0) refuseSchema(path, 'has constants of mixed types. Use strings for all');
  result.type = values.every(Number.isInteger) ? 'integer' : type;
  if (values.length < all.length) result['nullable'] = true;
  result.enum = values;
  if (!result['nullable']) return;
  // No `enum` lets a null through, even one that lists it. A rule is not run on a null.
  delete result.enum;
  const choices = JSON.stringify(values);
  const rule = { rule: `self in ${choices}`, message: `must be null or one of ${choices}` };
  result[RULES] = [...(result[RULES] ?? []), rule];
}

function scalarChecks(schema: JsonSchema, path: string): Structural {
  const { type, format, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  const numeric = type === 'integer' || type === 'number';
  return {
    ...(numeric ? format !== undefined && { format } : stringChecks(schema, path)),
    ...(typeof above === 'number' && { minimum: above, exclusiveMinimum: true }),
    ...(typeof below === 'number' && { maximum: below, exclusiveMaximum: true }),
  };
}

/** Several patterns or divisors on one value. */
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

  const declared = Array.isArray(names)
    ? names.map((name: string) => [name, rest] as const)
    : Object.entries(properties as JsonSchema);
  const result: Structural = {};
  if (declared.length > 0) {
    result.properties = Object.fromEntries(
      declared.map(([name, child]) => [name, convert(child, { ...place, path: `${path}.${name}` })]),
    );
  }
  // The server prunes undeclared fields by itself.
  if (rest === false || names) return result;
  if (Object.keys(rest as object).length === 0) return { ...result, [PRESERVE]: true };
  if (result.properties)
    refuseSchema(path, 'has both named fields and a catch-all. Move the catch-all into a record of its own');
  return { additionalProperties: convert(rest, { ...place, path: `${path}.*` }) };
}

function list(schema: JsonSchema, place: Place): Structural {
  const { path } = place;
  const listType = schema[LIST_TYPE] ?? (schema['uniqueItems'] ? 'set' : undefined);
  const unkeyedList = place.unkeyedList ?? (listType === 'map' ? undefined : path);
  const items = convert(schema['items'] ?? true, { ...place, path: `${path}[]`, unkeyedList });

  const keys = (schema[LIST_KEYS] ?? []) as string[];
  if ((listType === 'map') !== keys.length > 0)
    refuseSchema(path, `needs both '${LIST_TYPE}': 'map' and '${LIST_KEYS}', or neither`);
  for (const key of keys) {
    if (!items.required?.includes(key) && field(field(items.properties, key), 'default') === undefined)
      refuseSchema(
        path,
        `is keyed by '${key}', which an item may lack. Make it required, or give it a default`,
      );
  }
  if (listType === 'set' && items.type === 'object') items['x-kubernetes-map-type'] ??= 'atomic';
  return listType ? { items, [LIST_TYPE]: listType } : { items };
}

/** The server runs CEL rules on a default as it is written, without the defaults inside it. */
export function withDefaults(value: unknown, schema: Structural | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, schema?.items));
  if (!isRecord(value) || !schema) return value;
  const { properties = {}, additionalProperties } = schema;
  const absent = Object.entries(properties).filter(([, child]) => 'default' in child);
  return Object.fromEntries([
    ...absent.map(([name, child]) => [name, child['default']]),
    ...Object.entries(value).map(([name, child]) => [
      name,
      withDefaults(child, properties[name] ?? additionalProperties),
    ]),
  ]);
}
