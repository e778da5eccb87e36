import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { defineController, defineResource, kinds } from '@belay/runtime';
import { defineVersion, defineWebhook, webhookServer } from '@belay/runtime/webhooks';
import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { chartFiles } from '../../packages/runtime/src/cli/manifests/chart/chart.ts';
import { NAMESPACE } from '../../packages/runtime/src/cli/manifests/chart/template.ts';
import { writeChart } from '../../packages/runtime/src/cli/manifests/chart/write.ts';
import { needsOf } from '../../packages/runtime/src/cli/manifests/needs.ts';
import { partsOf } from '../../packages/runtime/src/cli/manifests/parts.ts';
import { stage } from '../support/cluster.ts';
import { freePort } from '../support/free-port.ts';
import { belayManifests, parseManifests } from '../support/rbac.ts';
import { operator } from '../webhooks/deployed-operator.ts';

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'belay chart '));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function helm(...args) {
  const PATH = process.env.PATH + delimiter + join(import.meta.dirname, '../../.toolchain-support/helm/bin');
  const env = { PATH, HOME: scratch(), KUBECONFIG: inject('kubeconfig') };
  return (await promisify(execFile)('helm', args, { env })).stdout;
}

function inputs(options, namespace, flags) {
  const site = { namespace, pod: true };
  const needs = needsOf(options, site);
  return [
    needs,
    { ...site, name: needs.name, image: 'example.com:5000/op:1.2.3', args: [], env: [], ...flags },
  ];
}

function chartOf(options, flags, folder = scratch()) {
  writeChart(folder, chartFiles(...inputs(options, NAMESPACE, flags)));
  return folder;
}

/** Objects by kind, namespace and name, without the annotations that make a CRD a hook. */
function indexed(objects) {
  const copies = JSON.parse(JSON.stringify(objects));
  for (const { kind, metadata } of copies)
    if (kind === 'CustomResourceDefinition') delete metadata.annotations;
  const entries = copies.map((each) => [
    [each.kind, each.metadata.namespace, each.metadata.name].join(' '),
    each,
  ]);
  expect(new Map(entries).size).toBe(objects.length);
  return Object.fromEntries(entries);
}

const plain = (...args) => indexed(Object.values(partsOf(...inputs(...args))).flat());

async function render(chart, namespace, values = {}) {
  const file = join(scratch(), 'values.json');
  fs.writeFileSync(file, JSON.stringify(values));
  return parseManifests(await helm('template', 'release', chart, '-n', namespace, '-f', file)).filter(
    Boolean,
  );
}

const reconcile = () => {};
const simple = (controller = {}, options = {}) => ({
  name: 'simple',
  controllers: [defineController({ name: 'simple', for: kinds.ConfigMap, reconcile, ...controller })],
  ...options,
});
const podHook = defineWebhook({
  name: 'pods.example.com',
  for: kinds.Pod,
  operations: ['CREATE'],
  validate() {},
});

test('--chart writes a chart that renders what the same command prints', async () => {
  const chart = scratch();
  const args = ['packages/examples/src/cronjob/main.ts', '--env=LEADER_ELECTION=true', '--arg=cronjob.js'];
  const [{ stdout }] = await Promise.all([
    belayManifests([...args, '-n', 'ops']),
    belayManifests([...args, '--chart', chart]),
  ]);
  expect(indexed(await render(chart, 'ops'))).toEqual(indexed(parseManifests(stdout)));
});

test.each([
  ['one replica and roles in other namespaces', simple({ namespace: 'shop' }), { volume: '/data' }],
  ['namespaces selected by label', simple({ namespaceSelector: 'team' }), { serviceAccount: 'theirs' }],
  ['buckets', simple({}, { leaderElection: { buckets: 3 } }), { replicas: 3, image: 'op' }],
  ['a shard', operator({ shard: { name: 'east', labelSelector: 'zone=east' } }), { replicas: 1 }],
  ['a mounted certificate', operator({ server: { certificates: { directory: '/certs' } }, crds: [] }), {}],
  [
    'a hook that exempts its own namespace',
    { name: 'guard', controllers: [], webhooks: webhookServer({ hooks: [podHook] }) },
    { image: `op:v1@sha256:${'a'.repeat(64)}` },
  ],
])('with %s, the chart passes the linter and renders the plain output', async (_, options, flags) => {
  const chart = chartOf(options, flags);
  // The placeholder differs each time, and the files must not.
  expect(JSON.stringify(chartFiles(...inputs(options, NAMESPACE, flags)))).not.toContain('belay-marker');
  // This namespace reads as a number unless it is quoted.
  const [lint, objects] = await Promise.all([helm('lint', '--strict', chart), render(chart, '123')]);
  expect(lint).toContain('0 chart(s) failed');
  expect(indexed(objects)).toEqual(plain(options, '123', flags));
});

test("users' text comes through Helm unchanged", async () => {
  const texts = [
    '{{ .Release.Name }} {{{ x }}} {{- `a` "b" \'c\' \\ */}}',
    '<no value>',
    'a\n---\n \n#b\n\n',
    'é\u2028😀',
  ];
  const text = texts.join('');
  const Note = defineResource({
    apiVersion: 'example.com/v1',
    kind: 'Note',
    plural: 'notes',
    namespaced: true,
    spec: z.object({
      '{{key}}': z.int().max(2 ** 40),
      text: z
        .string()
        .max(99)
        .default(text)
        .meta({
          description: text,
          'x-kubernetes-validations': [{ rule: 'self != "{{`}}"', message: texts[0] }],
        }),
    }),
  });
  const options = simple({
    for: Note,
    watches: [{ kind: kinds.Secret, fieldSelector: 'metadata.name={{a}}' }],
  });
  const flags = { args: texts, env: [...texts, '\x7f\x85'].map((value, i) => ({ name: `V${i}`, value })) };
  const chart = chartOf(options, flags);
  const expected = plain(options, 'ops', flags);
  expect(JSON.stringify(expected)).toContain(JSON.stringify('self != "{{`}}"'));
  const { metadata, spec } = expected['Deployment ops simple'].spec.template;
  metadata.annotations = { text };
  spec.containers[0].env.push({ name: 'EXTRA', value: text });
  const values = { podAnnotations: { text }, extraEnv: [{ name: 'EXTRA', value: text }] };
  expect(indexed(await render(chart, 'ops', values))).toEqual(expected);
});

test('each value has its effect', async () => {
  const options = operator({ server: { certificates: { directory: '/certs' } } });
  const chart = chartOf(options);
  const digest = `sha256:${'b'.repeat(64)}`;
  const pod = {
    imagePullSecrets: [{ name: 'registry' }],
    nodeSelector: { disk: 'ssd' },
    tolerations: [{ key: 'spot', operator: 'Exists' }],
    affinity: { nodeAffinity: {} },
    priorityClassName: 'high',
  };
  const objects = await render(chart, 'ops', {
    ...pod,
    image: { repository: 'mirror/op', tag: '2', digest, pullPolicy: 'Always' },
    replicaCount: 5,
    resources: { limits: { memory: '1Gi' } },
    serviceAccount: { name: 'robot', annotations: { role: 'arn' } },
    podMonitor: { enabled: true, interval: '1m', labels: { release: 'prometheus' } },
    podLabels: { team: 'a' },
    certManager: { issuerRef: { name: 'ca', kind: 'ClusterIssuer' } },
  });
  const labels = { 'app.kubernetes.io/name': 'timers' };
  const container = {
    image: `mirror/op:2@${digest}`,
    imagePullPolicy: 'Always',
    resources: { requests: { cpu: '10m' }, limits: { memory: '1Gi' } },
  };
  const secretName = 'timers-webhooks-tls';
  const spec = {
    ...pod,
    serviceAccountName: 'robot',
    containers: [container],
    volumes: [{ secret: { secretName } }],
  };
  expect(Object.fromEntries(objects.map((each) => [each.kind, each]))).toMatchObject({
    Deployment: { spec: { replicas: 5, template: { metadata: { labels: { ...labels, team: 'a' } }, spec } } },
    ServiceAccount: { metadata: { name: 'robot', annotations: { role: 'arn' } } },
    RoleBinding: { subjects: [{ name: 'robot' }] },
    ClusterRoleBinding: { subjects: [{ name: 'robot' }] },
    PodMonitor: {
      metadata: { namespace: 'ops', labels: { release: 'prometheus' } },
      spec: {
        selector: { matchLabels: labels },
        podMetricsEndpoints: [{ port: 'belay-metrics', interval: '1m' }],
      },
    },
    Certificate: { spec: { secretName, dnsNames: ['timers-webhooks.ops.svc'], issuerRef: { name: 'ca' } } },
  });

  const fewer = await render(chart, 'ops', {
    namespaceOverride: 'other',
    // Keys that are left blank in a values file. The tag is then the chart's appVersion, and not `latest`.
    image: { tag: null, digest: null, pullPolicy: null },
    podMonitor: { labels: null },
    replicaCount: 1,
    serviceAccount: { create: false, name: 'theirs' },
    crds: { create: false },
  });
  const expected = plain(options, 'other', { replicas: 1, serviceAccount: 'theirs' });
  delete expected['CustomResourceDefinition  timers.timers.example.com'];
  expect(indexed(fewer)).toEqual(expected);
});

test('bad values are refused, each by name', async () => {
  const chart = chartOf(simple(), { env: [{ name: 'NAMESPACE', value: 'shop' }] });
  const { stderr } = await render(chart, 'ops', {
    replicaCount: 2,
    replicas: 1,
    image: { repository: 'op:1', tag: 1.1, digest: 'abc', pullPolicy: 'always' },
    namespaceOverride: 'Ops',
    extraEnv: [{ name: 'NAMESPACE', value: 'other' }],
    podLabels: { 'app.kubernetes.io/name': 'other' },
  }).catch((error) => error);
  const names = [
    'replicas',
    'repository',
    'tag',
    'digest',
    'pullPolicy',
    'namespaceOverride',
    'app.kubernetes.io/name',
  ];
  for (const part of [...names, 'Turn on leaderElection', 'The RBAC was made for their values'])
    expect(stderr).toContain(part);
});

test.for([
  ['v1.2.0-rc.0', '1.2.0-rc.0'],
  ['1.20.0-3-g0abc', '1.20.0-3-g0abc'],
  ['2026.01.5', '0.1.0'],
  ['v01.2.3', '0.1.0'],
  ['1.2', '0.1.0'],
])('the tag %s gives the chart the version %s', ([tag, version]) => {
  const files = chartFiles(...inputs(simple(), NAMESPACE, { image: `op:${tag}` }));
  expect(files['Chart.yaml']).toContain(`\nversion: ${version}\n`);
});

test('a sidecar is refused', () => {
  expect(() => chartOf(simple({}, { sidecar: true }))).toThrow("the application's own chart");
});

test('writing the chart again keeps an edit, or writes nothing', () => {
  const chart = chartOf(operator({}));
  const read = (file) => fs.readFileSync(join(chart, file), 'utf8');
  const write = (file, text) => fs.writeFileSync(join(chart, file), text);
  const edited = read('values.yaml').replace('96Mi', '1Gi');
  write('values.yaml', edited);
  write('templates/mine.yaml', '# mine');
  write('Chart.yaml', `\ufeff${read('Chart.yaml').replaceAll('\n', '\r\n')}`);

  chartOf(operator({}), { args: ['--new'] }, chart);
  expect([read('values.yaml'), read('templates/deployment.yaml')]).toEqual([
    edited,
    expect.stringContaining('--new'),
  ]);

  expect(() => chartOf(operator({}), { image: 'op:2.0.0' }, chart)).toThrow(
    /lost in [^,]*values\.yaml\. Move/,
  );
  expect([read('values.yaml'), read('Chart.yaml')]).toEqual([
    edited,
    expect.stringContaining('version: 1.2.3'),
  ]);

  fs.rmSync(join(chart, 'values.yaml'));
  chartOf(simple(), {}, chart);
  expect(fs.readdirSync(join(chart, 'templates')).sort()).toEqual([
    'deployment.yaml',
    'mine.yaml',
    'pod-monitor.yaml',
    'rbac.yaml',
  ]);
});

/** A release of an operator whose kind has these fields. Nothing leads to its Service, so no test may need a call. */
function release(name, fields, server = {}) {
  const spec = z.object({ parts: z.array(z.object(fields)) });
  const Disk = defineResource({
    apiVersion: `${name}.example.com/v1`,
    kind: 'Disk',
    plural: 'disks',
    namespaced: true,
    spec,
  });
  const same = (object) => ({ spec: object.spec });
  const versions = [defineVersion(Disk, { version: 'v1alpha1', spec, toHub: same, fromHub: same })];
  const hook = {
    name: 'disks.example.com',
    for: Disk,
    operations: ['CREATE'],
    labelSelector: 'never',
    validate() {},
  };
  const webhooks = webhookServer({ hooks: [defineWebhook(hook)], versions, ...server });
  const controllers = [defineController({ name: 'disk', for: Disk, reconcile })];
  return { name, controllers, crds: [Disk], webhooks };
}
const OLD = { size: z.int() };
const NEW = { ...OLD, zone: z.string().optional() };

test('an upgrade delivers new fields, and no rollback, uninstall or older install takes them away', async () => {
  const { namespace, admin, create, read, manager } = await stage();
  const run = (...args) => helm(...args, '-n', namespace);
  const old = chartOf(release(namespace, OLD));
  const server = { namespace, host: '127.0.0.1', port: await freePort(), shutdownDelayMs: 0 };
  const { controllers, ...options } = release(namespace, NEW, server);
  const [Disk] = options.crds;
  const crd = () => admin.get(kinds.CustomResourceDefinition, Disk.crd.metadata);
  const hooks = () => admin.get(kinds.ValidatingWebhookConfiguration, { name: namespace });
  const caBundle = async () => (await hooks()).object.webhooks[0].clientConfig.caBundle;
  const image = async () => (await read(kinds.Deployment, namespace))?.spec.template.spec.containers[0].image;

  await run('install', 'disks', old);
  onTestFinished(async () => (await crd()).delete());
  expect((await crd()).object.spec.conversion.webhook.clientConfig.service.namespace).toBe(namespace);

  await run('upgrade', 'disks', chartOf(release(namespace, NEW), { image: 'op:2' }));
  expect(await image()).toBe('op:2');
  // There is no kubelet, so the test runs what the new Pod would.
  const pod = manager(controllers, options);
  await pod.start();
  const spec = { parts: [{ size: 1, zone: 'east' }] };
  await expect.poll(() => create(Disk, 'data', { spec }).catch(() => {})).toBeDefined();
  await expect.poll(caBundle).toBeDefined();
  await expect
    .poll(async () => (await crd()).object.spec.conversion.webhook.clientConfig.caBundle)
    .toBeDefined();
  await pod.stop();
  const state = async () => [(await crd()).object.spec, (await read(Disk, 'data')).spec];
  const [[crdSpec], trusted] = [await state(), await caBundle()];

  await run('rollback', 'disks', '1');
  expect([await image(), await caBundle()]).toEqual(['example.com:5000/op:1.2.3', trusted]);
  await run('uninstall', 'disks');
  expect(await hooks()).toBeUndefined();
  await run('install', 'again', old);
  await run('uninstall', 'again');
  expect(await state()).toEqual([crdSpec, spec]);
});

test('if the manager does not add to its CRD, an upgrade stops until the CRD has the new fields', async () => {
  const { namespace, admin } = await stage();
  const chart = (fields) => chartOf({ ...release(namespace, fields), crds: [], webhooks: undefined });
  const upgrade = (fields) => helm('upgrade', '--install', 'disks', chart(fields), '-n', namespace);
  await upgrade(OLD);
  await expect(upgrade(NEW)).rejects.toThrow(
    new RegExp(`lacks v1.spec.parts.zone, .* -n ${namespace} \\| belay install`),
  );

  const { metadata, spec } = release(namespace, NEW).crds[0].crd;
  const crd = await admin.get(kinds.CustomResourceDefinition, metadata);
  await crd.patch({ spec });
  await upgrade(NEW);
  await crd.delete();
});

test('an upgrade from a chart that had the CRD in its templates stops, rather than delete it', async () => {
  const { namespace, admin } = await stage();
  const options = { ...release(namespace, OLD), webhooks: undefined };
  const { crd: manifest } = options.crds[0];
  const theirs = chartOf(options);
  fs.writeFileSync(join(theirs, 'templates/crds.yaml'), JSON.stringify(manifest));
  const upgrade = (chart) => helm('upgrade', '--install', 'disks', chart, '-n', namespace);
  await upgrade(theirs);
  await expect(upgrade(chartOf(options))).rejects.toThrow('helm.sh/resource-policy=keep');

  const crd = await admin.get(kinds.CustomResourceDefinition, manifest.metadata);
  await crd.patch({ metadata: { annotations: { 'helm.sh/resource-policy': 'keep' } } });
  await upgrade(chartOf(options));
  const kept = await admin.get(kinds.CustomResourceDefinition, manifest.metadata);
  expect([kept.uid, kept.object.metadata.deletionTimestamp]).toEqual([crd.uid, undefined]);
  await crd.delete();
});
