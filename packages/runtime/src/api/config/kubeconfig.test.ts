import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { findCluster } from './cluster.ts';
import { readKubeconfig } from './kubeconfig.ts';

const folder = mkdtempSync(join(tmpdir(), 'belay-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(user, cluster = 'extensions: []') {
  const path = join(folder, 'config');
  writeFileSync(
    path,
    `current-context: c
contexts: [{ name: c, context: { cluster: c, user: u, namespace: 007 } }]
clusters:
- name: c
  cluster:
    server: https://127.0.0.1
    ${cluster}
users:
- name: u
  user:
    ${user}
`,
  );
  return path;
}

test('a word that looks like a number or a boolean stays as it was written', () => {
  const { user, namespace } = readKubeconfig([save('{ username: no, password: 0x10, as-groups: [1.10] }')]);
  expect({ ...user, namespace }).toEqual({
    username: 'no',
    password: '0x10',
    'as-groups': ['1.10'],
    namespace: '007',
  });
});

test.each([
  '*hunter2',
  '@hunter2',
  '"hunter2',
  '"hunter\\2"',
  '|hunter2',
  'hunter2: a',
  '[hunter2]',
  '{hunter2}',
  '%hunter2',
])('the password %s is refused with its place, and is not shown', (password) => {
  const attempt = () => findCluster(save(`password: ${password}`));
  expect(attempt).toThrow(/config:1[12]: |'password' must be a string/);
  expect(attempt).not.toThrow('hunter');
});

test.for([
  ['http://kube.localhost', 'token: a', 'No credentials are sent'],
  ['http://me:hunter2@kube.localhost', '{}', 'No credentials are sent'],
  ['http://127.0.0.1', '{ client-certificate: a.crt, client-key: a.key }', 'certificate is not sent'],
])('credentials that cannot go to %s are dropped with a warning', ([server, user, expected]) => {
  const warning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warning.mockRestore());
  findCluster(save(user, `server: ${server}`));
  expect(warning.mock.calls).toEqual([[expect.stringContaining(expected), { code: 'BELAY_CONFIG' }]]);
  expect(warning.mock.calls[0][0]).not.toContain('hunter');
});

test('a KubeConfig object whose credentials would travel unencrypted is refused, unless it accepts the risk', () => {
  const config = (cluster) => ({
    getCurrentCluster: () => cluster,
    getCurrentContext: () => 'c',
    getContextObject: () => null,
  });
  const server = 'http://kube.localhost';
  expect(() => findCluster(config({ server }))).toThrow('would go to kube.localhost unencrypted');
  expect(findCluster(config({ server, skipTLSVerify: true })).server.origin).toBe(server);
});

test('any value in any field gives a credential, or a configuration error that does not show it', async () => {
  const userFields =
    'token tokenFile username password client-certificate client-key-data as as-groups as-user-extra exec'.split(
      ' ',
    );
  const clusterFields =
    'certificate-authority certificate-authority-data proxy-url tls-server-name extensions'.split(' ');
  const pieces = [
    'hunter',
    '1',
    '~',
    ' ',
    ': ',
    ', ',
    '\n',
    '\n      ',
    'toString: ',
    ...Array.from('"\'\\[]{}*&!#|'),
  ];
  const value = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces) }),
    fc.json({ maxDepth: 2, stringUnit: fc.constant('hunter') }),
  );
  const line = (fields) => fc.tuple(fc.constantFrom(...fields), value).map((pair) => pair.join(': '));
  const either = fc.oneof(fc.tuple(line(userFields)), fc.tuple(fc.constant('{}'), line(clusterFields)));
  await fc.assert(
    fc.asyncProperty(either, async (lines) => {
      try {
        await findCluster(save(...lines)).obtainCredential(new AbortController().signal);
      } catch (error) {
        expect(error.code).toBe('BELAY_CONFIG');
        expect(inspect(error)).not.toContain('hunter');
      }
    }),
    { seed: 12, numRuns: 300 },
  );
});

test('a program that reads no kubeconfig loads no library for reading one', () => {
  const program = `
    import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
    await import(${JSON.stringify(new URL('../../index.ts', import.meta.url))});`;
  const loaded = execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
    encoding: 'utf8',
  });
  expect(loaded).toContain('/node_modules/pino/');
  expect(loaded).not.toMatch(/\/node_modules\/(yaml|@exodus)\//);
});
