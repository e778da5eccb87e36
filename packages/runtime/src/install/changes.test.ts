import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from '../util/exact-json.ts';
import { sameJson } from '../util/json.ts';
import { changesBetween, fieldName } from './changes.ts';

const summary = (before, after) =>
  changesBetween(before, after).map(({ type, path }) => `${type} ${fieldName(path)}`);

test('a change is named by its deepest field, and the order of keys is no change', () => {
  const before = { spec: { a: 1, b: { c: 1, d: 1 }, constructor: 'x' } };
  expect(summary(before, { spec: { e: { f: 1 }, b: { d: 1, c: 2 }, a: 1 } })).toEqual([
    'replace .spec.b.c',
    'remove .spec.constructor',
    'add .spec.e',
  ]);
});

test('items with names are matched by name, and a new order is a change', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, value: '1' }));
  expect(summary({ env: [a, b] }, { env: [c, { ...b, value: '2' }] })).toEqual([
    'remove .env[name="a"]',
    'replace .env[name="b"].value',
    'add .env[name="c"]',
  ]);
  expect(summary({ env: [a, b] }, { env: [b, a] })).toEqual(['reorder .env']);
});

test('an item that is put into another list does not change those after it', () => {
  expect(summary({ args: ['a', 'b', 'c', 'd'] }, { args: ['new', 'a', 'b', 'C', 'd'] })).toEqual([
    'add .args[0]',
    'replace .args[3]',
  ]);
  const rule = (...verbs) => ({ resources: ['pods'], verbs });
  expect(summary({ rules: [rule('get', 'list')] }, { rules: [rule('get')] })).toEqual([
    'remove .rules[0].verbs[1]',
  ]);
});

test('lists that share nothing are paired by position, however long they are', () => {
  const list = (prefix) => ({ items: Array.from({ length: 3000 }, (_, i) => prefix + i) });
  expect(new Set(changesBetween(list('a'), list('b')).map(({ type }) => type))).toEqual(new Set(['replace']));
});

test('integers above 2^53 are told apart', () => {
  expect(changesBetween(parse('{"n":9007199254740992}'), parse('{"n":9007199254740993}'))).toEqual([
    { type: 'replace', path: ['n'], before: 9007199254740992n, after: 9007199254740993n },
  ]);
});

test('there is a change exactly when the two differ', async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('a', 'b', null),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('name', 'x'), tie('value'), { maxKeys: 2 }),
    ),
  }));
  const property = fc.asyncProperty(value, value, async (a, b) => {
    expect(changesBetween({ a }, { a: structuredClone(a) })).toEqual([]);
    expect(changesBetween({ a }, { a: b }).length === 0).toBe(sameJson(a, b));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
