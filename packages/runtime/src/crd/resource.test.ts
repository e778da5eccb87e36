import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { referenceSchema } from '../zod.ts';
import { defineResource } from './resource.ts';

const names = { apiVersion: 'example.com/v1', kind: 'App', plural: 'apps', namespaced: true };
const rootOf = (spec) => defineResource({ ...names, spec }).crd.spec.versions[0].schema.openAPIV3Schema;
function watchWarnings() {
  const warnings = [];
  const spy = vi
    .spyOn(process, 'emitWarning')
    .mockImplementation((message, { code }) => void warnings.push([code, message]));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}
const tree = z.object({
  get children() {
    return z.array(tree);
  },
});

const variants = (x, y) =>
  z.discriminatedUnion('t', [z.object({ t: z.literal('x'), ...x }), z.object({ t: z.literal('y'), ...y })]);
const immutable = { 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] };

test.each([
  [z.string().refine(Boolean), 'spec.a has a refinement'],
  [z.string().refine(Boolean).min(1).describe('x').nullable().optional(), 'spec.a has a refinement'],
  [z.array(z.object({ b: z.int().superRefine(() => {}) })), 'spec.a[].b has a refinement'],
  [z.url({ protocol: /^https$/ }), 'spec.a has a refinement'],
  [z.string().transform(Number), 'spec.a changes the value'],
  [z.string().trim(), 'spec.a changes the value'],
  [z.coerce.number(), 'spec.a changes the value'],
  [z.string().catch('x'), 'spec.a has a fallback'],
  [z.string().default(() => crypto.randomUUID()), 'spec.a has a computed default'],
  [z.record(z.string(), z.date()), 'spec.a.* is a Date'],
  [z.bigint(), 'spec.a is a bigint'],
  [z.custom(), 'spec.a is of type custom'],
  [tree, 'spec.a.children[] is recursive'],
  [z.tuple([z.string()]), 'spec.a is a tuple'],
  [z.union([z.string(), z.boolean()]), 'spec.a is a union'],
  [z.union([z.object({ b: z.int() }), z.object({ c: z.int() })]), 'spec.a is a union'],
  [z.literal(['a', 1]), 'spec.a has constants of mixed types'],
  [z.never(), 'spec.a is a negation or accepts nothing'],
  [z.object({ b: z.int() }).catchall(z.int()), 'spec.a has both named fields and a catch-all'],
  [z.record(z.string().min(2), z.int()), 'spec.a restricts its keys'],
  [z.jwt().startsWith('e'), 'spec.a has a refinement'],
  [z.string().meta({ format: 'colour' }), "spec.a has the format 'colour'"],
  [z.string().regex(/^(?!-)/), "spec.a has a pattern with '(?!'"],
  [z.string().regex(/(a)\1/), "spec.a has a pattern with '\\1'"],
  [z.string().regex(/a{1,1001}/), "spec.a has a pattern with '{1,1001}'"],
  [z.string().regex(/a/i), "spec.a has a pattern with the flags 'i'"],
  [z.string().meta({ 'x-kubernetes-validation': [] }), "spec.a has 'x-kubernetes-validation'"],
  [z.array(z.object({})).meta({ 'x-kubernetes-list-type': 'map' }), 'spec.a needs both'],
  [variants({ b: z.int() }, { b: z.string() }), "spec.a.b differs in 'type' between the variants"],
  [variants({ b: z.int().default(1) }, { b: z.int().default(2) }), "spec.a.b differs in 'default'"],
  [z.array(referenceSchema), 'spec.a[] has a rule on oldSelf'],
])('what a CRD cannot say is refused with its path: %#', (schema, message) => {
  expect(() => rootOf(z.object({ a: schema }))).toThrow(message);
});

test.each([
  [z.string().regex(/^(a{1,1000}b){1,127}$/), 'spec.a has a pattern with nested repeats'],
  [z.string().meta({ pattern: '(a' }), 'spec.a has a pattern with a syntax error'],
  [z.string().regex(/\p{sc=Grek}/u), 'which the server cannot read'],
  [z.string().min(1).default(''), 'spec.a has a default that the server refuses: it breaks minLength: 1'],
  [z.int().multipleOf(1e21).default(0), 'it breaks multipleOf'],
  [z.url().default(''), 'it breaks format: "uri"'],
  [z.object({ b: z.int() }).default({ b: 1, c: 1 }), "'c' is not a field"],
  [variants({ b: z.int() }, {}).default({ t: 'x' }), 'b is required when t is "x"'],
  [z.array(z.int().nullable()).meta({ 'x-kubernetes-list-type': 'set' }), 'whose items cannot be null'],
  [z.string().meta({ 'x-kubernetes-list-type': 'set' }), 'applies only to the type array'],
  [z.unknown().meta(immutable), 'a rule cannot read free-form values'],
  [z.record(z.string(), z.string().meta(immutable)), 'spec.a.* needs a CEL rule to stay immutable'],
])('what the server would not install is refused with its path: %#', (schema, message) => {
  expect(() => rootOf(z.object({ a: schema }))).toThrow(message);
});

test.each([
  [z.int().meta({ format: 'uint8' }), "spec.a has the format 'uint8', which the server ignores"],
  [z.record(z.string(), z.int()).meta({ maxItems: 3 }), "'maxItems', which applies only to the type array"],
  [z.union([z.int(), z.url()]).default(1), 'the format is not checked'],
  [z.union([z.int(), z.string().meta({ format: 'cidr' })]).default(''), 'the format is not checked'],
  [
    z.union([z.int(), z.string().meta({ format: 'k8s-short-name' })]).default('A'),
    'the format is not checked',
  ],
  [z.union([z.literal('a').meta(immutable), z.literal('b')]), 'Put it on the union'],
])('a check that has no effect gets a warning: %#', (schema, message) => {
  const warnings = watchWarnings();
  rootOf(z.object({ a: schema }));
  expect(warnings).toEqual([['BELAY_CHECK_IGNORED', expect.stringContaining(message)]]);
});

test('only the rule that is spelt self == oldSelf also forbids removal', () => {
  const a = z.int().meta({ 'x-kubernetes-validations': [{ rule: 'oldSelf == self' }] });
  expect(rootOf(z.object({ a: a.optional() })).properties.spec).not.toHaveProperty(
    'x-kubernetes-validations',
  );
});

test('text that only looks like a lookahead is a valid pattern', () => {
  const pattern = /[(?=]\(?!\\1/;
  expect(rootOf(z.object({ a: z.string().regex(pattern) })).properties.spec.properties.a.pattern).toBe(
    pattern.source,
  );
});

test('a bound of Infinity is no bound', () => {
  const a = z.number().min(-Infinity).lt(Infinity);
  expect(rootOf(z.object({ a })).properties.spec.properties.a).toEqual({ type: 'number' });
});

test('descriptions and rules survive wrappers', () => {
  const rules = (rule) => ({ 'x-kubernetes-validations': [{ rule }] });
  const a = z.string().meta(rules('inner')).nullable().meta(rules('outer')).describe('Text.').optional();
  expect(rootOf(z.object({ a })).properties.spec.properties.a).toEqual({
    type: 'string',
    nullable: true,
    description: 'Text.',
    'x-kubernetes-validations': [{ rule: 'inner' }, { rule: 'outer' }],
  });
});

test('a spec with a rule of its own is required, since the rule may refuse an empty one', () => {
  const spec = z
    .object({ a: z.int().optional() })
    .meta({ 'x-kubernetes-validations': [{ rule: 'has(self.a)' }] });
  expect(rootOf(spec).required).toEqual(['spec']);
});

test('any library that implements Standard JSON Schema will do', () => {
  const input = () => ({
    type: 'object',
    properties: { a: { type: 'array', uniqueItems: true, items: { const: 'x' } } },
  });
  expect(
    rootOf({ '~standard': { vendor: 'other', jsonSchema: { input } } }).properties.spec.properties.a,
  ).toEqual({
    type: 'array',
    items: { type: 'string', enum: ['x'] },
    'x-kubernetes-list-type': 'set',
  });
});

test.each([
  [{ spec: { type: 'object' } }, 'implements Standard JSON Schema'],
  [{ spec: z.string() }, 'spec must be an object'],
  [{ apiVersion: 'apps/v1' }, 'with a domain'],
  [{ printerColumns: [{ name: 'A', type: 'string', jsonPath: '.spec.b' }] }, "the schema has no 'b'"],
  [{ scale: { specReplicasPath: '.spec.a', statusReplicasPath: '.status.a' } }, "the schema has no 'status'"],
])('bad options are refused: %#', (options, message) => {
  expect(() => defineResource({ ...names, spec: z.object({ a: z.int() }), ...options })).toThrow(message);
});

test.each([
  [{ kind: 'A'.repeat(60) }, "'kind' must be"],
  [{ shortNames: ['a-'] }, "'shortNames' must be"],
  [{ description: 'a'.repeat(1.5 * 2 ** 20) }, 'etcd cannot store'],
  [{ validations: [{ rule: 'true', mesage: 'a' }] }, "unknown option 'mesage'"],
  [
    { printerColumns: [{ name: 'A', type: 'string', jsonPath: '.spec.a', format: 'name' }] },
    "'format' must be",
  ],
])('options that the server would not install are refused: %#', (options, message) => {
  expect(() => defineResource({ ...names, spec: z.object({ a: z.int() }), ...options })).toThrow(message);
});

test("a group of Kubernetes' own only gets a warning, since someone else may install its CRD", () => {
  const warnings = watchWarnings();
  defineResource({ ...names, apiVersion: 'apps.k8s.io/v1', spec: z.object({}) });
  expect(warnings).toEqual([['BELAY_GROUP_RESERVED', expect.stringContaining('is reserved')]]);
});
