import { kinds } from '@belay/runtime';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { WebApp } from '../../packages/examples/src/webapp/resource.ts';
import { containerOf, get, isReady, nodeNamespace, onLoopback, run } from './cluster.ts';

const PORTS = [9450, 9451];
let n;

beforeAll(async () => {
  n = await nodeNamespace('webapp');
  const manifests = await n.render('webapp');
  const deployment = manifests.find(({ kind }) => kind === 'Deployment');
  expect(deployment.spec.replicas).toBe(PORTS.length);
  // On one network, replicas cannot share a port, and so cannot share a Pod template.
  const replicas = PORTS.map((port) => {
    const replica = onLoopback(deployment, { port, env: { PORT: port } });
    replica.metadata.name += `-${port}`;
    replica.spec.replicas = 1;
    replica.spec.selector.matchLabels.port = replica.spec.template.metadata.labels.port = String(port);
    return replica;
  });
  await n.install([...manifests.filter((each) => each !== deployment), ...replicas]);
});
beforeEach(() => n.explainFailure());
afterAll(() => n.client.close());

const podOn = async (port) => (await n.pods()).find(({ metadata }) => metadata.labels.port === String(port));
const leads = async (port) =>
  /^leader_election_master_status\S+ 1$/m.test((await get(port, '/metrics')).text);

/** Waits for two ready replicas, of which one leads. */
async function roles() {
  const ready = async () => (await n.pods()).filter((pod) => isReady(pod) && !pod.metadata.deletionTimestamp);
  await expect.poll(ready).toHaveLength(2);
  let leaders;
  await expect
    .poll(async () => (leaders = await Promise.all(PORTS.map(leads))).filter(Boolean))
    .toHaveLength(1);
  const [leader, standby] = leaders[0] ? PORTS : PORTS.toReversed();
  return { leader, standby };
}

async function reconciles(name) {
  const metadata = { namespace: n.namespace, name };
  const app = await n.client.create(WebApp, { metadata, spec: { image: 'never-run', replicas: 0 } });
  await expect
    .poll(async () => (await app.get()).status?.conditions)
    .toMatchObject([{ reason: 'Available' }]);
  expect((await n.read(kinds.Service, name)).metadata.ownerReferences).toMatchObject([{ uid: app.uid }]);
}

test('of two ready replicas, only the leader reconciles', async () => {
  const { standby } = await roles();
  await reconciles('first');
  expect((await get(standby, '/metrics')).text).toMatch(
    /^controller_runtime_reconcile_time_seconds_count\S+ 0$/m,
  );
});

test('Node is PID 1, not root, with no capabilities and a read-only root', async () => {
  const { metadata } = await podOn((await roles()).standby);
  const show = `console.log(['cmdline', 'status', 'mounts'].map((f) => fs.readFileSync('/proc/1/' + f)).join('\\n'))`;
  const facts = await n.kubectl('exec', metadata.name, '--', 'node', '--eval', show);
  expect(facts).toMatch(/^node\0.*webapp\.js\0/);
  expect(facts).toMatch(/^Uid:\t65532\t/m);
  expect(facts).toMatch(/^CapBnd:\t0+$/m);
  expect(facts).toMatch(/^\S+ \/ \S+ ro,/m);
});

test('a leader that is deleted exits on SIGTERM, and releases its lease to the standby', async () => {
  const { leader, standby } = await roles();
  const { metadata } = await podOn(leader);
  const pod = await n.client.pin(kinds.Pod, metadata);
  // Keeps its exit code in view. And its Deployment is emptied, so that no third replica can win.
  await pod.addFinalizer('example.com/test');
  const deployment = await n.client.get(kinds.Deployment, {
    namespace: n.namespace,
    name: `webapp-${leader}`,
  });
  const holder = async () => (await n.read(kinds.Lease, 'webapp')).spec.holderIdentity;
  const before = await holder();
  await deployment.scale(0);

  const ending = async () => containerOf(await pod.get(), 'webapp').state.terminated;
  await expect.poll(ending).toBeDefined();
  expect(await ending()).toMatchObject({ exitCode: 0 });
  expect(await holder()).not.toBe(before);
  await expect.poll(() => leads(standby)).toBe(true);
  await reconciles('second');
  await pod.removeFinalizer('example.com/test');
  await deployment.scale(1);
});

test('a leader that freezes loses its lease to the standby, and comes back as a standby', async () => {
  const { leader, standby } = await roles();
  const container = async () => containerOf(await podOn(leader), 'webapp');
  const { containerID, restartCount } = await container();
  const signal = (name) =>
    run('ctr', '--namespace', 'k8s.io', 'tasks', 'kill', '--signal', name, containerID.split('//')[1]);
  await signal('SIGSTOP');
  await expect.poll(() => leads(standby)).toBe(true);
  // On a slow machine, the liveness probe has ended it by now.
  await signal('SIGCONT').catch(() => {});
  await reconciles('third');

  await expect.poll(container).toMatchObject({ restartCount: restartCount + 1, ready: true });
  expect(await roles()).toEqual({ leader: standby, standby: leader });
});
