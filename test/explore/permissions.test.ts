import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, exploreHere } from './support.ts';

const { ConfigMap, Secret, Event } = kinds;
const run = (permissions, reconcile, checkPermissions = true) =>
  exploreHere({
    controllers: () => [defineController({ name: 'worker', for: ConfigMap, permissions, reconcile })],
    arrange: (world) => creator(world)(ConfigMap, 'a'),
    settled: () => true,
    replay: 'none',
    checkPermissions,
  });
const secrets = (verbs, rest) => ({ kind: Secret, verbs, ...rest });
const follow = async (_, ctx) => void (await ctx.get(Secret, { name: 'a' }));
const ensure = async ({ namespace, name }, ctx) =>
  void (await ctx.client.ensure(Secret, { metadata: { namespace, name } }));

test.for([
  ["'list' on secrets", follow, [], [secrets(['list', 'watch'])]],
  ["'watch' on secrets", follow, [secrets(['list'])], [secrets(['list', 'watch'])]],
  ["'create' on secrets", ensure, [secrets(['get', 'patch'])], [secrets(['create'])]],
  [
    "'get' on secrets in explore-",
    ensure,
    [secrets(['create'], { namespace: 'default' })],
    [secrets(['create'])],
  ],
  [
    "'patch' on configmaps",
    async (map) => void (await map.patch({ data: { a: '1' } })),
    [],
    [{ kind: ConfigMap, verbs: ['patch'] }],
  ],
  [
    "'create' on events",
    (_, ctx) => ctx.event('Normal', 'Seen', 'It was seen'),
    [],
    [{ kind: Event, verbs: ['create', 'patch'] }],
  ],
])(
  'checkPermissions asks for %s, and is content once it is declared',
  async ([wanted, reconcile, lacking, enough]) => {
    expect((await run(lacking, reconcile)).findings).toMatchObject([
      { fault: 'none', message: expect.stringContaining(`Add ${wanted}`) },
    ]);
    expect((await run(enough, reconcile)).findings).toEqual([]);
  },
);

test('permissions are not judged unless asked for', async () => {
  expect((await run([], ensure, false)).findings).toEqual([]);
});
