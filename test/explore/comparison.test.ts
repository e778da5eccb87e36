import { randomUUID } from 'node:crypto';
import { defineController, generationChanged, kinds, requeueAfter } from '@belay/runtime';
import { expect, test } from 'vitest';
import { App, createApp, deployment, editApp, isReady, operator, setReady } from './corpus/support.ts';
import { creator, expectClean, exploreHere, reader, strikes } from './support.ts';

test('a correct controller with random values, names, times and counters is no finding', () =>
  expectClean(
    {
      controllers: () =>
        operator({
          owns: [kinds.Secret],
          filter: generationChanged,
          async reconcile(app, ctx) {
            const stringData = { password: randomUUID() };
            const metadata = { name: `key-${randomUUID()}` };
            const [key = await ctx.applyChild(kinds.Secret, { metadata, stringData })] = await ctx.list(
              kinds.Secret,
            );
            const reconciles = (app.object.status?.reconciles ?? 0) + 1;
            await setReady(app, true, { secret: key.name, reconciles, lastSeen: new Date().toISOString() });
          },
        }),
      arrange: createApp({}),
      settled: isReady(),
      faults: ['crash', 'delete-child', 'edit-child'],
    },
    4,
  ));

test('which of two objects comes first is not blamed on a fault', () =>
  expectClean(
    {
      controllers: () => [
        defineController({
          name: 'first-wins',
          for: kinds.ServiceAccount,
          async reconcile({ namespace, name }, ctx) {
            await ctx.client.ensure(kinds.ConfigMap, {
              metadata: { namespace, name: 'winner' },
              data: { name },
            });
          },
        }),
      ],
      async arrange(world) {
        for (const name of ['a', 'b']) await creator(world)(kinds.ServiceAccount, name);
      },
      settled: (world) => reader(world)(kinds.ConfigMap, 'winner'),
      faults: ['server-error'],
    },
    4,
  ));

test('`compare` can ignore a difference, or be switched off', async () => {
  const scenario = {
    controllers: () =>
      operator({
        async reconcile(app, ctx) {
          if (!app.object.status) await setReady(app, true, { tries: ctx.attempt });
        },
      }),
    arrange: createApp({}),
    settled: isReady(),
    faults: ['server-error'],
  };
  expect((await exploreHere(scenario)).findings).toMatchObject([
    { differences: ['App db /status/tries is 2; undisturbed, it is 1.'] },
  ]);
  await expectClean({ ...scenario, compare: { ignore: ['/status/tries'] } }, 2);
  await expectClean({ ...scenario, compare: false }, 2);
});

test('merged steps expose a controller that adds up the changes that it sees, before a deletion hides it', async () => {
  const report = await exploreHere({
    controllers: () =>
      operator({
        owns: [kinds.ConfigMap],
        async reconcile(app, ctx) {
          const { user } = app.object.spec;
          const users = (await ctx.get(kinds.ConfigMap, { name: 'db' }))?.object.data;
          await ctx.applyChild(kinds.ConfigMap, {
            metadata: { name: 'db' },
            data: { ...users, [user]: 'admin' },
          });
        },
      }),
    arrange: createApp({ user: 'a' }),
    steps: [
      editApp({ user: 'b' }),
      editApp({ user: 'c' }),
      async ({ client, namespace }) => (await client.get(App, { namespace, name: 'db' })).delete(),
    ],
    settled: async (world) => !(await reader(world)(kinds.ConfigMap, 'db')),
    faults: ['merged-steps', 'missed-step'],
  });
  expect(report.findings).toMatchObject([
    {
      replay: 'merged-steps @ step 1',
      alsoFoundBy: ['missed-step @ step 1'],
      message: expect.stringContaining('before step 3'),
      differences: ['ConfigMap db /data/b is absent; undisturbed, it is "admin".'],
    },
  ]);
});

test('a child that polling puts right is no finding, and one that is only ever created is', async () => {
  const scenario = (reconcile) => ({
    controllers: () => operator({ filter: generationChanged, reconcile }),
    arrange: createApp({ image: 'db:1' }),
    settled: isReady(kinds.Deployment),
    faults: ['edit-child'],
  });
  const ensure = async (app, ctx) => {
    const { name, uid, namespace, object } = app;
    const ownerReferences = [{ apiVersion: App.apiVersion, kind: App.kind, name, uid, controller: true }];
    const manifest = { ...deployment(object.spec.image), metadata: { namespace, name, ownerReferences } };
    const child = await ctx.client.ensure(kinds.Deployment, manifest);
    await setReady(app);
    return child;
  };
  const report = await exploreHere(
    scenario(async (app, ctx) => {
      await ensure(app, ctx);
    }),
  );
  expect(strikes(report)).toEqual(['edit-child: rest (Deployment db)']);
  expect(report.findings[0].message).toContain('/containers/0/image of Deployment db. It was not put back');

  const polling = async (app, ctx) => {
    await (
      await ensure(app, ctx)
    ).update(({ spec }) => (spec.template.spec.containers[0].image = app.object.spec.image));
    return requeueAfter(600_000);
  };
  await expectClean(scenario(polling), 2);
});
