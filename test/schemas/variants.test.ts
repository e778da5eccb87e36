import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { schemaBench } from './support.ts';

const { define, install, stored, create } = schemaBench();
const variant = (type, shape) => z.strictObject({ type: z.literal(type), ...shape });

const source = z.discriminatedUnion('type', [
  variant('git', { url: z.string().startsWith('git@'), depth: z.int().optional() }).describe('A repository.'),
  variant(['http', 'https'], { url: z.string().startsWith('http'), port: z.int().gt(0).optional() }),
  variant('s3', { bucket: z.string(), port: z.int().min(0).max(9), '2fa': z.boolean().optional() }),
  variant('inline', { data: z.unknown(), note: z.string().nullable(), metadata: z.object({}).optional() }),
  variant('range', { min: z.int(), max: z.int() }).meta({
    'x-kubernetes-validations': [{ rule: 'self.min <= self.max', message: 'min is above max' }],
  }),
  variant('disk', { options: z.strictObject({ size: z.int(), mode: z.enum(['ro']).nullish() }) }),
  variant('tmp', { options: z.strictObject({ ttl: z.int().optional(), mode: z.enum(['rw']).nullish() }) }),
  z.discriminatedUnion('code', [
    variant('error', { code: z.literal(404), path: z.string() }),
    variant('error', { code: z.literal(500) }),
  ]),
]);
const strategy = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Rolling').default('Rolling'), surge: z.int().default(1) }),
  z.object({ type: z.literal('Recreate') }),
]);
const App = define(
  'App',
  z.object({
    one: source.nullish(),
    many: z.array(z.array(source)).optional(),
    strategy: strategy.prefault({}),
  }),
);
const Whole = define('Whole', source);
beforeAll(() => install(App, Whole));

// In a list of no fixed length a union is checked without CEL, so each value is tried in both places.
describe.each([
  ['a field', (value) => ({ one: value })],
  ['an unbounded list', (value) => ({ many: [[value]] })],
])('in %s', (_, placed) => {
  test.each([
    { type: 'git', url: 'git@a' },
    { type: 'git', url: 'git@a', depth: 1 },
    { type: 'https', url: 'https://a', port: 443 },
    { type: 's3', bucket: 'a', port: 0, '2fa': true },
    { type: 'inline', data: [1], note: null, metadata: {} },
    { type: 'range', min: 1, max: 1 },
    { type: 'disk', options: { size: 1, mode: null } },
    { type: 'tmp', options: { mode: 'rw' } },
    { type: 'error', code: 404, path: '/' },
    { type: 'error', code: 500 },
  ])('a variant is stored as it is: %j', async (value) => {
    expect(source.safeParse(value).success).toBe(true);
    expect(await stored(App, placed(value))).toMatchObject(placed(value));
  });

  test.each([
    [{ url: 'git@a' }, /\.type: Required/],
    [{ type: 'svn' }, /\.type: Unsupported value/],
    [{ type: 'git' }, /url is required when type is "git" or "http" or "https"|\.url: Required/],
    [{ type: 'git', url: 'git@a', bucket: 'a' }, /bucket is allowed only when type is "s3"|\.bucket\b/],
    [{ type: 'git', url: 'http://a' }, /\.url/],
    [{ type: 'git', url: 'git@a', '2fa': true }, /\.2fa/],
    [{ type: 'git', url: 'git@a', data: 1 }, /\.data/],
    [{ type: 'git', url: 'git@a', metadata: {} }, /metadata is allowed only|must not validate/],
    [{ type: 'http', url: 'http://a', port: 0 }, /\.port/],
    [{ type: 's3', bucket: 'a', port: 10 }, /\.port/],
    [{ type: 'inline', data: 1 }, /\.note: Required/],
    [{ type: 'disk', options: {} }, /options\.size: Required/],
    [{ type: 'disk', options: { size: 1, ttl: 1 } }, /options\.ttl/],
    [{ type: 'disk', options: { size: 1, mode: 'rw' } }, /options\.mode/],
    [{ type: 'error', code: 404 }, /path/],
    [{ type: 'error', code: 500, path: '/' }, /path/],
  ])('what zod refuses, the server refuses and names: %j', async (value, message) => {
    expect(source.safeParse(value).success).toBe(false);
    // The error's message shows only the first few causes.
    const error = await stored(App, placed(value)).catch((refusal) => refusal);
    expect(error.causes.map((cause) => `${cause.field}: ${cause.message}`).join('; ')).toMatch(message);
  });

  test("a variant's own rule holds", async () => {
    await expect(stored(App, placed({ type: 'range', min: 2, max: 1 }))).rejects.toThrow('min is above max');
  });
});

test('a union can be null, or be the whole spec', async () => {
  expect(await stored(App, { one: null })).toMatchObject({ one: null });
  expect(await stored(Whole, { type: 'error', code: 500 })).toEqual({ type: 'error', code: 500 });
  await expect(stored(Whole)).rejects.toThrow('spec: Required value');
});

test("an object can change its variant, if it drops the old variant's fields", async () => {
  const app = await create(App, { one: { type: 'git', url: 'git@a' } });
  const one = { type: 's3', bucket: 'a', port: 1 };
  await expect(app.patch({ spec: { one } })).rejects.toThrow('url is allowed only when');
  expect((await app.patch({ spec: { one: { ...one, url: null } } })).spec.one).toEqual(one);
});

test("a variant's default is filled in for the others too, where it cannot be changed", async () => {
  expect((await stored(App)).strategy).toEqual({ type: 'Rolling', surge: 1 });
  expect((await stored(App, { strategy: { surge: 2 } })).strategy).toEqual({ type: 'Rolling', surge: 2 });
  expect((await stored(App, { strategy: { type: 'Recreate' } })).strategy).toEqual({
    type: 'Recreate',
    surge: 1,
  });
  await expect(stored(App, { strategy: { type: 'Recreate', surge: 2 } })).rejects.toThrow('strategy.surge');
});

test("a variant's description is shown on the discriminator", () => {
  const { spec } = Whole.crd.spec.versions[0].schema.openAPIV3Schema.properties;
  expect(spec.properties.type.description).toBe('"git": A repository.');
});
