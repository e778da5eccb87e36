import { kinds, referenceTo } from '@belay/runtime';
import { expect, test } from 'vitest';
import { sandboxControllers } from '../../packages/examples/src/sandbox/controllers.ts';
import { pause, snapshot } from '../../packages/examples/src/sandbox/operations.ts';
import { Sandbox, Snapshot, TrafficPolicy } from '../../packages/examples/src/sandbox/resources.ts';
import { creator, expectClean, reader } from './support.ts';

const box = ({ client, namespace }) => client.get(Sandbox, { namespace, name: 'box' });

test('sandbox: what is derived from a Sandbox stays bound to that incarnation', { timeout: 600_000 }, () =>
  expectClean(
    {
      checkPermissions: true,
      controllers: () => sandboxControllers(),
      async arrange(world) {
        const sandbox = await creator(world)(Sandbox, 'box', { spec: { image: 'shell:1' } });
        await creator(world)(TrafficPolicy, 'web', {
          spec: { sandbox: referenceTo(sandbox), allowedPorts: [80] },
        });
      },
      steps: [
        async (world) => snapshot(world.client, await box(world)),
        async (world) => pause(world.client, await box(world)),
      ],
      async settled(world) {
        const [taken] = await world.client.list(Snapshot, { namespace: world.namespace });
        expect(taken.object.status).toMatchObject({ image: 'shell:1', conditions: [{ reason: 'PodGone' }] });
        expect((await box(world)).object.status.conditions).toMatchObject([{ reason: 'Paused' }]);
        return reader(world)(kinds.NetworkPolicy, 'web');
      },
      invariants: {
        async 'a NetworkPolicy selects only the Sandbox that its TrafficPolicy names'(world) {
          const network = await reader(world)(kinds.NetworkPolicy, 'web');
          if (!network) return true;
          const { uid } = (await reader(world)(TrafficPolicy, 'web')).spec.sandbox;
          const [selected] = Object.values(network.spec.podSelector.matchLabels);
          return selected === uid && selected === (await box(world)).uid;
        },
      },
    },
    70,
  ),
);
