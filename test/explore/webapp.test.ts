import { kinds } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { explore } from '@belay/runtime/testing';
import { DIRECTORY, webapp } from '../../packages/examples/src/webapp/controller.ts';
import { WebApp } from '../../packages/examples/src/webapp/resource.ts';

test('no fault keeps a WebApp from getting its children and its address', { timeout: 600_000 }, async () => {
  const report = await explore({
    controlPlane: { kubeconfig: inject('kubeconfig') },
    controllers: () => [webapp()],
    arrange: ({ client, namespace }) =>
      client.create(WebApp, { metadata: { namespace, name: 'shop' }, spec: { image: 'shop:1' } }),
    async settled({ client, namespace }) {
      const read = async (kind, name = 'shop') => (await client.get(kind, { namespace, name }))?.object;
      const app = await read(WebApp);
      for (const kind of [kinds.ConfigMap, kinds.Deployment, kinds.Service])
        expect((await read(kind)).metadata.ownerReferences).toMatchObject([{ uid: app.metadata.uid }]);
      expect((await read(kinds.ConfigMap, DIRECTORY)).data).toEqual({
        shop: `http://shop.${namespace}:8080`,
      });
      return app.status.conditions[0].reason === 'RollingOut';
    },
  });
  expect(report).toMatchObject({ complete: true, findings: [], skipped: [] });
});
