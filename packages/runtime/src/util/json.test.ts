import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from './exact-json.ts';
import { deepFreeze, merged, sameJson } from './json.ts';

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
