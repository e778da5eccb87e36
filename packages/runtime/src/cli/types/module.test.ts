import { expect, test } from 'vitest';
import { moduleFor } from './module.ts';

const version = (name, more, properties = { [name]: { type: 'string' } }) => ({
  name,
  served: true,
  schema: { openAPIV3Schema: { type: 'object', properties } },
  ...more,
});
const found = (versions, kind = 'Route') => ({
  origin: 'a.yaml:3',
  manifest: {
    metadata: { name: `${kind.toLowerCase()}s.example.com` },
    spec: {
      group: 'example.com',
      scope: 'Cluster',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions,
    },
  },
});
const withFields = (properties, kind) => found([version('v1', { storage: true }, properties)], kind);

test.each([
  [[version('v1', { storage: true }), version('v2')], [], 'v1'],
  [[version('v1', { storage: true }), version('v2')], ['example.com/v2'], 'v2'],
  [
    [version('v0', { storage: true, served: false }), version('v2'), version('v1', { deprecated: true })],
    [],
    'v2',
  ],
])(
  'the version is the one asked for, else the stored one, else one that is served: %#',
  (versions, asked, name) => {
    const { text } = moduleFor([found(versions)], asked);
    expect(text).toContain(`apiVersion: 'example.com/${name}'`);
    expect(text.match(/\bv\d\?: string/g)).toEqual([`${name}?: string`]);
  },
);

test('a version that is not served is refused', () => {
  expect(() => moduleFor([withFields({})], ['example.com/v2'])).toThrow('They serve example.com/v1');
  expect(() => moduleFor([found([version('v1', { served: false })])])).toThrow(/^a\.yaml:3: .* no version/);
});

test.each([
  [{ type: 'strng' }, 'properties.a.type must be one of'],
  [{ type: 'array', items: [{ type: 'string' }] }, 'properties.a.items must be an object'],
  [{ $ref: '#/definitions/A' }, 'properties.a.$ref must be replaced'],
  [null, 'properties.a must be a schema'],
])('a schema that no server would take is refused with its place: %j', (a, problem) => {
  expect(() => moduleFor([withFields({ a })])).toThrow(
    `a.yaml:3: spec.versions[0].schema.openAPIV3Schema.${problem}`,
  );
});

test('a repeated schema is declared once, and has a second type only if it holds a default', () => {
  const pod = (image) => ({ type: 'object', properties: { image } });
  const declared = (image) =>
    moduleFor([withFields({ a: pod(image), b: pod(image) })]).text.match(/(?<=export type )\w+/g);
  expect(declared({ type: 'string' })).toEqual(['RouteFields', 'RouteA']);
  expect(declared({ type: 'string', default: 'a' })).toEqual([
    'RouteFields',
    'RouteInput',
    'RouteA',
    'RouteAInput',
  ]);
});

test('the order of the files makes no difference', () => {
  const crds = [withFields({}, 'Route'), withFields({}, 'Gateway')];
  expect(moduleFor(crds.toReversed()).text).toBe(moduleFor(crds).text);
});
