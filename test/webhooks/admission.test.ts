import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { defineResource, kinds } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { z } from 'zod';
import { needsOf } from '../../packages/runtime/src/cli/manifests/needs.ts';
import { rbacFor } from '../../packages/runtime/src/rbac/roles.ts';
import { gate, installCrds } from '../support/cluster.ts';
import { installRbac } from '../support/rbac.ts';
import { configurationKinds, hookStage } from './admission-support.ts';

const kubectl = (...args) =>
  promisify(execFile)('kubectl', ['--kubeconfig', inject('kubeconfig'), '--cache-dir=', ...args]);
const refuseBad = { validate: ({ data }) => (data?.bad ? 'bad is not allowed' : undefined) };

test('a mutator edits and a validator refuses, from the moment that start() resolves', async () => {
  const s = await hookStage();
  await s.serve({
    ...refuseBad,
    labelSelector: 'checked',
    mutate(draft) {
      (draft.metadata.annotations ??= {})['example.com/a'] = 'set';
      delete draft.data.drop;
    },
  });
  const metadata = { labels: { checked: 'yes' } };
  await expect(s.create(kinds.ConfigMap, 'a', { metadata, data: { bad: '1' } })).rejects.toMatchObject({
    statusCode: 403,
    message: expect.stringContaining('"policy.example.com" denied the request: bad is not allowed'),
  });
  const { object } = await s.create(kinds.ConfigMap, 'a', { metadata, data: { keep: '1', drop: '1' } });
  expect([object.data, object.metadata.annotations]).toEqual([{ keep: '1' }, { 'example.com/a': 'set' }]);
  await s.create(kinds.ConfigMap, 'unselected', { data: { bad: '1' } });

  const webhook = '/validate/policy.example.com';
  expect(await s.metric('belay_webhook_reviews_total', { webhook, result: 'refused' })).toBe(1);
  expect(await s.metric('controller_runtime_webhook_requests_total', { webhook, code: 200 })).toBe(2);
  expect(s.problems()).toEqual([]);
});

test('start() waits until the API server obeys the configuration, and not only stores it', async () => {
  const s = await hookStage();
  // Plays an API server that has yet to load the configuration, and so lets the dry run pass.
  const behind = gate();
  let probes = 0;
  s.proxy.intercept({ resource: 'secrets' }, async (exchange) => {
    if (!exchange.request.query.dryRun) return;
    if (++probes === 1)
      return exchange.respond({
        status: 201,
        body: { metadata: { name: 'probe', uid: 'u', resourceVersion: '1' } },
      });
    await behind.pass();
  });
  const starting = s.manager(refuseBad).start();
  expect(await Promise.race([starting.then(() => 'started'), behind.reached.then(() => 'asked again')])).toBe(
    'asked again',
  );
  behind.open();
  await starting;
});

test('unknown fields and big integers survive a mutator that reorders their list', async () => {
  const Ledger = defineResource({
    apiVersion: 'admission.example.com/v1',
    kind: 'Ledger',
    plural: 'ledgers',
    namespaced: true,
    spec: z.looseObject({}),
  });
  await installCrds([Ledger]);
  const s = await hookStage();
  await s.serve({ for: Ledger, mutate: ({ spec }) => spec.rows.reverse().push({ id: 2n ** 62n + 1n }) });
  const rows = [{ id: 9007199254740992n }, { id: 9007199254740993n }];
  // A custom resource is not exempt in the manager's own namespace.
  await s.create(Ledger, 'a', {
    metadata: { namespace: s.home },
    spec: { rows, strange: { x: 9007199254740995n } },
  });
  const { stdout } = await kubectl(
    'get',
    '--raw',
    `/apis/admission.example.com/v1/namespaces/${s.home}/ledgers/a`,
  );
  expect(stdout).toContain(
    '"spec":{"rows":[{"id":9007199254740993},{"id":9007199254740992},{"id":4611686018427387905}],"strange":{"x":9007199254740995}}',
  );
});

test('a validator gets the old object, the user, the operation and dryRun, can warn and read, and cannot write', async () => {
  const s = await hookStage();
  await s.create(kinds.Secret, 'rules', { metadata: { labels: { level: 'strict' } } });
  const seen = [];
  await s.serve({
    operations: ['CREATE', 'UPDATE', 'DELETE'],
    async validate(object, { operation, oldObject, user, dryRun, client, warn }) {
      const rules = await client.get(kinds.Secret, { namespace: object.metadata.namespace, name: 'rules' });
      await expect(rules.delete()).rejects.toThrow('A webhook may not write');
      expect(user.groups).toContain('system:masters');
      seen.push([operation, oldObject?.data.n, object.data.n, dryRun]);
      warn(`the rules are\n${rules.object.metadata.labels.level}`);
      return operation === 'DELETE' ? ['it is in use', 'and it is Friday'] : [];
    },
  });
  const { stderr } = await kubectl('-n', s.namespace, 'create', 'configmap', 'a', '--from-literal=n=1');
  expect(stderr).toBe('Warning: the rules are strict\n');
  const map = await s.admin.get(kinds.ConfigMap, { namespace: s.namespace, name: 'a' });
  await map.patch({ data: { n: '2' } }, { dryRun: true });
  await expect(map.delete()).rejects.toThrow('it is in use; and it is Friday');
  expect(seen).toEqual([
    ['CREATE', undefined, '1', false],
    ['UPDATE', '1', '2', true],
    ['DELETE', '1', '1', false],
  ]);
});

test('a handler that throws, is slow or answers nonsense refuses or allows, as failurePolicy says', async () => {
  const s = await hookStage();
  const signals = [];
  const faults = {
    throws() {
      throw new Error('the directory is down');
    },
    hangs: (_, { signal }) => new Promise(() => signals.push(signal)),
    nonsense: (object) => (Object.isFrozen(object) ? false : { ...object }),
  };
  const handler = (object, ctx) => faults[object.data.fault](object, ctx);
  const hooks = ['mutate', 'validate'].flatMap((phase) =>
    ['Fail', 'Ignore'].map((failurePolicy) => ({
      name: `${failurePolicy.toLowerCase()}.${phase}.example.com`,
      labelSelector: `policy=${failurePolicy},phase=${phase}`,
      failurePolicy,
      timeoutMs: 30,
      [phase](object, ctx) {
        if (phase === 'mutate') object.data.halfDone = 'yes';
        return handler(object, ctx);
      },
    })),
  );
  await s.serve(hooks);
  for (const [phase, fault, message] of [
    ['mutate', 'throws', 'its mutate handler failed: the directory is down'],
    ['validate', 'throws', 'its validate handler failed: the directory is down'],
    ['validate', 'hangs', 'It did not answer within 30 ms'],
    ['validate', 'nonsense', 'It returned false. Return the reason to refuse'],
    ['mutate', 'nonsense', 'Edit the draft in place'],
  ]) {
    const create = (policy) =>
      s.create(kinds.ConfigMap, `${phase}-${fault}`, {
        metadata: { labels: { policy, phase } },
        data: { fault },
      });
    await expect(create('Fail')).rejects.toThrow(message);
    expect((await create('Ignore')).object.data).toEqual({ fault });
  }
  expect(new Set(signals.map(({ aborted }) => aborted))).toEqual(new Set([true]));
  const count = (result) =>
    s.metric('belay_webhook_reviews_total', { webhook: '/validate/ignore.validate.example.com', result });
  expect([await count('timeout'), await count('error')]).toEqual([1, 2]);
});

test('removing a finalizer is never refused, even while no replica is up, unless the hook asks to see it', async () => {
  const s = await hookStage();
  const finalizers = ['example.com/a', 'example.com/b', 'example.com/c'];
  const create = (name, labels) =>
    s.create(kinds.ConfigMap, name, { metadata: { finalizers, labels }, data: { bad: '1' } });
  const [map, swapped, watched] = [
    await create('a', { x: 'y' }),
    await create('b'),
    await create('watched', { watched: 'yes' }),
  ];
  const manager = await s.serve([
    { ...refuseBad, mutate: (draft) => (draft.data.defaulted = 'yes') },
    { ...refuseBad, name: 'strict.example.com', labelSelector: 'watched', includeFinalizerRemovals: true },
  ]);
  await map.delete();
  for (const also of [
    (draft) => (draft.data.more = '1'),
    (draft) => (draft.immutable = true),
    (draft) => (draft.metadata.labels.x = 'z'),
    (draft) => delete draft.metadata.labels,
  ])
    await expect(map.update((draft) => [draft.metadata.finalizers.pop(), also(draft)])).rejects.toThrow(
      'bad is',
    );
  await expect(swapped.update(({ metadata }) => (metadata.finalizers = ['example.com/d']))).rejects.toThrow(
    'bad is',
  );
  await expect(watched.removeFinalizer('example.com/a')).rejects.toThrow('"strict.example.com" denied');
  await map.removeFinalizer('example.com/a');

  await manager.stop();
  await expect(map.patch({ data: { bad: null } })).rejects.toThrow('failed calling webhook');
  const patch = JSON.stringify([{ op: 'remove', path: '/metadata/finalizers/0' }]);
  await kubectl('-n', s.namespace, 'patch', 'configmap', 'a', '--type=json', '-p', patch);
  await map.get();
  await map.removeFinalizer('example.com/c');
  expect(await s.read(kinds.ConfigMap, 'a')).toBeUndefined();
});

test('hooks on Secrets and Leases do not keep their own manager from starting', async () => {
  const s = await hookStage();
  const hooks = [kinds.Secret, kinds.Lease].map((kind) => ({
    name: `${kind.plural}.example.com`,
    for: kind,
    validate: () => 'no',
  }));
  await (await s.serve(hooks)).stop();
  await (await s.admin.get(kinds.Secret, { namespace: s.home, name: `${s.home}-webhooks` })).delete();
  await s.serve(hooks, { leaderElection: { namespace: s.home } });
  await expect.poll(() => s.admin.get(kinds.Lease, { namespace: s.home, name: s.home })).toBeDefined();
  await expect(s.create(kinds.Secret, 'elsewhere')).rejects.toThrow('denied the request: no');
});

test('a new release replaces the hooks of the old, but never takes over from a Service', async () => {
  const s = await hookStage();
  const [Mutating, Validating] = configurationKinds;
  await (await s.serve({ name: 'old.example.com', validate: () => 'old', mutate() {} })).stop();
  await (await s.serve(refuseBad)).stop();
  expect(await s.admin.get(Mutating, { name: s.home })).toBeUndefined();
  const live = await s.admin.get(Validating, { name: s.home });
  expect(live.object.webhooks.map(({ name }) => name)).toEqual(['policy.example.com', 'probe.belay.dev']);

  const deployed = await live.update(({ webhooks }) => {
    webhooks[0].clientConfig = { service: { namespace: s.home, name: 'deployed' } };
  });
  await expect(s.serve(refuseBad)).rejects.toThrow("leads to a Service, and 'url' would take");
  expect((await live.get()).webhooks[0]).toEqual(deployed.webhooks[0]);
});

test('under the RBAC that is printed for a url, a release without the last mutator removes its configuration', async () => {
  const s = await hookStage();
  await (await s.serve({ ...refuseBad, mutate() {} })).stop();

  const settings = { name: s.home, namespace: s.home, pod: false };
  const { grants } = needsOf({ name: s.home, controllers: [], webhooks: s.webhooks(refuseBad) }, settings);
  const kubeconfig = await installRbac(inject('kubeconfig'), rbacFor(grants, settings));
  await s.serve(refuseBad, { kubeconfig });
  expect(await s.admin.get(kinds.MutatingWebhookConfiguration, { name: s.home })).toBeUndefined();
  // A refused probe would be among these.
  expect(s.problems()).toEqual([]);
  expect(grants.filter(({ name }) => name === undefined)).toEqual([]);
});
