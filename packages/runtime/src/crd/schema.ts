// The "structural" subset of JSON Schema that a CRD holds: each field has one type, stated outside any anyOf or allOf.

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
  allOf?: Structural[];
  'x-kubernetes-validations'?: readonly CelRule[];
}

export const RULES = 'x-kubernetes-validations';
export const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
export const EMBEDDED = 'x-kubernetes-embedded-resource';
export const INT_OR_STRING = 'x-kubernetes-int-or-string';
export const LIST_TYPE = 'x-kubernetes-list-type';
export const LIST_KEYS = 'x-kubernetes-list-map-keys';
export const MAP_TYPE = 'x-kubernetes-map-type';

export const CEL_FIX = `a CEL rule: .meta({ '${RULES}': [{ rule, message }] })`;

export function refuseSchema(path: string, problem: string): never {
  throw new TypeError(`defineResource: ${path} ${problem}.`);
}

/** The schema of a declared field. A field may be called `constructor`, so this never looks at inherited ones. */
export function propertyOf(schema: Structural | undefined, name: string): Structural | undefined {
  return schema?.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
}

/** How many entries a list or a record can have. */
export function maxEntries(schema: Readonly<Record<string, unknown>>): number {
  return (
    (schema[schema['type'] === 'array' ? 'maxItems' : 'maxProperties'] as number | undefined) ?? Infinity
  );
}

/**
 * An `enum` refuses null, even on a nullable field and even if it lists null. The server does not look into `allOf`
 * for a null, so there the same `enum` checks every other value and lets the null through.
 */
export function moveEnumIntoAllOf(schema: Structural): void {
  if (!schema.enum) return;
  schema.allOf = [...(schema.allOf ?? []), { enum: schema.enum }];
  delete schema.enum;
}
