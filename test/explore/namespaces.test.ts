import { defineController, kinds } from '@belay/runtime';
import { test } from 'vitest';
import { creator, expectClean } from './support.ts';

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
