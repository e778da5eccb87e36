import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ApiError, BelayError } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { listObjects, watchObjects } from './objects.ts';

const selection = { kind: kinds.ConfigMap };
const item = (name) => ({ metadata: { name, uid: name, resourceVersion: '1' } });

test('when continue tokens keep expiring, the list is taken in one piece, and drops the earlier pages', async () => {
  const queries = [];
  async function send({ query }) {
    queries.push([query.limit !== undefined, query.continue]);
    if (query.continue) throw new ApiError('expired', { statusCode: 410, reason: 'Expired' });
    return JSON.stringify(
      query.limit
        ? { items: [item('deleted-since')], metadata: { continue: 'next' } }
        : { items: [item('a'), item('b')], metadata: { resourceVersion: '9' } },
    );
  }
  const listed = await listObjects({ send }, selection, undefined, ({ metadata }) => metadata.name);
  expect(listed).toEqual({ version: '9', items: ['a', 'b'] });
  expect(queries).toEqual([
    [true, undefined],
    [true, 'next'],
    [true, undefined],
    [true, 'next'],
    [false, undefined],
  ]);
});

const junk = fc.jsonValue({ maxDepth: 2 });
const orJunk = (arbitrary) => fc.oneof({ arbitrary, weight: 3 }, junk);
const record = (fields) => orJunk(fc.record(fields, { requiredKeys: [] }));
const word = orJunk(fc.constantFrom('a', '7'));
const line = record({
  type: orJunk(fc.constantFrom('ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR')),
  object: record({
    metadata: record({ uid: word, name: word, resourceVersion: word, annotations: junk }),
    code: junk,
    message: junk,
    details: record({ causes: junk }),
  }),
});

test('any line of a watch is either an event with a version, or an error that the reflector recovers from', async () => {
  let events = 0;
  const property = fc.asyncProperty(line, fc.boolean(), fc.nat(), async (value, metadataOnly, cut) => {
    const text = JSON.stringify(value);
    const bytes = Buffer.from(`${cut % 10 ? text : text.slice(0, cut % text.length)}\n`);
    const send = async (_, receiver) => receiver.onData(bytes);
    const delivered = [];
    const options = { onOpen() {}, onEvent: (event) => delivered.push(event) };
    const error = await watchObjects({ send }, { ...selection, metadataOnly }, options).catch(
      (thrown) => thrown,
    );
    if (error) expect(error).toBeInstanceOf(BelayError);
    for (const { object } of delivered) expect(object.metadata.resourceVersion).toBeTypeOf('string');
    events += delivered.length;
  });
  await fc.assert(property, { seed: 3, numRuns: 3000 });
  expect(events).toBeGreaterThan(50);
});
