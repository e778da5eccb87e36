// The formats, patterns and bounds of strings and numbers, in a form that the server really enforces.
import { toRe2 } from './patterns.ts';
import { CEL_FIX, refuseSchema, type Structural } from './schema.ts';
import type { JsonSchema } from './source.ts';

/** The formats that the server knows. It accepts any other name in a CRD, and then checks nothing. */
const FORMATS = new Set(
  (
    'bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ' +
    'ssn hexcolor rgbcolor byte password date duration datetime date-time'
  ).split(' '),
);
const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
/** Kubernetes documents these two formats, but 1.34 still ignores them in a CRD. So they are spelt out. */
const NAME_FORMATS = new Map([
  ['k8s-short-name', { pattern: `^${LABEL}$`, maxLength: 63 }],
  ['k8s-long-name', { pattern: `^${LABEL}(\\.${LABEL})*$`, maxLength: 253 }],
]);
const NUMBER_FORMATS = ['int32', 'int64', 'float', 'double'];

/** The keywords to add to `result`, the node that `schema` is being converted to. */
export function scalarChecks(schema: JsonSchema, result: Structural, path: string): Structural {
  if (result.type === 'integer' || result.type === 'number') return numberChecks(schema, result, path);
  const name = NAME_FORMATS.get(schema['format'] as string);
  if (!name) return { ...stringChecks(schema, path), ...bounds(schema) };

  const own = stringChecks({ pattern: schema['pattern'] }, path);
  return {
    pattern: name.pattern,
    maxLength: Math.min(name.maxLength, (result['maxLength'] as number | undefined) ?? Infinity),
    ...(own['pattern'] !== undefined && { allOf: [own] }),
  };
}

export function stringChecks(schema: JsonSchema, path: string): Structural {
  const { format, pattern } = schema as { format?: string; pattern?: string };
  const isEnforced = format !== undefined && FORMATS.has(format);
  if (pattern === undefined) {
    if (isEnforced) return { format };
    // A string with several patterns has them in `allOf`, and one of those spells its format out.
    if (format === undefined || 'allOf' in schema) return {};
    refuseSchema(path, `has the format '${format}', which the server ignores. Use a pattern, or ${CEL_FIX}`);
  }
  const translated = toRe2(pattern);
  if ('pattern' in translated) return isEnforced ? { format, ...translated } : translated;
  // Libraries spell these two out with lookaheads, and the server has its own check for them.
  if (format === 'email' || format === 'hostname') return { format };
  return refuseSchema(path, `has a pattern with ${translated.problem}. Rewrite it, or use ${CEL_FIX}`);
}

/** JSON Schema gives an exclusive bound as a number, and a CRD as a flag beside the inclusive keyword. */
function bounds({ exclusiveMinimum: above, exclusiveMaximum: below }: JsonSchema): Structural {
  return {
    ...(typeof above === 'number' && { minimum: above, exclusiveMinimum: true }),
    ...(typeof below === 'number' && { maximum: below, exclusiveMaximum: true }),
  };
}

function numberChecks(schema: JsonSchema, result: Structural, path: string): Structural {
  const { format } = schema as { format?: string };
  if (format !== undefined && !NUMBER_FORMATS.includes(format))
    refuseSchema(path, `has the format '${format}', which the server ignores. Use .min() and .max()`);
  const checks: Structural = { ...(format !== undefined && { format }), ...bounds(schema) };
  // The server compares a whole number with the bound as an int64. A larger maximum, such as that of z.float64(),
  // would overflow and refuse them all, and no number in practice comes near it.
  if ((({ ...result, ...checks }['maximum'] as number | undefined) ?? 0) >= 2 ** 63)
    Object.assign(checks, { maximum: undefined, exclusiveMaximum: undefined });
  if (result.type !== 'integer') return checks;

  // The server refuses every value of an integer field whose bound is not an integer of the field's own format.
  const limit = format === 'int32' ? 2 ** 31 : Infinity;
  const { minimum = -limit, maximum = limit } = { ...result, ...checks } as {
    minimum?: number;
    maximum?: number;
  };
  const lowest = Math.max(Math.ceil(minimum), -limit);
  const highest = Math.min(Math.floor(maximum), limit - 1);
  if (lowest !== minimum) delete checks['exclusiveMinimum'];
  if (highest !== maximum) delete checks['exclusiveMaximum'];
  if (Number.isFinite(lowest)) checks['minimum'] = lowest;
  if (Number.isFinite(highest)) checks['maximum'] = highest;
  return checks;
}
