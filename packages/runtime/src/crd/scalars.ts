// The formats, patterns and bounds of strings and numbers, in a form that the server really enforces.
import { toRe2 } from './patterns.ts';
import { CEL_FIX, refuseSchema, type Structural } from './schema.ts';
import type { JsonSchema } from './source.ts';
import { warnIgnored } from './warnings.ts';

/** The formats that the server knows. It accepts any other name in a CRD, and then checks nothing. */
const FORMATS = new Set(
  (
    'bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ' +
    'ssn hexcolor rgbcolor byte password date duration datetime date-time'
  ).split(' '),
);
const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
/** Kubernetes documents these two formats, but 1.34 still ignores them in a CRD. So they are spelt out. */
export const NAME_FORMATS = new Map([
  ['k8s-short-name', { pattern: `^${LABEL}$`, maxLength: 63 }],
  ['k8s-long-name', { pattern: `^${LABEL}(\\.${LABEL})*$`, maxLength: 253 }],
]);
const NUMBER_FORMATS = ['int32', 'int64', 'float', 'double'];

/** Adds the checks of `schema` to `result`, the node that it is being converted to. */
export function addScalarChecks(result: Structural, schema: JsonSchema, path: string): void {
  // JSON Schema gives an exclusive bound as a number, and a CRD as a flag beside the inclusive keyword.
  const { exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  if (typeof above === 'number') Object.assign(result, { minimum: above, exclusiveMinimum: true });
  if (typeof below === 'number') Object.assign(result, { maximum: below, exclusiveMaximum: true });

  const { format, pattern } = schema as { format?: string; pattern?: string };
  const name = NAME_FORMATS.get(format ?? '');
  if (result.type === 'integer' || result.type === 'number') addNumberChecks(result, format, path);
  else if (!name) Object.assign(result, stringChecks(schema, path));
  else {
    result['pattern'] = name.pattern;
    result['maxLength'] = Math.min(name.maxLength, (result['maxLength'] as number | undefined) ?? Infinity);
    if (pattern !== undefined) result.allOf = [stringChecks({ pattern }, path)];
  }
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
  const { pattern: translated, lacking, flaw } = toRe2(pattern);
  // Libraries spell these two out with lookaheads, and the server has its own check for them.
  if (lacking && (format === 'email' || format === 'hostname')) return { format };
  if (lacking)
    refuseSchema(
      path,
      `has a pattern with '${lacking}', which the server's RE2 syntax lacks. Rewrite it, or use ${CEL_FIX}`,
    );
  if (flaw) refuseSchema(path, `has a pattern with ${flaw}. Rewrite it, or use ${CEL_FIX}`);
  return isEnforced ? { format, pattern: translated } : { pattern: translated };
}

function addNumberChecks(result: Structural, format: string | undefined, path: string): void {
  if (format !== undefined && !NUMBER_FORMATS.includes(format))
    warnIgnored(path, `has the format '${format}', which the server ignores. Use .min() and .max()`);
  if (format !== undefined) result['format'] = format;

  const { minimum = -Infinity, maximum = Infinity } = result as { minimum?: number; maximum?: number };
  // The server compares a whole number with the maximum as an int64. A larger maximum, such as that of z.float64(),
  // would overflow and refuse every whole number.
  let [lowest, highest] = [minimum, maximum < 2 ** 63 ? maximum : Infinity];
  // It also refuses every value of an integer field whose bound is not an integer of the field's own format.
  if (result.type === 'integer') {
    const limit = format === 'int32' ? 2 ** 31 : Infinity;
    lowest = Math.max(Math.ceil(lowest), -limit);
    highest = Math.min(Math.floor(highest), limit - 1);
  }
  if (lowest !== minimum) {
    result['minimum'] = lowest;
    delete result['exclusiveMinimum'];
  }
  if (highest !== maximum) {
    result['maximum'] = highest;
    delete result['exclusiveMaximum'];
  }
  if (highest === Infinity) delete result['maximum'];
}
