import { describe, expect, test } from 'vitest';
import { compareCrds, narrowingsOf } from './compare.ts';
import { describeChange } from './contract.ts';

const RULES = 'x-kubernetes-validations';
const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const text = (more = {}) => ({ type: 'string', ...more });
const integer = (more = {}) => ({ type: 'integer', ...more });
const object = (properties = {}, more = {}) => ({ type: 'object', properties, ...more });
const list = (items, more = {}) => ({ type: 'array', items, ...more });
const map = (additionalProperties) => ({ type: 'object', additionalProperties });
const rules = (...all) => ({ [RULES]: all.map((rule) => ({ rule })) });
const version = (name, spec = object(), more = {}) => ({
  name,
  served: true,
  storage: name === 'v1',
  schema: { openAPIV3Schema: object({ spec }) },
  ...more,
});
const crd = (versions, more = {}) => ({
  group: 'example.com',
  names: { kind: 'Disk', plural: 'disks' },
  scope: 'Namespaced',
  versions,
  ...more,
});
const brief = (changes) => narrowingsOf(changes).map(({ path, effect }) => `${path} ${effect}`);
const changes = (before, after) => compareCrds(crd([version('v1', before)]), crd([version('v1', after)]));
const byName = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
const named = object({ name: text() }, { required: ['name'] });

// prettier-ignore
describe.for([
  ['a property', object({ a: text() }), object(), '.spec.a data-lost'],
  ['a property of items', list(object({ a: text() })), list(object()), '.spec[].a data-lost'],
  ['a property of entries', map(object({ a: text() })), map(object()), '.spec.*.a data-lost'],
  ['a property called constructor', object({ constructor: text() }), object(), '.spec.constructor data-lost'],
  ['a property with a dot', object({ 'a.b': text() }), object(), '.spec["a.b"] data-lost'],
  ['the entries of a map', map(text()), object(), '.spec.* data-lost'],
  ['unknown fields', object({}, { [PRESERVE]: true }), object(), '.spec.* data-lost'],
  ['unknown fields of items, kept by their list', list(object(), { [PRESERVE]: true }), list(object()), '.spec[].* data-lost'],
  ['null', text({ nullable: true }), text(), '.spec data-lost'],
  ['any value', { [PRESERVE]: true }, object({ a: text() }), '.spec invalid'],
  ['fractions', { type: 'number' }, integer(), '.spec invalid'],
  ['strings beside integers', { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] }, integer(), '.spec invalid'],
  ['a missing field', object({ a: text() }), object({ a: text() }, { required: ['a'] }), '.spec.a invalid'],
  ['an enum value', text({ enum: ['a', 'b'] }), text({ enum: ['a'] }), '.spec invalid'],
  ['any string', text(), text({ enum: ['a'] }), '.spec invalid'],
  ['a value of a nullable enum', text({ allOf: [{ enum: ['a', 'b'] }] }), text({ allOf: [{ enum: ['a'] }] }), '.spec invalid'],
  ['high numbers', integer({ maximum: 9 }), integer({ maximum: 5 }), '.spec invalid'],
  ['negative numbers', integer(), integer({ minimum: 0 }), '.spec invalid'],
  ['the bound itself', { type: 'number', minimum: 0 }, { type: 'number', minimum: 0, exclusiveMinimum: true }, '.spec invalid'],
  ['64 bits', integer({ format: 'int64' }), integer({ format: 'int32' }), '.spec invalid'],
  ['odd numbers', integer(), integer({ multipleOf: 2 }), '.spec invalid'],
  ['long strings', text(), text({ maxLength: 3 }), '.spec invalid'],
  ['empty lists', list(text()), list(text(), { minItems: 1 }), '.spec invalid'],
  ['large maps', map(text()), { ...map(text()), maxProperties: 1 }, '.spec invalid'],
  ['what a pattern refuses', text(), text({ pattern: '^a' }), '.spec invalid'],
  ['what a format refuses', text(), text({ format: 'uuid' }), '.spec invalid'],
  ['what a rule refuses', text(), text(rules("self != ''")), '.spec invalid'],
  ['changes', text(), text(rules('self == oldSelf')), '.spec clients-break'],
])('a schema that stops allowing %s', ([, wide, narrow, expected]) => {
  test('narrows', () => expect(brief(changes(wide, narrow))).toEqual([expected]));
  test('and the way back only widens', () => {
    expect(brief(changes(narrow, wide))).toEqual([]);
    expect(changes(narrow, wide)).not.toEqual([]);
  });
});

// prettier-ignore
test.for([
  ['a scalar type', text(), integer(), ['.spec invalid']],
  ['an object into a string', object({ a: text() }), text(), ['.spec data-lost']],
  ['a pattern', text({ pattern: '^a' }), text({ pattern: '^b' }), ['.spec invalid']],
  ['a default', text({ default: 'a' }), text({ default: 'b' }), ['.spec value-changed']],
  ['a default into none', text({ default: 'a' }), text(), ['.spec value-changed']],
  ['none into a default', text(), text({ default: 'a' }), ['.spec value-added']],
  ['a list into a set', list(text()), list(text(), { 'x-kubernetes-list-type': 'set' }), ['.spec invalid']],
  ['a keyed list into an atomic one', list(named, byName), list(named), ['.spec clients-break']],
  ['the keys of a list by one more', list(named, byName), list(object({ name: text(), t: text({ default: 'TCP' }) }, { required: ['name'] }), { ...byName, 'x-kubernetes-list-map-keys': ['name', 't'] }), ['.spec clients-break']],
  ['the key of a list into another', list(object({ name: text(), t: text() }), byName), list(object({ name: text(), t: text() }), { ...byName, 'x-kubernetes-list-map-keys': ['t'] }), ['.spec invalid']],
  ['a rule that asks for a field which may be null', object({ a: text({ nullable: true }) }, { required: ['a'] }), object({ a: text({ nullable: true }) }, rules('has(self.a)')), ['.spec invalid']],
  ['a map type', map(text()), { ...map(text()), 'x-kubernetes-map-type': 'atomic' }, ['.spec clients-break']],
  ['an embedded resource into an object', object({}, { 'x-kubernetes-embedded-resource': true }), object(), ['apiVersion', 'kind', 'metadata'].map((name) => `.spec.${name} data-lost`)],
  ['a nested default, and only once', object({ a: text({ default: 'x' }) }, { default: { a: 'x' } }), object({ a: text({ default: 'y' }) }, { default: { a: 'y' } }), ['.spec.a value-changed']],
  ['a rule that may read a new default', object(), object({ a: integer({ default: 1 }) }, rules('!has(self.a) || self.a > 1')), ['.spec invalid']],
  ['a rule whose || is only part of a choice', object(), object({ a: text() }, rules('!has(self.a) || true ? false : true')), ['.spec invalid']],
])('changing %s narrows', ([, before, after, expected]) => {
  expect(brief(changes(before, after))).toEqual(expected);
});

// prettier-ignore
test.for([
  ['a description', text({ description: 'a' }), text({ description: 'b' })],
  ['the order of an enum', text({ enum: ['a', 'b'] }), text({ enum: ['b', 'a'] })],
  ['> 0 into >= 1', integer({ minimum: 0, exclusiveMinimum: true }), integer({ minimum: 1 })],
  ["a rule's message and layout", text({ [RULES]: [{ rule: "self != ''", message: 'a' }] }), text(rules("self\n!=  '' // why"))],
  ["release 0.1's nullable enum into today's", text({ [RULES]: [{ rule: 'self in ["a"]', message: 'must be null or one of ["a"]' }] }), text({ allOf: [{ enum: ['a'] }] })],
  ["an object's default by a new field's", object({}, { default: {} }), object({ a: text({ default: 'x' }) }, { default: { a: 'x' }, required: ['a'] })],
  ['the rules by one about a new field', object(), object({ 'a-b': integer() }, rules('!has(self.a__dash__b) || self.a__dash__b > 1'))],
  ['a required field into one that a variant requires', object({ t: text(), a: text() }, { required: ['a'] }), object({ t: text(), a: text() }, rules('!(self.t in ["git"]) || (has(self.a))'))],
  ['the rules by one about a new variant', object({ t: text({ enum: ['a'] }) }), object({ t: text({ enum: ['a', 'b'] }) }, rules('!(self.t in ["b"]) || (false)'))],
])('changing %s does not narrow', ([, before, after]) => {
  expect(brief(changes(before, after))).toEqual([]);
});

const [v1, v2] = [version('v1', object({ a: text() })), version('v2', object({ a: text() }))];
const bare = version('v2');
const webhook = { conversion: { strategy: 'Webhook' } };
const moved = [
  { ...v1, storage: false },
  { ...bare, storage: true },
];
// prettier-ignore
test.for([
  ['a new version', crd([v1]), crd([v1, v2]), []],
  ['a removed version', crd([v1, v2]), crd([v1]), ['v2 clients-break']],
  ['an unserved version', crd([v1, v2]), crd([v1, { ...v2, served: false }]), ['v2 clients-break']],
  ['a new version that lacks a field, with no webhook', crd([v1]), crd([v1, bare]), ['.spec.a data-lost']],
  ['storage in a version that lacks a field, with no webhook', crd([v1, bare]), crd(moved), ['.spec.a data-lost']],
  ['the same with a webhook', crd([v1, bare], webhook), crd(moved, webhook), []],
  ['a removed webhook', crd([v1, v2], webhook), crd([v1, v2]), ['conversion data-lost']],
  ['another scope', crd([v1]), crd([v1], { scope: 'Cluster' }), ['scope data-lost']],
  ['a new status subresource', crd([v1]), crd([{ ...v1, subresources: { status: {} } }]), []],
  ['a removed one', crd([{ ...v1, subresources: { status: {} } }]), crd([v1]), ['subresources.status clients-break']],
  ['a removed selectable field', crd([{ ...v1, selectableFields: [{ jsonPath: '.spec.a' }] }]), crd([v1]), ['.spec.a clients-break']],
  ['pruning switched on', crd([v1], { preserveUnknownFields: true }), crd([v1]), ['preserveUnknownFields data-lost']],
  ['metadata left undeclared', crd([{ ...v1, schema: { openAPIV3Schema: object({ metadata: object() }) } }]), crd([{ ...v1, schema: { openAPIV3Schema: object() } }]), []],
])('%s has the right consequence', ([, before, after, expected]) => {
  expect(brief(compareCrds(before, after))).toEqual(expected);
});

test('a change reads as a sentence, with its version, path and consequence', () => {
  expect(
    changes(object({ size: integer({ maximum: 9 }) }), object({ size: integer({ maximum: 5 }) })).map(
      describeChange,
    ),
  ).toEqual(['v1 .spec.size changes maximum from 9 to 5: existing objects may be invalid']);
});

test('each node is read a fixed number of times, however deep it lies', () => {
  const readsOfLeaf = (depth) => {
    let reads = 0;
    const leaf = new Proxy(text(), { get: (target, key) => (reads++, target[key]) });
    const nest = (inner) => Array.from({ length: depth }).reduce((child) => object({ child }), inner);
    changes(nest(leaf), nest(text()));
    return reads;
  };
  expect(readsOfLeaf(60)).toBe(readsOfLeaf(2));
});
