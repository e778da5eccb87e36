import { ApiError, IncarnationMismatchError, kinds } from '@belay/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import { deploymentSpec, destroy, installCrds, isWrite, podSpec, stage, Widget } from '../support/cluster.ts';

beforeAll(() => installCrds([Widget]));

const labels = { metadata: { labels: { touched: 'yes' } } };
const status = { status: { replicas: 7 } };
const touched = (object) => object.metadata.labels?.touched === 'yes';
const counted = (object) => object.status?.replicas === 7;
const absent = (object) => object === undefined;

/** Each write: the verb that a refusal names, the call, and how to see that it landed. */
const everywhere = {
  patch: ['patch', (h) => h.patch(labels), touched],
  'patch of finalizers': [
    'patch',
    (h) => h.patch({ metadata: { finalizers: ['example.com/a'] } }),
    (o) => o.metadata.finalizers,
  ],
  patchStatus: ['patchStatus', (h) => h.patchStatus(status), counted],
  jsonPatch: [
    'jsonPatch',
    (h) => h.jsonPatch([{ op: 'add', path: '/metadata/labels', value: { touched: 'yes' } }]),
    touched,
  ],
  'jsonPatch of status': [
    'jsonPatch',
    (h) => h.jsonPatch([{ op: 'add', path: '/status', value: status.status }], { subresource: 'status' }),
    counted,
  ],
  update: ['update', (h) => h.update((draft) => Object.assign(draft.metadata, labels.metadata)), touched],
  updateStatus: ['updateStatus', (h) => h.updateStatus((draft) => Object.assign(draft, status)), counted],
  apply: ['apply', (h) => h.apply(labels, { force: true }), touched],
  'apply of status': ['apply', (h) => h.apply(status, { subresource: 'status', force: true }), counted],
  setCondition: [
    'setCondition',
    (h) => h.setCondition({ type: 'Ready', status: true, reason: 'Done' }),
    (o) => o.status.conditions,
  ],
  addFinalizer: ['addFinalizer', (h) => h.addFinalizer('example.com/a'), (o) => o.metadata.finalizers],
  scale: ['scale', (h) => h.scale(3), (o) => o.spec.replicas === 3],
  delete: ['delete', (h) => h.delete(), absent],
  deleteIf: ['deleteIf', (h) => h.deleteIf(() => true), absent],
};
const strategic = {
  strategicPatch: ['strategicPatch', (h) => h.strategicPatch(labels), touched],
  'strategicPatch of status': [
    'strategicPatch',
    (h) => h.strategicPatch(status, { subresource: 'status' }),
    counted,
  ],
};

describe.each([
  ['a built-in kind', kinds.Deployment, { spec: deploymentSpec }, { ...everywhere, ...strategic }],
  ['a custom kind', Widget, { spec: {} }, everywhere],
  ['a Pod', kinds.Pod, { spec: podSpec }, { evict: ['evict', (h) => h.evict(), absent] }],
  // A PUT without a uid would create this kind anew.
  ['a Lease', kinds.Lease, { spec: {} }, { update: everywhere.update, apply: everywhere.apply }],
])('on %s', (_, kind, fields, writes) => {
  describe.each(Object.entries(writes))('%s', (_, [verb, write, landed]) => {
    async function inFlight() {
      const s = await stage();
      const original = await s.create(kind, 'a', fields);
      const held = s.proxy.hold(isWrite);
      const outcome = write(await s.client.pin(kind, original)).catch((error) => error);
      await held.arrived;
      const finish = () => (held.release(), outcome);
      return {
        ...s,
        original,
        finish,
        mismatches: (labels) => s.metric('belay_incarnation_mismatches_total', labels),
      };
    }

    test('lands although another writer came first', async () => {
      const s = await inFlight();
      await s.original.patch({ metadata: { annotations: { rival: 'here' } } });
      expect(await s.finish()).not.toBeInstanceOf(Error);
      const stored = await s.read(kind, 'a');
      expect(landed(stored)).toBeTruthy();
      if (stored) expect(stored.metadata.annotations.rival).toBe('here');
      expect(await s.mismatches()).toBe(0);
    });

    test('cannot reach a successor that appears while it is in flight', async () => {
      const s = await inFlight();
      const successor = await s.replace(kind, s.original, fields);
      const error = await s.finish();
      expect(error).toBeInstanceOf(IncarnationMismatchError);
      expect(error).toMatchObject({
        reason: 'replaced',
        verb,
        expectedUid: s.original.uid,
        actualUid: successor.uid,
      });
      expect(await s.read(kind, 'a')).toEqual(successor.object);
      expect(await s.mismatches({ controller: '', kind: kind.kind, verb, reason: 'replaced' })).toBe(1);
      expect(await s.mismatches()).toBe(1);
    });

    test('does not revive an object that is removed while it is in flight', async () => {
      const s = await inFlight();
      await destroy(s.original);
      const outcome = await s.finish();
      if (landed === absent) expect(outcome).toBe(false);
      else
        expect(outcome).toMatchObject({
          name: 'IncarnationMismatchError',
          reason: 'gone',
          verb,
          actualUid: undefined,
        });
      expect(await s.read(kind, 'a')).toBeUndefined();
      expect(await s.mismatches({ verb, reason: 'gone' })).toBe(landed === absent ? 0 : 1);
    });
  });
});

test('get, waitFor and pin refuse a successor, with an error that is no 404', async () => {
  const s = await stage();
  const original = await s.client.pin(Widget, await s.create(Widget, 'a'));
  const successor = await s.replace(Widget, original);
  const calls = {
    get: () => original.get(),
    waitFor: () => original.waitFor(() => true),
    pin: () => s.client.pin(Widget, original),
  };
  for (const [verb, call] of Object.entries(calls))
    await expect(call()).rejects.toMatchObject({ reason: 'replaced', verb });
  await successor.delete();
  for (const call of Object.values(calls)) {
    const error = await call().catch((error) => error);
    expect(error.reason).toBe('gone');
    expect(error).not.toBeInstanceOf(ApiError);
    expect(error.statusCode).toBeUndefined();
  }
  expect(original.object.metadata.uid).toBe(original.uid);
  expect(await s.metric('belay_incarnation_mismatches_total')).toBe(6);
});

test.each([
  [kinds.Deployment, { spec: deploymentSpec }],
  [Widget, {}],
])('nothing in a patch switches the pin off or points it elsewhere ($kind)', async (kind, fields) => {
  const s = await stage();
  const stale = await s.client.pin(kind, await s.create(kind, 'a', fields));
  const successor = await s.replace(kind, stale, fields);
  const { uid, resourceVersion } = successor.object.metadata;
  const tricks = [
    { uid },
    { uid: '' },
    { uid: null },
    { uid, resourceVersion },
    { resourceVersion: '0' },
    { toJSON: () => ({}) },
  ];
  const refusal = (call) => expect(call).rejects.toThrow(/was replaced|leave it out/);
  for (const metadata of tricks) {
    const spec = { replicas: 9 };
    await refusal(stale.patch({ metadata, spec }));
    await refusal(stale.apply({ metadata, spec }, { force: true }));
    await refusal(stale.patchStatus({ metadata, ...status }));
    await refusal(stale.apply({ metadata, ...status }, { subresource: 'status', force: true }));
    await refusal(
      stale.update((draft) => Object.assign(draft, { spec, metadata: { ...draft.metadata, ...metadata } })),
    );
  }
  await expect(stale.patch({ metadata: null })).rejects.toThrow(TypeError);
  await expect(stale.strategicPatch({ metadata: { $patch: 'replace' } })).rejects.toThrow(/\$patch/);
  for (const path of ['', '/metadata', '/metadata/uid']) {
    await expect(stale.jsonPatch([{ op: 'replace', path, value: uid }])).rejects.toThrow(/identity/);
  }
  expect(await s.read(kind, 'a')).toEqual(successor.object);
});

test('if the read that would explain a refusal fails, the refusal stands', async () => {
  const s = await stage();
  const stale = await s.client.pin(Widget, await s.create(Widget, 'a'));
  await s.replace(Widget, stale);
  s.proxy.intercept({ verb: 'get' }, (x) => x.respond({ status: 500 }));
  await expect(stale.patch(labels)).rejects.toMatchObject({ name: 'ApiError', statusCode: 422 });
  expect(await s.metric('belay_incarnation_mismatches_total')).toBe(0);
});

test("a gateway's 404 does not pass for a deleted object", async () => {
  const s = await stage();
  const handle = await s.client.pin(Widget, await s.create(Widget, 'a'));
  s.proxy.intercept({}, (x) =>
    x.respond({ status: 404, headers: { 'content-type': 'text/html' }, body: '<h1>No</h1>' }),
  );
  for (const call of [() => handle.get(), () => handle.delete(), () => s.client.get(Widget, handle)]) {
    await expect(call()).rejects.toMatchObject({ name: 'ApiError', statusCode: 404 });
  }
});

test('a finalizer is only ever removed by a PUT', async () => {
  const s = await stage();
  const finalizers = ['example.com/a', 'example.com/b'];
  const map = await s.client.create(kinds.ConfigMap, {
    metadata: { namespace: s.namespace, name: 'a', finalizers },
  });
  await map.delete();
  s.proxy.requests.length = 0;
  await expect(map.apply({ data: { a: '1' } })).rejects.toThrow(/removeFinalizer/);
  await expect(map.strategicPatch({ metadata: { finalizers: null } })).rejects.toThrow(/removeFinalizer/);
  await expect(map.jsonPatch([{ op: 'remove', path: '/metadata/finalizers/0' }])).rejects.toThrow(
    /removeFinalizer/,
  );
  await expect(map.jsonPatch([{ op: 'move', from: '/metadata/finalizers', path: '/data' }])).rejects.toThrow(
    /removeFinalizer/,
  );
  await map.removeFinalizer('example.com/a');
  await map.patch({ metadata: { finalizers: null } });
  expect(s.writes().map(({ method }) => method)).toEqual(['PUT', 'PUT']);
  expect(await s.read(kinds.ConfigMap, 'a')).toBeUndefined();
});
