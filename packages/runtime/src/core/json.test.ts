import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { deepFreeze, merged, parse, sameJson, stringify } from './json.ts';

test('neighbouring integers above 2^53 each keep their own digits, also through a copy', () => {
  const text = '{"a":9007199254740993,"b":[9007199254740992,-9223372036854775807],"c":"9007199254740993"}';
  const origin = parse(text);
  expect(stringify(origin)).toBe(text);
  expect(stringify(structuredClone(origin), origin)).toBe(text);
});

test('a big integer keeps its digits when it moves, and loses them when it is changed', () => {
  const origin = parse('{"a":9007199254740993}');
  expect(stringify({ b: [origin.a] }, origin)).toBe('{"b":[9007199254740993]}');
  expect(stringify({ a: 1e17 }, origin)).toBe('{"a":100000000000000000}');
});

test('any JSON survives parse and stringify, and equals its copy', async () => {
  const survives = (text) => {
    expect(stringify(parse(text))).toBe(text);
    expect(sameJson(parse(text), parse(text))).toBe(true);
  };
  await fc.assert(fc.property(fc.json(), survives), { seed: 1 });
});

test('an object nested deeper than the stack is frozen all the way down', () => {
  let node = deepFreeze(parse(`${'{"a":'.repeat(50_000)}{}${'}'.repeat(50_000)}`));
  while (node.a) node = node.a;
  expect(Object.isFrozen(node)).toBe(true);
});

test('a key called __proto__ is data in a merge', () => {
  expect(JSON.stringify(merged({}, JSON.parse('{"__proto__":{"a":1}}')))).toBe('{"__proto__":{"a":1}}');
  expect({}.a).toBeUndefined();
});
