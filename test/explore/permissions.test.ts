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
const follow = (_, ctx) => ctx.get(Secret, { name: 'a' }).then(() => {});
const ensure = ({ namespace, name }, ctx) =>
  ctx.client.ensure(Secret, { metadata: { namespace, name } }).then(() => {});

test.for([
  ["Add 'list' on secrets", follow, [], [secrets(['list', 'watch'])]],
  ["Add 'watch' on secrets", follow, [secrets(['list'])], [secrets(['list', 'watch'])]],
  ["Add 'create' on secrets", ensure, [secrets(['get', 'patch'])], [secrets(['create'])]],
  [
    "Add 'get' on secrets in explore-",
    ensure,
    [secrets(['create'], { namespace: 'default' })],
    [secrets(['create'])],
  ],
  [
    "Add 'patch' on configmaps",
    (map) => map.patch({ data: { a: '1' } }).then(() => {}),
    [],
    [{ kind: ConfigMap, verbs: ['patch'] }],
  ],
  [
    "Add 'create' on events",
    (_, ctx) => ctx.event('Normal', 'Seen', 'It was seen'),
    [],
    [{ kind: Event, verbs: ['create', 'patch'] }],
  ],
])(
  'checkPermissions says %s, and is content once that is done',
  async ([wanted, reconcile, lacking, enough]) => {
    expect((await run(lacking, reconcile)).findings).toMatchObject([
      { fault: 'none', message: expect.stringContaining(wanted) },
    ]);
    expect((await run(enough, reconcile)).findings).toEqual([]);
  },
);

test('permissions are not judged unless asked for', async () => {
  expect((await run([], ensure, false)).findings).toEqual([]);
});
