import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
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

test('big integers and keys such as __proto__ stay as they are', async () => {
  const [manifest] = await manifests('big: 9007199254740993\n__proto__: { a: 1 }');
  expect(Object.entries(manifest)).toEqual([
    ['big', 9007199254740993n],
    ['__proto__', { a: 1 }],
  ]);
});

test.each([
  ['a:\n\tb: hunter', 2, 'a tab'],
  ['a: 1\nb: "hunter\\q"', 2, 'a backslash'],
  ['a: 1\nb: *hunter', 2, 'an alias'],
  ['a: 1\nb: !hunter', 2, 'a tag'],
  ['a: 1\nb: |hunter', 2, 'not valid YAML'],
  ['a: 1\nb: {{ hunter }}', 2, 'template'],
  ['hunter: 1\nhunter: 2', 2, 'repeated'],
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
  expect(error.stack).not.toContain('hunter');
});

test('depth, alias expansion and size are limited', async () => {
  const nested = (depth) => `a: ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`;
  expect(await read(nested(200))).toHaveLength(1);
  await expect(read(nested(201))).rejects.toThrow('more than 200 levels');
  await expect(read(nested(1_000_000))).rejects.toThrow('more than 200 levels');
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
  await expect(read(`a:\n${'- b\n'.repeat(2 ** 19)}`)).rejects.toThrow('over 1,000,000 tokens');
  await expect(read(`a: "${'b'.repeat(5 * 2 ** 20)}"`)).rejects.toThrow(
    'a.yaml:1: a value is longer than 4 MiB',
  );
  const text = `it's "long"\n\\`.repeat(10_000);
  expect(await manifests(json({ text }))).toEqual([{ text }]);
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

test('input with no objects, or in a legacy encoding, is refused', async () => {
  await expect(read('# nothing')).rejects.toThrow('There are no objects');
  await expect(read(Buffer.from('a: é', 'latin1'))).rejects.toThrow('Save it as UTF-8');
});
