import { expect, test } from 'vitest';
import { parseVariables } from './env.ts';

test.each([
  [['REQ_PASSWORD=hunter2'], []],
  [['apiKey=hunter2'], []],
  [['URL=https://me:hunter2@example.com'], []],
  [['hunter2'], []],
  [[], ['KEY=hunter2']],
])('--env %j --secret-env %j is refused, with the form to use and without the value', (plain, secret) => {
  expect(() => parseVariables(plain, secret)).toThrow(/^(?!.*hunter2).*=(VALUE|SECRET\/KEY)/);
});

test('a variable may name a secret, hold any text, and replace an earlier one', () => {
  expect(parseVariables(['A=1', 'TOKEN_FILE=/token', 'A=x=y\nz', 'EMPTY='], [])).toEqual([
    { name: 'A', value: 'x=y\nz' },
    { name: 'TOKEN_FILE', value: '/token' },
    { name: 'EMPTY', value: '' },
  ]);
});
