import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, exploreHere, plainClients } from './support.ts';

const { ConfigMap, Secret, Event } = kinds;
const secrets = (verbs, rest) => ({ kind: Secret, verbs, ...rest });
const follow = (_, ctx) => ctx.get(Secret, { name: 'a' });
const ensure = ({ namespace, name }, ctx) => ctx.client.ensure(Secret, { metadata: { namespace, name } });

async function findingsOf(permission, act, checkPermissions = true) {
  const { findings } = await exploreHere({
    controllers: ({ kubeconfig }) => [
      defineController({
        name: 'worker',
        for: ConfigMap,
        permissions: permission && [permission],
        async reconcile(map, ctx) {
          await act(map, ctx, plainClients(kubeconfig).core);
        },
      }),
    ],
    arrange: (world) => creator(world)(ConfigMap, 'a'),
    settled: () => true,
    replay: 'none',
    checkPermissions,
  });
  return findings;
}

test.for([
  {
    advice: "Add 'list', 'watch' on secrets in the run's namespace",
    act: follow,
    enough: secrets(['list', 'watch']),
  },
  {
    advice: "Add 'watch' on secrets",
    act: follow,
    lacking: secrets(['list']),
    enough: secrets(['list', 'watch']),
  },
  {
    advice: "Add 'create' on secrets",
    act: ensure,
    lacking: secrets(['get', 'patch']),
    enough: secrets(['create']),
  },
  {
    advice: "Add 'get', 'create', 'patch' on secrets",
    act: ensure,
    lacking: secrets(['create'], { namespace: 'default' }),
    enough: secrets(['create']),
  },
  {
    advice: "Add 'patch' on configmaps",
    act: (map) => map.patch({ data: { a: '1' } }),
    enough: { kind: ConfigMap, verbs: ['patch'] },
  },
  {
    advice: "Add 'create' on events",
    act: (_, ctx) => ctx.event('Normal', 'Seen', 'It was seen'),
    enough: { kind: Event, verbs: ['create'] },
  },
  {
    advice: "Add 'deletecollection' on secrets",
    act: ({ namespace }, _, core) => core.deleteCollectionNamespacedSecret({ namespace }),
    lacking: secrets(['delete']),
    enough: secrets(['deletecollection']),
  },
])(
  'checkPermissions says $advice, and is content once that is done',
  async ({ advice, act, lacking, enough }) => {
    expect(await findingsOf(lacking, act)).toMatchObject([
      { fault: 'none', message: expect.stringContaining(advice) },
    ]);
    expect(await findingsOf(enough, act)).toEqual([]);
  },
);

test('permissions are not judged unless asked for', async () => {
  expect(await findingsOf(undefined, ensure, false)).toEqual([]);
});
