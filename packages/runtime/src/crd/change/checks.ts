// The checks that a schema makes on one value, apart from CEL rules, in forms that can be compared.
import { field } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import { INT_OR_STRING, propertyOf, RULES, type CelRule, type Structural } from '../schema.ts';
import { typeOf } from './shape.ts';

/** Equal for the same JSON in any key order, as the server returns a schema in an order of its own. */
export function identityOf(value: unknown): string {
  return JSON.stringify(value, (_key, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

/** Those of `some` that are not among `others`. */
export function without<T>(
  some: readonly T[],
  others: readonly T[],
  identity: (each: T) => string = identityOf,
): T[] {
  const known = new Set(others.map((each) => identity(each)));
  return some.filter((each) => !known.has(identity(each)));
}

export const BOUNDS = ['imum', 'Length', 'Items', 'Properties'].flatMap((unit) => [
  `min${unit}`,
  `max${unit}`,
]);
const EXCLUSIVE: Record<string, string> = { minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' };

export function keywordsOf(bound: string): string[] {
  return EXCLUSIVE[bound] ? [bound, EXCLUSIVE[bound]] : [bound];
}

/** Above zero if the bound of `a` refuses a value that the bound of `b` allows, and below zero if it is the reverse. */
export function compareBound(bound: string, a: Structural, b: Structural): number {
  const [first, second] = [strictness(bound, a), strictness(bound, b)];
  return first.limit === second.limit ? first.exclusive - second.exclusive : first.limit - second.limit;
}

/** An upper bound is negated, so that a higher limit is always the stricter one. */
function strictness(bound: string, schema: Structural) {
  const isLower = bound.startsWith('min');
  const given = schema[bound] as number | undefined;
  if (given === undefined) return { limit: isLower && bound !== 'minimum' ? 0 : -Infinity, exclusive: 0 };
  const limit = isLower ? given : -given;
  if (!EXCLUSIVE[bound] || !schema[EXCLUSIVE[bound]]) return { limit, exclusive: 0 };
  return schema.type === 'integer' ? { limit: Math.floor(limit) + 1, exclusive: 0 } : { limit, exclusive: 1 };
}

/** The server checks the range of these two formats of a number, and of no other. */
export function narrowFormatOf(schema: Structural): unknown {
  return schema['format'] === (schema.type === 'integer' ? 'int32' : schema.type === 'number' && 'float')
    ? schema['format']
    : undefined;
}

export interface Checks {
  /** The only values that are allowed, if there is such a list. */
  readonly choices: unknown[] | undefined;
  /** Whether the list is written so that it lets a null through, which a plain `enum` does not. */
  readonly choicesAllowNull: boolean;
  /**
   * The checks that cannot be ordered, such as patterns, each as a small schema. If two of them differ, nothing tells
   * which one allows more values.
   */
  readonly opaque: Structural[];
  readonly rules: readonly CelRule[];
}

export const OPAQUE_KEYWORDS = ['pattern', 'format', 'multipleOf', 'anyOf', 'oneOf', 'not'];
const EITHER_TYPE = identityOf([{ type: 'integer' }, { type: 'string' }]);

export function checksOf(schema: Structural): Checks {
  const isNumeric = schema.type === 'integer' || schema.type === 'number';
  const own = OPAQUE_KEYWORDS.filter(
    (keyword) => schema[keyword] !== undefined && !(keyword === 'format' && isNumeric),
  ).map((keyword): Structural => ({ [keyword]: schema[keyword] }));
  // The anyOf of an int-or-string only repeats its type.
  const opaque = [...own, ...(schema.allOf ?? [])].filter(
    (check) => !(schema[INT_OR_STRING] && identityOf(check['anyOf']) === EITHER_TYPE),
  );
  const rules = schema[RULES] ?? [];
  if (schema.enum) return { choices: schema.enum, choicesAllowNull: false, opaque, rules };

  const inAllOf = opaque.find((check) => check.enum && Object.keys(check).length === 1);
  const inRule = inAllOf ? undefined : rules.find(choicesIn);
  return {
    choices: inAllOf?.enum ?? (inRule && choicesIn(inRule)),
    choicesAllowNull: true,
    opaque: opaque.filter((check) => check !== inAllOf),
    rules: rules.filter((rule) => rule !== inRule),
  };
}

/** Belay 0.1 wrote a nullable enum as this rule, and clusters still hold such CRDs. */
function choicesIn({ rule, message }: CelRule): unknown[] | undefined {
  const list = /^self in (\[.*\])$/s.exec(rule)?.[1];
  return list && message === `must be null or one of ${list}` ? listIn(list) : undefined;
}

/** The values of a CEL list of constants, if it is spelt as JSON. */
export function listIn(text: string): unknown[] | undefined {
  try {
    return JSON.parse(text) as unknown[];
  } catch {
    return undefined;
  }
}

/** Whether no object that `schema` accepts has one of these values in the field `name`. */
export function excludes(schema: Structural, name: string, values: readonly unknown[]): boolean {
  const property = propertyOf(schema, name);
  const choices = property && typeOf(property) !== 'any' && checksOf(property).choices;
  return Boolean(choices) && without(values, choices as unknown[]).length === values.length;
}

/**
 * Whether `check` applies only to a variant of a union that `schema` lacks. Then every value that `schema` accepts
 * passes the check.
 */
export function isForOtherVariant(check: Structural, schema: Structural): boolean {
  return alternativesOf(check).some((alternative) => {
    const { properties = {}, ...rest } = (alternative['not'] ?? {}) as Structural;
    const [[name, tag] = [], another] = Object.entries(properties);
    if (name === undefined || !tag?.enum || another || Object.keys(rest).length > 0) return false;
    const isAlwaysSet = schema.required?.includes(name) || field(propertyOf(schema, name), 'default');
    return Object.keys(alternative).length === 1 && Boolean(isAlwaysSet) && excludes(schema, name, tag.enum);
  });
}

/** One check that a value passes if it passes all of `some`, or all of `others`. */
export function eitherCheck(some: Structural[], others: Structural[]): Structural {
  const [only, another] = some;
  const earlier = another ? [] : alternativesOf(only!);
  return { anyOf: [...(earlier.length > 0 ? earlier : [{ allOf: some }]), { allOf: others }] };
}

/** Whether `check` came from `eitherCheck`, and passes whatever passes all of `checks`. */
export function hasAlternative(check: Structural, checks: readonly Structural[]): boolean {
  return alternativesOf(check).some(
    ({ allOf, ...rest }) => allOf && Object.keys(rest).length === 0 && without(allOf, checks).length === 0,
  );
}

function alternativesOf({ anyOf, ...rest }: Structural): Structural[] {
  return anyOf && Object.keys(rest).length === 0 ? (anyOf as Structural[]) : [];
}
