import { kinds } from '@belay/runtime';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { listObjects } from '../../packages/runtime/src/api/objects.ts';
import { parseSelector } from '../../packages/runtime/src/model/selector.ts';
import { LiveClient } from '../../packages/runtime/src/client/client.ts';
import { test } from './scene.ts';

const key = fc.constantFrom('a', 'in', 'notin', 'constructor', 'example.com/b');
const value = fc.constantFrom(
  '',
  'x',
  'in',
  '7',
  '007',
  '9007199254740992',
  '9007199254740993',
  '9223372036854775808',
);
const space = fc.constantFrom('', ' ', ' \t');
const spelt = (...parts) => fc.tuple(...parts).map((words) => words.join(''));
const set = fc.array(spelt(space, value, space), { maxLength: 3 }).map((values) => `(${values.join(',')})`);
const clause = fc.oneof(
  spelt(fc.constantFrom('', '!'), space, key),
  spelt(key, space, fc.constantFrom('=', '==', '!=', '<', '>'), space, value),
  spelt(key, fc.constantFrom(' in', ' notin'), space, set),
);
const wellFormed = fc
  .array(spelt(space, clause, space), { minLength: 1, maxLength: 2 })
  .map((clauses) => clauses.join(','));
const noise = fc
  .array(fc.oneof(key, value, fc.constantFrom(...' ,()!=<>-/'.split(''))), { maxLength: 6 })
  .map((parts) => parts.join(''));

test('a selector selects what the server selects, and is refused only if the server refuses it', async ({
  scene,
}) => {
  const labelSets = await fc.sample(fc.dictionary(key, value, { minKeys: 2, size: 'small' }), {
    seed: 4,
    numRuns: 40,
  });
  const maps = await Promise.all(
    labelSets.map((labels, i) => scene.create(`map-${i}`, { metadata: { labels } })),
  );
  const { connection } = LiveClient.callerOf(scene.admin);
  // Below the client, so that the text reaches the server as it was written.
  async function onServer(labelSelector) {
    const names = new Set();
    const selection = { kind: kinds.ConfigMap, namespace: scene.namespace, labelSelector };
    await listObjects(connection, selection, undefined, ({ metadata }) => names.add(metadata.name));
    return names;
  }

  const agrees = fc.asyncProperty(fc.oneof({ arbitrary: wellFormed, weight: 3 }, noise), async (text) => {
    const theirs = await onServer(text).catch((error) =>
      error.statusCode === 400 ? undefined : Promise.reject(error),
    );
    let selector;
    try {
      selector = parseSelector(text);
    } catch {
      expect(theirs).toBeUndefined();
      return;
    }
    const ours = new Set(
      maps.filter(({ object }) => selector.matches(object.metadata.labels)).map(({ name }) => name),
    );
    expect(await onServer(selector.text)).toEqual(ours);
    expect(theirs ?? ours).toEqual(ours);
  });
  await fc.assert(agrees, {
    seed: 4,
    numRuns: 300,
    examples: [['a in (x,,)'], ['a>9007199254740992'], ['in>7'], ['a<9223372036854775808']],
  });
});
