import { expect, test } from 'vitest';
import { describeBuckets } from './buckets.ts';

const viewOf = (...identities) => ({
  identity: 'a_1',
  replicas: identities.map((identity, bucket) => ({ identity, buckets: [bucket] })),
  states: ['running', 'absent', 'absent'],
});

test('a replica goes by its host, unless another has the same', () => {
  expect(
    describeBuckets(viewOf('a_1', 'b_2', 'b_3'))
      .split('\n')
      .slice(1),
  ).toEqual(['  a, this replica: 0', '  b_2: 1', '  b_3: 2']);
});

test('a replica that has seen no roster points to its log', () => {
  expect(describeBuckets(viewOf())).toContain('its log says why');
});
