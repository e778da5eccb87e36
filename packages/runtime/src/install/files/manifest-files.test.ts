import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BelayError } from '../../model/errors.ts';
import { readManifests } from './manifest-files.ts';

function folder(files) {
  const path = mkdtempSync(join(tmpdir(), 'belay-files-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}
const read = (content) => readManifests([folder({ 'a.yaml': content })], false);
const manifests = async (content) => (await read(content)).map(({ manifest }) => manifest);

const [a, b] = [
  { kind: 'A', text: 'é}\n"😀\n' },
  { kind: 'B', on: 1 },
];
const yaml = 'kind: A\ntext: |\n  é}\n  "😀\n---\nkind: B\n"on": 1\n';
const json = (value) => JSON.stringify(value, null, '\t');

test.each([
  ['YAML', yaml],
  ['CRLF and a BOM', `\uFEFF${yaml.replaceAll('\n', '\r\n')}`],
  ['joined files with a BOM each', `\uFEFF${yaml.replace('---\n', '---\n\uFEFF')}`],
  ['UTF-16', Buffer.from(`\uFEFF${yaml}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${yaml}`, 'utf16le').swap16()],
  ['comments and empty documents', `# one\n---\n---\n${yaml}--- # two\n# three\n...\n`],
  ['a List', json({ kind: 'List', items: [a, { kind: 'List', items: [b] }] })],
  ['JSON objects in a row', `${json(a)}\n${json(b)}`],
  ['JSON documents', `${json(a)}\n---\n${json(b)}`],
])('%s reads like a clean file', async (_, content) => {
  expect(await manifests(content)).toEqual([a, b]);
});

test('each object knows its line, and the items of a typed list their kind', async () => {
  const found = await read('kind: A\n---\napiVersion: v1\nkind: PodList\nitems:\n- a: 1\n- a: 2\n');
  expect(found.map(({ origin, manifest }) => `${basename(origin)} ${manifest.kind}`)).toEqual([
    'a.yaml:1 A',
    'a.yaml:6 Pod',
    'a.yaml:7 Pod',
  ]);
});

test.for(['big: 9007199254740993\n__proto__: { a: 1 }', '{"big": 9007199254740993, "__proto__": {"a": 1}}'])(
  'big integers and keys such as __proto__ stay as they are: %j',
  async (text) => {
    const [manifest] = await manifests(text);
    expect(Object.entries(manifest)).toEqual([
      ['big', 9007199254740993n],
      ['__proto__', { a: 1 }],
    ]);
  },
);

test.each([
  ['a:\n\tb: hunter', 2, 'a tab'],
  ['a: 1\nb: "hunter\\q"', 2, 'a backslash'],
  ['a: 1\nb: *hunter', 2, 'an alias'],
  ['a: 1\nb: !hunter', 2, 'a tag'],
  ['a: 1\nb: |hunter', 2, 'not valid YAML'],
  ['a: 1\nb: {{ hunter }}', 2, 'template'],
  ['hunter: 1\nhunter: 2', 2, 'repeated'],
  ['{"hunter": 1,\n"hunter": 2}', 2, 'repeated'],
  [`{"a":\n${'['.repeat(200)}`, 2, 'more than 200 levels'],
  ['a: &loop [*loop]', 1, 'an alias'],
  ['a: 1\nb: "hunter\nc: 1\nd: "e"', 2, 'a quote on this line is not closed'],
  ['a: 1\nb: "hunter\nc: 1\n', 2, 'a quote on this line is not closed'],
  ['a: 1\nb: [hunter\nc: 1\nd: 2\n', 2, 'not valid YAML'],
  ['a:\n- |\n  x\n# c\n  hunter\n', '[45]', 'missing'],
  ['a: 1\nb:\u00A0hunter\nc: 1', 2, 'no-break space'],
  ['```yaml\na: hunter\n```', 1, 'Markdown fence'],
  ['a: .inf', 1, 'infinity'],
  ['a: 1\n---\nhunter', 3, 'not a Kubernetes object'],
  ['{"a": 1}\n{"a": 1\n "b": "hunter"}', '[23]', ''],
])('a broken file is placed and never quoted: %j', async (content, line, problem) => {
  const error = await read(content).catch((error) => error);
  expect(error.message).toMatch(new RegExp(`a\\.yaml:${line}: .*${problem}`));
  expect(error).toBeInstanceOf(BelayError);
  expect(error.stack).not.toContain('hunter');
});

test('depth, alias expansion and size are limited', async () => {
  const nested = (depth) => `a: ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`;
  expect(await read(nested(200))).toHaveLength(1);
  await expect(read(nested(201))).rejects.toThrow('more than 200 levels');
  await expect(read(nested(100_000))).rejects.toThrow('more than 200 levels');
  const chain = (length, copies) =>
    Array.from(
      { length },
      (_, i) =>
        `k${i}: &k${i} [${Array(copies)
          .fill(i ? `*k${i - 1}` : 'x')
          .join()}]`,
    ).join('\n');
  await expect(read(chain(300, 1))).rejects.toThrow('more than 200 levels');
  await expect(read(chain(30, 9))).rejects.toThrow('aliases expand to more than 8 MiB');

  const path = folder({ 'big.yaml': '' });
  truncateSync(join(path, 'big.yaml'), 32 * 2 ** 20 + 1);
  await expect(readManifests([path], false)).rejects.toThrow('over 32 MiB');
});

test('a document that would fill the heap is refused, and long values are not', async () => {
  await expect(read(`a: [${'b,'.repeat(2 ** 19)}]`)).rejects.toThrow('over 1,000,000 tokens');
  await expect(read(`{"a": [${'{},'.repeat(2 ** 21)}{}]}`)).rejects.toThrow('over 3,000,000 lines, commas');
  await expect(read(`{"a": [${'{},'.repeat(750_000)}{}]}`)).rejects.toThrow('over 750,000 maps');
  await expect(read(`a: "${'b'.repeat(5 * 2 ** 20)}"`)).rejects.toThrow(
    'a.yaml:1: a value is longer than 4 MiB',
  );
  const text = `it's "long"\n\\`.repeat(10_000);
  expect(await manifests(json({ text }))).toEqual([{ text }]);
});

test('a map with a number for a key keeps its other keys', async () => {
  const text = '{"1000":"a","__proto__":{"b":1},"\\"":null}';
  expect(JSON.stringify(await manifests(text))).toBe(`[${text}]`);
});

test('a List may be larger than any one document, and each item still knows its line', async () => {
  const numbers = Array(100).fill(1);
  const list = JSON.stringify({ kind: 'List', items: Array(3000).fill({ numbers }) }, null, 1);
  const fromJson = await read(list);
  expect(fromJson).toHaveLength(3000);
  expect(fromJson.at(-1).origin).toMatch(`a.yaml:${4 + 2999 * 104}`);
  await expect(read(list.replace('},', '}'))).rejects.toThrow('a.yaml:108: this is not valid JSON');

  // The lines of a value count as tokens, and are the quickest to read.
  const fromYaml = await read(`items:\n${`- a: |\n    b${'\n'.repeat(10_000)}`.repeat(110)}kind: List`);
  expect(fromYaml.map(({ manifest }) => manifest)).toEqual(Array(110).fill({ a: 'b\n' }));
  expect(fromYaml.at(-1).origin).toMatch(`a.yaml:${2 + 109 * 10_001}`);
});

test('a directory is read in order, and its subdirectories only on request', async () => {
  const path = folder({
    'b.yml': 'v: b',
    'a.json': '{"v":"a"}',
    'c/d.yaml': 'v: d',
    '._a.yaml': '[',
    'e.txt': '[',
  });
  const values = async (recursive) =>
    (await readManifests([path], recursive)).map(({ manifest }) => manifest.v);
  expect(await values(false)).toEqual(['a', 'b']);
  expect(await values(true)).toEqual(['a', 'b', 'd']);
});

test('U+FFFD is read as any other character, and damaged UTF-16 is refused', async () => {
  for (const encoding of ['utf8', 'utf16le'])
    expect(await manifests(Buffer.from('\uFEFFa: \uFFFD', encoding))).toEqual([{ a: '\uFFFD' }]);
  await expect(read(Buffer.from('\uFEFFa: \uD800b', 'utf16le'))).rejects.toThrow('Save it as UTF-8');
});

test('input that is missing, has no objects or is in a legacy encoding is refused', async () => {
  for (const [reading, message] of [
    [() => readManifests([join(folder({}), 'absent')], false), 'no such file'],
    [() => read('# nothing'), 'There are no objects'],
    [() => read(Buffer.from('a: é', 'latin1')), 'Save it as UTF-8'],
  ])
    await expect(reading()).rejects.toMatchObject({
      code: 'BELAY_INSTALL',
      message: expect.stringContaining(message),
    });
});
