import { defineIndex, generationChanged, kinds, requeueAfter } from '@belay/runtime';
import { defer, Subject, throwError } from 'rxjs';
import { beforeAll, expect, inject, test } from 'vitest';
import { kubectl } from '../kit/kubectl.ts';
import { installCrds, stage, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

beforeAll(() => installCrds([Widget]));
const { ConfigMap, Secret } = kinds;

/** The names that run because of `action`. */
async function runsAfter(s, action) {
  await s.idle();
  s.runs.length = 0;
  await action();
  await s.idle();
  return [...new Set(s.runs.map(({ name }) => name))].sort((a, b) => a.localeCompare(b));
}

test('generationChanged hides status and metadata, but no change of spec and no deletion', async () => {
  const s = await controlling({ for: Widget, filter: generationChanged });
  const widget = await s.create(Widget, 'a', { metadata: { finalizers: ['example.com/a'] } });
  expect(await runsAfter(s, () => widget.patchStatus({ status: { replicas: 1 } }))).toEqual([]);
  expect(await runsAfter(s, () => widget.patch({ metadata: { labels: { a: '1' } } }))).toEqual([]);
  expect(await runsAfter(s, () => widget.patch({ spec: { replicas: 2 } }))).toEqual(['a']);
  expect(await runsAfter(s, () => widget.delete())).toEqual(['a']);
});

test('with a filter, "no change" is confirmed live, since no run would correct it', async () => {
  const triggers = new Subject();
  const s = await controlling({
    for: Widget,
    triggers,
    filter: generationChanged,
    reconcile: (w) => w.updateStatus((draft) => (draft.status = { replicas: 1 })).then(() => {}),
  });
  const widget = await s.create(Widget, 'a');
  await s.idle();
  await s.lag();
  await widget.patchStatus({ status: { replicas: 2 } });
  triggers.next(widget);
  await expect.poll(async () => (await widget.get()).status).toEqual({ replicas: 1 });
});

test('`watches` maps both the old and the new version, and an index finds who refers to an object', async () => {
  const using = defineIndex(Widget, ({ spec }) => spec.secret);
  const s = await controlling({
    for: Widget,
    watches: [
      { kind: Secret, map: ({ metadata }, list) => list({ where: using(metadata.name) }) },
      { kind: ConfigMap, map: ({ data }) => [{ name: data.widget }] },
    ],
  });
  const a = await s.create(Widget, 'a', { spec: { secret: 'one' } });
  await s.create(Widget, 'b', { spec: { secret: 'two' } });
  expect(await runsAfter(s, () => s.create(Secret, 'one'))).toEqual(['a']);
  await a.patch({ spec: { secret: 'two' } });
  expect(await runsAfter(s, () => s.create(Secret, 'two'))).toEqual(['a', 'b']);

  // This one makes the map throw, which must not end the stream.
  expect(await runsAfter(s, () => s.create(ConfigMap, 'no-data'))).toEqual([]);
  expect(s.problems()).toEqual([expect.stringMatching(/map function/)]);
  const map = await s.create(ConfigMap, 'link', { data: { widget: 'a' } });
  expect(await runsAfter(s, () => map.patch({ data: { widget: 'b' } }))).toEqual(['a', 'b']);
});

test.for([
  [Secret, { stringData: { a: 'one' } }, { stringData: { a: 'two' } }],
  [Widget, { spec: { replicas: 1 } }, { spec: { replicas: 2 } }],
])(
  'a metadataOnly watch is sent nothing but metadata, and sees each change (case %#)',
  async ([kind, first, second]) => {
    const seen = [];
    let other;
    const s = await controlling(({ create }) => ({
      before: async () => (other = await create(kind, 'other', first)),
      watches: [{ kind, metadataOnly: true, map: (object) => (seen.push(object), [{ name: 'a' }]) }],
    }));
    await s.create(ConfigMap, 'a');
    expect(await runsAfter(s, () => other.patch(second))).toEqual(['a']);
    const { apiVersion, metadata } = other.object;
    expect(seen[0]).toEqual({ apiVersion, kind: kind.kind, metadata });
    expect(await runsAfter(s, () => other.delete())).toEqual(['a']);

    const asked = s.proxy.requests.filter(({ resource }) => resource === kind.plural);
    expect(Object.keys(asked[0].reply.items[0]).sort()).toEqual(['apiVersion', 'kind', 'metadata']);
    expect(asked.find(({ verb }) => verb === 'watch').headers.accept).toContain('as=PartialObjectMetadata;');
    expect(s.problems()).toEqual([]);
  },
);

test('a metadataOnly watch drops the copy of the contents that kubectl keeps in an annotation', async () => {
  const seen = [];
  const s = await controlling({
    watches: [
      { kind: Secret, metadataOnly: true, map: ({ metadata }) => (seen.push(metadata.annotations), []) },
    ],
  });
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'a', annotations: { a: '1' } },
    stringData: { a: 'b' },
  };
  await kubectl(inject('kubeconfig'), `apply -n ${s.namespace} -f -`, JSON.stringify(secret));
  await expect.poll(() => seen).toEqual([{ a: '1' }]);
});

test('an object from a metadataOnly watch never reaches a handle, so no write drops its data', async () => {
  let secret;
  const s = await controlling(({ create }) => ({
    before: async () => (secret = await create(Secret, 'one', { data: { a: 'MQ==' } })),
    watches: [{ kind: Secret, metadataOnly: true, map: () => [] }],
    async reconcile({ name }, ctx) {
      const [handle] = name === 'list' ? await ctx.list(Secret) : [await ctx.get(Secret, { name: 'one' })];
      await handle.update(({ metadata }) => (metadata.labels = { ...metadata.labels, [name]: '' }));
    },
  }));
  for (const name of ['get', 'list']) await runsAfter(s, () => s.create(ConfigMap, name));
  expect(await secret.get()).toMatchObject({
    metadata: { labels: { get: '', list: '' } },
    data: { a: 'MQ==' },
  });
});

test("a metadataOnly watch does not take another writer's change for the echo of a patch that changed nothing", async () => {
  let secret;
  const s = await controlling(({ create }) => ({
    before: async () => (secret = await create(Secret, 'one', { data: { a: 'MQ==' } })),
    watches: [{ kind: Secret, metadataOnly: true, map: () => [{ name: 'a' }] }],
    async reconcile(_, ctx, run) {
      if (run > 1) return;
      const handle = await ctx.client.get(Secret, secret);
      const watches = s.proxy.watches({ resource: 'secrets' });
      await expect.poll(() => watches.open).toBe(1);
      watches.pause();
      await secret.patch({ data: { a: 'Mg==' } });
      await handle.patch({ type: 'Opaque' });
      watches.resume();
      return requeueAfter(3_600_000);
    },
  }));
  await s.create(ConfigMap, 'a');
  await s.ran(2);
});

test('a trigger runs its object but never a successor, and a failing source is subscribed to again', async () => {
  const source = new Subject();
  let subscriptions = 0;
  const s = await controlling({
    triggers: defer(() => (subscriptions++ ? source : throwError(() => new Error('down')))),
  });
  const map = await s.create(ConfigMap, 'a');
  await expect.poll(() => source.observed).toBe(true);
  expect(await runsAfter(s, () => source.next(map))).toEqual(['a']);
  await s.replace(ConfigMap, map);
  expect(await runsAfter(s, () => source.next(map))).toEqual([]);
  expect(await runsAfter(s, () => source.next({ namespace: s.namespace, name: 'a' }))).toEqual(['a']);
  await s.manager.stop();
  expect(source.observed).toBe(false);
});

test('a cached get runs its reader again when the object appears, changes or goes, for as long as it is read', async () => {
  const s = await controlling({
    reconcile: ({ object }, ctx) =>
      object.data && ctx.get(Secret, { name: object.data.secret }).then(() => {}),
  });
  const a = await s.create(ConfigMap, 'a', { data: { secret: 'one' } });
  const b = await s.create(ConfigMap, 'b', { data: { secret: 'one' } });
  let secret;
  expect(await runsAfter(s, () => s.create(Secret, 'other'))).toEqual([]);
  expect(await runsAfter(s, async () => (secret = await s.create(Secret, 'one')))).toEqual(['a', 'b']);
  await b.patch({ data: null });
  expect(await runsAfter(s, () => secret.patch({ stringData: { a: '1' } }))).toEqual(['a']);
  expect(await runsAfter(s, () => secret.delete())).toEqual(['a']);

  const asked = s.proxy.requests.filter(({ resource }) => resource === 'secrets');
  expect(new Set(asked.map(({ query }) => query.fieldSelector))).toEqual(new Set(['metadata.name=one']));
  expect(asked.filter(({ verb }) => verb === 'watch')).toHaveLength(1);
  await a.delete();
  await expect.poll(() => s.proxy.watches({ resource: 'secrets' }).open).toBe(0);
});

test('a cached list runs its reader again only when its own result changes', async () => {
  const lists = [];
  const s = await controlling({
    watches: [{ kind: Secret }],
    reconcile: async ({ name }, ctx) =>
      void lists.push(
        (await ctx.list(Secret, { labelSelector: { matchLabels: { for: name } } })).map((each) => each.name),
      ),
  });
  await Promise.all([s.create(ConfigMap, 'a'), s.create(ConfigMap, 'b')]);
  let secret;
  expect(
    await runsAfter(
      s,
      async () => (secret = await s.create(Secret, 'x', { metadata: { labels: { for: 'a' } } })),
    ),
  ).toEqual(['a']);
  expect(lists.at(-1)).toEqual(['x']);
  expect(await runsAfter(s, () => secret.patch({ metadata: { labels: { for: 'b' } } }))).toEqual(['a', 'b']);
  expect(s.proxy.watches({ resource: 'secrets' }).open).toBe(1);
});

test('a cached read that is forbidden fails the run with the rule to add, and recovers', async () => {
  const s = await controlling({ reconcile: (_, ctx) => ctx.get(Secret, { name: 'a' }).then(() => {}) });
  const body = JSON.stringify({
    kind: 'Status',
    reason: 'Forbidden',
    message: 'User "x" cannot list resource "secrets"',
  });
  const allow = s.proxy.intercept({ resource: 'secrets' }, (x) => x.respond({ status: 403, body }));
  await s.create(ConfigMap, 'a');
  await expect.poll(async () => (await s.queue())[0]?.lastError).toMatch(/Add this RBAC rule/);
  expect((await s.get('/readyz')).status).toBe(200);
  allow();
  await expect.poll(s.queue).toEqual([]);
});

test('a controller sees its namespaces and its field selector, and nothing else', async () => {
  const [second, third] = [await stage(), await stage()];
  const s = await controlling((s) => ({
    for: Secret,
    namespace: [s.namespace, second.namespace],
    fieldSelector: 'type=example.com/ours',
  }));
  const type = 'example.com/ours';
  const create = () =>
    Promise.all([
      s.create(Secret, 'a', { type }),
      s.create(Secret, 'plain'),
      second.create(Secret, 'b', { type }),
      third.create(Secret, 'c', { type }),
    ]);
  expect(await runsAfter(s, create)).toEqual(['a', 'b']);
});

test('equal Events merge into a count, and a flood is cut to the burst', async () => {
  const s = await controlling({
    reconcile({ name }, ctx) {
      for (let i = 0; i < 100; i++)
        ctx.event(name === 'same' ? 'Normal' : 'Warning', 'Seen', name === 'same' ? 'again' : `number ${i}`);
    },
  });
  const same = await s.create(ConfigMap, 'same');
  const flood = await s.create(ConfigMap, 'flood');
  const eventsOf = ({ uid }) =>
    s.admin.list(kinds.Event, { namespace: s.namespace, fieldSelector: `involvedObject.uid=${uid}` });
  await expect.poll(async () => (await eventsOf(flood)).length).toBe(25);
  await s.manager.stop();
  expect((await eventsOf(same)).map(({ object }) => object)).toMatchObject([
    { count: 100, source: { component: 'test' } },
  ]);
  expect(s.writes()).toHaveLength(27);
});

test('a reader whose read failed runs again once the watch works, even if it caught the error', async () => {
  const found = [];
  const s = await controlling({
    reconcile: (_, ctx) =>
      ctx.get(Secret, { name: 'a' }).then(
        (secret) => void found.push(secret.name),
        () => {},
      ),
  });
  await s.create(Secret, 'a');
  s.proxy.intercept({ resource: 'secrets' }, (x) => x.respond({ status: 503 }), { once: true });
  await s.create(ConfigMap, 'a');
  await expect.poll(() => found).toEqual(['a']);
});
