// What the server demands of each keyword of a CRD's schema. `.meta()` takes anything, so nothing else checks these.
import * as is from '../util/options.ts';
import {
  CEL_FIX,
  EMBEDDED,
  INT_OR_STRING,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  PRESERVE,
  RULES,
} from './schema.ts';
import { propertyOf, refuseSchema, type Structural } from './schema.ts';
import type { JsonSchema } from './source.ts';
import { warnIgnored } from './warnings.ts';

const anything: is.Rule = { test: () => true, expected: 'JSON' };
const number: is.Rule = { test: Number.isFinite, expected: 'a number' };
const count = is.integer(0, Number.MAX_SAFE_INTEGER);
const names = is.listOf(is.string);
const NUMBERS = ['integer', 'number'];

/** The keywords that go into the CRD as they are: what each must be, and the types on which it has an effect. */
const COPIED: Record<string, [rule: is.Rule, types?: string[]]> = {
  type: [is.oneOf('string', 'integer', 'number', 'boolean', 'array', 'object', 'null')],
  title: [is.string],
  description: [is.string],
  default: [anything],
  example: [anything],
  externalDocs: [
    {
      test: (value) =>
        is.isRecord(value) &&
        Object.entries(value).every(([key, text]) => /^(url|description)$/.test(key) && is.string.test(text)),
      expected: '{ url, description }',
    },
  ],
  nullable: [is.boolean],
  enum: [is.listOf(anything)],
  required: [names, ['object']],
  minimum: [number, NUMBERS],
  maximum: [number, NUMBERS],
  multipleOf: [is.positive, NUMBERS],
  minLength: [count, ['string']],
  maxLength: [count, ['string']],
  minItems: [count, ['array']],
  maxItems: [count, ['array']],
  minProperties: [count, ['object']],
  maxProperties: [count, ['object']],
  [MAP_TYPE]: [is.oneOf('atomic', 'granular'), ['object']],
  [EMBEDDED]: [is.boolean, ['object']],
  [LIST_TYPE]: [is.oneOf('atomic', 'set', 'map'), ['array']],
  [LIST_KEYS]: [names, ['array']],
  [PRESERVE]: [is.oneOf(true)],
  [INT_OR_STRING]: [is.boolean],
  [RULES]: [is.listOf(is.object)],
};
/** The keywords that convert.ts writes in another form. */
const TRANSLATED: typeof COPIED = {
  const: [anything],
  exclusiveMinimum: [number, NUMBERS],
  exclusiveMaximum: [number, NUMBERS],
  format: [is.string, ['string', ...NUMBERS]],
  pattern: [is.string, ['string']],
  allOf: [is.listOf(is.object)],
  items: [anything, ['array']],
  uniqueItems: [is.boolean, ['array']],
  properties: [is.object, ['object']],
  additionalProperties: [anything, ['object']],
  propertyNames: [is.object, ['object']],
};
/** These say nothing about which values are valid, so leaving them out loses no check. */
const ANNOTATIONS = new Set(
  '$schema $id $defs $comment id examples deprecated readOnly writeOnly contentEncoding'.split(' '),
);
const KNOWN = new Map(Object.entries({ ...COPIED, ...TRANSLATED }));

/** Checks every keyword of one node, and returns those that need no translation. */
export function copyKeywords(schema: JsonSchema, path: string): Structural {
  const result: Structural = {};
  const type = schema['type'] as string | undefined;
  for (const [keyword, value] of Object.entries(schema)) {
    // To the server, a keyword that is null is not set. A bound of Infinity, which is no bound, also arrives as null.
    const isUnset = value === undefined || (value === null && !/^(default|example)$/.test(keyword));
    if (ANNOTATIONS.has(keyword) || isUnset) continue;
    const [rule, types] =
      KNOWN.get(keyword) ??
      refuseSchema(path, `has '${keyword}', which a CRD cannot hold. Check the spelling, or use ${CEL_FIX}`);
    if (!rule.test(value))
      refuseSchema(path, `has '${keyword}' set to ${is.show(value)}. It must be ${rule.expected}`);
    // A bound applies to the values that it fits, and the server ignores it for others. An extension needs its type.
    const isExtension = keyword.startsWith('x-');
    if (types && (type ? !types.includes(type) : isExtension)) {
      const report = isExtension ? refuseSchema : warnIgnored;
      report(
        path,
        `has '${keyword}', which applies only to the type ${types.join(' or ')}. Move or remove it`,
      );
    }
    if (Object.hasOwn(COPIED, keyword)) result[keyword] = structuredClone(value);
  }
  return result;
}

/** Checks what the `x-kubernetes-` keywords of one converted node demand of each other and of its children. */
export function checkExtensions(schema: Structural, path: string): void {
  if (schema[INT_OR_STRING] && (schema[PRESERVE] || schema[EMBEDDED]))
    refuseSchema(path, `has '${INT_OR_STRING}' beside another type. Use z.union([z.int(), z.string()])`);
  if (schema.items) checkList(schema, schema.items, path);
  if (schema[EMBEDDED]) checkEmbeddedResource(schema, path);
}

function checkList(list: Structural, items: Structural, path: string): void {
  const listType = list[LIST_TYPE];
  const keys = (list[LIST_KEYS] ?? []) as string[];
  if ((listType === 'map') !== keys.length > 0)
    refuseSchema(path, `needs both '${LIST_TYPE}': 'map' and '${LIST_KEYS}', or neither`);
  if ((listType === 'map' || listType === 'set') && items['nullable'])
    refuseSchema(
      path,
      `is a ${listType} list, whose items cannot be null. Give them a type that is not nullable`,
    );
  const itemsMerge = items[MAP_TYPE] === 'granular' || (items[LIST_TYPE] ?? 'atomic') !== 'atomic';
  if (listType === 'set' && itemsMerge)
    refuseSchema(path, 'is a set, whose items are compared whole. Remove the list or map type of the items');

  if (new Set(keys).size < keys.length) refuseSchema(path, `repeats a key in '${LIST_KEYS}'. Name each once`);
  for (const name of keys) {
    const key = propertyOf(items, name);
    if (!key || (!items.required?.includes(name) && key['default'] === undefined))
      refuseSchema(
        path,
        `is keyed by '${name}', which an item may lack. Make it required, or give it a default`,
      );
    if (key['nullable'] || key.type === 'object' || key.type === 'array')
      refuseSchema(
        path,
        `is keyed by '${name}'. Make that a string, a number or a boolean, and not nullable`,
      );
  }
}

function checkEmbeddedResource(schema: Structural, path: string): void {
  if (schema.additionalProperties || !(schema.properties || schema[PRESERVE]))
    refuseSchema(path, 'is an embedded resource with no fields. Declare them, or use z.looseObject({})');
  for (const [name, type] of Object.entries({ apiVersion: 'string', kind: 'string', metadata: 'object' })) {
    const declared = propertyOf(schema, name);
    if (declared && declared.type !== type)
      refuseSchema(`${path}.${name}`, `belongs to an embedded resource. Make it of type ${type}`);
  }
}
