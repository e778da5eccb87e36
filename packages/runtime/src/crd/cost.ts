// The server refuses a CRD whose CEL rules could cost too much on the largest object that it might be sent. A rule
// inside a list or record runs once for each entry, so a cheap rule can be over the limit there. This repeats the
// server's estimate for the rules that make a field immutable, so that the error can give a path and a fix.
import { isVisibleToCel } from './cel.ts';
import { INT_OR_STRING, maxEntries, propertyOf, refuseSchema, type Structural } from './schema.ts';

const MAX_REQUEST_BYTES = 3 * 2 ** 20;
const RULE_LIMIT = 10_000_000;
const CRD_LIMIT = 100_000_000;
/** The shortest and longest JSON of the formats that CEL reads as times and durations. */
const FORMAT_BYTES = new Map([
  ['date', { min: 12, max: 12 }],
  ['date-time', { min: 21, max: 32 }],
  ['duration', { min: 3, max: 32 }],
]);

export class CostBudget {
  #spent = 0;

  /**
   * Counts a rule on `schema`, of which one object can hold `instances`: Infinity if an enclosing list has no
   * maximum.
   */
  charge(cost: number, schema: Structural, instances: number, path: string): void {
    const runs = Number.isFinite(instances)
      ? instances
      : Math.floor(MAX_REQUEST_BYTES / (minBytes(schema) + 1));
    this.#spent += cost * runs;
    if (cost * runs <= RULE_LIMIT && this.#spent <= CRD_LIMIT) return;
    // Counting starts again, or every later rule would be blamed as well.
    this.#spent = 0;
    refuseSchema(
      path,
      `needs a CEL rule to stay immutable, which could run ${runs} times on one object: more than the server allows. ` +
        'Bound the lists and records around it, with .max(100) and .meta({ maxProperties: 100 }), ' +
        'and give the immutable value a maximum length',
    );
  }
}

/** `self == oldSelf`: one for each variable, and one for every ten characters or entries. */
export function costOfComparing(schema: Structural): number {
  return 2 + Math.ceil(maxSize(schema) / 10);
}

/** `!(has(oldSelf.a) && has(oldSelf.a.b)) || (has(self.a) && has(self.a.b))`: one for each name in each `has`. */
export function costOfKeeping(depth: number): number {
  return 1 + depth * (depth + 1);
}

function maxSize(schema: Structural): number {
  const room = MAX_REQUEST_BYTES - 2;
  const entry = schema.items ?? schema.additionalProperties;
  if (entry) {
    const punctuation = schema.items ? 1 : 6;
    const declared = maxEntries(schema);
    return Number.isFinite(declared) ? declared : Math.floor(room / (minBytes(entry) + punctuation));
  }
  if (schema.type !== 'string' && !schema[INT_OR_STRING]) return 0;

  const { format, maxLength } = schema as { format?: string; maxLength?: number };
  const fixed = FORMAT_BYTES.get(format ?? '');
  if (fixed && schema.type) return fixed.max;
  // A character can take four bytes, except in base64.
  if (maxLength !== undefined) return format === 'byte' ? maxLength : maxLength * 4;
  return schema.enum ? Math.max(...schema.enum.map((value) => Buffer.byteLength(String(value)))) : room;
}

/** The shortest JSON that is valid for `schema`, which decides how many values fit into a request. */
function minBytes(schema: Structural): number {
  if (schema.type === 'string') return FORMAT_BYTES.get(schema['format'] as string)?.min ?? 2;
  if (schema.type === 'boolean') return 'true'.length;
  if (schema.type !== 'object' && schema.type !== 'array') return 1;
  let bytes = 2;
  for (const name of schema.required ?? []) {
    const child = propertyOf(schema, name);
    if (child && isVisibleToCel(child) && child['default'] === undefined)
      bytes += Buffer.byteLength(name) + minBytes(child) + '"":,'.length;
  }
  return bytes;
}
