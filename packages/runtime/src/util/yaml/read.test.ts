import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readYaml } from './read.ts';

const seeded = { seed: 12, numRuns: 300 };
const read = (text) => [...readYaml(text, 'file')].map(({ value }) => value);

const words = fc.string({ unit: fc.constantFrom(...Array.from('ab \n"\'\\#:-[]{},&*!|>é😀\t')), size: '+1' });
const { tree } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    words,
    fc.integer(),
    fc.boolean(),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('tree'),
  ),
  tree: fc.dictionary(fc.stringMatching(/^k[a-z :"]{0,30}$/), tie('value'), {
    maxKeys: 4,
    noNullPrototype: true,
  }),
}));

test('whatever is written as JSON or as YAML is read back', async () => {
  const styles = fc.constantFrom({}, { defaultStringType: 'QUOTE_DOUBLE' }, { collectionStyle: 'flow' });
  await fc.assert(
    fc.property(tree, styles, (value, style) => {
      expect(read(JSON.stringify(value, null, '\t'))).toEqual([value]);
      expect(
        read(stringify(value, { ...style, lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: 'literal' })),
      ).toEqual([value]);
    }),
    seeded,
  );
});

test('the lines of a bracketed or quoted value need no indentation, and what follows keeps its own', async () => {
  await fc.assert(
    fc.property(tree, (value) => {
      const flush = JSON.stringify(value, null, 1).replace(/^ +/gm, '');
      const text = `a:\n  - b: ${flush}#note\n    "c": "one\ntwo"\n    "d": |\n      [kept\n       "text\n    e: 1\n`;
      expect(read(text)).toEqual([{ a: [{ b: value, c: 'one two', d: '[kept\n "text\n', e: 1 }] }]);
    }),
    seeded,
  );
});

test('a list that is read in batches keeps its order, its anchors and its place among documents', () => {
  // Blank lines are tokens, so each of these items fills a batch.
  const gap = `|\n      text${'\n'.repeat(10_000)}`;
  const items = (first) => `- ${first}\n# note\n${`- - ${gap}  - *x\n  - ${gap}  - 2\n`.repeat(2)}- *x\n`;
  const inner = ['text\n', 1, 'text\n', 2];
  const list = [1, inner, inner, 1];
  expect(read(`a: &x 0\n---\nb:\n${items('&x 1')}c: *x\n---\nd: &x 1\ne:\n${items('*x')}`)).toEqual([
    { a: 0 },
    { b: list, c: 1 },
    { d: 1, e: list },
  ]);
  expect(() => read(`a: &x 0\n---\n${items('1')}`)).toThrow('file:10006: an alias');
});

test('any text is read, or refused with its line and without its contents', async () => {
  const pieces = [
    'hunter',
    'k: ',
    '\n',
    '\n  ',
    '- ',
    '? ',
    '<<: ',
    '&a ',
    '*a',
    '!!',
    '---\n',
    '...\n',
    '%',
    ...Array.from('"\'\\[]{},:#|>*!@ \t\r\0\x02\x18\x1f\uFEFF'),
  ];
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), size: '+1', maxLength: 25 }), (text) => {
      try {
        read(text);
      } catch (error) {
        expect(error.message).toMatch(/^file:[1-9]\d*: /);
        expect(error.stack).not.toContain('hunter');
      }
    }),
    { ...seeded, numRuns: 3000 },
  );
});
