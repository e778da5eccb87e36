import { kinds } from '@belay/runtime';
import { referenceSchema } from '@belay/runtime/zod';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { anySchema } from './arbitraries.ts';
import { schemaBench } from './support.ts';

const { client, define, install, stored, create, tryCrd } = schemaBench();
vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
const immutable = (schema) => schema.meta({ 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] });
const schemaOf = ({ crd }) => crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a;

test('whatever defineResource accepts, the server installs; the rest is refused with a path', async () => {
  const counts = { installed: 0, refused: 0 };
  const failures = [];
  for (const a of await fc.sample(anySchema, { seed: 15, numRuns: 800 })) {
    let resource;
    try {
      resource = define('Random', z.object({ a }));
    } catch (error) {
      expect(error.message).toMatch(/^defineResource: (a CEL rule on )?spec\.a/);
      counts.refused++;
      continue;
    }
    await tryCrd(resource).then(
      () => counts.installed++,
      (error) => failures.push(`${error.message}\n${JSON.stringify(schemaOf(resource))}`),
    );
  }
  expect(failures).toEqual([]);
  // Refusing everything would pass the check above.
  expect(Math.min(counts.installed, counts.refused)).toBeGreaterThan(250);
});

test('schemas that need care are installed, and enforced', async () => {
  const Careful = define(
    'Careful',
    z
      .object({
        modes: z.array(z.object({ mode: z.enum(['a', 'b', 'c']).nullish() })),
        sources: z.record(z.string(), referenceSchema),
        ratio: z.literal([0.5, 1]).nullable(),
        label: z.string().meta({ format: 'k8s-short-name' }),
        domain: z.string().startsWith('a').meta({ format: 'k8s-long-name' }),
        dotted: z.string().regex(/^([a-z]{1,63}\.){1,127}$/),
        small: z.int().meta({ format: 'int32' }),
        float: z.float64(),
        host: z.union([z.int(), z.hostname()]),
        above: z.int().gt(0.5),
        workers: z.union([z.int().min(1), z.enum(['auto', 'a.b'])]),
      })
      .partial(),
  );
  await install(Careful);
  for (const [key, good, bad] of [
    ['modes', [[{ mode: 'a' }, { mode: null }, {}]], [[{ mode: 'd' }]]],
    ['ratio', [0.5, 1, null], [2, 0.25]],
    ['label', ['a-1', 'a'.repeat(63)], ['A', 'a.b', 'a-', 'a'.repeat(64)]],
    ['domain', ['a.b'], ['a..b', 'b.a']],
    ['dotted', ['a.', 'ab.'.repeat(127)], ['', 'a', 'a.'.repeat(128), `${'a'.repeat(64)}.`]],
    ['small', [2 ** 31 - 1], [2 ** 31]],
    ['float', [1, 1.5], ['1']],
    ['host', [1, 'example.com'], ['a b']],
    ['above', [1], [0]],
    ['workers', [2, 'auto', 'a.b'], [0, 'automatic', 'axb']],
  ] as const) {
    for (const value of good) expect(await stored(Careful, { [key]: value })).toEqual({ [key]: value });
    for (const value of bad) await expect(stored(Careful, { [key]: value })).rejects.toThrow(`spec.${key}`);
  }
  const careful = await create(Careful, { sources: { db: { name: 'db', uid: '1' } } });
  await expect(careful.patch({ spec: { sources: { db: { uid: '2' } } } })).rejects.toThrow(
    'cannot be changed',
  );
});

test('a CRD with checks that have no effect is installed', async () => {
  const spec = z.object({
    byte: z.int().meta({ format: 'uint8' }).optional(),
    counts: z.record(z.string(), z.int()).meta({ maxItems: 3, title: null }).optional(),
    pair: z
      .object({ n: z.int() })
      .meta({ enum: [{ n: 1 }] })
      .optional(),
    target: z.union([z.int(), z.url()]).default(1),
  });
  await expect(tryCrd(define('Lax', spec))).resolves.toBeDefined();
});

test('a CRD in a group of Kubernetes is installed once it has the approval annotation', async () => {
  const { crd } = define('Approved', z.object({}), { apiVersion: 'belay-test.k8s.io/v1' });
  await expect(tryCrd({ crd })).rejects.toThrow('api-approved.kubernetes.io');
  const annotations = { 'api-approved.kubernetes.io': 'unapproved, a test' };
  await expect(
    tryCrd({ crd: { ...crd, metadata: { ...crd.metadata, annotations } } }),
  ).resolves.toBeDefined();
});

test('a nullable enum that was installed as a CEL rule is upgraded, and its objects stay valid', async () => {
  const Mode = define('Mode', z.object({ a: z.enum(['x', 'y']).nullable() }));
  const released = structuredClone(Mode);
  delete schemaOf(released).allOf;
  schemaOf(released)['x-kubernetes-validations'] = [
    { rule: 'self in ["x","y"]', message: 'must be null or one of ["x","y"]' },
  ];
  await install(released);
  const objects = [await create(Mode, { a: 'x' }), await create(Mode, { a: null })];

  await install(Mode);
  const live = await client.get(kinds.CustomResourceDefinition, { name: Mode.crd.metadata.name });
  expect(schemaOf({ crd: live.object })).toEqual(schemaOf(Mode));
  // The message changes once the server validates with the new schema.
  await expect.poll(() => stored(Mode, { a: 'z' }).catch(String)).toContain('Unsupported value');
  // An update is excused for values that it leaves unchanged, so each stored spec is tried as a new object.
  const specs = await Promise.all(objects.map(async (each) => stored(Mode, (await each.get()).spec)));
  expect(specs).toEqual([{ a: 'x' }, { a: null }]);
});

test('the server enforces each format that is accepted without a pattern', async () => {
  const formats = (
    'bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ssn ' +
    'hexcolor rgbcolor byte date duration datetime date-time k8s-short-name k8s-long-name'
  ).split(' ');
  const shape = Object.fromEntries(formats.map((format) => [format, z.string().meta({ format })]));
  const Formats = define('Formats', z.object(shape).partial());
  await install(Formats);
  for (const format of formats)
    await expect(stored(Formats, { [format]: '? ?' })).rejects.toThrow(`spec.${format}`);
});

test.each([
  ['a bounded string', immutable(z.string().max(100))],
  ['any string', immutable(z.string())],
  ['an enum', immutable(z.enum(['a', 'b'.repeat(25)]))],
  ['a time', immutable(z.iso.datetime())],
  ['an integer', immutable(z.int())],
  ['an integer or a string', immutable(z.union([z.int(), z.string().max(100)]))],
  ['an object', immutable(z.object({ b: z.string() }))],
  ['a list', immutable(z.array(z.object({ name: z.string(), on: z.boolean() })))],
  ['a record', immutable(z.record(z.string(), z.int()))],
  ['a field that may not be removed', z.object({ b: z.object({ c: immutable(z.int()) }).optional() })],
])("the limit on the cost of immutability is exactly the server's, for %s", async (_, entry) => {
  const withAtMost = (maxProperties) =>
    define('Costly', z.object({ a: z.record(z.string(), entry).meta({ maxProperties }) }));
  let [accepted, refused] = [1, 20_000_000];
  while (refused - accepted > 1) {
    const middle = Math.floor((accepted + refused) / 2);
    try {
      withAtMost(middle);
      accepted = middle;
    } catch {
      refused = middle;
    }
  }
  await tryCrd(withAtMost(accepted));
  const oneMore = structuredClone(withAtMost(accepted));
  schemaOf(oneMore).maxProperties++;
  await expect(tryCrd(oneMore)).rejects.toThrow('exceeds budget');
});
