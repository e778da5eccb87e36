import { kinds } from '@belay/runtime';
import { expect, test, vi } from 'vitest';
import { expiry, LABEL, TTL } from '../../packages/examples/src/expiry/controller.ts';
import { Binding, sharedAccount, USERS } from '../../packages/examples/src/shared-account/controller.ts';
import { creator, expectClean, reader } from './support.ts';

vi.setConfig({ testTimeout: 600_000 });

test('expiry: an object whose TTL is extended goes at the later deadline', () => {
  const metadata = { labels: { [LABEL]: 'true' }, annotations: { [TTL]: '15m' } };
  let laterDeadline;
  return expectClean(
    {
      checkPermissions: true,
      controllers: () => [expiry(kinds.ConfigMap)],
      async arrange(world) {
        const { object } = await creator(world)(kinds.ConfigMap, 'token', { metadata });
        laterDeadline = Date.parse(object.metadata.creationTimestamp) + 2 * 3_600_000;
      },
      steps: [
        async ({ client, namespace }) => {
          const token = await client.get(kinds.ConfigMap, { namespace, name: 'token' });
          await token.patch({ metadata: { annotations: { [TTL]: '2h' } } });
        },
      ],
      // The explorer's clock stops at each deadline, so an object that went at the earlier one is seen gone too soon.
      settled: async (world) =>
        !(await reader(world)(kinds.ConfigMap, 'token')) && Date.now() >= laterDeadline,
    },
    14,
  );
});

test('shared-account: the account lists the newcomer when the last user leaves at the same moment', () => {
  const bind = (world, name) => creator(world)(Binding, name, { spec: { account: 'shared' } });
  return expectClean(
    {
      checkPermissions: true,
      controllers: () => [sharedAccount()],
      arrange: (world) => bind(world, 'a'),
      steps: [
        async (world) => {
          await (await world.client.get(Binding, { namespace: world.namespace, name: 'a' })).delete();
          await bind(world, 'b');
        },
      ],
      async settled(world) {
        expect((await reader(world)(kinds.ServiceAccount, 'shared')).metadata.annotations[USERS]).toBe('b');
        return !(await reader(world)(Binding, 'a'));
      },
    },
    60,
  );
});
