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
