// Correct controllers whose state rightly depends on the fault, each beside the bug that looks most like it.
import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { App, createApp, editApp, isReady, operator, ownedBy, setReady } from './corpus/support.ts';
import { expectClean, exploreHere, reader, strikes } from './support.ts';

const { ConfigMap, Secret } = kinds;
const ensureChild = (app, ctx, kind, name, fields) =>
  ctx.client.ensure(kind, {
    metadata: { namespace: app.namespace, name, ownerReferences: ownedBy(app) },
    ...fields,
  });

test('a `settled` that counts revisions is not held against a controller that never saw one, or lost one', () =>
  expectClean(
    {
      controllers: () =>
        operator({
          owns: [ConfigMap],
          async reconcile(app, ctx) {
            const { metadata, spec } = app.object;
            await ensureChild(app, ctx, ConfigMap, `db-revision-${metadata.generation}`, { data: spec });
          },
        }),
      arrange: createApp({ image: 'db:1' }),
      steps: [editApp({ image: 'db:2' }), editApp({ image: 'db:3' })],
      settled: async ({ client, namespace }) => (await client.list(ConfigMap, { namespace })).length === 3,
      faults: ['merged-steps', 'delete-child', 'edit-child'],
    },
    8,
  ));

test('a status that should mirror the spec is no history, so a missed step does not excuse it', async () => {
  const report = await exploreHere({
    controllers: () =>
      operator({
        async reconcile(app) {
          const { spec, status = spec } = app.object;
          const version = spec.version === status.version + 1 ? spec.version : status.version;
          await app.patchStatus({ status: { version } });
        },
      }),
    arrange: createApp({ version: 1 }),
    steps: [editApp({ version: 2 }), editApp({ version: 3 })],
    settled: async (world) => (await reader(world)(App, 'db')).status.version === 3,
    faults: ['merged-steps'],
  });
  expect(report.findings).toMatchObject([
    { differences: ['App db /status/version is 1; undisturbed, it is 3.'] },
  ]);
});

test("a fake's serial number may move on when a token is lost, but not when a stored one is replaced", async () => {
  let issued;
  const scenario = (hasToken, replay) => ({
    controllers: () =>
      operator({
        owns: [Secret],
        async reconcile(app, ctx) {
          if (!(await hasToken(app, ctx)))
            await ctx.applyChild(Secret, {
              metadata: { name: 'db' },
              stringData: { token: `token-${++issued}` },
            });
          await setReady(app);
        },
      }),
    arrange: (world) => ((issued = 0), createApp({})(world)),
    settled: isReady(Secret),
    replay: `${replay} @ operator on db: create secrets/db`,
  });
  await expectClean(
    scenario((_, ctx) => ctx.get(Secret, { name: 'db' }), 'crash-before'),
    2,
  );
  expect((await exploreHere(scenario((app) => app.object.status, 'crash'))).findings).toMatchObject([
    { differences: ['Secret db /data/token differs.'] },
  ]);
});

test('a deleted password need not be made again, if the controller reports its loss', async () => {
  const scenario = (reports) => ({
    controllers: () =>
      operator({
        owns: [Secret],
        async reconcile(app, ctx) {
          if (!app.object.status)
            await ensureChild(app, ctx, Secret, 'db', { stringData: { password: 'x' } });
          await setReady(app, !reports || Boolean(await ctx.get(Secret, { name: 'db' })));
        },
      }),
    arrange: createApp({}),
    settled: isReady(Secret),
    faults: ['delete-child'],
  });
  await expectClean(scenario(true), 2);
  expect(strikes(await exploreHere(scenario(false)))).toEqual(['delete-child: rest (Secret db)']);
});

test('a field that `initialOnly` leaves to others need not be put back', () =>
  expectClean(
    {
      controllers: () =>
        operator({
          owns: [ConfigMap],
          async reconcile(app, ctx) {
            const manifest = { metadata: { name: 'db' }, data: app.object.spec };
            await ctx.applyChild(ConfigMap, manifest, { initialOnly: ['/data/theme'] });
          },
        }),
      arrange: createApp({ theme: 'dark' }),
      settled: async (world) => (await reader(world)(ConfigMap, 'db')).data.theme === 'dark',
      faults: ['edit-child'],
    },
    2,
  ));
