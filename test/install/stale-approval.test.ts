import { IncarnationMismatchError, kinds } from '@belay/runtime';
import { describe, expect, test } from 'vitest';
import { actions, arrange, configMap, failure, isWrite, widgets } from './fixtures.ts';

test('a write to the same uid after the plan is harmless, and its fields stay', async () => {
  const { plan, install, get } = await arrange();
  const { crd, kind, widget } = widgets();
  await install(crd, widget('w', { size: 1 }));
  const approved = await plan(widget('w', { size: 2 }));
  const live = await get('w', kind);
  await live.patchStatus({ status: { seen: 1 } });
  await live.patch({ metadata: { labels: { team: 'other' } } });

  await approved.apply();
  expect(await live.get()).toMatchObject({
    metadata: { labels: { team: 'other' } },
    spec: { size: 2 },
    status: { seen: 1 },
  });
});

describe.each([
  ['update', 'new'],
  ['unchanged', 'old'],
])('an object planned as %s', (action, value) => {
  test.each([
    ['replaced', 'before the apply'],
    ['gone', 'before the apply'],
    ['replaced', 'while its write is in flight'],
    ['gone', 'while its write is in flight'],
  ])('fails closed when it is %s %s', async (reason, when) => {
    const { plan, install, get, rival, proxy, namespace } = await arrange();
    await install(configMap('b', { k: 'old' }));
    const approved = await plan(configMap('a'), configMap('b', { k: value }), configMap('c'));
    expect(actions(approved)).toEqual(['create a', `${action} b`, 'create c']);

    const gate = when === 'before the apply' ? undefined : proxy.hold({ verb: 'apply', name: 'b' });
    const applying = gate && failure(approved.apply());
    await gate?.arrived;
    await (await get('b')).delete();
    const successor =
      reason === 'replaced'
        ? await rival.create(kinds.ConfigMap, configMap('b', { theirs: '1' }, { namespace }))
        : undefined;
    gate?.release();

    const error = await (applying ?? failure(approved.apply()));
    expect(error).toBeInstanceOf(IncarnationMismatchError);
    expect(error).toMatchObject({ reason, expectedUid: approved.steps[1].uid, actualUid: successor?.uid });
    expect(error.message).toContain(gate ? `Done 1 of 3: ConfigMap ${namespace}/a.` : 'No step was done.');
    expect(error.remaining.map((step) => step.name)).toEqual(gate ? ['b', 'c'] : ['a', 'b', 'c']);
    expect((await get('b'))?.object).toEqual(successor?.object);
    expect(Boolean(await get('a'))).toBe(Boolean(gate));
    expect(await get('c')).toBeUndefined();

    await install(configMap('a'), configMap('b', { k: value }), configMap('c'));
    expect((await get('b')).object.data).toMatchObject({ k: value });
    expect(await get('c')).toBeDefined();
  });
});

test.each(['before the apply', 'while its write is in flight'])(
  'an object that appears %s is not adopted',
  async (when) => {
    const { plan, get, rival, proxy, namespace } = await arrange();
    const approved = await plan(configMap('a', { k: 'ours' }));
    const gate = when === 'before the apply' ? undefined : proxy.hold({ verb: 'apply' });
    const applying = gate && failure(approved.apply());
    await gate?.arrived;
    const stranger = await rival.create(kinds.ConfigMap, configMap('a', { theirs: '1' }, { namespace }));
    gate?.release();

    const error = await (applying ?? failure(approved.apply()));
    expect(error).toMatchObject({
      code: 'BELAY_INCARNATION_MISMATCH',
      expectedUid: '',
      actualUid: stranger.uid,
      message: expect.stringContaining('has appeared'),
    });
    expect((await get('a')).object).toEqual(stranger.object);
  },
);

test('a CRD that is replaced right after its creation is a mismatch', async () => {
  const { plan, rival, proxy } = await arrange();
  const { crd } = widgets();
  const approved = await plan(crd);
  const gate = proxy.holdReply({ verb: 'apply' });
  const applying = failure(approved.apply());
  await gate.arrived;
  const read = () => rival.get(kinds.CustomResourceDefinition, crd.metadata);
  await (await read()).delete();
  await expect.poll(read).toBeUndefined();
  await rival.create(kinds.CustomResourceDefinition, crd);
  gate.release();
  expect(await applying).toMatchObject({ code: 'BELAY_INCARNATION_MISMATCH', reason: 'replaced' });
});

test('of two racing installers one creates, and the other finishes with a new plan', async () => {
  const { plan, install } = await arrange();
  const { crd, widget } = widgets();
  const bundle = [crd, widget('w', { size: 1 })];
  const plans = await Promise.all([plan(...bundle), plan(...bundle)]);
  const errors = [];
  const retry = (error) => (errors.push(error.reason), plan(crd).then((again) => again.apply()));
  await Promise.all(plans.map((each) => each.apply().catch(retry)));
  expect(errors).toEqual(['replaced']);
  await install(...bundle);
  expect(actions(await plan(...bundle))).toEqual([`unchanged ${crd.metadata.name}`, 'unchanged w']);
});

describe('fields of other managers', () => {
  async function contested() {
    const context = await arrange();
    await context.install(configMap('a', { x: '1', y: '1' }));
    const live = await context.get('a');
    await live.patch({ data: { x: 'theirs', z: 'theirs' } });
    return { ...context, live, approved: await context.plan(configMap('a', { x: '2', y: '2' })) };
  }
  const isForced = (request) => isWrite(request) && request.query.force === 'true';

  test('are taken only if the plan shows them', async () => {
    const { approved, live } = await contested();
    expect(approved.steps[0].takes).toEqual([{ field: '.data.x', manager: 'rival' }]);
    await live.patch({ data: { x: 'theirs again' } });
    await approved.apply();
    expect((await live.get()).data).toEqual({ x: '2', y: '2', z: 'theirs' });
  });

  test('fail the apply if they conflict only after the plan', async () => {
    const { approved, live } = await contested();
    await live.patch({ data: { y: 'theirs' } });
    await expect(approved.apply()).rejects.toThrow('take .data.y from "rival", which the plan did not show');
    expect((await live.get()).data).toEqual({ x: 'theirs', y: 'theirs', z: 'theirs' });
  });

  test('are not swept up by a forced write that is in flight', async () => {
    const { approved, live, proxy } = await contested();
    const gate = proxy.hold(isForced);
    const applying = failure(approved.apply());
    await gate.arrived;
    await live.patch({ data: { y: 'theirs' } });
    gate.release();
    expect((await applying).message).toContain('.data.y');
    expect((await live.get()).data).toEqual({ x: 'theirs', y: 'theirs', z: 'theirs' });
  });

  test('do not fail a forced write that they do not conflict with', async () => {
    const { approved, live, proxy } = await contested();
    const gate = proxy.hold(isForced);
    const applying = approved.apply();
    await gate.arrived;
    await live.patch({ data: { z: 'later' } });
    gate.release();
    await applying;
    expect((await live.get()).data).toEqual({ x: '2', y: '2', z: 'later' });
  });

  test('do not show in the diff when they are written during the planning', async () => {
    const { plan, install, get, proxy } = await arrange();
    await install(configMap('a', { x: '1' }));
    const gate = proxy.hold({ verb: 'apply' });
    const planning = plan(configMap('a', { x: '1' }));
    await gate.arrived;
    await (await get('a')).patch({ data: { z: 'theirs' } });
    gate.release();
    expect(actions(await planning)).toEqual(['unchanged a']);
  });
});

test('a field that another install adds after the plan is not removed unseen', async () => {
  const { plan, install, get } = await arrange();
  await install(configMap('b', { x: '1' }));
  const approved = await plan(configMap('a'), configMap('b', { x: '2' }));
  await install(configMap('b', { x: '1', y: '1' }));
  await expect(approved.apply()).rejects.toThrow(
    /remove .data.y, which the plan did not show. No step was done/,
  );
  expect((await get('b')).object.data).toEqual({ x: '1', y: '1' });
});

test('an item that is added to an atomic list after the plan is not removed unseen', async () => {
  const { plan, rival, namespace } = await arrange();
  const rules = (...all) => all.map((name) => ({ apiGroups: [''], resources: [name], verbs: ['get'] }));
  const metadata = { namespace, name: 'reader' };
  const live = await rival.create(kinds.Role, { metadata, rules: rules('pods') });
  const approved = await plan({
    apiVersion: kinds.Role.apiVersion,
    kind: 'Role',
    metadata,
    rules: rules('services'),
  });
  expect(approved.steps[0]).toMatchObject({ removes: [], takes: [{ field: '.rules' }] });

  await live.patch({ rules: rules('pods', 'events') });
  await expect(approved.apply()).rejects.toThrow('remove .rules[1], which the plan did not show');
  expect((await live.get()).rules).toEqual(rules('pods', 'events'));
});

test('an object that starts to terminate fails both the apply and the next plan', async () => {
  const { plan, install, get } = await arrange();
  const held = configMap('a', {}, { finalizers: ['example.com/hold'] });
  await install(held);
  const approved = await plan(held);
  await (await get('a')).delete();
  await expect(approved.apply()).rejects.toThrow('is being deleted');
  await expect(plan(held)).rejects.toThrow('is being deleted');
});

test('an abort says what was done, and leaves its reason alone', async () => {
  const { plan, get } = await arrange();
  const abort = new AbortController();
  const approved = await plan(configMap('a'), configMap('b'));
  const error = await failure(approved.apply({ signal: abort.signal, onStep: () => abort.abort() }));
  expect(error.done).toEqual([approved.steps[0]]);
  expect(error.cause).toBe(abort.signal.reason);
  expect(await get('b')).toBeUndefined();
});
