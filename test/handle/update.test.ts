import { kinds, thaw } from '@belay/runtime';
import { beforeAll, expect, test } from 'vitest';
import { installCrds, isWrite, stage, Widget } from '../support/cluster.ts';

beforeAll(() => installCrds([Widget]));

async function withMap(data = { a: '1' }) {
  const s = await stage();
  const theirs = await s.create(kinds.ConfigMap, 'a', { data });
  return { ...s, theirs, ours: await s.client.pin(kinds.ConfigMap, theirs) };
}

test('50 concurrent writers lose nothing', async () => {
  const s = await withMap({ users: '' });
  const names = Array.from({ length: 50 }, (_, i) => `user-${i}`);
  const handles = await Promise.all(names.map(() => s.client.pin(kinds.ConfigMap, s.theirs)));
  await Promise.all(handles.map((handle, i) => handle.update(({ data }) => (data.users += ` ${names[i]}`))));
  expect(new Set((await s.theirs.get()).data.users.trim().split(' '))).toEqual(new Set(names));
  expect(await s.metric('belay_conflict_retries_total', { kind: 'ConfigMap' })).toBeGreaterThanOrEqual(49);
});

test('against a writer that always comes first, update gives up with a clear error', async () => {
  const s = await withMap();
  let n = 0;
  s.proxy.intercept(isWrite, () => s.theirs.patch({ data: { n: String(++n) } }));
  await expect(s.ours.update(({ data }) => (data.a = '2'))).rejects.toMatchObject({
    statusCode: 409,
    message: expect.stringMatching(/Gave up.*ConfigMap .*\/a.*30 times.*Nothing was written/),
  });
  expect((await s.theirs.get()).data.a).toBe('1');
});

test('no change means no write, but a stale copy does not get to decide that', async () => {
  const s = await withMap();
  await s.ours.update(({ data }) => (data.a = '1'));
  expect(s.writes()).toEqual([]);
  await s.theirs.patch({ data: { a: '2' } });
  await s.ours.update(({ data }) => (data.a = '1'));
  expect((await s.theirs.get()).data.a).toBe('1');
});

test('a thawed part of another object can go into a draft, and be edited there', async () => {
  const s = await withMap();
  const other = await s.create(kinds.ConfigMap, 'b', { data: { b: '2' } });
  await s.ours.update((draft) => {
    draft.data = thaw(other.object.data);
    draft.data.c = '3';
  });
  expect((await s.theirs.get()).data).toEqual({ b: '2', c: '3' });
  expect(other.object.data).toEqual({ b: '2' });
});

test('an edit that returns a copy is refused, not ignored', async () => {
  const s = await withMap();
  await expect(s.ours.update((draft) => ({ ...draft, data: {} }))).rejects.toThrow(/in place/);
});

test('deleteIf asks again when the object changes while the delete is in flight', async () => {
  const s = await withMap({ users: '' });
  const held = s.proxy.hold({ verb: 'delete' });
  const deleted = s.ours.deleteIf(({ data }) => data.users === '');
  await held.arrived;
  await s.theirs.patch({ data: { users: 'late' } });
  held.release();
  expect(await deleted).toBe(false);

  // This handle's copy says no, and is out of date.
  await s.theirs.patch({ data: { users: '' } });
  expect(await s.ours.deleteIf(({ data }) => data.users === '')).toBe(true);
  expect(await s.read(kinds.ConfigMap, 'a')).toBeUndefined();
});

test.each(['live', 'terminating'])(
  "on a %s object, a finalizer change keeps another client's",
  async (state) => {
    const s = await stage();
    const theirs = await s.create(Widget, 'a', {
      metadata: { finalizers: ['x.io/ours', 'x.io/old', 'x.io/last'] },
    });
    if (state === 'terminating') await theirs.delete();
    const held = s.proxy.hold(isWrite);
    const removal = (await s.client.pin(Widget, theirs)).removeFinalizer('x.io/ours');
    await held.arrived;
    await theirs.removeFinalizer('x.io/old');
    held.release();
    expect((await removal).metadata.finalizers).toEqual(['x.io/last']);
  },
);

test('a write that the server would half drop is refused whole', async () => {
  const s = await stage();
  const widget = await s.client.pin(Widget, await s.create(Widget, 'a'));
  const both = { spec: { replicas: 2 }, status: { replicas: 2 } };
  await expect(widget.update((draft) => Object.assign(draft, both))).rejects.toThrow(/updateStatus/);
  await expect(widget.patch(both)).rejects.toThrow(/patchStatus/);
  await expect(widget.apply(both)).rejects.toThrow(/patchStatus/);
  await expect(widget.updateStatus((draft) => Object.assign(draft, both))).rejects.toThrow(/drop 'spec'/);
  await expect(widget.apply(both, { subresource: 'status' })).rejects.toThrow(/drop 'spec'/);
  await expect(widget.patchStatus(both)).rejects.toThrow(/drop 'spec'/);
  await expect(widget.patchStatus({ replicas: 2 })).rejects.toThrow(/inside \{ status/);
  expect(s.writes()).toEqual([]);
});

test('patchStatus merges from any stale copy, whatever parents have come or gone', async () => {
  const s = await stage();
  const theirs = await s.create(Widget, 'a');
  const ours = await s.client.pin(Widget, theirs);
  await theirs.patchStatus({ status: { deep: { theirs: 1, old: 1 }, 'a/b~c': 1 } });
  await ours.patchStatus({ status: { deep: { ours: 1, old: null, never: null }, 'a/b~c': 2 } });
  expect(ours.object.status).toEqual({ deep: { theirs: 1, ours: 1 }, 'a/b~c': 2 });
  await theirs.patchStatus({ status: { deep: null } });
  await ours.patchStatus({ status: { deep: { ours: 2 } } });
  expect(ours.object.status).toEqual({ deep: { ours: 2 }, 'a/b~c': 2 });
});

test('a condition records the generation that was acted on, and its time moves only with its status', async () => {
  const s = await stage();
  const theirs = await s.create(Widget, 'a');
  const old = {
    type: 'Ready',
    status: 'False',
    reason: 'Old',
    message: '',
    lastTransitionTime: '2020-01-01T00:00:00Z',
  };
  await theirs.patchStatus({ status: { conditions: [{ ...old, type: 'Other' }, old] } });
  const ours = await s.client.pin(Widget, theirs);
  await theirs.patch({ spec: { replicas: 5 } });

  await ours.setCondition({ type: 'Ready', status: false, reason: 'Waiting' }, { replicas: 0 });
  expect(ours.object.status).toEqual({
    replicas: 0,
    conditions: [
      { ...old, type: 'Other' },
      { ...old, reason: 'Waiting', observedGeneration: 1 },
    ],
  });
  s.proxy.requests.length = 0;
  await ours.setCondition({ type: 'Ready', status: false, reason: 'Waiting' }, { replicas: 0 });
  expect(s.writes()).toEqual([]);

  await ours.get();
  const { status } = await ours.setCondition({ type: 'Ready', status: true, reason: 'Done' });
  expect(status.conditions[1].observedGeneration).toBe(2);
  expect(status.conditions[1].lastTransitionTime).not.toBe(old.lastTransitionTime);
});

test('an untouched integer above 2^53 survives every way of writing the whole object', async () => {
  const s = await stage();
  const theirs = await s.create(Widget, 'a', { spec: { big: [9_007_199_254_740_993n] } });
  const [ours] = await s.client.list(Widget, { namespace: s.namespace });
  await ours.update(({ spec }) => (spec.replicas = 2));
  await ours.patch({ spec: { big: [...ours.object.spec.big, 1] } });
  await ours.addFinalizer('example.com/a');
  // The server compares exactly, where JavaScript cannot.
  const isExactly = (value) => theirs.jsonPatch([{ op: 'test', path: '/spec/big/0', value }]);
  await isExactly(9_007_199_254_740_993n);
  await expect(isExactly(9_007_199_254_740_992n)).rejects.toMatchObject({ statusCode: 422 });
});

test('neighbouring integers above 2^53 stay with their items when a list is shortened', async () => {
  const s = await stage();
  const items = [1n, 2n, 3n].map((n) => ({ id: 2n ** 60n + n }));
  const widget = await s.create(Widget, 'a', { spec: { items } });
  await widget.update(({ spec }) => spec.items.shift());
  await expect(
    widget.jsonPatch([{ op: 'test', path: '/spec/items', value: items.slice(1) }]),
  ).resolves.toBeDefined();
});
