// The server validates each default against its own schema when a CRD is installed. zod never does, so a default that
// breaks its schema is easy to write: `z.string().min(1).default('')`.
import { isIP, isIPv4, isIPv6 } from 'node:net';
import { sameJson } from '../util/json.ts';
import { isRecord } from '../util/options.ts';
import { HOLDS, type OwnRule } from './cel.ts';
import { mayMatch } from './patterns.ts';
import { EMBEDDED, INT_OR_STRING, PRESERVE, propertyOf, RULES, type Structural } from './schema.ts';

/** The server validates a default as it is written, so the defaults of the fields inside it are written in. */
export function withDefaults(value: unknown, schema: Structural | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, schema?.items));
  if (!isRecord(value) || !schema) return value;
  const defaults = Object.entries(schema.properties ?? {})
    .filter(([, child]) => 'default' in child)
    .map(([name, child]) => [name, child['default']] as const);
  return Object.fromEntries(
    [...defaults, ...Object.entries(value)].map(([name, child]) => [
      name,
      withDefaults(child, propertyOf(schema, name) ?? schema.additionalProperties),
    ]),
  );
}

/** Why the server would refuse `value` as a default of `schema`, if it would. A user's CEL rules are not run. */
export function problemWith(value: unknown, schema: Structural, at = 'it'): string | undefined {
  // Only the checks inside `allOf` and `anyOf` have no type, and they leave null to the field that they are on.
  const isTyped = Boolean(schema.type ?? schema[INT_OR_STRING]);
  if (value === null) return (isTyped && !schema['nullable']) || schema.enum ? `${at} is null` : undefined;
  if (isTyped && !hasType(value, schema)) return `${at} is not of type ${schema.type ?? 'integer or string'}`;

  const broken = Object.entries(schema).find(([keyword, bound]) => !obeys(value, keyword, bound, schema));
  if (broken) return `${at} breaks ${broken[0]}: ${JSON.stringify(broken[1])}`;
  const failed = schema[RULES]?.find((rule: OwnRule) => rule[HOLDS]?.(value) === false);
  if (failed) return failed.message;
  for (const check of schema.allOf ?? []) {
    const problem = problemWith(value, check, at);
    if (problem) return problem;
  }
  const alternatives = (schema['anyOf'] as Structural[] | undefined)?.map((check) =>
    problemWith(value, check, at),
  );
  if (alternatives?.every(Boolean)) return alternatives[0];
  return problemInside(value, schema, at);
}

function problemInside(value: unknown, schema: Structural, at: string): string | undefined {
  if (typeof value !== 'object') return undefined;
  const required = [...(schema.required ?? []), ...(schema[EMBEDDED] ? ['apiVersion', 'kind'] : [])];
  const missing = required.find((name) => !Object.hasOwn(value!, name));
  if (missing !== undefined) return `${at} lacks '${missing}'`;

  for (const [name, child] of Object.entries(value!)) {
    const childAt = Array.isArray(value) ? `item ${name} of ${at}` : `'${name}'`;
    const childSchema = schema.items ?? propertyOf(schema, name) ?? schema.additionalProperties;
    const isKept = schema[PRESERVE] || (schema[EMBEDDED] && /^(apiVersion|kind|metadata)$/.test(name));
    if (!childSchema && schema.type && !isKept) return `${childAt} is not a field`;
    const problem = childSchema && problemWith(child, childSchema, childAt);
    if (problem) return problem;
  }
  return undefined;
}

function hasType(value: unknown, { type }: Structural): boolean {
  if (type === undefined) return typeof value === 'string' || Number.isSafeInteger(value);
  if (type === 'integer') return Number.isSafeInteger(value);
  return (Array.isArray(value) ? 'array' : typeof value) === type;
}

/** A keyword that is meant for another type of value is obeyed. */
function obeys(value: unknown, keyword: string, bound: unknown, schema: Structural): boolean {
  if (keyword === 'enum') return schema.enum!.some((choice) => sameJson(choice, value));
  if (keyword === 'not') return problemWith(value, bound as Structural) !== undefined;
  if (typeof value === 'number') return obeysAsNumber(value, keyword, bound as number, schema);
  if (typeof value === 'boolean') return true;
  if (typeof value === 'string' && keyword === 'pattern') return mayMatch(bound as string, value);
  if (typeof value === 'string' && keyword === 'format') return FORMATS.get(bound as string)?.(value) ?? true;

  const unit = typeof value === 'string' ? 'Length' : Array.isArray(value) ? 'Items' : 'Properties';
  if (keyword !== `min${unit}` && keyword !== `max${unit}`) return true;
  // The server counts a string's code points.
  const size = (typeof value === 'string' ? Array.from(value) : Object.keys(value as object)).length;
  return keyword === `min${unit}` ? size >= (bound as number) : size <= (bound as number);
}

function obeysAsNumber(value: number, keyword: string, exactBound: number, schema: Structural): boolean {
  // In a default, though not in an object, the server holds an integer to the format of the string beside it.
  if (keyword === 'format') return !schema[INT_OR_STRING];
  if (!/^(minimum|maximum|multipleOf)$/.test(keyword)) return true;
  // The server compares a whole number with the whole part of the bound.
  const bound = Number.isInteger(value) ? Math.trunc(exactBound) : exactBound;
  if (keyword === 'minimum') return schema['exclusiveMinimum'] ? value > bound : value >= bound;
  if (keyword === 'maximum') return schema['exclusiveMaximum'] ? value < bound : value <= bound;
  // It divides a whole number by an int64, which a larger divisor overflows.
  if (Number.isInteger(value) && bound >= 2 ** 63) return false;
  const times = value / bound;
  return (
    Number.isSafeInteger(Math.round(times)) && Math.abs(times - Math.round(times)) <= 1e-9 * Math.abs(times)
  );
}

const matches = (pattern: RegExp) => (text: string) => pattern.test(text);
const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
const isDateTime = (text: string) =>
  isDate(text.slice(0, 10)) && /^T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i.test(text.slice(10));
const isUuid = matches(/^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i);

/** Looser than the server's own checks, so that no valid default is refused. They catch placeholders such as ''. */
const FORMATS = new Map<string, (text: string) => boolean>([
  ['uri', matches(/^([a-z][a-z\d+.-]*:|\/|\*$)/i)],
  ['email', matches(/.@./)],
  ['hostname', matches(/^[^\s/:@_.][^\s/:@_]*$/)],
  ['ipv4', isIPv4],
  ['ipv6', isIPv6],
  ['cidr', (text) => /\/\d+$/.test(text) && isIP(text.split('/')[0]!) !== 0],
  ['mac', matches(/^[\da-f]+([:.-][\da-f]+)+$/i)],
  ['byte', matches(/^([\w+/]{4})*([\w+/]{2}==|[\w+/]{3}=|[\w+/]{4})$/)],
  ['duration', matches(/^0$|\d\s*[a-z\u00b5]/i)],
  ['date', isDate],
  ['date-time', isDateTime],
  ['datetime', isDateTime],
  ...['uuid', 'uuid3', 'uuid4', 'uuid5'].map((name) => [name, isUuid] as const),
]);
