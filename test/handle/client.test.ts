import { execFileSync } from 'node:child_process';
import { createClient, defineKind, defineResource, kinds } from '@belay/runtime';
import { KubeConfig } from '@kubernetes/client-node';
import { beforeAll, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { deploymentSpec, installCrds, isWrite, podSpec, stage, Widget } from '../support/cluster.ts';

const Plain = defineResource({
  apiVersion: 'test.example.com/v1',
  kind: 'Plain',
  plural: 'plains',
  namespaced: true,
  spec: z.object({}),
});
beforeAll(() => installCrds([Widget, Plain]));

test('`kinds` agrees with what the server says that it stores', () => {
  const output = execFileSync('kubectl', [
    '--kubeconfig',
    inject('kubeconfig'),
    '--cache-dir=',
    'api-resources',
    '--verbs=watch',
    '--no-headers',
  ]);
  const served = output
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map((row) => ({
      plural: row[0],
      apiVersion: row.at(-3),
      namespaced: row.at(-2) === 'true',
      kind: row.at(-1),
    }))
    // Custom kinds of other tests.
    .filter(({ apiVersion }) => /^(\w+\/)?v\d$|\.k8s\.io\/v\d$/.test(apiVersion));
  expect(served.length).toBeGreaterThan(40);
  for (const names of served) expect(Object.values(kinds)).toContainEqual(names);
});

test('an object has one shape, as on the wire, whether created, read or listed, and is frozen', async () => {
  const s = await stage();
  const spec = { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }], policyTypes: ['Ingress'] };
  const created = await s.create(kinds.NetworkPolicy, 'a', { spec });
  const [listed] = await s.client.list(kinds.NetworkPolicy, { namespace: s.namespace });
  expect(listed.object).toEqual(created.object);
  expect(await listed.get()).toEqual(created.object);
  expect(listed.object).toMatchObject({ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', spec });
  expect(listed.object.metadata.creationTimestamp).toBeTypeOf('string');
  expect(() => listed.object.spec.ingress[0].from.pop()).toThrow(TypeError);
});

test.each([
  [kinds.ConfigMap, (x) => ({ data: x })],
  [kinds.Secret, (x) => ({ stringData: x })],
  [kinds.Service, (x) => ({ spec: { ports: [{ port: 80 }], selector: x } })],
  [Widget, (x) => ({ spec: x })],
])(
  'what a client created it can apply without conflict, and never create twice ($kind)',
  async (kind, body) => {
    const s = await stage();
    const metadata = { namespace: s.namespace, name: 'a' };
    const handle = await s.client.create(kind, { metadata, ...body({ changed: 'one', dropped: 'one' }) });
    const applied = JSON.stringify(await handle.apply(body({ changed: 'two' })));
    expect(applied).not.toContain('dropped');
    for (const client of [s.client, s.admin]) {
      await expect(client.create(kind, { metadata, ...body({ changed: 'three' }) })).rejects.toMatchObject({
        statusCode: 409,
        reason: 'AlreadyExists',
      });
    }
    expect(JSON.stringify(await handle.get())).toBe(applied);
  },
);

test("apply leaves another manager's fields alone, and forces only when asked", async () => {
  const s = await stage();
  const handle = await s.client.pin(
    kinds.ConfigMap,
    await s.create(kinds.ConfigMap, 'a', { data: { a: '1', b: '1' } }),
  );
  await expect(handle.apply({ data: { a: '2' } })).rejects.toMatchObject({
    statusCode: 409,
    causes: [{ field: '.data.a' }],
  });
  expect((await handle.apply({ data: { a: '2' } }, { force: true })).data).toEqual({ a: '2', b: '1' });
});

test('the create verb alone is enough to create', async () => {
  const s = await stage();
  await s.create(kinds.Role, 'a', {
    rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['create'] }],
  });
  await s.create(kinds.RoleBinding, 'a', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'a' },
    subjects: [{ kind: 'User', name: 'creator' }],
  });
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(inject('kubeconfig'));
  kubeconfig.users = [{ ...kubeconfig.users[0], impersonateUser: 'creator' }];
  using client = createClient({ kubeconfig });
  const create = (kind) => client.create(kind, { metadata: { namespace: s.namespace, name: 'a' } });
  await expect.poll(() => create(kinds.ConfigMap)).toBeDefined();
  await expect(create(kinds.ConfigMap)).rejects.toMatchObject({ reason: 'AlreadyExists' });
  await expect(create(kinds.Secret)).rejects.toThrow(/resources: \["secrets"\], verbs: \["create"\]/);
});

test('ensure takes what a rival has just created, untouched', async () => {
  const s = await stage();
  const held = s.proxy.hold(isWrite);
  const ensured = s.client.ensure(kinds.ConfigMap, {
    metadata: { namespace: s.namespace, name: 'a' },
    data: { by: 'us' },
  });
  await held.arrived;
  const theirs = await s.create(kinds.ConfigMap, 'a', { data: { by: 'them' } });
  held.release();
  expect((await ensured).object).toEqual(theirs.object);
});

test('generateName gives distinct names, and a list pages through all of them', async () => {
  const s = await stage();
  const metadata = { namespace: s.namespace, generateName: 'a-' };
  await Promise.all(Array.from({ length: 130 }, () => s.admin.create(kinds.ConfigMap, { metadata })));
  const listed = await s.client.list(kinds.ConfigMap, { namespace: s.namespace });
  expect(new Set(listed.map(({ name }) => name)).size).toBe(130);
  expect(s.proxy.requests.map(({ verb }) => verb)).toEqual(['list', 'list']);
});

test('a dry run of any verb stores nothing', async () => {
  const s = await stage();
  const dryRun = { dryRun: true };
  const handle = await s.create(kinds.Deployment, 'a', { spec: deploymentSpec });
  const pod = await s.create(kinds.Pod, 'a', { spec: podSpec });
  const [before, podBefore] = [handle.object, pod.object];
  const spec = { ...deploymentSpec, replicas: 5 };
  expect((await handle.patch({ spec }, dryRun)).spec.replicas).toBe(5);
  await handle.patchStatus({ status: { replicas: 5 } }, dryRun);
  await handle.strategicPatch({ spec }, dryRun);
  await handle.jsonPatch([{ op: 'replace', path: '/spec/replicas', value: 5 }], dryRun);
  await handle.apply({ spec }, dryRun);
  await handle.update((draft) => (draft.spec.replicas = 5), dryRun);
  await handle.scale(5, dryRun);
  expect([
    await handle.delete(dryRun),
    await handle.deleteIf(() => true, dryRun),
    await pod.evict(dryRun),
  ]).toEqual([true, true, true]);
  await s.admin.create(kinds.ConfigMap, { metadata: { namespace: s.namespace, name: 'a' } }, dryRun);
  expect(handle.object).toBe(before);
  expect([await handle.get(), await pod.get(), await s.read(kinds.ConfigMap, 'a')]).toEqual([
    before,
    podBefore,
    undefined,
  ]);
});

test("a stale eviction does not charge the successor's disruption budget", async () => {
  const s = await stage();
  const stale = await s.client.pin(kinds.Pod, await s.create(kinds.Pod, 'a', { spec: podSpec }));
  await s.replace(kinds.Pod, stale, { spec: podSpec });
  await expect(stale.evict()).rejects.toMatchObject({ reason: 'replaced', verb: 'evict' });
  expect(s.writes()).toEqual([]);
});

test('waitFor outlasts a failing read, and is bounded and abortable', async () => {
  const s = await stage();
  const theirs = await s.create(Widget, 'a');
  const ours = await s.client.pin(Widget, theirs);
  const fail = async (x) => (
    await theirs.patchStatus({ status: { replicas: 1 } }),
    x.respond({ status: 503 })
  );
  s.proxy.intercept({ verb: 'get' }, fail, { once: true });
  expect((await ours.waitFor(({ status }) => status?.replicas)).status.replicas).toBe(1);

  await expect(ours.waitFor(() => false, { timeoutMs: 50 })).rejects.toMatchObject({ code: 'BELAY_TIMEOUT' });
  const abort = new AbortController();
  await expect(ours.waitFor(() => abort.abort('enough'), { signal: abort.signal })).rejects.toBe('enough');
});

test('a name stays text: it keeps its case, and cannot address anything else', async () => {
  const s = await stage();
  const odd = 'My Role?watch=1#a:b';
  await s.create(kinds.Role, odd.toLowerCase());
  const role = await s.create(kinds.Role, odd);
  expect((await s.client.get(kinds.Role, role)).uid).toBe(role.uid);
  for (const name of ['', '..', '../../secrets/a', '%2e%2e']) {
    await expect(s.client.get(kinds.Role, { namespace: s.namespace, name })).rejects.toThrow(
      /cannot be a Role's name/,
    );
  }
  await expect(s.client.get(kinds.Role, { name: 'a' })).rejects.toThrow(/needs a namespace/);
  await expect(s.client.pin(kinds.Role, { ...role, uid: '' })).rejects.toThrow(/needs a uid/);
});

test('common mistakes get the fix', async () => {
  const s = await stage();
  const plain = await s.create(Plain, 'a');
  await expect(plain.patchStatus({ status: { a: 1 } })).rejects.toThrow(/no status subresource/);
  await expect(plain.strategicPatch({ spec: {} })).rejects.toThrow(/built-in kinds only/);
  await expect(plain.delete({ dryrun: true })).rejects.toThrow(/Did you mean 'dryRun'/);
  const Missing = defineKind({
    apiVersion: 'missing.example.com/v1',
    kind: 'A',
    plural: 'as',
    namespaced: true,
  });
  await expect(s.client.get(Missing, plain)).rejects.toThrow(/is the CRD installed/);
});

test("no error about a Secret shows the Secret's values", async () => {
  const s = await stage();
  const secret = await s.create(kinds.Secret, 'a', { stringData: { old: 'hunter2' } });
  const calls = [
    () => secret.patch({ data: { key: 'hunter2!' } }),
    () => secret.patch({ immutable: 'hunter2' }),
    () => secret.apply({ data: { key: ['hunter2'] } }),
    () => secret.update((draft) => (draft.data = { key: { nested: 'hunter2' } })),
    () => s.create(kinds.Secret, 'b', { data: { key: ['hunter2'] } }),
  ];
  for (const call of calls) {
    const error = await call().catch((error) => error);
    expect(error.name).toBe('ApiError');
    expect(JSON.stringify([error, error.message, error.cause])).not.toMatch(/hunter2|aHVudGVyMg/);
  }
});

test("a client takes client-node's KubeConfig, and refuses work once it is closed", async () => {
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromFile(inject('kubeconfig'));
  const client = createClient({ kubeconfig });
  const namespace = await client.get(kinds.Namespace, { name: 'kube-system' });
  client.close();
  await expect(namespace.get()).rejects.toMatchObject({ code: 'BELAY_STOPPED' });
});

test('a Status full of nulls is an ordinary error', async () => {
  const s = await stage();
  const body = JSON.stringify({ kind: 'Status', message: null, reason: null, details: null });
  s.proxy.intercept({}, (x) => x.respond({ status: 502, body }));
  await expect(s.client.list(kinds.Node)).rejects.toMatchObject({ statusCode: 502, causes: [] });
});

test('create names the field that does not fit the schema, and takes what only a POST can', async () => {
  const s = await stage();
  await expect(s.create(Widget, 'a', { spec: { replicas: 'two' } })).rejects.toMatchObject({
    statusCode: 422,
    causes: expect.arrayContaining([expect.objectContaining({ field: 'spec.replicas' })]),
  });
  await expect(s.create(kinds.ConfigMap, 'a', { date: {} })).rejects.toMatchObject({
    statusCode: 400,
    message: expect.stringContaining('unknown field "date"'),
  });
  const env = [
    { name: 'A', value: '1' },
    { name: 'A', value: '2' },
  ];
  const pod = await s.create(kinds.Pod, 'a', { spec: { containers: [{ name: 'a', image: 'a', env }] } });
  expect(pod.object.spec.containers[0].env).toEqual(env);
  await expect(pod.apply({ spec: { typo: 1 } })).rejects.toMatchObject({
    reason: 'Invalid',
    message: expect.stringMatching(/typo.*nothing was written/),
  });
});
