import { kinds, referenceTo } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { sandboxControllers } from '../../packages/examples/src/sandbox/controllers.ts';
import { pause, remove, resume, snapshot } from '../../packages/examples/src/sandbox/operations.ts';
import { Sandbox, Snapshot, TrafficPolicy } from '../../packages/examples/src/sandbox/resources.ts';
import { installCrds, isWrite, stage } from '../support/cluster.ts';

beforeAll(() => installCrds([Sandbox, Snapshot, TrafficPolicy]));
const fields = { spec: { image: 'shell:1' } };
const bound = async (handle) => (await handle.get()).status.conditions[0];

async function running() {
  const s = await stage(undefined, { example: 'sandbox' });
  const start = () => s.manage(sandboxControllers(s.namespace));
  const manager = await start();
  const sandbox = await s.create(Sandbox, 'box', fields);
  await idle(manager);
  return { ...s, start, manager, sandbox, pod: () => s.admin.get(kinds.Pod, sandbox) };
}

test('pause takes the Pod away, resume brings a new one, and delete deletes', async () => {
  const s = await running();
  const first = await s.pod();
  await pause(s.admin, s.sandbox);
  await expect.poll(s.pod).toBeUndefined();
  await resume(s.admin, s.sandbox);
  await idle(s.manager);
  expect((await s.pod()).uid).not.toBe(first.uid);
  await remove(s.admin, s.sandbox);
  expect(await s.read(Sandbox, 'box')).toBeUndefined();
});

test.each([pause, resume, remove])(
  '%o cannot reach a Sandbox that replaces the authorized one, and that shows in a scrape',
  async (operation) => {
    const s = await stage();
    const sandbox = await s.create(Sandbox, 'box', fields);
    const manager = await s.manage([]);
    const held = s.proxy.hold(isWrite);
    const inFlight = operation(manager.client, referenceTo(sandbox)).catch((error) => error);
    await held.arrived;
    const successor = await s.replace(Sandbox, sandbox, {
      spec: { ...fields.spec, paused: operation === resume },
    });
    held.release();
    expect(await inFlight).toMatchObject({ reason: 'replaced' });
    await expect(operation(manager.client, sandbox)).rejects.toMatchObject({
      reason: 'replaced',
      verb: 'pin',
    });
    expect(await s.read(Sandbox, 'box')).toEqual(successor.object);
    expect(await (await fetch(`http://127.0.0.1:${manager.port}/metrics`)).text()).toContain(
      'belay_incarnation_mismatches_total{controller="",kind="Sandbox",verb="pin",reason="replaced"} 1',
    );
  },
);

describe.each(['running', 'down'])('while the controllers are %s', (state) => {
  async function derivedThen(change) {
    const s = await running();
    const taken = await snapshot(s.admin, s.sandbox);
    const policy = await s.create(TrafficPolicy, 'rules', {
      spec: { sandbox: referenceTo(s.sandbox), allowedPorts: [80] },
    });
    await idle(s.manager);
    expect([await bound(taken), await bound(policy)]).toMatchObject([
      { reason: 'Captured' },
      { reason: 'Enforced' },
    ]);
    if (state === 'down') await s.manager.stop();
    await change(s);
    if (state === 'down') await s.start();
    return { ...s, taken, policy };
  }
  const lost = (kind) => ({
    status: 'False',
    reason: `${kind}Replaced`,
  });

  test('a Sandbox that is gone is called replaced once a successor comes, and binds nothing', async () => {
    const s = await derivedThen((s) => s.sandbox.delete());
    await expect.poll(() => bound(s.taken)).toMatchObject({ status: 'False', reason: 'SandboxGone' });
    await s.create(Sandbox, s.sandbox.name, fields);
    await expect.poll(() => bound(s.taken)).toMatchObject(lost('Sandbox'));
  });

  test('a replaced Sandbox fails its Snapshot and its TrafficPolicy', async () => {
    const s = await derivedThen((s) => s.replace(Sandbox, s.sandbox, fields));
    await expect
      .poll(async () => [await bound(s.taken), await bound(s.policy)])
      .toMatchObject([lost('Sandbox'), lost('Sandbox')]);
    await expect.poll(() => s.read(kinds.NetworkPolicy, 'rules')).toBeUndefined();
    expect(
      await s.metric('belay_incarnation_mismatches_total', {
        controller: 'snapshot',
        kind: 'Sandbox',
        reason: 'replaced',
      }),
    ).toBe(1);
    const successor = await s.admin.get(Sandbox, s.sandbox);
    await expect(s.policy.patch({ spec: { sandbox: referenceTo(successor) } })).rejects.toThrow(
      /cannot be changed/,
    );
  });

  test('a replaced Pod fails the Snapshot, and not the TrafficPolicy', async () => {
    const s = await derivedThen(async (s) => {
      const pod = await s.pod();
      const { labels, ownerReferences } = pod.object.metadata;
      await pod.delete();
      await s.admin.ensure(kinds.Pod, {
        metadata: { namespace: s.namespace, name: 'box', labels, ownerReferences },
        spec: pod.object.spec,
      });
    });
    await expect.poll(() => bound(s.taken)).toMatchObject(lost('Pod'));
    expect(await bound(s.policy)).toMatchObject({ status: 'True' });
  });
});
