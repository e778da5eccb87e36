// Correct controllers, in scenarios that a careless fault would wrongly blame on them.
import { kinds, requeueAt } from '@belay/runtime';
import { expect, test } from 'vitest';
import {
  App,
  createApp,
  deployment,
  editApp,
  isReady,
  isRolledOut,
  operator,
  setReady,
} from './corpus/support.ts';
import { expectClean, exploreHere } from './support.ts';

const rollingOut = {
  controllers: () =>
    operator({
      owns: [kinds.Deployment],
      async reconcile(app, ctx) {
        await setReady(
          app,
          isRolledOut(await ctx.applyChild(kinds.Deployment, deployment(app.object.spec.image))),
        );
      },
    }),
  arrange: createApp({ image: 'db:1' }),
  settled: isReady(kinds.Deployment),
};

test('a step that plays the kubelet is not hurried, and is not expected again after a repair', async () => {
  async function markReady({ client, namespace }) {
    const child = await client.get(kinds.Deployment, { namespace, name: 'db' });
    const observedGeneration = child.object.metadata.generation;
    await child.patchStatus({
      status: { observedGeneration, replicas: 1, updatedReplicas: 1, readyReplicas: 1 },
    });
  }
  const scenario = { ...rollingOut, steps: [editApp({ image: 'db:2' }), markReady] };
  await expectClean(
    { ...scenario, faults: ['merged-steps', 'missed-step', 'long-lag', 'delete-child', 'edit-child'] },
    4,
  );
  await expect(exploreHere({ ...scenario, replay: 'merged-steps @ step 1' })).rejects.toThrow('has no run');
});

test('a step that asserts on the status before it edits may fail when it is hurried', () => {
  const edit = (seen, image) => async (world) => {
    const app = await world.client.get(App, { namespace: world.namespace, name: 'db' });
    expect(app.object.status.conditions[0].observedGeneration).toBe(seen);
    await app.patch({ spec: { image } });
  };
  const steps = [edit(1, 'db:2'), edit(2, 'db:3')];
  const faults = ['merged-steps', 'missed-step', 'created-as-edited'];
  return expectClean({ ...rollingOut, steps, settled: () => true, faults }, 5);
});

test('a deadline that an early step sets does not pass before the step that cancels it', () =>
  expectClean(
    {
      controllers: () =>
        operator({
          async reconcile(app, ctx) {
            const deadline = Date.parse(app.object.metadata.creationTimestamp) + 3_600_000;
            await setReady(app);
            if (!app.object.spec.expires) return;
            if (ctx.now < deadline) return requeueAt(deadline);
            await app.delete();
          },
        }),
      arrange: createApp({}),
      steps: [editApp({ expires: true }), editApp({ expires: false })],
      settled: isReady(),
      faults: ['early-step'],
    },
    3,
  ));
