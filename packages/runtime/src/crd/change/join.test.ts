import { expect, test } from 'vitest';
import { joinSchemas } from './join-schemas.ts';
import { joinCrds } from './join.ts';

const RULES = 'x-kubernetes-validations';
const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const text = (more = {}) => ({ type: 'string', ...more });
const integer = (more = {}) => ({ type: 'integer', ...more });
const object = (properties, more = {}) => ({ type: 'object', ...(properties && { properties }), ...more });
const rules = (...all) => ({ [RULES]: all.map((rule) => ({ rule })) });
const join = (live, wanted) => joinSchemas(object({ spec: live }), object({ spec: wanted }));
const policy = text({ enum: ['Delete', 'Retain'], default: 'Delete' });
const guard = '!(has(oldSelf.a)) || (has(self.a))';

// prettier-ignore
test.for([
  ['keeps a live field and adds a wanted one', object({ policy }), object({ b: text() }), object({ policy, b: text() })],
  ['takes the wanted description', text({ description: 'old' }), text({ description: 'new' }), text({ description: 'new' })],
  ['keeps the values of both enums', text({ enum: ['a', 'b'] }), text({ enum: ['a', 'c'] }), text({ enum: ['a', 'c', 'b'] })],
  ['moves an enum to where null passes it', text({ nullable: true, allOf: [{ enum: ['a'] }] }), text({ enum: ['b'] }), text({ nullable: true, allOf: [{ enum: ['b', 'a'] }] })],
  ['takes the looser of each bound', integer({ minimum: 1, maximum: 9 }), integer({ minimum: 0, maximum: 5 }), integer({ minimum: 0, maximum: 9 })],
  ['takes the wider type', { type: 'number' }, integer({ format: 'int32' }), { type: 'number' }],
  ['keeps a live default', text({ default: 'a' }), text({ default: 'b' }), text({ default: 'a' })],
  ['keeps a default that is no longer wanted', text({ default: 'a' }), text(), text({ default: 'a' })],
  ['adds a default', text(), text({ default: 'b' }), text({ default: 'b' })],
  ["spells a kept field's default out in its parent's", object({ policy }, { default: { policy: 'Delete' } }), object(undefined, { default: {} }), object({ policy }, { default: { policy: 'Delete' } })],
  ['requires no field that one side lacks', object({ a: text() }, { required: ['a'] }), object({ b: text() }, { required: ['b'] }), object({ a: text(), b: text() })],
  ['requires a field that has a default', object(undefined), object({ policy }, { required: ['policy'] }), object({ policy }, { required: ['policy'] })],
  ['prunes nothing where objects could hold anything', object(undefined, { [PRESERVE]: true }), object({ a: object({ b: text() }) }), object({ a: object({ b: text({ [PRESERVE]: true }) }, { [PRESERVE]: true }) }, { [PRESERVE]: true })],
  ['keeps the live list type', { type: 'array', items: text() }, { type: 'array', items: text(), 'x-kubernetes-list-type': 'set' }, { type: 'array', items: text() }],
  ['demands one of two patterns', text({ pattern: 'a' }), text({ pattern: 'b' }), text({ anyOf: [{ allOf: [{ pattern: 'a' }] }, { allOf: [{ pattern: 'b' }] }] })],
  ['demands one of two rules', integer(rules('self < 5')), integer(rules('self > 9')), integer({ [RULES]: [{ rule: '((self < 5)) || ((self > 9))', message: 'failed rule: self>9' }] })],
  ['adds no rule that stored objects may fail', integer(), integer(rules('self > 9')), integer()],
  ['adds immutability', text(), text(rules('self == oldSelf')), text(rules('self == oldSelf'))],
  ['adds the rules of a new field', object(undefined), object({ a: text() }, rules(guard)), object({ a: text() }, rules(guard))],
  ['keeps the rules of a kept field', object({ a: text() }, rules(guard, "!has(self.a) || self.a != ''")), object(undefined), object({ a: text() }, rules(guard, "!has(self.a) || self.a != ''"))],
  ['keeps a rule on a kept field that is always filled in', object({ policy }, rules("self.policy != ''")), object(undefined), object({ policy }, rules("self.policy != ''"))],
  ['adds a rule that demands a field which was required', object({ a: text() }, { required: ['a'] }), object({ a: text() }, rules('false || (has(self.a))')), object({ a: text() }, rules('false || (has(self.a))'))],
  ['drops a rule that demands a field which the release cannot set', object({ a: text() }, rules('has(self.a)')), object(undefined), object({ a: text() })],
])('the join %s', ([, live, wanted, expected]) => {
  expect(join(live, wanted)).toEqual({ schema: object({ spec: expected }), conflicts: [] });
  expect(join(expected, wanted).schema, 'and is stable').toEqual(object({ spec: expected }));
});

test('releases that take turns do not make a joined check grow', () => {
  const [a, b, c] = [1, 2, 3].map((n) =>
    text({ pattern: `^${n}`, ...rules(`self.size() > ${n} || self == ''`) }),
  );
  const after = (...turns) => turns.reduce((live, wanted) => join(live, wanted).schema.properties.spec);
  const size = (schema) => JSON.stringify(schema).length;
  expect(size(after(a, b, c, a, b, c, b, a))).toBe(size(after(a, b, c)));
});

test.for([
  [text(), integer(), '.spec is of type string in the cluster, and integer in this release'],
  [
    object({ a: text() }),
    { type: 'object', additionalProperties: text() },
    '.spec is a map in one schema, and has named fields in the other',
  ],
  [
    { type: 'object', additionalProperties: object({ policy }) },
    object(undefined, { [PRESERVE]: true }),
    '.spec.* is of type object in the cluster, and any in this release',
  ],
])('%j and %j cannot be joined', ([live, wanted, conflict]) => {
  expect(join(live, wanted).conflicts).toEqual([conflict]);
});

test('a list that keeps unknown fields keeps them in the lists inside it too', () => {
  const table = (cell, more = {}) => ({ type: 'array', items: { type: 'array', items: cell }, ...more });
  const { schema } = join(
    table(object(undefined), { [PRESERVE]: true }),
    table(object({ a: object(undefined) })),
  );
  expect(schema.properties?.['spec']).toEqual(
    table(object({ a: object(undefined, { [PRESERVE]: true }) }), { [PRESERVE]: true }),
  );
});

const version = (name, storage, fields = {}, more = {}) => ({
  name,
  served: true,
  storage,
  schema: { openAPIV3Schema: object(fields) },
  ...more,
});
const crd = (versions, conversion?) => ({
  group: 'example.com',
  names: { kind: 'Disk', plural: 'disks' },
  scope: 'Namespaced',
  versions,
  ...(conversion && { conversion }),
});
const webhook = (clientConfig) => ({ strategy: 'Webhook', webhook: { clientConfig } });
const hook = webhook({ url: 'https://a', caBundle: 'CA' });

test('a version that the release does not know stays, with its place as storage and its conversion', () => {
  const live = crd([version('v1', false, { a: text() }), version('v2', true, { b: text() })], hook);
  const wanted = [version('v1', true, { a: text() })];
  expect(joinCrds(live, crd(wanted))).toEqual({ spec: live });
  expect(joinCrds(live, crd(wanted, webhook({ url: 'https://b' })))).toEqual({ spec: live });
});

test('a release that knows every version sets storage and conversion, and a CA that it lacks stays', () => {
  const wanted = crd([version('v1', false, { a: text() }), version('v2', true, { b: text() })], hook);
  expect(joinCrds(crd([version('v1', true, { a: text() })], { strategy: 'None' }), wanted)).toEqual({
    spec: wanted,
  });
  expect(joinCrds(wanted, { ...wanted, conversion: webhook({ url: 'https://a' }) })).toEqual({
    spec: wanted,
  });
  const renewed = { ...wanted, conversion: webhook({ url: 'https://a', caBundle: 'new' }) };
  expect(joinCrds(wanted, renewed)).toEqual({ spec: renewed });
});

test("without a webhook, each version gets the others' fields, or they cannot be joined", () => {
  const live = crd([version('v1', true, { a: text() })]);
  const both = { a: text(), b: text() };
  expect(joinCrds(live, crd([version('v2', true, { b: text() })]))).toEqual({
    spec: crd([version('v2', false, both), version('v1', true, both)]),
  });
  expect(joinCrds(live, crd([version('v2', true, { a: integer() })]))).toEqual({
    conflicts: [
      expect.stringContaining('without a conversion webhook between v1 and v2, .a is of type string'),
    ],
  });
});

test('subresources and selectable fields stay, and a version stays served', () => {
  const extras = { subresources: { status: {} }, selectableFields: [{ jsonPath: '.a' }] };
  const live = crd([version('v1', true, { a: text() }, extras)]);
  expect(joinCrds(live, crd([version('v1', true, { a: text() }, { served: false })]))).toEqual({
    spec: live,
  });
});

test('another scope cannot be joined', () => {
  const live = crd([version('v1', true)]);
  expect(joinCrds(live, { ...live, scope: 'Cluster' })).toEqual({
    conflicts: [expect.stringContaining('scope')],
  });
});
