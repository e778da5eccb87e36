import { createClient, defineResource, prepareInstall, referenceTo } from '@belay/runtime';
import { conditionsSchema, referenceSchema } from '@belay/runtime/zod';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { unique } from './install/fixtures.ts';
import { kubectl } from './kit/kubectl.ts';

const group = `${unique('resource')}.example.com`;
const names = (kind) => ({
  apiVersion: `${group}/v1`,
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: true,
});
const cel = (rule, message) => ({ 'x-kubernetes-validations': [{ rule, message }] });

const fields = {
  tier: z.enum(['web', 'db']).default('web'),
  level: z.literal([1, 2]),
  maybe: z.enum(['a']).nullable(),
  note: z.string().min(2).nullable(),
  port: z.union([z.int().min(1), z.string().regex(/^[a-z]+$/)]),
  ratio: z.number().gt(0).lt(1),
  labels: z.record(z.string(), z.string()),
  quota: z.partialRecord(z.enum(['cpu', 'memory']), z.int()),
  open: z.looseObject({ known: z.int() }),
  anything: z.unknown(),
  tags: z.array(z.string()).meta({ 'x-kubernetes-list-type': 'set' }),
  email: z.email(),
  host: z.hostname(),
  url: z.url(),
  id: z.uuid(),
  at: z.iso.datetime(),
  address: z.ipv4(),
  blob: z.base64(),
  affixed: z.string().startsWith('a.').endsWith('z'),
  accented: z.string().regex(/^(?<word>[\u00e0-\u00ff]+)$/),
  named: z.object({ n: z.int() }).meta({ id: 'Named' }),
};
const App = defineResource({
  ...names('App'),
  spec: z.object({
    ...z.object(fields).partial().shape,
    replicas: z.int().min(0).default(1).describe('How many copies run.'),
    range: z
      .object({ min: z.int().default(1), max: z.int().default(3) })
      .meta(cel('self.min <= self.max', 'min is above max'))
      .prefault({}),
  }),
  status: z.object({ replicas: z.int().optional(), conditions: conditionsSchema.optional() }),
  scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' },
  printerColumns: [{ name: 'Tier', type: 'string', jsonPath: '.spec.tier' }],
  shortNames: [unique('app')],
  categories: [unique('all')],
  validations: [{ rule: "self.metadata.name != 'reserved'", message: 'that name is reserved' }],
});
const Snapshot = defineResource({
  ...names('Snapshot'),
  spec: z.object({ source: referenceSchema, 'also-of': referenceSchema.optional() }),
  status: z.object({ pod: referenceSchema.optional() }),
});

const client = createClient({ kubeconfig: inject('kubeconfig') });
const create = (kind, spec, options) =>
  client.create(kind, { metadata: { namespace: 'default', name: unique('x') }, spec }, options);
beforeAll(async () => (await prepareInstall(client, [App.crd, Snapshot.crd])).apply());
afterAll(() => client.close());

test('an object without a spec is given one, or refused', async () => {
  expect((await create(App)).object.spec).toEqual({ tier: 'web', replicas: 1, range: { min: 1, max: 3 } });
  await expect(create(Snapshot)).rejects.toThrow('spec: Required value');
});

test('a generated CRD is unchanged once it is installed', async () => {
  const { steps } = await prepareInstall(client, [App.crd, Snapshot.crd]);
  expect(steps.map(({ action }) => action)).toEqual(['unchanged', 'unchanged']);
});

test.each([
  ['tier', ['db'], ['cache']],
  ['level', [2], [3, '1']],
  ['maybe', ['a', null], ['b']],
  ['note', ['ab', null], ['a']],
  ['port', [80, 'http'], [0, 'HTTP', 1.5, true]],
  ['ratio', [0.5], [0, 1]],
  ['labels', [{ a: 'b' }], [{ a: 1 }]],
  ['quota', [{ cpu: 1 }], [{ cpu: 'one' }, { disk: 1 }]],
  ['open', [{ known: 1, other: [true] }], [{ other: 1 }]],
  ['anything', [1, null, { a: [{}] }], []],
  ['email', ['a@example.com'], ['a']],
  ['host', ['example.com'], ['a b']],
  ['url', ['https://example.com/a'], ['a b']],
  ['id', ['3b241101-e2bb-4255-8caf-4136c566a962'], ['3b24']],
  ['at', ['2030-01-01T00:00:00Z'], ['2030-01-01']],
  ['address', ['192.0.2.1'], ['192.0.2']],
  ['blob', ['aGk=', ''], ['a']],
  ['affixed', ['a.z'], ['abz', 'a.b']],
  ['accented', ['é'], ['e']],
  ['named', [{ n: 1 }], [{}, { n: 2 ** 53 }]],
])('the server and zod agree about %s', async (key, good, bad) => {
  for (const value of good) {
    expect(fields[key].safeParse(value).success).toBe(true);
    expect((await create(App, { [key]: value }, { dryRun: true })).object.spec[key]).toEqual(value);
  }
  for (const value of bad) {
    expect(fields[key].safeParse(value).success).toBe(false);
    await expect(create(App, { [key]: value }, { dryRun: true })).rejects.toThrow(`spec.${key}`);
  }
});

test('the server enforces CEL rules and list types', async () => {
  await expect(create(App, { range: { min: 5 } })).rejects.toThrow('min is above max');
  await expect(create(App, { tags: ['a', 'a'] })).rejects.toThrow(/duplicate/i);
  const reserved = { metadata: { namespace: 'default', name: 'reserved' } };
  await expect(client.create(App, reserved)).rejects.toThrow('that name is reserved');
});

test('status, scale and conditions work', async () => {
  const app = await create(App);
  await app.scale(4);
  await app.setCondition({ type: 'Ready', status: true, reason: 'Running' }, { replicas: 4 });
  const { spec, status } = await app.get();
  expect([spec.replicas, status.replicas]).toEqual([4, 4]);
  expect(conditionsSchema.parse(status.conditions)).toMatchObject([{ type: 'Ready', observedGeneration: 1 }]);
  const twice = { status: { conditions: [...status.conditions, ...status.conditions] } };
  await expect(app.patchStatus(twice)).rejects.toThrow('Duplicate value');
});

test('kubectl finds the kind by short name and category, and shows its columns', async () => {
  const { name } = await create(App, { tier: 'db' });
  const { shortNames, categories } = App.crd.spec.names;
  for (const alias of [...shortNames, ...categories]) {
    const table = await kubectl(inject('kubeconfig'), `get -n default ${alias}`);
    expect(table).toMatch(new RegExp(`NAME +TIER +AGE[^]*${name} +db`));
  }
});

test('a reference can be set once, and then neither changed nor removed', async () => {
  const first = referenceTo(await create(App));
  const snapshot = await create(Snapshot, { source: first });
  await snapshot.patch({ spec: { 'also-of': first } });
  await snapshot.patchStatus({ status: { pod: first } });

  await expect(snapshot.patch({ spec: { source: { uid: 'other' } } })).rejects.toThrow('cannot be changed');
  await expect(snapshot.patch({ spec: { source: { namespace: null } } })).rejects.toThrow(
    'cannot be changed',
  );
  await expect(snapshot.patch({ spec: { 'also-of': null } })).rejects.toThrow('also-of cannot be removed');
  await expect(snapshot.patchStatus({ status: { pod: null } })).rejects.toThrow('pod cannot be removed');
  await expect(snapshot.patchStatus({ status: null })).rejects.toThrow('status.pod cannot be removed');
  expect((await client.pin(App, (await snapshot.get()).spec.source)).uid).toBe(first.uid);
});
