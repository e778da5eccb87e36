import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { kinds } from '@belay/runtime';
import { pino } from 'pino';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { Sandbox, Snapshot, TrafficPolicy } from '../../packages/examples/src/sandbox/resources.ts';
import { sandboxServer } from '../../packages/examples/src/sandbox/server.ts';
import { installCrds, podSpec, stage } from '../support/cluster.ts';
import { freePort } from '../support/free-port.ts';
import { stubKubelet } from '../support/kubelet.ts';

beforeAll(() => installCrds([Sandbox, Snapshot, TrafficPolicy]));
const fields = { spec: { image: 'shell:1' } };

/** The server has the RBAC in deploy/. Alice may do anything to the Sandbox `box`, and nothing to `other`. */
async function serving(start = inProcess) {
  const s = await stage(undefined, { example: 'sandbox' });
  const [box, other] = await Promise.all(['box', 'other'].map((name) => s.create(Sandbox, name, fields)));
  const alice = await s.create(kinds.ServiceAccount, 'alice');
  const rule = {
    apiGroups: ['example.com'],
    resources: ['sandboxes', 'sandboxes/log', 'sandboxes/snapshot'],
    resourceNames: ['box'],
    verbs: ['*'],
  };
  await s.create(kinds.Role, 'box', { rules: [rule] });
  // Bound by group, to show that the caller's groups reach the access review.
  const group = `system:serviceaccounts:${s.namespace}`;
  await s.create(kinds.RoleBinding, 'box', {
    roleRef: { kind: 'Role', name: 'box' },
    subjects: [{ kind: 'Group', name: group }],
  });
  const resourceAttributes = {
    group: 'example.com',
    resource: 'sandboxes',
    namespace: s.namespace,
    name: 'box',
    verb: 'get',
  };
  await expect
    .poll(() => s.admin.review(kinds.SubjectAccessReview, { spec: { groups: [group], resourceAttributes } }))
    .toMatchObject({ status: { allowed: true } });

  const port = await start(s);
  const { token } = await alice.createToken({ audiences: ['sandbox'] });
  async function call(method, { name, uid }, path = '', bearer = token) {
    const url = `http://127.0.0.1:${port}/namespaces/${s.namespace}/sandboxes/${name}/${uid}${path}`;
    const response = await fetch(url, { method, headers: { authorization: `Bearer ${bearer}` } });
    return [response.status, await response.text()];
  }
  return { ...s, box, other, alice, call };
}

async function inProcess({ client }) {
  const server = sandboxServer(client, pino({ level: 'silent' })).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return server.address().port;
}

test('a caller who may can pause, resume, read, snapshot and delete that Sandbox', async () => {
  const s = await serving();
  expect(await s.call('POST', s.box, '/pause')).toEqual([200, '{}']);
  expect((await s.box.get()).spec.paused).toBe(true);
  expect(await s.call('GET', s.box, '/log')).toEqual([409, expect.stringContaining('has no Pod now')]);
  await s.call('POST', s.box, '/resume');
  expect((await s.box.get()).spec.paused).toBe(false);

  await stubKubelet(s, (request, response) => response.end(request.url));
  const ownerReferences = [{ apiVersion: Sandbox.apiVersion, kind: 'Sandbox', name: 'box', uid: s.box.uid }];
  const pod = await s.create(kinds.Pod, 'box', {
    metadata: { ownerReferences },
    spec: { ...podSpec, nodeName: s.namespace },
  });
  expect(await s.call('GET', s.box, '/log?follow=true')).toEqual([
    200,
    `/containerLogs/${s.namespace}/box/main?follow=true`,
  ]);
  const [, made] = await s.call('POST', s.box, '/snapshot');
  expect((await s.admin.pin(Snapshot, JSON.parse(made))).object.spec.pod.uid).toBe(pod.uid);

  expect(await s.call('DELETE', s.box)).toEqual([200, '{}']);
  expect(await s.call('DELETE', s.box)).toEqual([410, '{"error":"That Sandbox is gone."}']);
});

test('anyone else is refused before a Sandbox is read', async () => {
  const s = await serving();
  const forTheCluster = (await s.alice.createToken()).token;
  const status = async (...args) => (await s.call(...args))[0];
  for (const token of ['', 'wrong', forTheCluster])
    expect(await status('DELETE', s.box, '', token)).toBe(401);
  expect(await status('DELETE', s.other)).toBe(403);
  expect(await status('DELETE', { name: 'absent', uid: s.box.uid })).toBe(403);
  expect(await status('GET', s.box, '/pause')).toBe(404);
  expect(await status('DELETE', { name: 'box%2f..', uid: s.box.uid })).toBe(404);
  expect(s.proxy.requests.filter(({ resource }) => !resource.endsWith('reviews'))).toEqual([]);
});

test.each([
  ['access is checked', { resource: 'subjectaccessreviews' }],
  ['the write is on its way', { verb: 'patch' }],
])('a Sandbox that is replaced while %s answers 410, and its successor is untouched', async (_, moment) => {
  const s = await serving();
  const held = s.proxy.hold(moment);
  const answer = s.call('POST', s.box, '/pause');
  await held.arrived;
  const successor = await s.replace(Sandbox, s.box, fields);
  held.release();
  expect(await answer).toEqual([410, '{"error":"That Sandbox was replaced."}']);
  expect(await s.read(Sandbox, 'box')).toEqual(successor.object);
});

test('with API_PORT the program serves it beside its controllers, counts mismatches, and stops on SIGTERM', async () => {
  const [API_PORT, PORT] = [await freePort(), await freePort()];
  const served = (path) => fetch(`http://127.0.0.1:${PORT}${path}`);
  let program;
  const s = await serving(async ({ proxy, namespace }) => {
    program = spawn(
      process.execPath,
      ['--conditions=belay-source', 'packages/examples/src/sandbox/main.ts'],
      {
        env: { ...process.env, KUBECONFIG: proxy.kubeconfig, NAMESPACE: namespace, API_PORT, PORT },
        stdio: ['ignore', 'ignore', 'inherit'],
      },
    );
    onTestFinished(() => void program.kill('SIGKILL'));
    await expect.poll(() => served('/readyz'), { timeout: 30_000 }).toMatchObject({ status: 200 });
    return API_PORT;
  });
  expect((await s.call('POST', { name: 'box', uid: s.other.uid }, '/pause'))[0]).toBe(410);
  expect(await (await served('/metrics')).text()).toContain('kind="Sandbox",verb="pin",reason="replaced"} 1');
  program.kill('SIGTERM');
  expect(await once(program, 'exit')).toEqual([0, null]);
});
