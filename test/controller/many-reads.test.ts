import { defineController, kinds, requeueAfter } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { expect, inject, test } from 'vitest';
import { FEW_WATCHES, MAX_WATCHES } from '../../packages/runtime/src/cache/on-demand/watches.ts';
import { stage } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';
import { installRbac } from '../support/rbac.ts';

const { ConfigMap, Secret } = kinds;
const range = (count) => Array.from({ length: count }, (_, i) => `n${i}`);
const secretOf = (value, metadata) => ({ stringData: { v: value }, metadata });
const secretWatches = (s) => s.proxy.watches({ resource: 'secrets' });

/** Each ConfigMap reads the Secret of its own name, one after the other, so that the last ones share a watch. */
async function readers(count, act) {
  const seen = new Map();
  const s = await controlling((s) => ({
    concurrency: 1,
    async before() {
      await Promise.all(
        range(count).flatMap((name) => [s.create(ConfigMap, name), s.create(Secret, name, secretOf('1'))]),
      );
    },
    async reconcile({ name }, ctx) {
      const secret = await ctx.get(Secret, { name });
      seen.set(name, secret && atob(secret.object.data.v));
      return act?.(secret);
    },
  }));
  await s.manager.firstPass();
  const name = s.runs.at(-1).name;
  return { ...s, seen, name, secret: await s.admin.get(Secret, { namespace: s.namespace, name }) };
}

test('many reads of single objects share one watch of metadata, which follows edits, deletions and returns', async () => {
  const { seen, name, secret, ...s } = await readers(40);
  await expect.poll(() => secretWatches(s).open).toBe(FEW_WATCHES + 1);
  await s.create(Secret, 'unread', secretOf('nobody reads this'));
  await secret.patch(secretOf('2'));
  await expect.poll(() => seen.get(name)).toBe('2');
  await secret.delete();
  await expect.poll(() => seen.get(name)).toBeUndefined();
  await s.create(Secret, name, secretOf('3'));
  await expect.poll(() => seen.get(name)).toBe('3');
  expect(s.runs).toHaveLength(40 + 3);
  expect(await s.metric('belay_cache_objects', { kind: 'Secret' })).toBe(40);
  expect(JSON.stringify(s.proxy.requests.map(({ query }) => query))).not.toContain('unread');

  for (const map of await s.admin.list(ConfigMap, { namespace: s.namespace })) await map.delete();
  await expect.poll(() => secretWatches(s).open).toBe(0);
});

test('what changes while the shared watch has a gap is not missed', async () => {
  const { seen, name, secret, ...s } = await readers(FEW_WATCHES + 2);
  await expect.poll(() => secretWatches(s).open).toBe(FEW_WATCHES + 1);
  secretWatches(s).silence();
  await secret.patch(secretOf('2'));
  await s.create(Secret, 'moves-the-version-on');
  const gone = JSON.stringify({ kind: 'Status', reason: 'Expired', code: 410 });
  s.proxy.intercept(
    ({ verb, query }) => verb === 'watch' && !query.fieldSelector,
    (x) => x.respond({ status: 410, body: gone }),
    { once: true },
  );
  secretWatches(s).reset();
  await expect.poll(() => seen.get(name)).toBe('2');
});

test('through a shared watch, a reconcile still sees its own write, and knows its self-event', async () => {
  const s = await readers(FEW_WATCHES + 2, async (secret) => {
    await secret.patch({ metadata: { annotations: { at: crypto.randomUUID() } } });
    return requeueAfter(3_600_000);
  });
  await s.idle();
  expect(s.runs).toHaveLength(FEW_WATCHES + 2);
});

test('lists by label that share a watch follow objects into and out of their selectors', async () => {
  const seen = new Map();
  const s = await controlling((s) => ({
    before: () => Promise.all(range(FEW_WATCHES + 6).map((name) => s.create(ConfigMap, name))),
    async reconcile({ name }, ctx) {
      seen.set(name, (await ctx.list(Secret, { labelSelector: `for=${name}` })).length);
    },
  }));
  await s.manager.firstPass();
  const secret = await s.create(Secret, 'a');
  for (const name of seen.keys()) {
    await secret.patch({ metadata: { labels: { for: name } } });
    await expect.poll(() => [...seen].filter(([, count]) => count), { interval: 5 }).toEqual([[name, 1]]);
  }
  expect(secretWatches(s).open).toBe(FEW_WATCHES + 1);
});

test('a declared watch serves each list whose selector adds to its own, and no other', async () => {
  const seen = new Map();
  const selectors = { narrower: 'for=a,tier in (y,x)', other: 'for=a' };
  const s = await controlling((s) => ({
    watches: [{ kind: Secret, labelSelector: 'tier in (x,y)' }],
    async before() {
      await s.create(Secret, 'both', { metadata: { labels: { tier: 'x', for: 'a' } } });
      await s.create(Secret, 'no-tier', { metadata: { labels: { for: 'a' } } });
      await s.create(Secret, 'for-b', { metadata: { labels: { tier: 'x', for: 'b' } } });
      await s.create(ConfigMap, 'narrower');
    },
    async reconcile({ name }, ctx) {
      const found = await ctx.list(Secret, { labelSelector: selectors[name] });
      seen.set(
        name,
        found.map((secret) => secret.name),
      );
    },
  }));
  await s.manager.firstPass();
  expect(seen.get('narrower')).toEqual(['both']);
  expect(
    s.proxy.requests.filter(({ verb, resource }) => verb === 'list' && resource === 'secrets'),
  ).toHaveLength(1);
  await s.create(ConfigMap, 'other');
  await expect.poll(() => seen.get('other')).toEqual(['both', 'no-tier']);
});

test('where RBAC allows no wider watch, the watches are capped, the rest is polled, and it says what to grant', async () => {
  const outer = await stage();
  const { namespace } = outer;
  const names = range(MAX_WATCHES + 3);
  const verbs = ['get', 'list', 'watch'];
  const metadata = { namespace, name: 'narrow' };
  const rules = [
    { apiGroups: [''], resources: ['configmaps'], verbs },
    { apiGroups: [''], resources: ['secrets'], resourceNames: names, verbs },
  ];
  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'narrow' };
  const kubeconfig = await installRbac(inject('kubeconfig'), [
    { kind: 'ServiceAccount', metadata },
    { kind: 'Role', metadata, rules },
    { kind: 'RoleBinding', metadata, roleRef, subjects: [{ kind: 'ServiceAccount', ...metadata }] },
  ]);
  await using proxy = await startFaultProxy({ kubeconfig });
  await Promise.all(names.map((name) => outer.create(ConfigMap, name)));
  const found = new Set();
  const reconcile = async ({ name }, ctx) => {
    if (await ctx.get(Secret, { name })) found.add(name);
  };
  const manager = await outer.manage(
    [defineController({ name: 'test', for: ConfigMap, namespace, reconcile })],
    { kubeconfig: proxy.kubeconfig },
  );
  await manager.firstPass();

  await expect.poll(() => proxy.watches({ resource: 'secrets' }).open).toBe(MAX_WATCHES);
  await Promise.all(names.map((name) => outer.create(Secret, name)));
  await expect.poll(() => found.size, { timeout: 40_000 }).toBe(names.length);
  expect(outer.problems()).toEqual([
    expect.stringMatching(/polled.*resources: \["secrets"\], verbs: \["list","watch"\]/),
  ]);
  expect(proxy.requests.filter(({ status }) => status === 403)).toEqual([]);
  await manager.stop();
});

test('a kind that many objects fail to read is asked for in turn, is reported once, and recovers for all', async () => {
  const count = 24;
  let allow;
  const s = await controlling((s) => ({
    backoff: { retriesPerSecond: 100, maxMs: 50 },
    async before() {
      const body = JSON.stringify({ kind: 'Status', reason: 'Forbidden', message: 'no' });
      allow = s.proxy.intercept(
        ({ resource, query }) => resource === 'secrets' && Boolean(query.fieldSelector),
        (x) => x.respond({ status: 403, body }),
      );
      await Promise.all(range(count).map((name) => s.create(ConfigMap, name)));
    },
    reconcile: async ({ name }, ctx) => {
      await ctx.get(Secret, { name });
    },
  }));
  const refused = () => s.proxy.requests.filter(({ status }) => status === 403).length;
  const began = performance.now();
  await expect.poll(() => s.runs.length).toBeGreaterThan(10 * count);
  expect(refused() - count).toBeLessThanOrEqual(1 + (performance.now() - began) / 250);
  expect(s.problems()).toEqual([expect.stringMatching(/^A cached read failed.*403/)]);
  allow();
  await expect.poll(s.queue).toEqual([]);
});

test('a list by label finds what a scan finds, whichever index serves it', async () => {
  const selectors = ['a=1', 'a in (1,2),b', 'b,!c', 'a!=1', 'a>1', 'a=1,b=2', 'c='];
  const results = new Map();
  const s = await controlling({
    watches: [{ kind: Secret }],
    async reconcile({ object }, ctx) {
      const found = await ctx.list(Secret, { labelSelector: object.data.selector });
      results.set(
        object.data.selector,
        found.map(({ name }) => name),
      );
    },
  });
  await Promise.all(selectors.map((selector, i) => s.create(ConfigMap, `r${i}`, { data: { selector } })));
  await s.idle();
  const labelSets = [{ a: '1' }, { a: '2', b: '2' }, { a: '1', b: '2' }, { b: '1', c: '' }, {}];
  const secrets = await Promise.all(
    labelSets.map((labels, i) => s.create(Secret, `s${i}`, { metadata: { labels } })),
  );
  for (const round of [1, 2]) {
    await s.idle();
    for (const labelSelector of selectors) {
      const live = await s.admin.list(Secret, { namespace: s.namespace, labelSelector });
      expect(results.get(labelSelector), `${labelSelector}, round ${round}`).toEqual(
        live.map(({ name }) => name),
      );
    }
    await Promise.all(
      secrets.map((secret, i) => secret.update((draft) => (draft.metadata.labels = labelSets.at(i - 1)))),
    );
  }
});
