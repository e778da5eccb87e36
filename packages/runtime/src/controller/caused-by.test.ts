import { expect, test } from 'vitest';
import { causeOf } from './caused-by.ts';

const at = (version, fields, metadata) => ({
  ...fields,
  metadata: { uid: 'u', resourceVersion: String(version), ...metadata },
});
const before = { spec: { size: 1, list: [{ a: 1 }] }, status: { phase: 'New' } };

/** Whether a write that was answered with `after` is taken for the cause of the change to it. */
async function isCause(format, body, after, { metadata, source = {}, ...write } = {}) {
  const [previous, object] = [at(10, before), at(11, { ...before, ...after }, metadata)];
  const candidate = {
    action: 'patch',
    base: previous,
    fieldManager: 'us',
    patch: format && { format, body: JSON.stringify(body) },
    result: Promise.resolve({ type: 'stored', object }),
    ...write,
  };
  return (
    (await causeOf({ object, previous, source, candidateWrites: [candidate] }, () => true)) === candidate
  );
}

const setPhase = (phase) => [
  ['merge', { status: { phase } }],
  ['jsonPatch', [{ op: 'add', path: '/status/phase', value: phase }]],
];

test.each(setPhase('Ready'))('a %s patch caused the change that it asked for', async (format, body) => {
  expect(await isCause(format, body, { status: { phase: 'Ready' } })).toBe(true);
});

test.each(setPhase('New'))(
  "a %s patch that changed nothing did not cause another's edit",
  async (format, body) => {
    expect(await isCause(format, body, { spec: { ...before.spec, size: 2 } })).toBe(false);
    expect(await isCause(format, body, { status: { phase: 'New', extra: 1 } })).toBe(false);
    expect(await isCause(format, body, { status: { phase: 'New' }, other: [1] })).toBe(false);
  },
);

test("an item that someone else appended to a list is not the apply's", async () => {
  const after = { spec: { size: 1, list: [{ a: 1 }, { a: 2 }] } };
  expect(await isCause('apply', { spec: before.spec }, after)).toBe(false);
  expect(await isCause('apply', after, after)).toBe(true);
});

test('a default that came with our patch is ours if managedFields credit us', async () => {
  const after = { spec: { ...before.spec, size: 2, defaulted: true } };
  const credit = (manager) => ({
    metadata: { managedFields: [{ manager, operation: 'Update', time: 'now' }] },
  });
  expect(await isCause('merge', { spec: { size: 2 } }, after, credit('us'))).toBe(true);
  expect(await isCause('merge', { spec: { size: 2 } }, after, credit('them'))).toBe(false);
});

test('a PUT caused the version that it got, unless that starts a deletion', async () => {
  expect(await isCause(undefined, undefined, { spec: {} }, { action: 'replace' })).toBe(true);
  const metadata = { deletionTimestamp: 'now' };
  expect(await isCause(undefined, undefined, { spec: {} }, { action: 'replace', metadata })).toBe(false);
});

test('metadata alone cannot show what a patch changed', async () => {
  expect(await isCause('merge', {}, {}, { source: { metadataOnly: true } })).toBe(false);
});
