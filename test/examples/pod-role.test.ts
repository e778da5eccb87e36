import { kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { podRole } from '../../packages/examples/src/pod-role/controller.ts';
import { gate, podSpec, stage } from '../support/cluster.ts';
import { application, downwardApi, launch, livingIn, podKubeconfig, probe } from '../support/sidecar.ts';

const MAIN = `${import.meta.dirname}/../../packages/examples/src/pod-role/main.ts`;
const spec = { ...podSpec, serviceAccountName: 'pod-role' };

async function database(answer) {
  const s = await stage(undefined, { example: 'pod-role' });
  const pod = await s.create(kinds.Pod, 'db-0', { spec });
  const app = await application(answer);
  return {
    ...s,
    pod,
    app,
    start: (options) => s.manage([podRole({ pod, url: app.url, label: 'role', intervalMs: 20 })], options),
    succeed: () => s.replace(kinds.Pod, pod, { spec }),
    role: async () => (await s.read(kinds.Pod, 'db-0')).metadata.labels?.role,
    asked: (more) => expect.poll(() => app.requests.length).toBeGreaterThan(app.requests.length + more),
  };
}

test('the label follows the answer, is repaired, and is written only when it differs', async () => {
  const s = await database(() => [200, 'Replica\r\n']);
  await s.create(kinds.Pod, 'db-1', { spec });
  await s.start();
  await expect.poll(s.role).toBe('replica');
  s.app.answer = () => [200, 'primary'];
  await expect.poll(s.role).toBe('primary');
  await s.pod.patch({ metadata: { labels: { role: 'wrong' } } });
  await expect.poll(s.role).toBe('primary');
  await s.asked(3);
  expect(s.writes()).toHaveLength(3);
  expect((await s.read(kinds.Pod, 'db-1')).metadata.labels).toBeUndefined();
});

test('it is ready, and requeues without an error, while the application is not up yet', async () => {
  const s = await database(() => [200, 'primary']);
  await s.app.down();
  livingIn(s.pod);
  const manager = await s.start({ sidecar: true });
  await expect
    .poll(() => s.metric('controller_runtime_reconcile_total', { result: 'requeue_after' }))
    .toBeGreaterThan(3);
  expect((await probe(manager.port, '/readyz')).status).toBe(200);
  await s.app.up();
  await expect.poll(s.role).toBe('primary');
  expect(s.problems()).toEqual([]);
  expect(s.lines.filter(({ msg }) => msg.includes('ECONNREFUSED'))).toHaveLength(1);
});

test('two bad answers keep the label, and three remove it', async () => {
  const answers = [
    [200, 'primary'],
    [503, 'primary'],
    [200, '<html>'],
    [200, 'primary'],
  ];
  const held = gate();
  const s = await database(() => answers.shift() ?? held.pass().then(() => [500]));
  await s.start();
  await held.reached;
  expect([await s.role(), s.writes().length]).toEqual(['primary', 1]);
  held.open();
  await expect.poll(s.role).toBeUndefined();
});

test('a label on its way cannot land on a successor, and the successor is then left alone', async () => {
  const s = await database(() => [200, 'primary']);
  const write = s.proxy.hold({ verb: 'patch' });
  // Not in sidecar mode, which would end the manager: the controller is safe by itself.
  const manager = await s.start();
  const patch = await write.arrived;
  await s.succeed();
  write.release();
  await expect.poll(() => patch.status).toBeGreaterThanOrEqual(400);
  await idle(manager);
  expect([await s.role(), s.writes().length]).toEqual([undefined, 1]);
});

test('as a process, with four verbs on Pods, it labels its Pod and exits when that is replaced', async () => {
  const s = await database(() => [200, 'primary']);
  const settings = { PORT: '0', ROLE_URL: ` ${s.app.url}/role `, ROLE_LABEL: 'role', POLL_SECONDS: '0.05' };
  const sidecar = launch(MAIN, {
    ...settings,
    ...downwardApi(s.pod),
    KUBECONFIG: await podKubeconfig(s, s.pod),
  });
  await sidecar.says('role=primary');
  expect(await s.role()).toBe('primary');
  await s.succeed();
  expect(await sidecar.exited).toBe(1);
  expect(await s.role()).toBeUndefined();
});

test('with ROLE_LEASE, under the generated RBAC, it takes the label from a dead leader and gives it up on SIGTERM', async () => {
  const env = { ROLE_LEASE: 'db', ROLE_LABEL: 'role' };
  const s = await stage(undefined, { example: 'pod-role', env, flags: ['--name=pod-role'] });
  const primaryOf = (lease) => ({ labels: { role: 'primary', 'pod-role.example.com/lease': lease } });
  const role = async (name) => (await s.read(kinds.Pod, name)).metadata.labels?.role;
  const pod = await s.create(kinds.Pod, 'db-0', { spec, metadata: primaryOf('db') });
  const dead = await s.create(kinds.Pod, 'db-1', { spec, metadata: primaryOf('db') });
  await s.create(kinds.Pod, 'cache-0', { spec, metadata: primaryOf('cache') });
  const lease = await s.create(kinds.Lease, 'db', {
    spec: { holderIdentity: 'db-1', leaseDurationSeconds: 300 },
  });

  // It starts as a follower, so the label that its own killed predecessor left is gone before it is ready.
  const sidecar = launch(MAIN, {
    ...env,
    PORT: '0',
    ...downwardApi(pod),
    KUBECONFIG: await podKubeconfig(s, pod),
  });
  const port = await sidecar.port();
  await expect.poll(async () => (await probe(port, '/readyz')).status).toBe(200);
  expect([await role('db-0'), await role('db-1')]).toEqual(['replica', 'primary']);

  await lease.delete();
  await sidecar.says('role=primary');
  const patched = () => s.writes().flatMap(({ resource, name }) => (resource === 'pods' ? [name] : []));
  expect(patched()).toEqual(['db-0', 'db-1', 'db-0']);
  // A write of the former leader's that lands late.
  await dead.patch({ metadata: primaryOf('db') });
  await expect.poll(() => role('db-1')).toBeUndefined();

  sidecar.child.kill('SIGTERM');
  expect(await sidecar.exited).toBe(0);
  expect([await role('db-0'), await role('cache-0')]).toEqual([undefined, 'primary']);
  expect((await s.read(kinds.Lease, 'db')).spec.holderIdentity).toBe('');
});

test.for([
  [{ ROLE_URL: 'http://127.0.0.1:1', ROLE_LEASE: 'db' }, 'Set only one of them'],
  [{}, 'fieldPath: metadata.uid'],
  [{ ROLE_URL: 'localhost:8080' }, 'ROLE_URL must be'],
])('with %j and no downward API it exits, and says what to change', async ([env, message]) => {
  const s = await stage(undefined, { example: 'pod-role' });
  const sidecar = launch(MAIN, { ...env, KUBECONFIG: s.proxy.kubeconfig });
  expect(await sidecar.exited).toBe(1);
  expect(sidecar.output()).toContain(message);
});
