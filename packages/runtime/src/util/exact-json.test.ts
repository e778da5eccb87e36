import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyOf, parse, stringify } from './exact-json.ts';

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

const ids = ['1234567890123456789', '1234567890123456790', '1234567890123456791'];
const listOf = (...order) => `[${order.map((i) => `{"at":${i},"ids":[${ids[i]}],"id":${ids[i]}}`).join()}]`;

test.for([
  { edit: (list) => list.shift(), order: [1, 2] },
  { edit: (list) => list.reverse(), order: [2, 1, 0] },
  { edit: (list) => list.push(copyOf(list[0])), order: [0, 1, 2, 0] },
])('big integers stay with their objects when a copied list becomes $order', ({ edit, order }) => {
  const origin = parse(listOf(0, 1, 2));
  const draft = copyOf(origin);
  edit(draft);
  expect(stringify(draft, origin)).toBe(listOf(...order));
});

test('a big integer that has moved, and could be one of several, is refused and not guessed', () => {
  const origin = parse(`{"bare":[${ids.join()}],"list":${listOf(0, 1, 2)}}`);
  const rebuilt = { list: origin.list.slice(1).map(({ id }) => ({ id })) };
  for (const value of [{ bare: origin.bare.slice(1) }, rebuilt])
    expect(() => stringify(value, origin)).toThrow('Cannot tell which');
  expect(stringify({ bare: [...origin.bare, 1] }, origin)).toBe(`{"bare":[${ids.join()},1]}`);
});

test('big integers that have not moved are written, whatever happens beside them', () => {
  const origin = parse(`[${ids[0]},{"id":${ids[1]}},5]`);
  expect(stringify([origin[0], { ...origin[1], ok: true }], origin)).toBe(
    `[${ids[0]},{"id":${ids[1]},"ok":true}]`,
  );
});

test('any JSON with big integers survives a parse, a copy and a write, whatever its strings look like', async () => {
  const text = fc.string({
    unit: fc.constantFrom('"', '\\', ':', ',', '[', '9007199254740993', 'a'),
    maxLength: 5,
  });
  const big = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      big,
      text,
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(text, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const survives = (content) => {
    const written = JSON.stringify({ content }, (_, item) =>
      typeof item === 'bigint' ? JSON.rawJSON(`${item}`) : item,
    );
    const parsed = parse(written);
    expect(stringify(copyOf(parsed), parsed)).toBe(written);
  };
  await fc.assert(fc.property(value, survives), { seed: 7, numRuns: 1000 });
});

test("neither deep nesting nor millions of escapes cost a neighbour's integer its digits", () => {
  const deep = `${'['.repeat(20_000)}9007199254740995${']'.repeat(20_000)}`;
  const list = parse(`[${deep},"${'\\\\'.repeat(3_000_000)}",{"a":9007199254740993}]`);
  expect(stringify(list[2], list)).toBe('{"a":9007199254740993}');
});
