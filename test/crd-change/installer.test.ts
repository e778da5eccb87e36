// Only the installer narrows a CRD, and it looks at the objects first.
import { prepareInstall } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { z } from 'zod';
import { belay, scratch } from '../cli/support.ts';
import { connect } from '../install/fixtures.ts';
import { Crd, disks, policy, specSchema } from './support.ts';

const size = z.int().optional();
const note = z.string().optional();
const isCrdWrite = ({ method, resource, query }) =>
  method !== 'GET' && resource === Crd.plural && !query.dryRun;
const isList = ({ verb, resource, query }) => verb === 'list' && resource === 'disks' && query.limit !== '1';
const fieldsOf = async (s) => Object.keys(specSchema(await s.liveCrd()).properties);
/** `'path effect'` to the names of the objects, for the narrowings that affect any. */
const affected = ({ steps: [{ narrowings }] }) =>
  Object.fromEntries(
    narrowings
      .filter(({ objects }) => objects.length > 0)
      .map(({ path, effect, objects }) => [`${path} ${effect}`, objects.map(({ name }) => name).join()]),
  );

test('the plan names the objects that each narrowing affects, as the server then confirms, and shows no value', async () => {
  const s = await disks();
  const mounts = (fields) => z.array(z.object({ path: note, ...fields })).optional();
  const V1 = s.release({
    size,
    note,
    tier: note,
    code: note,
    id: note,
    zone: note,
    owner: note,
    mounts: mounts({ mode: note }),
    quotas: z.record(z.string(), z.object({ soft: size, hard: size })).optional(),
    extra: z.looseObject({ known: note }).optional(),
    free: z.unknown().optional(),
    tags: z.array(z.string()).optional(),
    unused: note,
  });
  const V2 = s.release({
    size: z.int().lt(10).optional(),
    note: z
      .string()
      .optional()
      .meta({ 'x-kubernetes-validations': [{ rule: "self != 'x'" }] }),
    tier: z.enum(['hot']).optional(),
    // JavaScript would take years to refuse the value below.
    code: z
      .string()
      .regex(/^(a+)+$/)
      .optional(),
    id: size,
    zone: z.string(),
    owner: z.string().default('nobody'),
    mounts: mounts({}),
    quotas: z.record(z.string(), z.object({ hard: size })).optional(),
    extra: z.object({ known: note }).optional(),
    free: z.object({ known: note }).optional(),
    tags: z.array(z.string()).meta({ 'x-kubernetes-list-type': 'set' }).optional(),
  });
  await s.install(V1);
  const base = { zone: 'a', owner: 'me' };
  const specs = {
    fine: {
      ...base,
      size: 9,
      tier: 'hot',
      code: 'aa',
      mounts: [{ path: '/' }],
      quotas: { a: { hard: 1 } },
      extra: { known: '' },
      free: { known: '' },
      tags: ['a', 'b'],
    },
    lossy: {
      ...base,
      mounts: [{}, { mode: 'hush' }],
      quotas: { hush: { soft: 1 } },
      extra: { hush: 1 },
      free: { hush: 1 },
    },
    invalid: {
      owner: 'me',
      size: 10,
      tier: 'hush',
      code: `${'a'.repeat(60)}hush`,
      id: 'hush',
      tags: ['hush', 'hush'],
    },
    unsure: { zone: 'a', note: 'hush' },
  };
  await Promise.all(Object.entries(specs).map(([name, spec]) => s.create(V1, name, { spec })));

  const plan = await s.plan(V2);
  expect(affected(plan)).toEqual({
    '.spec.mounts[].mode data-lost': 'lossy',
    '.spec.quotas.*.soft data-lost': 'lossy',
    '.spec.extra.* data-lost': 'lossy',
    '.spec.free.* data-lost': 'lossy',
    ...Object.fromEntries(
      ['size', 'tier', 'code', 'id', 'zone', 'tags'].map((name) => [`.spec.${name} invalid`, 'invalid']),
    ),
    '.spec.note invalid': 'unsure',
    '.spec.owner value-added': 'unsure',
  });
  const { warnings } = plan.steps[0];
  expect(warnings).toContain(
    `v1 .spec.zone is now required: 1 object becomes invalid: ${s.namespace}/invalid`,
  );
  expect(warnings).toContainEqual(
    expect.stringContaining('may become invalid (only the server can run a CEL rule)'),
  );
  expect(JSON.stringify(plan.steps)).not.toContain('hush');

  await expect(plan.apply()).rejects.toMatchObject({
    code: 'BELAY_INSTALL',
    message: expect.stringMatching(/would lose data.*\/lossy/),
    done: [],
  });
  expect(await fieldsOf(s)).toContain('unused');
  await plan.apply({ allowDataLoss: true });
  await expect.poll(async () => JSON.stringify((await s.read(V2, 'lossy')).spec)).not.toContain('mode');
  expect((await s.read(V2, 'lossy')).spec).toEqual({
    ...base,
    mounts: [{}, {}],
    quotas: { hush: {} },
    extra: {},
    free: {},
  });
  expect((await s.read(V2, 'fine')).spec).toEqual(specs.fine);
  await s.create(V2, 'fine-again', { spec: specs.fine });
  await expect(s.create(V2, 'invalid-again', { spec: { ...specs.invalid, id: 1 } })).rejects.toMatchObject({
    statusCode: 422,
  });
});

test('a changed default names the objects that are stored without the field, and needs the option', async () => {
  const s = await disks();
  await s.install(s.release({ size }));
  await s.create(s.release({ size }), 'older', { spec: { size: 1 } });
  const V2 = s.release({ size, policy });
  await s.install(V2);
  await s.createSoon(V2, 'chosen', { spec: { policy: 'Delete' } });
  await s.create(V2, 'other', { spec: { policy: 'Retain' } });

  const plan = await s.plan(s.release({ size, policy: policy.unwrap().default('Retain') }));
  expect(affected(plan)).toEqual({ '.spec.policy value-changed': 'older' });
  await expect(plan.apply()).rejects.toThrow('may read differently');
  await plan.apply({ allowDataLoss: true });
  await expect.poll(async () => (await s.read(V2, 'older')).spec.policy).toBe('Retain');
  expect((await s.read(V2, 'chosen')).spec.policy).toBe('Delete');
});

test('a loss that arises after the plan is refused, with the option too, on whichever page its object is', async () => {
  const s = await disks();
  const [V1, V2] = [s.release({ size, note }), s.release({ size })];
  await s.install(V1);
  await Promise.all(Array.from({ length: 101 }, (_, i) => s.create(V1, `a${i}`, { spec: {} })));
  const harmless = await s.plan(V2);
  expect(harmless.steps[0]).toMatchObject({ warnings: [], narrowings: [{ objects: [], losesData: false }] });
  expect(s.proxy.requests.filter(isList)).toHaveLength(2);

  const shown = await s.create(V1, 'y', { spec: { note: 'a' } });
  await expect(harmless.apply()).rejects.toThrow(/which the plan did not show.*\/y/);
  const lossy = await s.plan(V2);
  const late = await s.create(V1, 'z', { spec: { note: 'a' } });
  await expect(lossy.apply({ allowDataLoss: true })).rejects.toThrow(
    `1 object loses data: ${s.namespace}/z.`,
  );
  expect(await fieldsOf(s)).toContain('note');

  for (const handle of [shown, late]) await handle.delete();
  await harmless.apply();
  expect(await fieldsOf(s)).toEqual(['size']);
});

test('a field that is added and set while the write is on its way is not lost', async () => {
  const s = await disks();
  const newer = s.release({ size, policy });
  await s.install(s.release({ size }));
  const plan = await s.plan(s.release({ size, note }));
  const held = s.proxy.hold(isCrdWrite);
  const applying = plan.apply();
  await held.arrived;
  // Under the same field manager, so the server sees no conflict.
  await s.install(newer);
  await s.createSoon(newer, 'data', { spec: { policy: 'Retain' } });
  held.release();
  await expect(applying).rejects.toThrow(/which the plan did not show.*\.spec\.policy is removed/);
  expect((await s.read(newer, 'data')).spec.policy).toBe('Retain');
});

test('objects that cannot be listed are taken to lose data, and the plan says so', async () => {
  const s = await disks();
  await s.install(s.release({ size, note }));
  const client = connect({ kubeconfig: await s.crdOnlyKubeconfig() });
  const plan = await prepareInstall(client, [s.release({ size }).crd]);
  expect(plan.steps[0].warnings).toEqual([
    expect.stringMatching(/objects may lose data; unchecked, because disks.* cannot be listed .*403/),
  ]);
  await expect(plan.apply()).rejects.toThrow('cannot be listed');
  await plan.apply({ allowDataLoss: true });
  expect(await fieldsOf(s)).toEqual(['size']);
});

test('belay install of an older CRD needs --allow-data-loss beside --yes', async () => {
  const s = await disks();
  const V2 = s.release({ size, policy });
  await (await s.manage([], { crds: [V2] })).stop();
  await s.create(V2, 'data', { spec: { policy: 'Retain' } });
  const { path } = scratch({ 'crd.json': JSON.stringify(s.release({ size }).crd) });
  const install = (...flags) =>
    belay(['install', '-f', 'crd.json', '--yes', ...flags], {
      cwd: path,
      env: { KUBECONFIG: inject('kubeconfig') },
    }).ended;

  const { code, output } = await install();
  expect(output).toContain(`! warning: v1 .spec.policy is removed: 1 object loses data: ${s.namespace}/data`);
  expect(output).toContain('add --allow-data-loss');
  expect(code).toBe(1);
  expect((await s.read(V2, 'data')).spec.policy).toBe('Retain');
  expect((await install('--allow-data-loss')).code).toBe(0);
  expect(await fieldsOf(s)).toEqual(['size']);
});

test('narrowing a retired version that objects are still stored in is a loss, as the server then confirms', async () => {
  const s = await disks();
  const [V1, V2] = [s.release({ size, note }), s.release({ size, note }, { version: 'v2' })];
  const retiring = ({ crd }) => {
    const versions = [{ ...crd.spec.versions[0], served: false, storage: false }, ...V2.crd.spec.versions];
    return { crd: { ...crd, spec: { ...crd.spec, versions } } };
  };
  await s.install(V1);
  await s.create(V1, 'data', { spec: { size: 1, note: 'keep' } });
  await s.install(retiring(V1));
  expect((await s.read(V2, 'data')).spec).toEqual({ size: 1, note: 'keep' });

  const plan = await s.plan(retiring(s.release({ size })));
  await expect(plan.apply()).rejects.toThrow(/would lose data\. v1 \.spec\.note is removed/);
  await plan.apply({ allowDataLoss: true });
  await expect.poll(async () => (await s.read(V2, 'data')).spec).toEqual({ size: 1 });
});
