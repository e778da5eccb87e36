import { inspect } from 'node:util';
import { kinds, prepareInstall } from '@belay/runtime';
import { describe, expect, inject, test } from 'vitest';
import { kubectl } from '../kit/kubectl.ts';
import { actions, arrange, configMap, failure, isWrite, widgets } from './fixtures.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const DISABLE_AUTH = { name: 'DISABLE_AUTH', value: 'true' };
const MODE = { name: 'MODE', value: 'live' };

const run = (namespace, args, manifest) =>
  kubectl(inject('kubeconfig'), `-n ${namespace} ${args} -f -`, JSON.stringify(manifest));

function deployment(container, spec = {}, others = []) {
  const containers = [{ name: 'web', image: 'web:1', ...container }, ...others];
  const template = { metadata: { labels: { app: 'a' } }, spec: { containers } };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'a' },
    spec: { selector: { matchLabels: { app: 'a' } }, template, ...spec },
  };
}
const service = (spec) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' }, spec });
const named = (name, manifest) => ({ ...manifest, metadata: { ...manifest.metadata, name } });

/** What must be equal between two objects with the same history. Each Service gets an address of its own. */
function essence({ metadata: { labels, annotations, managedFields }, spec, data }) {
  const { clusterIP, clusterIPs, ...rest } = spec ?? {};
  const owners = managedFields.map(({ manager, operation, fieldsV1 }) => [
    `${manager} ${operation}`,
    fieldsV1,
  ]);
  return { labels, annotations, spec: rest, data, owners: Object.fromEntries(owners) };
}

describe('an install leaves what kubectl apply --server-side leaves, and its plan shows that', () => {
  const label = (live) => live.patch({ metadata: { labels: { team: 'other' } } });
  test.each([
    {
      story: 'a variable is dropped',
      old: deployment({ env: [DISABLE_AUTH, MODE] }),
      next: deployment({ env: [MODE] }),
      removes: ['.spec.template.spec.containers[name="web"].env[name="DISABLE_AUTH"]'],
    },
    {
      story: 'a container goes, an image changes, and replicas falls back to its default',
      old: deployment({}, { replicas: 3 }, [{ name: 'debug', image: 'shell' }]),
      next: deployment({ image: 'web:2' }),
      meanwhile: label,
      removes: ['.spec.template.spec.containers[name="debug"]'],
    },
    {
      story: 'a port is dropped, and the address stays',
      old: service({
        ports: [
          { name: 'http', port: 80 },
          { name: 'debug', port: 81 },
        ],
      }),
      next: service({ ports: [{ name: 'http', port: 80 }] }),
      removes: ['.spec.ports[name="debug"]'],
    },
    {
      story: 'someone else has since changed a dropped key',
      old: configMap('a', { x: '1', y: '1', z: '1' }),
      next: configMap('a', { x: '1' }),
      meanwhile: (live) => live.patch({ data: { y: 'theirs' } }),
      removes: ['.data.z'],
    },
    {
      story: 'kubectl applied under another name',
      first: 'apply --field-manager=pipeline',
      old: configMap('a', { x: '1', y: '1' }),
      next: configMap('a', { x: '1' }),
      removes: ['.data.y'],
    },
    {
      story: 'kubectl create saved its configuration',
      first: 'create --save-config',
      old: configMap('a', { x: '1', y: '1' }),
      next: configMap('a', { x: '2' }),
      removes: ['.data.y'],
    },
    {
      story: 'kubectl create saved none',
      first: 'create',
      old: configMap('a', { x: '1', y: '1' }),
      next: configMap('a', { x: '2' }),
      removes: [],
    },
    {
      story: 'another tool applied the annotation server-side',
      first: 'apply --server-side --field-manager=gitops',
      old: configMap('a', { x: '1', y: '1' }, { annotations: { [LAST_APPLIED]: '{}' } }),
      next: configMap('a', { x: '2' }),
      removes: [],
    },
    {
      story: 'the object has no managedFields',
      old: configMap('a', { x: '1', y: '1' }),
      next: configMap('a', { x: '2' }),
      meanwhile: (live) => live.patch({ metadata: { managedFields: [{}] } }),
      removes: ['.data.y'],
    },
  ])('$story', async ({ first = 'apply', old, next, meanwhile, removes }) => {
    const { plan, get, namespace, proxy } = await arrange();
    const kind = kinds[old.kind];
    const twins = ['ours', 'theirs'];
    await run(namespace, first, {
      apiVersion: 'v1',
      kind: 'List',
      items: twins.map((name) => named(name, old)),
    });
    for (const name of twins) await meanwhile?.(await get(name, kind));
    await run(
      namespace,
      'apply --server-side --force-conflicts --field-manager=installer',
      named('theirs', next),
    );

    const approved = await plan(named('ours', next));
    expect(proxy.requests.filter(isWrite)).toEqual([]);
    expect(approved.steps[0]).toMatchObject({ action: 'update', removes, validated: true });
    await approved.apply();
    expect(essence((await get('ours', kind)).object)).toEqual(essence((await get('theirs', kind)).object));

    const again = await plan(named('ours', next));
    expect(actions(again)).toEqual(['unchanged ours']);
    expect(again.steps[0].before).toEqual(approved.steps[0].after);
  });
});

test('what kubectl apply --server-side wrote is taken over too', async () => {
  const { plan, get, namespace } = await arrange();
  await run(namespace, 'apply', configMap('a', { x: '1' }));
  await run(namespace, 'apply --server-side', configMap('a', { x: '1', y: '1' }));
  const approved = await plan(configMap('a', { x: '1' }));
  expect(approved.steps[0].removes).toEqual(['.data.y']);
  await approved.apply();
  const { data, metadata } = (await get('a')).object;
  expect([data, metadata.annotations]).toEqual([{ x: '1' }, undefined]);
  expect(metadata.managedFields.map(({ manager }) => manager)).toEqual(['installer']);
});

test('a manifest that is valid only once the old fields are gone is planned and applied', async () => {
  const { plan, get, namespace } = await arrange();
  await run(namespace, 'apply', deployment({ env: [MODE] }));
  const containers = [{ name: 'injected', image: 'proxy' }];
  await (await get('a', kinds.Deployment)).strategicPatch({ spec: { template: { spec: { containers } } } });
  const valueFrom = { secretKeyRef: { name: 's', key: 'mode' } };
  const next = deployment({ env: [{ name: 'MODE', valueFrom }] }, { strategy: { type: 'Recreate' } });
  const approved = await plan(next);
  expect(approved.steps[0].removes).toEqual([
    '.spec.strategy.rollingUpdate',
    '.spec.template.spec.containers[name="web"].env[name="MODE"].value',
  ]);
  await approved.apply();
  expect((await get('a', kinds.Deployment)).object.spec).toEqual(approved.steps[0].after.spec);
});

test('fields that were written in another API version go too, and the plan warns of that', async () => {
  const { plan, get, namespace } = await arrange();
  const autoscaler = (version, spec) => ({
    apiVersion: `autoscaling/${version}`,
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'a' },
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, ...spec },
  });
  await run(namespace, 'apply', autoscaler('v1', { minReplicas: 2, maxReplicas: 5 }));
  const approved = await plan(autoscaler('v2', { maxReplicas: 6 }));
  expect(approved.steps[0]).toMatchObject({
    after: { spec: { minReplicas: 1, maxReplicas: 6 } },
    warnings: [expect.stringContaining('wrote this as autoscaling/v1')],
  });
  await approved.apply();
  expect((await get('a', kinds.HorizontalPodAutoscaler)).object.spec).toEqual(approved.steps[0].after.spec);
});

test('a takeover that would leave the object invalid fails the plan', async () => {
  const { plan, namespace } = await arrange();
  await run(namespace, 'apply', deployment({}));
  await expect(plan(deployment({ image: undefined }))).rejects.toThrow(/^manifests\[0\]: .*image/);
});

test('an object that cannot be tried until its CRD has changed is taken over as well', async () => {
  const { plan, install, get, namespace } = await arrange();
  const { crd, kind, version, widget } = widgets();
  const text = { type: 'string' };
  crd.spec.versions = [version('v1', { dropped: text })];
  await install(crd);
  await run(namespace, 'apply', widget('a', { size: 1, dropped: 'x' }));
  crd.spec.versions = [version('v1', { dropped: text, added: text })];
  const approved = await plan(crd, widget('a', { size: 2, added: 'y' }));
  expect(approved.steps[1]).toMatchObject({ validated: false, removes: ['.spec.dropped'] });
  await approved.apply();
  expect((await get('a', kind)).object.spec).toEqual({ size: 2, added: 'y' });
});

test("a Secret's dropped key goes with kubectl's copy of it, and the plan shows no value", async () => {
  const { plan, get, namespace } = await arrange();
  const secret = (stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData });
  await run(namespace, 'apply', secret({ kept: 'hunter-1', dropped: 'hunter-2' }));
  const approved = await plan(secret({ kept: 'hunter-1' }));
  expect(approved.steps[0].removes).toEqual(['.data.dropped']);
  expect(inspect(approved, { depth: null })).not.toMatch(/hunter|aHVudGVy/);
  await approved.apply();
  const { data, metadata } = (await get('s', kinds.Secret)).object;
  expect([Object.keys(data), metadata.annotations]).toEqual([['kept'], undefined]);
});

test('the fields that a plan takes are the conflicts that the server reports', async () => {
  const { plan, client, rival, namespace } = await arrange();
  const web = (image, name, replicas) =>
    deployment({ image, ports: [{ containerPort: 80, name }] }, { replicas });
  const live = await rival.create(kinds.Deployment, {
    ...web('web:1', 'a', 1),
    metadata: { namespace, name: 'a' },
  });
  await live.patch({ spec: { replicas: 5 } });
  const { causes } = await failure((await client.pin(kinds.Deployment, live)).apply(web('web:2', 'b', 2)));
  const { takes } = (await plan(web('web:2', 'b', 2))).steps[0];
  expect(causes).toHaveLength(3);
  expect(takes.map(({ field }) => field).sort()).toEqual(causes.map(({ field }) => field).sort());
});

describe('takeFieldsFrom', () => {
  async function inherited() {
    const context = await arrange();
    const { client, rival, namespace } = context;
    const metadata = { namespace, finalizers: ['example.com/hold'] };
    const live = await rival.create(kinds.ConfigMap, configMap('a', { x: '1', y: '1' }, metadata));
    const options = { namespace, takeFieldsFrom: ['rival', 'absent'] };
    return {
      ...context,
      live,
      approved: await prepareInstall(client, [configMap('a', { x: '1' })], options),
    };
  }

  test('removes what the manifest lacks, but no finalizer, and only when asked', async () => {
    const { approved, live, plan } = await inherited();
    expect(actions(await plan(configMap('a', { x: '1' })))).toEqual(['unchanged a']);
    expect(approved.steps[0]).toMatchObject({
      action: 'update',
      takesFieldsFrom: ['rival'],
      removes: ['.data.y'],
    });
    await approved.apply();
    const { data, metadata } = await live.get();
    expect([data, metadata.finalizers]).toEqual([{ x: '1' }, ['example.com/hold']]);
  });

  describe.each(['before the apply', 'while the takeover is in flight'])('%s', (when) => {
    async function applyAround({ approved, proxy }, interfere) {
      const gate = when === 'before the apply' ? undefined : proxy.hold(isWrite);
      const applying = gate && failure(approved.apply());
      await gate?.arrived;
      const left = await interfere();
      gate?.release();
      return { left, error: await (applying ?? failure(approved.apply())) };
    }

    test.each([
      [{ z: 'new' }, 'remove .data.z, which the plan did not show'],
      [{ x: 'new' }, 'take .data.x from "rival", which the plan did not show'],
    ])('a write of %j by that manager fails the install, and is kept', async (data, message) => {
      const context = await inherited();
      const { left, error } = await applyAround(context, () => context.live.patch({ data }));
      expect(error).toMatchObject({ reason: 'Conflict', message: expect.stringContaining(message) });
      expect(await context.live.get()).toEqual(left);
    });

    test('a successor is left alone', async () => {
      const context = await inherited();
      const { live, rival, namespace, get } = context;
      const { left, error } = await applyAround(context, async () => {
        await live.removeFinalizer('example.com/hold');
        await live.delete();
        return rival.create(kinds.ConfigMap, configMap('a', { x: '1', y: '1' }, { namespace }));
      });
      expect(error).toMatchObject({ code: 'BELAY_INCARNATION_MISMATCH', reason: 'replaced' });
      expect((await get('a')).object).toEqual(left.object);
    });
  });
});
