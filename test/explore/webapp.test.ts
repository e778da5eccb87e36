import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { DIRECTORY, webapp } from '../../packages/examples/src/webapp/controller.ts';
import { WebApp } from '../../packages/examples/src/webapp/resource.ts';
import { creator, expectClean, reader } from './support.ts';

const shop = ({ client, namespace }) => client.get(WebApp, { namespace, name: 'shop' });
const addresses = async (world) => (await reader(world)(kinds.ConfigMap, DIRECTORY))?.data ?? {};

async function expectRunning(world, image) {
  const read = reader(world);
  const app = await shop(world);
  for (const kind of [kinds.ConfigMap, kinds.Deployment, kinds.Service])
    expect((await read(kind, 'shop')).metadata.ownerReferences).toMatchObject([{ uid: app.uid }]);
  expect((await read(kinds.Deployment, 'shop')).spec.template.spec.containers).toMatchObject([{ image }]);
  expect(await addresses(world)).toEqual({ shop: `http://shop.${world.namespace}:8080` });
  const observedGeneration = app.object.metadata.generation;
  expect(app.object.status.conditions).toMatchObject([{ reason: 'RollingOut', observedGeneration }]);
  return app;
}

test('webapp: it is created, upgraded and deleted without a trace', { timeout: 600_000 }, () =>
  expectClean(
    {
      checkPermissions: true,
      controllers: () => [webapp()],
      arrange: (world) => creator(world)(WebApp, 'shop', { spec: { image: 'shop:1' } }),
      steps: [
        async (world) => (await expectRunning(world, 'shop:1')).patch({ spec: { image: 'shop:2' } }),
        async (world) => (await expectRunning(world, 'shop:2')).delete(),
      ],
      settled: async (world) => !(await shop(world)) && !(await reader(world)(kinds.Deployment, 'shop')),
      invariants: {
        'no address outlives its WebApp': async (world) =>
          !(await addresses(world)).shop || Boolean(await shop(world)),
      },
    },
    85,
  ),
);
