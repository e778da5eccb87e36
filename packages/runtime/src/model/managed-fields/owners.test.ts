import { expect, test } from 'vitest';
import { takenFields, updatersOfAnnotation } from './owners.ts';

const entry = (manager, spec, more) => ({
  manager,
  operation: 'Update',
  apiVersion: 'v2',
  fieldsV1: { 'f:spec': spec },
  ...more,
});
const object = (spec, ...managedFields) => ({ apiVersion: 'v2', metadata: { managedFields }, spec });

test('a field is taken if its manager lost it and it is still there', () => {
  const ours = entry('us', { 'f:own': {} }, { operation: 'Apply' });
  const theirs = entry('them', { 'f:kept': {}, 'f:changed': {}, 'f:removed': {} });
  const before = object({ own: 1, kept: 1, changed: 1, removed: 1 }, ours, theirs);
  const after = object({ own: 1, kept: 1, changed: 2 }, entry('them', { 'f:kept': {} }));
  expect(takenFields(before, after, 'us')).toEqual([{ field: '.spec.changed', manager: 'them' }]);
});

test('a field that was written in another version is named as it is there', () => {
  const before = object({ target: { cpu: 1 } }, entry('them', { 'f:targetCpu': {} }, { apiVersion: 'v1' }));
  expect(takenFields(before, object({ target: { cpu: 2 } }), 'us')).toEqual([
    { field: '.spec.targetCpu', manager: 'them' },
  ]);
});

test('an annotation is not credited to a manager that owns only the map', () => {
  const owning = (manager, keys) =>
    entry(manager, {}, { fieldsV1: { 'f:metadata': { 'f:annotations': keys } } });
  const live = object({}, owning('first', {}), owning('writer', { 'f:note': {} }));
  expect(updatersOfAnnotation(live, 'note')).toEqual(['writer']);
});
