import { defineController, kinds } from '@belay/runtime';
import { manualClock } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { deploymentSpec, installCrds, stage, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap, Secret } = kinds;
const reports = (s) => s.lines.filter(({ msg }) => msg.startsWith('A fight'));
const controller = (s, name, reconcile, rest) =>
  defineController({ name, for: ConfigMap, namespace: s.namespace, reconcile, ...rest });

/** Time stands still while the controllers act, so that the verdict does not depend on the machine's speed. */
async function fight(s, controllers, stepMs) {
  const clock = manualClock();
  const manager = await s.manage(controllers, { clock });
  const map = await s.create(ConfigMap, 'a', { data: { size: 'none' } });
  const held = async () => {
    const { queued } = manager.inspect();
    return queued.length > 0 && queued.every(({ state }) => state === 'waiting');
  };
  for (let elapsed = 0; elapsed < 60_000; elapsed += stepMs(elapsed)) {
    await expect.poll(held, { interval: 5 }).toBe(true);
    clock.advance(stepMs(elapsed));
  }
  await expect.poll(held, { interval: 5 }).toBe(true);
  return map;
}
const steps = (elapsed) => Math.min(2000, Math.max(5, elapsed / 2));

test('two controllers that want different values back off, and name the field and each other', async () => {
  const s = await stage();
  const wants = (name) =>
    controller(s, name, async (map) => {
      await map.patch({ data: { size: name } });
    });
  await fight(s, [wants('small'), wants('large')], steps);
  expect(s.writes().length).toBeLessThan(100);
  expect(await s.metric('belay_write_fights_total')).toBeGreaterThan(0);
  const [{ controller: reporter, field, managers }] = reports(s);
  expect([field, managers]).toEqual(['/data/size', [reporter === 'small' ? 'large' : 'small']]);
  expect(reports(s).filter((line) => line.controller === reporter)).toHaveLength(1);
});

test('so do two that each stamp an annotation of their own, while a real edit is still reconciled at once', async () => {
  const s = await stage();
  const seen = new Set();
  const stamps = (name) =>
    controller(s, name, async (map) => {
      seen.add(`${name} ${map.object.data?.edit}`);
      await map.patch({ metadata: { annotations: { [name]: crypto.randomUUID() } } });
    });
  const map = await fight(s, [stamps('one'), stamps('two')], steps);
  expect(s.writes().length).toBeLessThan(150);
  expect(reports(s)[0].field).toMatch(/^\/metadata\/annotations\/(one|two)$/);
  await map.patch({ data: { edit: 'real' } });
  await expect.poll(() => seen.has('one real') && seen.has('two real')).toBe(true);
});

test('a child that someone keeps deleting is a fight too', async () => {
  const s = await stage();
  const makes = controller(
    s,
    'makes',
    async (_, ctx) => {
      await ctx.applyChild(Secret, { metadata: { name: 'child' } });
    },
    { owns: [Secret] },
  );
  const deletes = controller(
    s,
    'deletes',
    async (secret) => {
      await secret.delete();
    },
    { for: Secret },
  );
  await fight(s, [makes, deletes], steps);
  expect(s.writes().length).toBeLessThan(100);
  expect(reports(s)).toMatchObject([
    { controller: 'makes', msg: expect.stringContaining('deletes or creates it') },
  ]);
});

test("so is one over another object's status", async () => {
  const s = await stage();
  await installCrds([Widget]);
  await s.create(Widget, 'w', { spec: {} });
  const wants = (replicas) =>
    controller(s, `wants-${replicas}`, async (_, ctx) => {
      const widget = await ctx.get(Widget, { name: 'w' });
      await widget.patchStatus({ status: { replicas } });
    });
  await fight(s, [wants(1), wants(2)], steps);
  expect(reports(s)[0].field).toBe('/status/replicas');
});

test('so is stamping an object whose contents a watch of metadata does not show', async () => {
  const s = await stage();
  const secret = await s.create(Secret, 's');
  const watches = [{ kind: Secret, metadataOnly: true, map: () => [{ name: 'a' }] }];
  async function stamp(_, ctx) {
    await (await ctx.client.pin(Secret, secret)).patch({ stringData: { at: crypto.randomUUID() } });
  }
  await fight(s, [controller(s, 'stamps', stamp, { watches })], steps);
  expect(reports(s)).toMatchObject([{ msg: expect.stringContaining('changes its contents') }]);
});

test('so is a webhook that stamps every patch', async () => {
  const s = await stage();
  // To the controller, a stamp just before its no-op patch is what a webhook's looks like: both get one version.
  s.proxy.intercept({ verb: 'patch' }, async ({ request }) => {
    const live = await s.admin.get(ConfigMap, request);
    await live.patch({ metadata: { annotations: { stamp: crypto.randomUUID() } } });
  });
  await fight(
    s,
    [
      controller(s, 'idle', async (map) => {
        await map.patch({});
      }),
    ],
    steps,
  );
  expect(s.writes().length).toBeLessThan(50);
  expect(reports(s)).toMatchObject([{ field: '/metadata/annotations/stamp' }]);
});

test.for([
  ['counts up', (i) => String(i)],
  ['toggles', (i) => String(i % 2)],
])(
  'an editor that %s ten times a second, and is answered each time, is never put off',
  async ([, valueOf]) => {
    const clock = manualClock();
    const s = await controlling(
      {
        reconcile: async (map) => {
          await map.patch({ data: { seen: map.object.data.edit } });
        },
      },
      { clock },
    );
    const map = await s.create(ConfigMap, 'a', { data: { edit: 'none' } });
    for (let i = 0; i < 20; i++) {
      await map.patch({ data: { edit: valueOf(i) } });
      await map.waitFor(({ data }) => data.seen === valueOf(i));
      await s.idle();
      clock.advance(100);
    }
    expect(s.lines.filter(({ reason }) => reason === 'fight')).toEqual([]);
  },
);

test("a child's status that answers each change of its spec is no fight", async () => {
  const clock = manualClock();
  const { Deployment } = kinds;
  const s = await controlling(
    {
      owns: [Deployment],
      async reconcile({ name, object }, ctx) {
        await ctx.applyChild(Deployment, {
          metadata: { name },
          spec: { ...deploymentSpec, replicas: Number(object.data.n) },
        });
      },
    },
    { clock },
  );
  const map = await s.create(ConfigMap, 'a', { data: { n: '0' } });
  await expect.poll(() => s.read(Deployment, 'a')).toBeDefined();
  const child = await s.admin.get(Deployment, map);
  for (let n = 1; n < 15; n++) {
    await map.patch({ data: { n: String(n) } });
    const { metadata } = await child.waitFor(({ spec }) => spec.replicas === n);
    await child.patchStatus({ status: { observedGeneration: metadata.generation } });
    clock.advance(100);
  }
  await s.idle();
  expect(s.lines.filter(({ reason }) => reason === 'fight')).toEqual([]);
});
