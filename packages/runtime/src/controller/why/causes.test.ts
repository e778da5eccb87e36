import { expect, test } from 'vitest';
import { addCause, changedFields } from './causes.ts';
import { describeCause } from './record.ts';

const changed = (object, ...fields) => ({ type: 'child', kind: 'Pod', object, change: 'changed', fields });

function merged(all) {
  const causes = [];
  for (const cause of all) addCause(causes, cause);
  return causes;
}

test('the changes of one object are one cause, by whichever routes they come', () => {
  const all = [changed('a', '/x'), { ...changed('a', '/x', '/y'), type: 'read' }, { type: 'trigger' }];
  expect(merged([...all, ...all])).toEqual([changed('a', '/x', '/y'), { type: 'trigger' }]);
});

test('an addition is not hidden by a later change, and is by a later deletion', () => {
  const [added, deleted] = ['added', 'deleted'].map((change) => ({ ...changed('a'), change }));
  expect(merged([added, changed('a', '/x')])).toEqual([added]);
  expect(merged([added, deleted])).toEqual([deleted]);
});

test('causes and their fields are bounded, and say that there are more', () => {
  const many = Array.from({ length: 50 }, (_, i) => `n${i}`);
  const causes = merged(many.map((name) => changed(name)));
  expect(causes.slice(7)).toEqual([changed('n7'), { type: 'more' }]);
  expect(merged(many.map((name) => changed('a', name)))[0].fields).toEqual([...many.slice(0, 8), '...']);
});

test('a long pointer is cut with a mark, and stays valid text', () => {
  expect(changedFields({}, { ['k'.repeat(1000)]: 1 })).toEqual([`/${'k'.repeat(196)}...`]);
  expect(changedFields({}, { [`k${'😀'.repeat(1000)}`]: 1 })[0].isWellFormed()).toBe(true);
});

test('a line break in a key does not break the description of a cause', () => {
  expect(describeCause(changed('a', '/x\ny'))).toBe('its child Pod a changed (/x\\ny)');
});
