import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { safeCopyOf } from './thrown.ts';

const secret = { kind: 'Secret', metadata: { name: 'db' }, data: { password: 'aHVudGVyMg==' } };

test.each([
  ['thrown', secret],
  ['a cause', new Error('no', { cause: secret })],
  ['a property', Object.assign(new Error('no'), { seen: [secret] })],
])('a Secret that is %s is copied as its name alone', (_, thrown) => {
  const text = inspect(safeCopyOf(thrown), { depth: null });
  expect(text).toContain('[the Secret db]');
  expect(text).not.toContain(secret.data.password);
});

test('an error that only names the kind keeps its fields', () => {
  const error = Object.assign(new Error('gone'), { kind: 'Secret' });
  expect(safeCopyOf(error)).toMatchObject({ message: 'gone', kind: 'Secret' });
});
