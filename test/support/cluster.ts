import { randomUUID } from 'node:crypto';
import { createClient, createManager, defineResource, kinds, prepareInstall } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { expect, inject, onTestFinished } from 'vitest';
import { z } from 'zod';
import { conditionsSchema } from '@belay/runtime/zod';
import { deniedRequests, exampleKubeconfig } from './rbac.ts';

export const Widget = defineResource({
  apiVersion: 'test.example.com/v1',
  kind: 'Widget',
  plural: 'widgets',
  namespaced: true,
  spec: z.looseObject({ replicas: z.int().default(1) }),
  status: z.looseObject({ replicas: z.int().optional(), conditions: conditionsSchema.optional() }),
  scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' },
});

/** Test files share a server, so another may be installing the same CRD. */
export async function installCrds(resources, kubeconfig = inject('kubeconfig')) {
  using client = createClient({ kubeconfig });
  const install = async () =>
    (
      await prepareInstall(
        client,
        resources.map(({ crd }) => crd),
      )
    ).apply();
  await install().catch(install).catch(install);
}

/** A logger whose lines are kept, parsed, in `lines`. */
export function recordingLogger() {
  const lines = [];
  const logger = pino({ level: 'debug' }, { write: (line) => lines.push(JSON.parse(line)) });
  return { logger, lines, problems: () => lines.filter(({ level }) => level >= 40).map(({ msg }) => msg) };
}

/** The sum of a counter's or gauge's series that have these labels. */
export async function metricOf(registry, name, labels = {}) {
  const { values } = await registry.getSingleMetric(name).get();
  const wanted = values.filter((each) =>
    Object.entries(labels).every(([key, value]) => each.labels[key] === value),
  );
  return wanted.reduce((sum, { value }) => sum + value, 0);
}

/**
 * A fresh namespace for one test. `admin` talks straight to the server and plays everyone else;
 * `client` and the managers from `manage` go through `proxy`, and share `registry` and `lines`.
 * With `{ example, env }` they have only that example's RBAC, and a request that it denies fails the test.
 */
export async function stage(kubeconfig = inject('kubeconfig'), rbac) {
  const namespace = `test-${randomUUID().slice(0, 8)}`;
  const admin = createClient({ kubeconfig, fieldManager: 'someone-else' });
  await admin.create(kinds.Namespace, { metadata: { name: namespace } });
  const account = rbac && (await exampleKubeconfig(kubeconfig, { ...rbac, namespace }));
  const proxy = await startFaultProxy({ kubeconfig: account ?? kubeconfig });
  const registry = new Registry();
  const { logger, lines, problems } = recordingLogger();
  const client = createClient({ kubeconfig: proxy.kubeconfig, registry, logger });
  const managers = [];
  onTestFinished(async () => {
    await Promise.all(managers.map((manager) => manager.stop()));
    client.close();
    admin.close();
    await proxy.stop();
    if (rbac) expect(deniedRequests(proxy, rbac.example)).toEqual([]);
  });

  const create = (kind, name, { metadata, ...fields } = {}) =>
    admin.create(kind, { ...fields, metadata: { namespace, name, ...metadata } });
  const manager = (controllers, options = {}) => {
    const defaults = { name: 'test', host: '127.0.0.1', port: 0, drainTimeoutMs: 200, registry, logger };
    managers.push(createManager({ ...defaults, kubeconfig: proxy.kubeconfig, controllers, ...options }));
    return managers.at(-1);
  };

  return {
    namespace,
    admin,
    proxy,
    client,
    registry,
    lines,
    problems,
    create,
    manager,
    async manage(controllers, options) {
      const started = manager(controllers, options);
      await started.start();
      return started;
    },
    read: async (kind, name) => (await admin.get(kind, { namespace, name }))?.object,
    /** Deletes the object, finalizers or not, and creates another of the same name. */
    async replace(kind, handle, fields) {
      await destroy(await admin.pin(kind, handle));
      return create(kind, handle.name, fields);
    },
    metric: (name, labels) => metricOf(registry, name, labels),
    writes: () => proxy.requests.filter(({ method }) => method !== 'GET'),
  };
}

export async function destroy(handle) {
  await handle.delete();
  if (handle.object.metadata.finalizers?.length)
    await handle.update((draft) => delete draft.metadata.finalizers);
}

/** Stops a handler at `await gate.pass()` until the test calls `open()`. */
export function gate() {
  const reached = Promise.withResolvers();
  const opened = Promise.withResolvers();
  onTestFinished(() => opened.resolve());
  return {
    reached: reached.promise,
    open: opened.resolve,
    pass(value) {
      reached.resolve(value);
      return opened.promise;
    },
  };
}

export const isWrite = ({ method }) => method !== 'GET';
export const podSpec = { containers: [{ name: 'main', image: 'example' }] };
export const deploymentSpec = {
  selector: { matchLabels: { app: 'a' } },
  template: { metadata: { labels: { app: 'a' } }, spec: podSpec },
};
