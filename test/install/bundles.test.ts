import { inspect } from 'node:util';
import { kinds, prepareInstall, waitForEstablished } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { kubectl } from '../kit/kubectl.ts';
import { actions, arrange, configMap, failure, isWrite, unique, widgets } from './fixtures.ts';

test('planning stores nothing, and namespaces and CRDs go before their objects', async () => {
  const { client, rival, proxy } = await arrange();
  const { crd, kind, widget } = widgets();
  const namespace = unique('new');
  const home = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const bundle = [widget('w', { size: 1 }), configMap('a'), crd, home];
  const plan = await prepareInstall(client, bundle, { namespace });
  expect(plan.steps.map((step) => [step.kind, step.namespace, step.validated])).toEqual([
    ['Namespace', undefined, true],
    ['CustomResourceDefinition', undefined, true],
    ['Widget', namespace, false],
    ['ConfigMap', namespace, false],
  ]);
  expect(proxy.requests.filter(isWrite)).toEqual([]);

  await plan.apply({ wait: false });
  const created = await rival.get(kind, { namespace, name: 'w' });
  const again = await prepareInstall(client, bundle, { namespace });
  expect(again.steps.map((step) => step.action)).toEqual(Array(4).fill('unchanged'));
  await again.apply();
  expect((await rival.get(kind, created)).object).toEqual(created.object);
});

test('a bundle may add a field or a version to a CRD, and use it at once', async () => {
  const { plan, install, get } = await arrange();
  const { crd, kind, widget, version, group } = widgets();
  await install(crd, widget('w', { size: 1 }));
  const { uid } = await get('w', kind);
  const colour = { colour: { type: 'string' } };
  crd.spec.versions = [version('v1', colour)];
  await install(crd, widget('w', { colour: 'red' }));
  expect((await get('w', kind)).object.spec).toEqual({ colour: 'red' });

  crd.spec.versions.push(version('v2', colour, false));
  const approved = await plan(crd, { ...widget('w', { colour: 'blue' }), apiVersion: `${group}/v2` });
  expect(approved.steps[1]).toMatchObject({ action: 'update', uid });
  await approved.apply();
  expect((await get('w', kind)).object.spec).toEqual({ colour: 'blue' });
});

test('CRDs are written side by side, and the rest only once they are served, in order', async () => {
  const { plan, proxy } = await arrange();
  const [slow, quick] = [widgets().crd, widgets().crd];
  const approved = await plan(configMap('b'), slow, configMap('a'), quick);
  const gate = proxy.hold({ verb: 'apply', name: slow.metadata.name });
  const events = [];
  const applying = approved.apply({
    onStep: ({ name }) => events.push(name),
    onWait: (crds) => events.push(`wait for ${crds.length}`),
  });
  await gate.arrived;
  await expect.poll(() => events).toEqual([quick.metadata.name]);
  gate.release();
  await applying;
  expect(events).toEqual([quick.metadata.name, slow.metadata.name, 'wait for 2', 'b', 'a']);
});

test('an unchanged CRD is written only if it is not ours yet, or has changed since the plan', async () => {
  const { plan, rival, proxy } = await arrange();
  const { crd } = widgets();
  crd.metadata.labels = { release: '1' };
  const live = await rival.create(kinds.CustomResourceDefinition, crd);
  await waitForEstablished(live);
  async function writes(meanwhile) {
    const approved = await plan(crd);
    expect(approved.steps[0].action).toBe('unchanged');
    await meanwhile?.();
    proxy.requests.length = 0;
    await approved.apply();
    return proxy.requests.filter(isWrite).length;
  }
  expect([await writes(), await writes()]).toEqual([1, 0]);
  expect(await writes(() => live.patch({ metadata: { labels: { release: null } } }))).toBe(1);
  expect((await live.get()).metadata.labels).toEqual({ release: '1' });
});

test('a field that leaves the manifest leaves the object', async () => {
  const { plan, install, get } = await arrange();
  await install(configMap('a', { x: '1', y: '1' }));
  const approved = await plan(configMap('a', { x: '1' }));
  expect(approved.steps[0]).toMatchObject({ before: { data: { y: '1' } }, takes: [] });
  await approved.apply();
  expect((await get('a')).object.data).toEqual({ x: '1' });
});

test('what is applied is what was planned, whatever happens to the manifest', async () => {
  const { plan, get } = await arrange();
  const manifest = configMap('a', { x: 'approved' });
  const approved = await plan(manifest);
  manifest.data.x = 'changed';
  await approved.apply();
  expect((await get('a')).object.data).toEqual({ x: 'approved' });
});

test('an exported object installs, over itself and after its deletion', async () => {
  const { plan, install, get } = await arrange();
  await install({
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: 'a' },
    spec: { minAvailable: 1 },
  });
  const live = await get('a', kinds.PodDisruptionBudget);
  const exported = await live.patchStatus({ status: { expectedPods: 7 } });
  await live.patch({ metadata: { labels: { later: 'yes' } } });
  expect(actions(await plan(exported))).toEqual(['unchanged a']);
  await live.delete();
  await install(exported);
  const { object } = await get('a', kinds.PodDisruptionBudget);
  expect(object).toMatchObject({ spec: { minAvailable: 1 }, status: { expectedPods: 0 } });
});

test('finalizers are added, and never removed', async () => {
  const { plan, install, get } = await arrange();
  await install(configMap('a', {}, { finalizers: ['example.com/one'] }));
  const second = await plan(configMap('a', {}, { finalizers: ['example.com/two'] }));
  const both = ['example.com/one', 'example.com/two'];
  expect(second.steps[0].after.metadata.finalizers).toEqual(both);
  await second.apply();
  await install(configMap('a', { x: '1' }));
  expect((await get('a')).object).toMatchObject({ metadata: { finalizers: both }, data: { x: '1' } });
});

test('integers above 2^53 are stored and compared exactly', async () => {
  const { plan, install, namespace } = await arrange();
  const job = (seconds) => ({
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'a' },
    spec: {
      activeDeadlineSeconds: seconds,
      template: { spec: { restartPolicy: 'Never', containers: [{ name: 'c', image: 'none' }] } },
    },
  });
  await install(job(9007199254740992n));
  const approved = await plan(job(9007199254740993n));
  expect(actions(approved)).toEqual(['update a']);
  await approved.apply();
  const stored = await kubectl(
    inject('kubeconfig'),
    `get --raw /apis/batch/v1/namespaces/${namespace}/jobs/a`,
  );
  expect(stored).toContain('"activeDeadlineSeconds":9007199254740993');
  expect(actions(await plan(job(9007199254740993n)))).toEqual(['unchanged a']);
});

test('an object may depend on an earlier one that admission looks up', async () => {
  const { install, get } = await arrange();
  const priority = unique('priority');
  await install(
    { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: priority }, value: 7 },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a' },
      spec: { priorityClassName: priority, containers: [{ name: 'c', image: 'none' }] },
    },
  );
  expect((await get('a', kinds.Pod)).object.spec.priority).toBe(7);
});

test('a plan holds no Secret value, and still shows which ones change', async () => {
  const { plan, install, get } = await arrange();
  const secret = (stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData });
  await install(secret({ same: 'hunter-1', changed: 'hunter-2', dropped: 'hunter-3' }));
  const copy = JSON.stringify(secret({ same: 'hunter-1' }));
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': copy,
    'example.com/original': copy,
    'example.com/token': 'hunter-7',
  };
  await (await get('s', kinds.Secret)).patch({ metadata: { annotations } });

  const approved = await plan(secret({ same: 'hunter-1', changed: 'hunter-4' }));
  expect(approved.steps[0].after.data).toEqual({ same: '(hidden)', changed: '(hidden, new value)' });
  const misspelt = await failure(plan({ ...secret(), stringdata: { key: 'hunter-5' } }));
  const slip = await failure(plan(secret({ 'key:hunter-6': null })));
  expect(inspect([approved, misspelt, slip], { depth: null })).not.toMatch(/hunter|aHVudGVy/);
});

test('an object that is given twice alike is installed once', async () => {
  const { plan, namespace } = await arrange();
  expect(actions(await plan(configMap('a'), configMap('a', {}, { namespace })))).toEqual(['create a']);
});

test.each([
  [configMap('a', { x: '1' }), /is also at manifests\[0\], and differs/],
  [{ ...configMap('b'), kind: 'Configmap' }, /no kind Configmap in v1. Try ConfigMap in v1/],
  [{ ...configMap('b'), apiVersion: 'nowhere.example.com/v1', kind: 'Thing' }, /add its CRD to the bundle/],
  [{ ...configMap('b'), apiVersion: 'v1/../..' }, /'apiVersion' must be/],
  [{ ...configMap('b'), metadata: { generateName: 'b-' } }, /generateName/],
  [configMap('../b'), /cannot be a name/],
  [configMap(7), /metadata.name must be a string/],
  [configMap('b', {}, { namespace: 'absent' }), /namespaces "absent" not found/],
  [{ ...configMap('b'), dta: {} }, /unknown field "dta"/],
  [{ ...widgets().crd, spec: {} }, /needs a lower-case spec.names.plural/],
  [null, /must be an object/],
])('a bad manifest fails the plan, with its place: %#', async (manifest, message) => {
  const { plan } = await arrange();
  const error = await failure(plan(configMap('a'), manifest));
  expect(error.message).toMatch(/^manifests\[1\]: /);
  expect(error.message).toMatch(message);
});

test('a step that cannot be tried yet still shows the fields that it will drop', async () => {
  const { plan, install } = await arrange();
  const { crd, version, widget } = widgets();
  const withFields = (properties) => ({
    ...crd,
    spec: { ...crd.spec, versions: [version('v1', properties)] },
  });
  const text = { type: 'string' };
  await install(withFields({ dropped: text }), widget('a', { size: 1, dropped: 'x' }));
  const { steps } = await plan(
    withFields({ dropped: text, added: text }),
    widget('a', { size: 1, added: 'y' }),
  );
  expect([steps[1].validated, steps[1].after.spec]).toEqual([false, { size: 1, added: 'y' }]);
});
