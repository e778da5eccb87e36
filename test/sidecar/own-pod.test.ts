import { defineController, IncarnationMismatchError, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { gate, podSpec, stage } from '../support/cluster.ts';
import { downwardApi, grant, launch, livingIn, podKubeconfig } from '../support/sidecar.ts';

const spec = { ...podSpec, serviceAccountName: 'default' };
const marked = { metadata: { labels: { marked: 'yes' } } };
const onMaps = (reconcile) => [defineController({ name: 'test', for: kinds.ConfigMap, reconcile })];

async function inPod() {
  const s = await stage();
  const pod = await s.create(kinds.Pod, 'db-0', { spec });
  await s.create(kinds.ConfigMap, 'a');
  livingIn(pod);
  return {
    ...s,
    pod,
    succeed: () => s.replace(kinds.Pod, pod, { spec }),
    labels: async () => (await s.read(kinds.Pod, 'db-0')).metadata.labels,
    async podWatch() {
      const watch = s.proxy.watches({ resource: 'pods' });
      await expect.poll(() => watch.open).toBe(1);
      return watch;
    },
  };
}

test('manager.pod and ctx.pod are the own Pod, and follow its changes', async () => {
  const s = await inPod();
  const manager = await s.manage(
    onMaps((_, ctx) => ctx.pod.patch(marked).then(() => {})),
    { sidecar: true },
  );
  await manager.firstPass();
  expect(await s.labels()).toEqual({ marked: 'yes' });
  expect(manager.pod).toMatchObject({ uid: s.pod.uid, object: marked });
  await s.pod.patch({ metadata: { labels: { team: 'a' } } });
  await expect.poll(() => manager.pod.object.metadata.labels.team).toBe('a');
});

test('before the watch has told of a successor, the server refuses writes through either handle', async () => {
  const s = await inPod();
  const held = gate();
  const refusal = Promise.withResolvers();
  const reconcile = (_, ctx) =>
    held.pass().then(() => ctx.pod.patch(marked).then(refusal.resolve, refusal.resolve));
  const manager = await s.manage(onMaps(reconcile), { sidecar: true });
  const watch = await s.podWatch();
  watch.pause();
  await s.succeed();
  held.open();
  expect(await refusal.promise).toBeInstanceOf(IncarnationMismatchError);
  await expect(manager.pod.patch(marked)).rejects.toMatchObject({ reason: 'replaced' });
  expect(await s.labels()).toBeUndefined();
  watch.resume();
  expect((await manager.done).reason).toBe('pod-lost');
});

test.for(['in an event', 'in a new list'])(
  'once it learns of a successor %s, it writes nothing more',
  async (how) => {
    const s = await inPod();
    const held = gate();
    const attempts = Promise.withResolvers();
    const manager = await s.manage(
      onMaps(async (map, ctx) => {
        await held.pass(ctx.signal);
        ctx.event('Normal', 'Late', 'too late');
        const created = manager.client.create(kinds.ConfigMap, {
          metadata: { namespace: s.namespace, name: 'b' },
        });
        attempts.resolve(await Promise.allSettled([map.patch(marked), created]));
      }),
      { sidecar: true },
    );
    (await held.reached).addEventListener('abort', () => held.open());
    const watch = await s.podWatch();
    watch.pause();
    await s.succeed();
    if (how === 'in a new list') watch.expire();
    watch.resume();
    expect(await attempts.promise).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
    expect(await manager.done).toMatchObject({ reason: 'pod-lost', error: { expectedUid: s.pod.uid } });
    expect(s.writes()).toEqual([]);
  },
);

test.for(['get', 'list'])(
  'a successor that is there by the first %s stops it before any handler runs',
  async (verb) => {
    const s = await inPod();
    const runs = [];
    const request = s.proxy.hold({ verb, resource: 'pods' });
    const manager = s.manager(
      onMaps(({ name }) => void runs.push(name)),
      { sidecar: true },
    );
    const started = manager.start().catch((error) => error);
    await request.arrived;
    await s.succeed();
    request.release();
    expect(await started).toBeInstanceOf(IncarnationMismatchError);
    expect([(await manager.done).reason, runs]).toEqual(['pod-lost', []]);
  },
);

test('a Pod that is terminating is still its own', async () => {
  const s = await inPod();
  await s.pod.addFinalizer('example.com/hold');
  const manager = await s.manage([], { sidecar: true });
  await s.pod.delete();
  await expect.poll(() => manager.pod.object.metadata.deletionTimestamp).toBeDefined();
  await manager.pod.patch(marked);
  expect(await s.labels()).toEqual({ marked: 'yes' });
});

test.for(['name', 'namespace', 'uid'])(
  "without the Pod's %s it runs, and only 'pod' fails, with the YAML to add",
  async (part) => {
    const s = await inPod();
    livingIn({ name: s.pod.name, namespace: s.namespace, uid: s.pod.uid, [part]: undefined });
    const failure = Promise.withResolvers();
    const reconcile = (_, ctx) => void Promise.try(() => ctx.pod).catch(failure.resolve);
    const controller = defineController({
      name: 'test',
      for: kinds.ConfigMap,
      namespace: s.namespace,
      reconcile,
    });
    const manager = await s.manage([controller], { sidecar: true });
    const { message } = await failure.promise;
    expect(() => manager.pod).toThrow(message);
    expect(s.proxy.requests.filter(({ resource }) => resource === 'pods')).toEqual([]);

    const { env } = parse(message.slice(message.indexOf('env:')));
    expect(env.map(({ name }) => name)).toEqual(Object.keys(downwardApi({})));
    await s.create(kinds.Pod, 'accepted', { spec: { containers: [{ ...podSpec.containers[0], env }] } });
  },
);

test("outside sidecar mode, 'pod' says how to get it", async () => {
  const s = await inPod();
  const manager = await s.manage([]);
  expect(() => manager.pod).toThrow('sidecar: true');
});

test.for([[[]], [['get']], [['get', 'list']]])(
  "with only %j on Pods it runs, and only 'pod' fails",
  async ([verbs]) => {
    const s = await inPod();
    await grant(s, { configmaps: ['list', 'watch'], ...(verbs.length > 0 && { pods: verbs }) });
    const options = { sidecar: true, kubeconfig: await podKubeconfig(s, s.pod), syncTimeoutMs: 10_000 };
    const manager = await s.manage(
      onMaps(() => {}),
      options,
    );
    await manager.firstPass();
    expect(() => manager.pod).toThrow('get, list and watch on Pods');
    expect((await fetch(`http://127.0.0.1:${manager.port}/readyz`)).status).toBe(200);
  },
);

test('a 401 that passes does not end it', async () => {
  const s = await inPod();
  const manager = await s.manage(
    onMaps(() => {}),
    { sidecar: true, watchTimeoutMs: 4000 },
  );
  const recover = s.proxy.intercept({}, (exchange) => exchange.respond({ status: 401 }));
  await expect(manager.pod.get()).rejects.toMatchObject({ statusCode: 401 });
  recover();
  await manager.pod.get();
  // Watches last about three seconds here, so a new one means that the limit of two has gone by.
  await s.podWatch();
  s.proxy.requests.length = 0;
  await expect.poll(() => s.proxy.requests.some(({ verb }) => verb === 'watch')).toBe(true);
  await idle(manager);
  await manager.stop();
  expect((await manager.done).reason).toBe('stopped');
});

async function processWithBoundToken() {
  const s = await inPod();
  await grant(s, { configmaps: ['list', 'watch'], pods: ['get', 'list', 'watch', 'patch'] });
  const env = { ...downwardApi(s.pod), KUBECONFIG: await podKubeconfig(s, s.pod) };
  const sidecar = launch(`${import.meta.dirname}/labeller.ts`, env);
  await expect.poll(s.labels, { timeout: 60_000 }).toHaveProperty('written');
  return { ...s, sidecar };
}

test('a process with a Pod-bound token exits with 1 when its watch shows the Pod gone', async () => {
  const s = await processWithBoundToken();
  await s.podWatch();
  await s.succeed();
  expect(await s.sidecar.exited).toBe(1);
  expect(s.sidecar.output()).toMatch(new RegExp(`"fatal".*${s.pod.uid}`));
  expect(await s.labels()).toBeUndefined();
});

test('a process that learns of it only as a lasting 401 exits with 1 too', async () => {
  const s = await processWithBoundToken();
  (await s.podWatch()).pause();
  await s.succeed();
  // The server remembers a good token for ten seconds.
  expect(await s.sidecar.exited).toBe(1);
  expect(s.sidecar.output()).toMatch(/"fatal".*refused this sidecar's credentials/);
  expect(s.proxy.requests.some(({ status, forwarded }) => status === 401 && forwarded)).toBe(true);
  expect(await s.labels()).toBeUndefined();
});
