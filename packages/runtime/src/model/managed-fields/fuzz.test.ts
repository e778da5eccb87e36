import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { appliedFields, appliedFinalizers, droppedFields, isApplied, managersOf } from '../managed-fields.ts';

// Anyone who may write an object may also write its managedFields. The server checks only that they are well formed.
const name = fc.constantFrom('spec', 'metadata', 'finalizers', 'a', '__proto__', 'constructor', '0');
const member = fc.oneof(
  name.map((each) => `f:${each}`),
  fc.constantFrom('.', 'k:{"a":1}', 'k:{}', 'v:"a"', 'v:null', 'v:{"a":1}', 'i:0'),
);
const { fieldsV1, json } = fc.letrec((tie) => ({
  fieldsV1: fc.oneof(
    { maxDepth: 4 },
    fc.constant({}),
    fc.dictionary(member, tie('fieldsV1'), { maxKeys: 3 }),
  ),
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 1, 'a'),
    fc.array(tie('json'), { maxLength: 2 }),
    fc.dictionary(name, tie('json'), { maxKeys: 3 }),
  ),
}));

test('no well-formed managedFields make a reader throw, and a manifest that differs is never called applied', async () => {
  const property = fc.property(fieldsV1, json, fc.array(name, { maxLength: 3 }), (owned, spec, path) => {
    const managedFields = [{ manager: 'us', operation: 'Apply', fieldsV1: owned }];
    const live = { spec, metadata: { finalizers: ['a'], managedFields } };
    const manifest = { metadata: {}, spec: { differs: true } };
    expect(isApplied(manifest, live, 'us')).toBe(false);
    expect(['a']).toEqual(expect.arrayContaining(appliedFinalizers(live, 'us')));
    expect(['us']).toEqual(expect.arrayContaining(managersOf(live, path)));
    expect(droppedFields(appliedFields(live, 'us'), manifest)).toBeTypeOf('object');
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});
