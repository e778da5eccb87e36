import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, expectClean, exploreHere } from './support.ts';

test('a namespace that a step creates is part of the run', () =>
  expectClean(
    {
      controllers: () => [
        defineController({
          name: 'stamp',
          for: kinds.Secret,
          labelSelector: 'explore-later',
          reconcile: (secret) => secret.patch({ metadata: { annotations: { seen: 'yes' } } }).then(() => {}),
        }),
      ],
      arrange() {},
      steps: [
        async ({ client, namespace }) => {
          const later = await client.create(kinds.Namespace, { metadata: { name: `${namespace}-later` } });
          await creator({ client, namespace: later.name })(kinds.Secret, 'a', {
            metadata: { labels: { 'explore-later': '' } },
          });
        },
      ],
      settled: async ({ client, namespace }) =>
        (await client.get(kinds.Secret, { namespace: `${namespace}-later`, name: 'a' }))?.object.metadata
          .annotations,
      faults: ['crash', 'lost-reply'],
    },
    3,
  ));

test.for([
  [
    'another namespace',
    'default',
    undefined,
    /ever called\. stray watches default, and not the run's namespace/,
  ],
  [
    'a selector',
    undefined,
    'absent',
    /ever called\. Check that arrange creates an object that a controller selects/,
  ],
])(
  'a controller with %o, which misses the scenario, is told why',
  async ([, namespace, labelSelector, hint]) => {
    const { findings } = await exploreHere({
      controllers: () => [
        defineController({ name: 'stray', for: kinds.Secret, namespace, labelSelector, reconcile() {} }),
      ],
      arrange: (world) => creator(world)(kinds.Secret, 'a'),
      settled: () => false,
    });
    expect(findings).toMatchObject([{ fault: 'none', message: expect.stringMatching(hint) }]);
  },
);
