import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startControlPlane, startFaultProxy } from '@belay/runtime/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findBinary } from '../../packages/runtime/src/testing/control-plane/binaries.ts';
import { loopbackCertificate } from '../../packages/runtime/src/testing/control-plane/certificate.ts';
import { kubectl } from './kubectl.ts';
import { rawClient } from './proxied-namespace.ts';

let folder;
let temp;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'kit with spaces '));
  mkdirSync((temp = join(folder, 'temp')));
  vi.stubEnv('TMPDIR', temp);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

function write(name, text) {
  writeFileSync(join(folder, name), text, { mode: 0o700 });
  return join(folder, name);
}

/** Every process of a control plane has its folder on the command line. */
function leftovers() {
  const commands = execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
  return [...readdirSync(temp), ...commands.filter((command) => command.includes(temp))];
}

test('with a controller manager and extra flags, it works across a restart and stops clean', async () => {
  const client = await loopbackCertificate();
  const cert = write('client.crt', client.cert);
  const policy = 'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{ level: Metadata }]';
  const handlers = () => ['SIGINT', 'SIGTERM', 'exit'].flatMap((name) => process.listeners(name));
  const handlersBefore = handlers();
  await using plane = await startControlPlane({
    controllerManager: ['--controllers=serviceaccount'],
    apiServerArgs: [
      `--client-ca-file=${cert}`,
      `--audit-policy-file=${write('policy.yaml', policy)}`,
      `--audit-log-path=${join(folder, 'audit.log')}`,
    ],
  });
  // One may go meanwhile: pino removes its own when the last logger of an earlier test is collected.
  expect(handlers().filter((handler) => !handlersBefore.includes(handler))).toEqual([]);
  const run = (args) => kubectl(plane.kubeconfig, args);

  await run('create namespace doomed');
  await run('-n doomed wait --for=create serviceaccount/default --timeout=60s');
  await run('delete namespace doomed --timeout=60s');
  await run('create configmap kept');
  expect(readFileSync(join(folder, 'audit.log'), 'utf8')).toContain('"name":"kept"');

  const user = `client-certificate-data: ${btoa(client.cert)}\n      client-key-data: ${btoa(client.key)}`;
  const byCertificate = readFileSync(plane.kubeconfig, 'utf8').replace(/token: .*/, user);
  expect(await kubectl(write('config', byCertificate), 'auth whoami')).toMatch(/Username +belay-/);

  await using proxy = await startFaultProxy(plane);
  const proxied = rawClient(proxy.kubeconfig);
  const path = '/api/v1/namespaces/default/configmaps';
  const watch = await proxied.watch(path);
  await plane.restartApiServer({
    async whileDown() {
      await expect(run('get --raw /readyz')).rejects.toThrow('refused');
      await expect(proxied.send('GET', path)).rejects.toThrow('ECONNRESET');
      await expect.poll(() => watch.state).toBe('ECONNRESET');
    },
  });
  expect((await proxied.send('GET', `${path}/kept`)).status).toBe(200);

  expect(leftovers()).not.toEqual([]);
  await proxy.stop();
  await plane.stop();
  expect(readdirSync(temp)).toEqual([]);
  await expect.poll(leftovers).toEqual([]);
  await expect(plane.restartApiServer()).rejects.toThrow('after stop()');
});

test.each(['SIGKILL', 'SIGINT'])('nothing outlives a host whose group gets %s', async (signal) => {
  const script = `(await import('@belay/runtime/testing')).startControlPlane()`;
  const args = ['--conditions=belay-source', '--input-type=module', '--eval', script];
  const host = spawn(process.execPath, args, { cwd: import.meta.dirname, detached: true });
  const exit = once(host, 'exit');
  try {
    await expect.poll(() => leftovers().join(), { timeout: 60_000 }).toContain('kube-apiserver');
  } finally {
    process.kill(-Number(host.pid), signal);
  }
  expect(await exit).toEqual([null, signal]);
  await expect.poll(leftovers).toEqual([]);
});

test('a lost port is retried, and any other failure shows the end of the log', async () => {
  const lost = JSON.stringify(join(folder, 'lost'));
  const race = `[ -e ${lost} ] || { : > ${lost}; echo 'bind: address already in use'; exit 1; }`;
  write('etcd', `#!/bin/sh\n${race}\nexec "${findBinary('etcd')}" "$@"`);
  write('kube-apiserver', `#!/bin/sh\nexec "${findBinary('kube-apiserver')}" "$@"`);
  vi.stubEnv('KUBEBUILDER_ASSETS', folder);
  await expect(startControlPlane({ apiServerArgs: ['--no-such-flag'] })).rejects.toThrow(
    /kube-apiserver exited with code 1.*unknown flag: --no-such-flag/s,
  );
  expect(readdirSync(folder)).toContain('lost');
  await expect.poll(leftovers).toEqual([]);
});

test('binaries come from KUBEBUILDER_ASSETS, else PATH, else a .toolchain above', () => {
  const places = ['assets', 'path', '.toolchain/bin'];
  for (const place of places) mkdirSync(join(folder, place), { recursive: true });
  vi.stubEnv('KUBEBUILDER_ASSETS', join(folder, 'assets'));
  vi.stubEnv('PATH', join(folder, 'path'));
  vi.spyOn(process, 'cwd').mockReturnValue(temp);
  for (const file of places.map((place) => write(`${place}/program`, ''))) {
    expect(findBinary('program')).toBe(file);
    rmSync(file);
  }
  expect(() => findBinary('program')).toThrow(/Cannot find program.*micromamba create/s);
});

test.each([
  [{ controllerManger: true }, "unknown option 'controllerManger'"],
  [{ apiServerArgs: '--v=2' }, "'apiServerArgs' must be an array"],
  [{ controllerManager: 'yes' }, "'controllerManager' must be true or false or an array"],
])('the options %j are refused', async (options, message) => {
  await expect(startControlPlane(options)).rejects.toThrow(message);
});
