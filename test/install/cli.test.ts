import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kinds } from '@belay/runtime';
import { expect, inject, onTestFinished, test } from 'vitest';
import { readManifests } from '../../packages/runtime/src/install/files/manifest-files.ts';
import { kubectl } from '../kit/kubectl.ts';
import { arrange, configMap, widgets } from './fixtures.ts';

const main = join(import.meta.dirname, '../../packages/runtime/src/cli/main.ts');

/** Detached, so that it has no terminal to ask on. */
function start(...args) {
  const env = { ...process.env, KUBECONFIG: inject('kubeconfig'), FORCE_COLOR: '0' };
  const child = spawn(process.execPath, [main, ...args], { env, detached: true });
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close');
  const run = {
    output: '',
    stdout: '',
    async finish(input = '') {
      child.stdin.on('error', () => {}).end(input);
      return { code: (await closed)[0], output: run.output };
    },
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  child.stdout.on('data', (text) => (run.stdout += text));
  return run;
}

function folder(files) {
  const path = mkdtempSync(join(tmpdir(), 'belay-cli-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(path, name), typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

test('only a yes applies the plan', async () => {
  const { namespace, get } = await arrange();
  const args = [
    'install',
    '-n',
    namespace,
    '-f',
    folder({ 'a.json': configMap('a', { x: '1' }), 'README.md': '[' }),
  ];
  const dryRun = await start(...args, '--dry-run', '--yes', '--full').finish();
  expect(dryRun).toMatchObject({ code: 0, output: expect.stringContaining('+  x: "1"') });
  expect((await start(...args).finish('\n')).code).toBe(1);
  expect(await start(...args).finish()).toMatchObject({
    code: 2,
    output: expect.stringContaining('Add --yes'),
  });
  expect(await get('a')).toBeUndefined();

  expect((await start(...args).finish('y\n')).code).toBe(0);
  expect((await get('a')).object.data).toEqual({ x: '1' });
  expect(await start(...args).finish()).toMatchObject({
    code: 0,
    output: expect.stringContaining('Nothing to'),
  });
});

test('standard input is never taken for the answer', async () => {
  const { namespace, get } = await arrange();
  const args = ['install', '-n', namespace, '-f', '-'];
  expect((await start(...args).finish(JSON.stringify(configMap('a')))).code).toBe(2);
  expect(await get('a')).toBeUndefined();
  expect((await start(...args, '--yes').finish(JSON.stringify(configMap('a')))).code).toBe(0);
  expect(await get('a')).toBeDefined();
});

test('an object that is replaced while the question is open is left alone', async () => {
  const { namespace, get, install, rival } = await arrange();
  await install(configMap('a', { x: '1' }));
  const run = start('install', '-n', namespace, '-f', folder({ 'a.json': configMap('a', { x: '2' }) }));
  await expect.poll(() => run.output).toContain('[y/N]');
  expect(run.output).toContain('-  x: "1"\n+  x: "2"');
  expect(run.output).toContain('! takes .data.x from "installer"');
  await (await get('a')).delete();
  const successor = await rival.create(kinds.ConfigMap, configMap('a', {}, { namespace }));

  expect(await run.finish('y\n')).toMatchObject({ code: 1, output: expect.stringContaining('was replaced') });
  expect((await get('a')).object).toEqual(successor.object);
});

test('one broken file stops all of them, and is named with its line', async () => {
  const { namespace, get } = await arrange();
  const path = folder({
    'a.json': configMap('a'),
    'b.yaml': 'kind: Secret\nstringData:\n  key: hunter: 2\n',
  });
  const { code, output } = await start('install', '-n', namespace, '-y', '-f', path).finish();
  expect([code, await get('a')]).toEqual([1, undefined]);
  expect(output).toContain('b.yaml:3: ');
  expect(output).not.toContain('hunter');
});

test('neither Secret values nor control characters reach the terminal', async () => {
  const { namespace } = await arrange();
  const secret = (key) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's' },
    stringData: { key },
  });
  await kubectl(inject('kubeconfig'), `apply -n ${namespace} -f -`, JSON.stringify(secret('hunter-1')));
  const path = folder({ 'a.json': secret('hunter-2'), 'b.json': configMap('b', { x: '\x1b[2J\u202e' }) });
  const { code, output } = await start('install', '-n', namespace, '-y', '-f', path).finish();
  expect(code).toBe(0);
  expect(output).toContain('-  key: (hidden, old value)\n+  key: (hidden, new value)');
  for (const text of ['hunter', 'aHVudGVy', '\x1b', '\u202e']) expect(output).not.toContain(text);
});

test('with --output json, standard output holds one document, whatever happens', async () => {
  const { namespace, get } = await arrange();
  const secret = (key) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's' },
    stringData: { key },
  });
  const bundle = (...items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
  const old = bundle(configMap('a', { debug: 'on', x: '1' }), secret('hunter-1'));
  await kubectl(inject('kubeconfig'), `apply -n ${namespace} -f -`, old);
  await (await get('a')).patch({ data: { extra: 'x' } });
  const path = folder({ 'a.json': bundle(configMap('a', { x: '2' }), secret('hunter-2')) });
  async function install(answer, ...flags) {
    const run = start('install', '-n', namespace, '-f', path, '--output', 'json', ...flags);
    const { code, output } = await run.finish(answer);
    expect(output).not.toMatch(/hunter|aHVudGVy/);
    return { code, output, ...JSON.parse(run.stdout) };
  }

  const declined = await install('n\n');
  expect(declined).toMatchObject({ code: 1, outcome: 'failed', steps: [{ done: false }, { done: false }] });
  expect(declined.output).toMatch(/Planning: 0 of 2 objects[^]*! removes .data.debug[^]*\[y\/N\]/);
  expect(declined.steps[0]).not.toHaveProperty('after');
  expect(await install('', '-f', 'absent.yaml')).toMatchObject({ code: 1, outcome: 'failed', steps: [] });

  const applied = await install('', '--yes', '--full', '--take-fields-from=rival', '--take-fields-from=hlem');
  expect(applied).toMatchObject({ code: 0, outcome: 'applied' });
  expect(applied.steps[0]).toMatchObject({
    action: 'update',
    done: true,
    takesFieldsFrom: ['kubectl-client-side-apply', 'rival'],
    changes: [
      { type: 'remove', field: '.data.debug', before: 'on' },
      { type: 'remove', field: '.data.extra', before: 'x' },
      { type: 'replace', field: '.data.x', before: '1', after: '2' },
    ],
  });
  expect(applied.steps[1].after.data).toEqual({ key: '(hidden, new value)' });
  expect(applied.output).toContain('warning: "hlem" has no fields to take');
  expect(applied.output).toContain(`[2/2] Secret ${namespace}/s updated`);
  expect((await get('a')).object.data).toEqual({ x: '2' });
});

test('--no-wait does not wait for a CRD', async () => {
  const { install } = await arrange();
  const first = widgets();
  await install(first.crd);
  const path = folder({ 'clash.json': widgets({ group: first.group, plural: 'others' }).crd });
  expect((await start('install', '-y', '--no-wait', '-f', path).finish()).code).toBe(0);
  const waited = await start('install', '-y', '-f', path).finish();
  expect(waited).toMatchObject({ code: 1, output: expect.stringContaining('already in use') });
  // With nothing left to change there is no question, but the CRD is still not usable.
  expect((await start('install', '-f', path).finish()).code).toBe(1);
});

test.each([
  ['--version', 0, /^\d+\.\d+\.\d+/],
  ['help install', 0, /--dry-run[^]*Examples:/],
  ['instal', 2, /Did you mean install/],
  ['install', 2, /--filename/],
  ['install -f x -n A/B', 2, /my-namespace/],
  ['install -f absent.yaml', 1, /Cannot read absent.yaml: there is no such file/],
])('belay %s exits with %i', async (args, code, output) => {
  expect(await start(...args.split(' ')).finish()).toEqual({ code, output: expect.stringMatching(output) });
});

test('scalars, anchors, merges and loose indentation are read as kubectl reads them', async () => {
  const words =
    'yes No on OFF y n ~ null 0644 0o17 089 0x1F 0b11 1_000 +5 -0 1.5 .5 1. 1e3 e5 . 1.2.3 22:22 2024-01-01 ' +
    '2024-01-01T00:00:00Z tRue 100m 1e999 "yes" = _1';
  const text = `apiVersion: example.com/v1
kind: Sample
metadata: { name: a }
words: [${words.split(' ').join(', ')}]
tagged: [!!str 1, !!int "2", !!binary aGk=]
keys: { 1: a, on: b, 0x10: c }
one: &one { a: 1, b: 1 }
two: &two { b: 2, c: 2 }
merged: { a: 0, <<: [*one, *two], c: 3 }
loose:
  quoted: "one
  two"#comment
  args: [
  a, { k: 'b
c' },
]#comment
  block: |
    kept
  last: 1
`;
  const file = join(folder({ 'a.yaml': text }), 'a.yaml');
  const theirs = await kubectl(inject('kubeconfig'), `label --local -o json -f ${file} a-`);
  const { metadata: _, ...expected } = JSON.parse(theirs);
  expect((await readManifests([file], false))[0].manifest).toEqual({ ...expected, metadata: { name: 'a' } });
});
