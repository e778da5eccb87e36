import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSelector } from './selector.ts';

const seeded = { seed: 4, numRuns: 500 };
const key = fc.constantFrom('a', 'in', 'constructor', 'example.com/b');
const value = fc.constantFrom('', 'x', 'y', 'notin');
const labels = fc.dictionary(key, value);
const expression = fc.oneof(
  fc.record({
    key,
    operator: fc.constantFrom('In', 'NotIn'),
    values: fc.array(value, { minLength: 1, maxLength: 3 }),
  }),
  fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
);
const selector = fc.record({
  matchLabels: fc.dictionary(key, value, { maxKeys: 1 }),
  matchExpressions: fc.array(expression, { maxLength: 2 }),
});

function holds({ key, operator, values }, given) {
  const present = Object.hasOwn(given, key);
  const listed = present && values?.includes(given[key]);
  return { Exists: present, DoesNotExist: !present, In: listed, NotIn: !listed }[operator];
}

test('an object, and the text made from it, both mean what the API says', async () => {
  await fc.assert(
    fc.property(selector, labels, (object, given) => {
      const expected =
        Object.entries(object.matchLabels).every(([name, wanted]) => given[name] === wanted) &&
        object.matchExpressions.every((each) => holds(each, given));
      const { text, matches } = parseSelector(object);
      expect(matches(given)).toBe(expected);
      expect(parseSelector(text).matches(given)).toBe(expected);
      expect(parseSelector(text).text).toBe(text);
    }),
    seeded,
  );
});

test('joined selectors match what each of them matches', async () => {
  await fc.assert(
    fc.property(selector, selector, labels, (a, b, given) => {
      const joined = parseSelector(a, undefined, parseSelector(b).text);
      expect(parseSelector(joined.text).matches(given)).toBe(
        parseSelector(a).matches(given) && parseSelector(b).matches(given),
      );
    }),
    seeded,
  );
});

test('syntax inside a key or a value is refused, never obeyed', async () => {
  const syntax = fc.constantFrom(...',()!=<> \n&'.split(''));
  await fc.assert(
    fc.property(value, syntax, value, (before, sign, after) => {
      const text = before + sign + after;
      const objects = [
        { matchLabels: { a: text } },
        { matchLabels: { [text]: 'x' } },
        { matchExpressions: [{ key: 'a', operator: 'In', values: [text] }] },
      ];
      for (const object of objects) expect(() => parseSelector(object)).toThrow('Bad label selector');
    }),
    seeded,
  );
});

test('any text is either refused with advice, or settles to a text that reads the same', async () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'a1,()!=<> /.'.split(''), ' in ') }),
    fc.string({ unit: 'binary' }),
  );
  function outcome(input) {
    try {
      return parseSelector(input).text;
    } catch (error) {
      expect(error.message).toMatch(/^Bad label selector: .* Write it as/s);
      return '';
    }
  }
  await fc.assert(
    fc.property(text, (input) => parseSelector(outcome(input)).text === outcome(input)),
    { ...seeded, numRuns: 2000 },
  );
});

test('a text past the limit is refused', () => {
  expect(() => parseSelector('a,'.repeat(10_000))).toThrow('longer than 16384 characters');
});
