import { expect, test } from 'vitest';
import { z } from 'zod';
import { referenceSchema } from '../zod.ts';
import { defineResource } from './resource.ts';

const names = { apiVersion: 'example.com/v1', kind: 'App', plural: 'apps', namespaced: true };
const rootOf = (spec) => defineResource({ ...names, spec }).crd.spec.versions[0].schema.openAPIV3Schema;
const tree = z.object({
  get children() {
    return z.array(tree);
  },
});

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
  [
    z.discriminatedUnion('t', [z.object({ t: z.literal('a') }), z.object({ t: z.literal('b') })]),
    'is a union',
  ],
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
  [z.array(referenceSchema), 'spec.a[] has a rule on oldSelf'],
])('what a CRD cannot say is refused with its path: %#', (schema, message) => {
  expect(() => rootOf(z.object({ a: schema }))).toThrow(message);
});

test('text that only looks like a lookahead is a valid pattern', () => {
  const pattern = /[(?=]\(?!\\1/;
  expect(rootOf(z.object({ a: z.string().regex(pattern) })).properties.spec.properties.a.pattern).toBe(
    pattern.source,
  );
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
