import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, createManager, kinds, prepareInstall } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { build } from 'esbuild';
import { afterAll, expect, inject, onTestFinished, test } from 'vitest';
import { deploymentSpec, recordingLogger, stage } from '../support/cluster.ts';
import { belayManifests, deniedRequests, installRbac, parseManifests } from '../support/rbac.ts';
import options, { Gauge } from './named-operator.ts';

const MODULE = 'test/deploy/named-operator.ts';
const folder = mkdtempSync(join(tmpdir(), 'belay manifests #'));
afterAll(() => rmSync(folder, { recursive: true }));
function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const failure = (...args) => belayManifests(args).then(expect.unreachable, (error) => error);
const plain = (extra = '') => `export default { name: 'plain', controllers: [], ${extra} };`;

test('a manager works under the printed RBAC, which allows nothing on the neighbours of what it names', async () => {
  const flags = [
    '-n',
    'gauges-home',
    '-e',
    'LINGER=on',
    '-e',
    'TEXT=$(LINGER) $$: #',
    '--secret-env',
    'API_TOKEN=keys/api',
  ];
  const { stdout, stderr } = await belayManifests([MODULE, ...flags], { DEPLOY_TOKEN: 'hunter2' });
  expect(stdout + stderr).not.toContain('hunter2');
  expect(stderr).toContain("not given this shell's DEPLOY_TOKEN");
  expect(stdout).toContain('value: "on"');
  const [crd, ...rbac] = parseManifests(stdout);
  const deployment = rbac.pop();
  expect(crd).toEqual(Gauge.crd);
  expect(deployment.spec.template.spec.containers[0].env.slice(-2)).toEqual([
    { name: 'TEXT', value: '$$(LINGER) $$$: #' },
    { name: 'API_TOKEN', valueFrom: { secretKeyRef: { name: 'keys', key: 'api' } } },
  ]);

  const namespace = 'gauges';
  using admin = createClient({ kubeconfig: inject('kubeconfig') });
  await admin.create(kinds.Namespace, { metadata: { name: namespace } });
  const source = await admin.create(kinds.Secret, { metadata: { namespace, name: 'source' } });
  const proxy = await startFaultProxy({ kubeconfig: await installRbac(inject('kubeconfig'), rbac) });
  const { logger } = recordingLogger();
  const manager = createManager({
    ...options,
    kubeconfig: proxy.kubeconfig,
    host: '127.0.0.1',
    port: 0,
    logger,
  });
  onTestFinished(() => manager.stop().then(() => proxy.stop()));
  await manager.start();
  const gauge = await admin.create(Gauge, {
    metadata: { namespace, name: 'a', labels: { zone: 'east' } },
    spec: {},
  });
  await expect.poll(async () => (await gauge.get()).status).toEqual({ source: source.uid });
  await manager.stop();
  // The wait for a new CRD tries one list of the whole cluster, and takes a refusal for an answer.
  expect(deniedRequests(proxy, 'gauges-east')).toEqual([
    expect.stringMatching(/cannot list resource "gauges".*cluster scope/),
  ]);

  using client = createClient({ kubeconfig: proxy.kubeconfig });
  const { spec } = crd;
  const other = {
    metadata: { name: 'gauges.other.example.com' },
    spec: { ...spec, group: 'other.example.com' },
  };
  for (const attempt of [
    () => client.get(kinds.Secret, { namespace, name: 'other' }),
    () => client.list(kinds.Secret, { namespace }),
    () => client.list(Gauge, { namespace: 'default' }),
    () => client.get(kinds.Lease, { namespace: 'gauges-home', name: 'gauges-west' }),
    () => client.create(kinds.CustomResourceDefinition, other),
    async () => (await client.pin(Gauge, gauge)).delete(),
  ])
    await expect(attempt()).rejects.toMatchObject({ statusCode: 403 });

  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await (await admin.get(kinds.Namespace, { name: 'gauges-home' })).patch({ metadata: { labels } });
  const { metadata, spec: made } = (await admin.create(kinds.Deployment, deployment)).object;
  await admin.create(kinds.Pod, {
    metadata: { namespace: metadata.namespace, name: 'a' },
    spec: made.template.spec,
  });
});

test('a bundle, with its own runtime, gives a patch that adds a native sidecar to a live workload', async () => {
  const outfile = join(folder, 'pod-role.mjs');
  await build({
    entryPoints: ['packages/examples/src/pod-role/main.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    conditions: ['belay-source', 'module'],
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  const s = await stage();
  const app = await s.create(kinds.Deployment, 'db', { spec: deploymentSpec });
  const { stdout } = await belayManifests([
    outfile,
    '-n',
    s.namespace,
    '--workload=deployment/db',
    '--service-account=db',
  ]);
  const manifests = parseManifests(stdout);
  expect(manifests.map(({ kind }) => kind)).toEqual(['Role', 'RoleBinding', 'Deployment']);
  expect(manifests[1].subjects).toEqual([{ kind: 'ServiceAccount', name: 'db', namespace: s.namespace }]);
  await (await prepareInstall(s.client, manifests)).apply();

  const { containers, initContainers, serviceAccountName } = (await app.get()).spec.template.spec;
  expect([containers, serviceAccountName]).toMatchObject([[{ name: 'main' }], 'db']);
  expect(initContainers).toMatchObject([
    { restartPolicy: 'Always', startupProbe: { httpGet: { path: '/readyz' } } },
  ]);
  expect(initContainers[0].readinessProbe).toBeUndefined();
  expect(initContainers[0].env.map(({ name }) => name)).toEqual(['POD_NAME', 'POD_NAMESPACE', 'POD_UID']);
});

/** As tsc compiles a module to CommonJS. */
const watchingSecret = (name) =>
  write(
    'watching.cjs',
    `Object.defineProperty(exports, '__esModule', { value: true });
    const { defineController, kinds } = require(${JSON.stringify(join(import.meta.dirname, '../../packages/runtime/src/index.ts'))});
    const watches = [{ kind: kinds.Secret, fieldSelector: \`metadata.name=${name}\` }];
    const controller = defineController({ name: 'a', for: kinds.ConfigMap, watches, reconcile() {} });
    exports.default = { name: 'watching', controllers: [controller] };`,
  );

test("a name that contains 'undefined' is granted alone, in tsc's CommonJS output too", async () => {
  const { stdout } = await belayManifests([watchingSecret("${process.env.SOURCE ?? 'undefined-vars'}")]);
  const rules = parseManifests(stdout).flatMap((manifest) => manifest.rules ?? []);
  expect(rules.filter(({ resources }) => resources.includes('secrets'))).toMatchObject([
    { resourceNames: ['undefined-vars'] },
  ]);
});

test.each([
  ['${process.env.SOURCE}-vars', 'Give it with --env SOURCE=VALUE'],
  ["${process.env.SOURCE ?? ''}", 'selects a Secret by an empty name'],
])('the name %s is an error while the variable is not set', async (name, message) => {
  expect(await failure(watchingSecret(name))).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('a namespace from a secret variable is an error, since no Role could name it', async () => {
  const module = write(
    'secret-namespace.mjs',
    `export default { name: 'a', controllers: [], leaderElection: { namespace: process.env.WHERE } };`,
  );
  const { code, stderr } = await failure(module, '--secret-env=WHERE=settings/where');
  expect([code, stderr]).toEqual([1, expect.stringContaining('no Role can be written')]);
});

const EAGER = `import { createManager } from '${new URL('../../packages/runtime/src/index.ts', import.meta.url).href}';
  await createManager({ name: 'eager', controllers: [], host: '127.0.0.1', port: 0 }).run();`;

test.each([
  ['has no default export', 'export const options = {};', [], 'export default options;'],
  ['starts its manager as it loads', EAGER, [], 'only if (import.meta.main)'],
  ['listens on loopback', plain("host: '127.0.0.1'"), [], 'could not reach'],
  ['has replicas and no lease', plain(), ['--replicas=2'], 'Turn on leaderElection'],
])('a module that %s is refused, with the fix', async (_, text, flags, message) => {
  expect(await failure(write('module.mjs', text), ...flags)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test("--output never replaces a user's own file", async () => {
  const mine = write('kustomization.yaml', 'resources: []\n');
  const { stderr } = await failure(write('module.mjs', plain()), '--output', folder);
  expect(stderr).toContain('Choose another --output');
  expect([readFileSync(mine, 'utf8'), existsSync(join(folder, 'rbac.yaml'))]).toEqual([
    'resources: []\n',
    false,
  ]);
});
