import { once } from 'node:events';
import { createClient, createManager, defineController, kinds } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { Registry } from 'prom-client';
import { test as base, inject, vi } from 'vitest';
import { metricOf, recordingLogger } from '../support/cluster.ts';

/** Unlike `stage`, a scene is safe in concurrent tests, and each replica has its own proxy, log and metrics. */
export const test = base.extend({
  async scene({ onTestFinished }, use) {
    await use(await openScene(inject('kubeconfig'), onTestFinished));
  },
});

/** Waits until `check` stops throwing. */
export const eventually = (check, timeout = 40_000) => vi.waitFor(check, { timeout, interval: 25 });

/** Waits until `condition` gives something truthy, and resolves to that. */
export const until = (condition, timeout = 40_000) => vi.waitUntil(condition, { timeout, interval: 25 });

export function failure(code, reason, details = {}) {
  return { kind: 'Status', apiVersion: 'v1', status: 'Failure', message: reason, reason, code, details };
}

export async function probe(port, path) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  return { status: response.status, text: await response.text() };
}

export async function openScene(kubeconfig, onFinished) {
  const admin = createClient({ kubeconfig });
  onFinished(() => admin.close());
  const { name: namespace } = await admin.create(kinds.Namespace, {
    metadata: { name: `faults-${crypto.randomUUID()}` },
  });

  async function proxy() {
    const started = await startFaultProxy({ kubeconfig });
    onFinished(() => started.stop());
    return started;
  }

  /** A manager, not yet started. Unless `controller` says otherwise, it keeps in `seen` what it is told of ConfigMaps. */
  async function replica({ controller = {}, ...options } = {}) {
    const link = await proxy();
    const { logger, lines, problems } = recordingLogger();
    const registry = new Registry();
    const seen = new Map();
    const removals = [];
    const definition = defineController({
      name: 'mirror',
      for: kinds.ConfigMap,
      namespace,
      reconcile: ({ name, object }) => void seen.set(name, object),
      removed({ metadata: { name } }, { cause }) {
        seen.delete(name);
        removals.push(`${name} ${cause}`);
      },
      ...controller,
    });
    const settings = {
      name: 'test',
      host: '127.0.0.1',
      port: 0,
      kubeconfig: link.kubeconfig,
      logger,
      registry,
    };
    const manager = createManager({ ...settings, controllers: [definition], ...options });
    onFinished(() => manager.stop());
    const versions = (objects) =>
      objects
        .map(({ metadata }) => `${metadata.uid} ${metadata.resourceVersion}`)
        .sort()
        .join();

    return {
      manager,
      proxy: link,
      lines,
      problems,
      seen,
      removals,
      sent: (verb) => link.requests.filter((request) => request.verb === verb),
      metric: (name, labels) => metricOf(registry, name, labels),
      probe: (path) => probe(manager.port, path),
      ready: async () => (await probe(manager.port, '/readyz')).status === 200,
      equalsServer: async () => {
        const live = await admin.list(definition.for, { namespace });
        return versions([...seen.values()]) === versions(live.map(({ object }) => object));
      },
    };
  }

  return {
    namespace,
    admin,
    proxy,
    replica,
    /** A replica whose first watch is open. */
    async running(options) {
      const started = await replica(options);
      await started.manager.start();
      await until(() => started.proxy.watches().open > 0);
      return started;
    },
    create: (name, { metadata, ...fields } = {}, kind = kinds.ConfigMap) =>
      admin.create(kind, { ...fields, metadata: { namespace, name, ...metadata } }),
    read: async (name, kind = kinds.ConfigMap) => (await admin.get(kind, { namespace, name }))?.object,
  };
}

/** A handler that waits to be aborted and then tries to write. It notes its start and the refusal's code in `order`. */
export const writesOnceAborted =
  (order) =>
  async (map, { signal }) => {
    order.push('running');
    await once(signal, 'abort');
    await map.patch({ data: { late: 'yes' } }).catch(({ code }) => order.push(code));
  };
