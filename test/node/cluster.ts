import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { createClient, kinds, prepareInstall } from '@belay/runtime';
import { onTestFailed } from 'vitest';
import { parseAllDocuments, stringify } from 'yaml';

if (!process.env.DIR) throw new Error('These tests need their own cluster. Use npm run test:node.');

export async function run(command, ...args) {
  return (await promisify(execFile)(command, args)).stdout;
}

/** A namespace on the node's cluster, and the means to deploy to it. */
export async function nodeNamespace(namespace) {
  const client = createClient({ kubeconfig: process.env.KUBECONFIG });
  await client.create(kinds.Namespace, { metadata: { name: namespace } });
  const kubectl = (...args) => run('kubectl', '--namespace', namespace, ...args);
  const pods = async () => (await client.list(kinds.Pod, { namespace })).map(({ object }) => object);
  return {
    namespace,
    client,
    kubectl,
    pods,
    read: async (kind, name) => (await client.get(kind, { namespace, name }))?.object,

    /** What a user's overlay gives: an example's base, or its component on an application, with our image. */
    async render(example, application) {
      const folder = mkdtempSync(join(process.env.DIR, 'overlay-'));
      const base = relative(folder, resolve('deploy/examples', example));
      const images = [{ name: 'belay-examples', newName: 'localhost/belay-examples', newTag: 'test' }];
      const sources = application ? { resources: ['app.yaml'], components: [base] } : { resources: [base] };
      if (application) writeFileSync(join(folder, 'app.yaml'), stringify(application));
      writeFileSync(join(folder, 'kustomization.yaml'), stringify({ namespace, images, ...sources }));
      return parseAllDocuments(await run('kubectl', 'kustomize', folder)).map((each) => each.toJS());
    },

    async install(manifests) {
      await (await prepareInstall(client, manifests)).apply();
    },

    /** Call it in each test. */
    explainFailure() {
      onTestFailed(async () => {
        console.error(await kubectl('get', 'pods,events'));
        for (const { metadata } of await pods())
          console.error(
            await kubectl('logs', metadata.name, '--all-containers', '--prefix', '--tail=40').catch(String),
          );
      });
    },
  };
}

/**
 * This node has no Pod network and no Services, so a workload joins the node's own loopback. `port` replaces that of
 * its probes and metrics, and `env` is added to each container. Nothing else in the manifests changes.
 */
export function onLoopback(manifest, { port, env }) {
  const copy = structuredClone(manifest);
  const pod = copy.spec?.template?.spec;
  if (!pod) return copy;
  Object.assign(pod, { hostNetwork: true, dnsPolicy: 'Default' });
  const variables = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: 6443, ...env };
  for (const container of [...(pod.initContainers ?? []), ...pod.containers]) {
    container.imagePullPolicy = 'Never';
    container.env = [
      ...(container.env ?? []),
      ...Object.entries(variables).map(([name, value]) => ({ name, value: String(value) })),
    ];
    if (port && container.ports) container.ports[0].containerPort = port;
    for (const probe of [container.startupProbe, container.livenessProbe, container.readinessProbe])
      if (probe) Object.assign(probe.httpGet, { host: '127.0.0.1' }, port && { port });
  }
  return copy;
}

/** A user's workload that asks for a sidecar by label. Its one container runs `script` in the image's Node. */
export function application(kind, sidecar, script, container = {}) {
  const labels = { app: 'app' };
  const args = ['--eval', `process.on('SIGTERM', () => process.exit());\n${script}`];
  const containers = [{ name: 'app', image: 'belay-examples', args, ...container }];
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name: 'app', labels: { [`sidecar/${sidecar}`]: 'true' } },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  };
}

export const isReady = (pod) =>
  pod?.status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;

export const containerOf = (pod, name) =>
  [...(pod?.status.initContainerStatuses ?? []), ...(pod?.status.containerStatuses ?? [])].find(
    (status) => status.name === name,
  );

export async function get(port, path) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { signal: AbortSignal.timeout(10_000) });
  return { status: response.status, text: await response.text() };
}
