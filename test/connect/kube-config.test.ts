import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { createClient, kinds } from '@belay/runtime';
import { AuthenticationV1Api, Exec, KubeConfig, PortForward } from '@kubernetes/client-node';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { loopbackCertificate } from '../../packages/runtime/src/testing/control-plane/certificate.ts';
import { readCurrentContext } from '../../packages/runtime/src/testing/control-plane/kubeconfig.ts';
import { scratch } from '../cli/support.ts';
import { podSpec, stage } from '../support/cluster.ts';
import { stubKubelet } from '../support/kubelet.ts';

const { server, tls, user: admin } = readCurrentContext(inject('kubeconfig'));

/** A client whose kubeconfig, authority and other `files` are in a folder of their own. */
function clientWith(user, files = {}) {
  const { path } = scratch({
    'ca.crt': String(tls.ca),
    ...files,
    config: JSON.stringify({
      'current-context': 'a',
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a', namespace: 'home' } }],
      clusters: [{ name: 'a', cluster: { server: server.origin, 'certificate-authority': 'ca.crt' } }],
      users: [{ name: 'a', user }],
    }),
  });
  const client = createClient({ kubeconfig: join(path, 'config') });
  onTestFinished(() => client.close());
  return { client, file: (name) => join(path, name) };
}

const userOf = async (config) =>
  (await config.makeApiClient(AuthenticationV1Api).createSelfSubjectReview({ body: {} })).status.userInfo
    .username;

/** Files are read again after a minute. */
function letAMinutePass() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 });
  onTestFinished(() => vi.useRealTimers());
}

async function podOnStub() {
  const s = await stage();
  const kubelet = await stubKubelet(s);
  await s.create(kinds.Pod, 'web', { spec: { ...podSpec, nodeName: s.namespace } });
  return { ...s, kubelet };
}

test('PortForward gets data from a kubelet, also after the authority has been rotated', async () => {
  const s = await podOnStub();
  s.kubelet.on('upgrade', ({ headers }, socket) => {
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      'HTTP/1.1 101 Switching Protocols\r\nconnection: Upgrade\r\nupgrade: websocket\r\n' +
        `sec-websocket-accept: ${accept}\r\nsec-websocket-protocol: v4.channel.k8s.io\r\n\r\n`,
    );
    // One binary frame: channel 0, port 80, and the data.
    socket.once('data', () => socket.end(Buffer.from([0x82, 5, 0, 80, 0, ...Buffer.from('hi')])));
  });
  const { client, file } = clientWith(admin, { 'ca.crt': (await loopbackCertificate()).cert });
  const forwarder = new PortForward(await client.kubeConfig());
  const [output, input] = [new PassThrough(), new PassThrough().end('hello')];
  const forward = () => forwarder.portForward(s.namespace, 'web', [80], output, null, input);
  await expect(forward()).rejects.toMatchObject({ message: expect.stringContaining('certificate') });

  writeFileSync(file('ca.crt'), tls.ca);
  letAMinutePass();
  await forward();
  expect(String(await once(output, 'data'))).toBe('hi');
});

test('Exec reaches the kubelet, with a KubeConfig that the caller made', async () => {
  const s = await podOnStub();
  const empty = new KubeConfig();
  expect(await s.admin.kubeConfig(empty)).toBe(empty);
  await expect(s.admin.kubeConfig(empty.constructor)).rejects.toThrow('new KubeConfig()');
  const asked = once(s.kubelet, 'upgrade');
  // The stub does not speak SPDY, so the command never runs.
  const ended = new Exec(empty)
    .exec(s.namespace, 'web', 'main', ['ls'], new PassThrough(), null, null, false)
    .catch(() => {});
  const [request, socket] = await asked;
  socket.destroy();
  (await ended)?.terminate();
  expect(request.url).toContain(`/exec/${s.namespace}/web/main?command=ls`);
});

test('it follows a token file, holds no token itself, and ends with the client', async () => {
  const s = await stage();
  const { token } = await (await s.create(kinds.ServiceAccount, 'next')).createToken();
  const { client, file } = clientWith({ tokenFile: 'token' }, { token: admin.token });
  const config = await client.kubeConfig();
  expect(await userOf(config)).toBe('admin');
  expect(config.exportConfig()).not.toContain(admin.token);
  expect(config.getContextObject(config.getCurrentContext()).namespace).toBe('home');

  writeFileSync(file('token'), token);
  letAMinutePass();
  expect(await userOf(config)).toBe(`system:serviceaccount:${s.namespace}:next`);
  client.close();
  await expect(userOf(config)).rejects.toThrow('This client is closed');
});

test("it shares the client's exec plugin, runs it again on expiry, and impersonates as the client does", async () => {
  const { path } = scratch({ runs: '' });
  const apiVersion = 'client.authentication.k8s.io/v1';
  const status = { token: admin.token, expirationTimestamp: new Date(Date.now() + 60_000) };
  const args = [
    '-c',
    'printf x >> "$0"; echo "$1"',
    join(path, 'runs'),
    JSON.stringify({ apiVersion, kind: 'ExecCredential', status }),
  ];
  const { client } = clientWith({
    as: 'zoë',
    exec: { apiVersion, command: 'sh', args, interactiveMode: 'Never' },
  });
  const config = await client.kubeConfig();
  const runs = () => readFileSync(join(path, 'runs'), 'utf8').length;
  await client.review(kinds.SelfSubjectReview);
  expect([await userOf(config), runs()]).toEqual(['zoë', 1]);
  letAMinutePass();
  expect([await userOf(config), runs()]).toEqual(['zoë', 2]);
});
