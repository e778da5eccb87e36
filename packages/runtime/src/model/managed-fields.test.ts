import { expect, test } from 'vitest';
import { appliedFields, appliedFinalizers, droppedFields, isApplied } from './managed-fields.ts';

const item = { '.': {}, 'f:name': {}, 'f:port': {} };
const fieldsV1 = {
  'f:metadata': { 'f:finalizers': { 'v:"a.example/x"': {} } },
  'f:spec': { 'f:size': {}, 'f:ports': { 'k:{"name":"b"}': item, 'k:{"name":"a"}': item } },
};
const ports = [
  { name: 'a', port: 1 },
  { name: 'b', port: 2 },
];
const live = {
  metadata: {
    name: 'it',
    finalizers: ['other.example/y', 'a.example/x'],
    managedFields: [
      { manager: 'us', operation: 'Update', fieldsV1: { 'f:spec': { 'f:patched': {} } } },
      { manager: 'us', operation: 'Apply', subresource: 'status', fieldsV1: { 'f:status': {} } },
      { manager: 'us', operation: 'Apply', fieldsV1 },
    ],
  },
  spec: { size: 1, patched: true, ports: [ports[0], { name: 'theirs' }, { ...ports[1], protocol: 'TCP' }] },
};
const manifest = (spec) => ({ kind: 'It', metadata: { name: 'it', finalizers: ['a.example/x'] }, spec });

test("a manifest is applied among defaults, patched fields and other managers' items", () => {
  expect(isApplied(manifest({ size: 1, ports, unset: undefined }), live, 'us')).toBe(true);
  expect(isApplied(manifest({ size: 1, ports }), live, 'them')).toBe(false);
});

test.each([
  ['another value', { size: 2, ports }],
  ['a dropped field', { ports }],
  ['a field that is right, but not yet owned', { size: 1, ports, patched: true }],
  ['a dropped item', { size: 1, ports: [ports[0]] }],
  ['another order', { size: 1, ports: ports.toReversed() }],
])('a manifest with %s is not applied', (_, spec) => {
  expect(isApplied(manifest(spec), live, 'us')).toBe(false);
});

test('only the finalizers of its own apply count as applied', () => {
  expect([appliedFinalizers(live, 'us'), appliedFinalizers(live, 'them')]).toEqual([['a.example/x'], []]);
});

test('what an apply owns and no longer wants is dropped', () => {
  expect(droppedFields(appliedFields(live, 'us'), manifest({ ports }))).toEqual({ spec: { size: null } });
});
