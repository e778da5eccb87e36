import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startFaultProxy } from '@belay/runtime/testing';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { expect, inject, onTestFinished, test } from 'vitest';
import { kubectl } from './kubectl.ts';
import { proxiedNamespace } from './proxied-namespace.ts';

test('kubectl and client-node work through the proxy', async () => {
  const { proxy, namespace } = await proxiedNamespace();
  await kubectl(proxy.kubeconfig, `-n ${namespace} create configmap a --from-literal=k=v`);
  const config = new KubeConfig();
  config.loadFromFile(proxy.kubeconfig);
  const api = config.makeApiClient(CoreV1Api);
  expect((await api.readNamespacedConfigMap({ namespace, name: 'a' })).data).toEqual({ k: 'v' });
  const seen = proxy.requests.filter((request) => request.resource === 'configmaps');
  expect(seen.map((request) => request.verb)).toEqual(['create', 'get']);
});

test('the proxy lends no credentials and records none', async () => {
  const { proxy, client, path } = await proxiedNamespace();
  const status = async (authorization) =>
    (await client.send('GET', path, { headers: { authorization } })).status;
  expect([await status(''), await status('Bearer wrong')]).toEqual([403, 401]);
  expect(JSON.stringify(proxy.requests)).not.toContain('Bearer');
});

test('every request is recorded in the terms of the API', async () => {
  const { proxy, client, create, namespace, path } = await proxiedNamespace();
  const as = (type, body) => ({ headers: { 'content-type': `application/${type}` }, body });
  const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
  await create(client, 'a');
  await client.send('GET', `${path}?limit=1`);
  await client.send('PUT', `${path}/a`, { body: object });
  await client.send('PATCH', `${path}/a`, as('merge-patch+json', { data: { k: 'v' } }));
  await client.send('PATCH', `${path}/a?fieldManager=t`, as('apply-patch+yaml', object));
  await client.send('DELETE', `${path}/a`);
  await client.watch(path);
  await client.send('GET', `/apis/apps/v1/namespaces/${namespace}/deployments/d/scale`);
  await client.send('GET', `/api/v1/namespaces/${namespace}/status`);
  await client.send('GET', '/apis/rbac.authorization.k8s.io/v1/clusterroles/system%3Anode');
  await client.send('GET', '/apis/apps/v1');

  const a = { group: '', resource: 'configmaps', namespace, name: 'a', subresource: '' };
  expect(proxy.requests).toMatchObject([
    { ...a, verb: 'create', status: 201, reply: { metadata: { uid: expect.any(String) } } },
    { ...a, verb: 'list', name: '', path, query: { limit: '1' } },
    { ...a, verb: 'update', status: 200 },
    { ...a, verb: 'patch', status: 200, body: { data: { k: 'v' } } },
    { ...a, verb: 'apply', status: 200, body: object },
    { ...a, verb: 'delete', status: 200 },
    { ...a, verb: 'watch', name: '', status: 200 },
    { verb: 'get', group: 'apps', resource: 'deployments', subresource: 'scale', status: 404 },
    { resource: 'namespaces', namespace: '', name: namespace, subresource: 'status' },
    { resource: 'clusterroles', namespace: '', name: 'system:node', status: 200 },
    { verb: 'get', resource: '', status: 200 },
  ]);
});

test('a gate holds one request away from the server, and two gates hold two', async () => {
  const { proxy, client, create, exists } = await proxiedNamespace();
  const [first, second] = [proxy.hold({ verb: 'create' }), proxy.hold({ verb: 'create' })];
  const a = create(client, 'a');
  expect(await first.arrived).toMatchObject({ name: 'a', forwarded: false });
  expect(await exists('a')).toBe(false);
  first.release();
  expect((await a).status).toBe(201);

  const b = create(client, 'b');
  expect((await second.arrived).name).toBe('b');
  expect((await create(client, 'c')).status).toBe(201);
  second.release();
  expect((await b).status).toBe(201);
});

test('a held write lands even after its caller has given up', async () => {
  const { proxy, client, exists, path } = await proxiedNamespace();
  const gate = proxy.hold((request) => request.name === 'a');
  const caller = new AbortController();
  const body = { metadata: { name: 'a' } };
  const write = client.send('POST', path, { body, signal: caller.signal });
  await gate.arrived;
  caller.abort();
  await expect(write).rejects.toThrow('aborted');
  await expect.poll(() => proxy.connections.open).toBe(0);
  gate.release();
  await expect.poll(() => exists('a')).toBe(true);
});

test('a held reply is of a write that has landed', async () => {
  const { proxy, client, create, exists } = await proxiedNamespace();
  const gate = proxy.holdReply({ verb: 'create' });
  let status;
  const write = create(client, 'a').then((reply) => (status = reply.status));
  expect((await gate.arrived).status).toBe(201);
  expect([await exists('a'), status]).toEqual([true, undefined]);
  gate.release();
  expect(await write).toBe(201);
});

test('an interceptor answers in place of the server until it is removed', async () => {
  const { proxy, client, create, exists } = await proxiedNamespace();
  const reply = { status: 429, headers: { 'Retry-After': '1' }, body: 'slow down' };
  const remove = proxy.intercept({ verb: 'create' }, (exchange) => exchange.respond(reply));
  const expected = { status: 429, headers: { 'retry-after': '1' }, text: 'slow down' };
  expect(await create(client, 'a')).toMatchObject(expected);
  expect(await create(client, 'a')).toMatchObject(expected);
  expect(await exists('a')).toBe(false);
  expect(proxy.requests[0]).toMatchObject({ status: 429, reply: 'slow down', forwarded: false });
  remove();
  expect((await create(client, 'a')).status).toBe(201);
});

test('an endless fake reply is streamed until the caller leaves', async () => {
  const { proxy, client, path } = await proxiedNamespace();
  let finished = false;
  async function* endless() {
    try {
      for (;;) yield 'x'.repeat(1000);
    } finally {
      finished = true;
    }
  }
  proxy.intercept({}, (exchange) => exchange.respond({ status: 200, body: endless() }));
  const watch = await client.watch(path);
  await expect.poll(() => watch.chunks.length).toBeGreaterThan(2);
  watch.close();
  await expect.poll(() => finished).toBe(true);
});

test('a write can land and lose its reply, once', async () => {
  const { proxy, client, create } = await proxiedNamespace();
  const lose = (exchange) => exchange.forward().then(() => exchange.reset());
  proxy.intercept({ verb: 'create' }, lose, { once: true });
  await expect(create(client, 'a')).rejects.toThrow('read ECONNRESET');
  expect((await create(client, 'a')).status).toBe(409);
  expect(proxy.requests.map((request) => request.status)).toEqual([201, 409]);
});

test('a request left to hang is neither answered nor forwarded', async () => {
  const { proxy, client, path } = await proxiedNamespace();
  proxy.intercept({}, (exchange) => exchange.hang());
  const request = client.send('GET', path, { signal: AbortSignal.timeout(300) });
  await expect(request).rejects.toThrow('aborted');
  expect(proxy.requests.filter(({ forwarded }) => forwarded)).toEqual([]);
});

test('a black hole swallows open connections and spares new ones', async () => {
  const { proxy, client, direct, create, exists, path } = await proxiedNamespace();
  const lost = await client.watch(path);
  await client.send('GET', path);
  proxy.blackHole();
  const body = { metadata: { name: 'swallowed' } };
  const write = client.send('POST', path, { body, signal: AbortSignal.timeout(300) });
  await expect(write).rejects.toThrow('aborted');

  const fresh = await client.watch(path);
  await create(direct, 'a');
  await expect.poll(fresh.names).toEqual(['a']);
  expect([await exists('swallowed'), lost.state, lost.names()]).toEqual([false, 'open', []]);
  await expect.poll(() => ({ ...proxy.connections })).toEqual({ open: 2, total: 3 });
});

test('stop drops held requests, removes the kubeconfig and reports what a handler threw', async () => {
  const { proxy, client, create, exists, path } = await proxiedNamespace();
  proxy.intercept({ verb: 'list' }, () => Promise.reject(new Error('a failed assertion')));
  await expect(client.send('GET', path)).rejects.toThrow('ECONNRESET');
  const gate = proxy.hold({});
  const write = create(client, 'a').catch((error) => error.code);
  await gate.arrived;
  await expect(proxy.stop()).rejects.toThrow('a failed assertion');
  gate.release();
  expect([await write, await exists('a')]).toEqual(['ECONNRESET', false]);
  expect(existsSync(proxy.kubeconfig)).toBe(false);
});

test('a match that could never apply is refused', async () => {
  const { proxy } = await proxiedNamespace();
  expect(() => proxy.hold({ kind: 'Pod' })).toThrow('Cannot match the field "kind"');
  expect(() => proxy.hold({ verb: 'PUT' })).toThrow('Use get, list, watch, create, update');
});

test.each([
  ['token:', 'client-key:', 'has no token'],
  ['current-context: ', 'current-context: x', 'has no context'],
  ['token: ', 'token: [', /^Cannot read the kubeconfig \S+:\d+: [^[]*$/],
])('a kubeconfig with "%s" changed to "%s" is refused', async (from, to, message) => {
  const folder = mkdtempSync(join(tmpdir(), 'kit-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const kubeconfig = join(folder, 'config');
  writeFileSync(kubeconfig, readFileSync(inject('kubeconfig'), 'utf8').replace(from, to));
  await expect(startFaultProxy({ kubeconfig })).rejects.toThrow(message);
});
