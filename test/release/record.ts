// Usage: node scripts/with-toolchain.mjs node --conditions=belay-source test/release/record.ts NAME
//
// Freezes this checkout as a release. Put its operator.ts and sidecar.ts in test/release/NAME first. This runs them,
// and writes beside them what they stored, the RBAC that they are given, and the public API.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, kinds, prepareInstall } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import { stringify } from 'yaml';
import * as scenario from './scenario.ts';

const reference = { name: 'a', uid: '7d1c5a52-0c58-4f0e-9d0b-3a6f4c2e8b91' };
const EXAMPLE_SPECS = {
  Binding: { account: 'shared' },
  CronJob: {
    schedule: '@daily',
    jobTemplate: { spec: { template: { spec: { containers: [{ name: 'a', image: 'example:1' }] } } } },
  },
  Sandbox: { image: 'example:1' },
  Snapshot: { sandbox: reference, pod: reference },
  TrafficPolicy: { sandbox: reference, allowedPorts: [443] },
  WebApp: { image: 'example:1', config: { MODE: 'live' }, secretName: 'login' },
};

const inRelease = (name) => join(import.meta.dirname, process.argv[2], name);
if (existsSync(inRelease('stored.yaml')))
  throw new Error('That release is recorded already, and stays as it is.');

copyFileSync(join(scenario.ROOT, 'packages/runtime/public-api.txt'), inRelease('public-api.txt'));
for (const program of ['operator', 'sidecar']) {
  const belay = [...process.execArgv, join(scenario.ROOT, 'packages/runtime/src/cli/main.ts')];
  const args = ['manifests', inRelease(`${program}.ts`), '--only=rbac', '--namespace=recorded'];
  writeFileSync(inRelease(`${program}-rbac.yaml`), execFileSync(process.execPath, [...belay, ...args]));
}

await using controlPlane = await startControlPlane();
const { kubeconfig } = controlPlane;
const api = scenario.plainClient(kubeconfig, 'recorded');
await api.create(kinds.Namespace, { metadata: { name: 'recorded' } });
const load = async (name) => (await import(inRelease(name))).default;
const operator = await scenario.start(await load('operator.ts'), kubeconfig);
const sidecar = await scenario.start(await load('sidecar.ts'), kubeconfig, await scenario.createPod(api));
await scenario.populate(api, [operator, sidecar]);
const metrics = await scenario.metricNames(operator);
const heldLease = await api.get(kinds.Lease, scenario.LEASE);
await Promise.all([operator.stop(), sidecar.stop()]);

using client = createClient({ kubeconfig });
const crds = scenario.exampleCrds();
await (await prepareInstall(client, crds)).apply();
const examples = [];
for (const crd of crds) {
  const kind = scenario.kindOf(crd);
  if (!EXAMPLE_SPECS[kind.kind]) throw new Error(`Add a spec for ${kind.kind} to EXAMPLE_SPECS.`);
  const { spec } = await api.create(kind, { metadata: { name: 'a' }, spec: EXAMPLE_SPECS[kind.kind] });
  examples.push({ crd, spec });
}

const stored = {
  crd: await api.get(kinds.CustomResourceDefinition, 'sites.release.example.com'),
  objects: await scenario.snapshot(api),
  heldLease,
  releasedLease: await api.get(kinds.Lease, scenario.LEASE),
  metrics,
};
// As JSON, because a CRD with a Pod template is three times as large in indented YAML.
const text = `${stringify(stored)}examples: ${JSON.stringify(examples)}\n`;
writeFileSync(inRelease('stored.yaml'), `# Written by record.ts. Never edit it.\n${text}`);
