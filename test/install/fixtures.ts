import { randomUUID } from 'node:crypto';
import { createClient, defineKind, kinds, prepareInstall } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { inject, onTestFinished } from 'vitest';

export const unique = (prefix: string) => `${prefix}-${randomUUID().slice(0, 8)}`;

export function connect(options = {}) {
  const client = createClient({ kubeconfig: inject('kubeconfig'), ...options });
  onTestFinished(() => client.close());
  return client;
}

/** A new namespace, an installer behind a proxy, and a rival with a field manager of its own. */
export async function arrange(options = {}) {
  const proxy = await startFaultProxy({ kubeconfig: inject('kubeconfig') });
  onTestFinished(() => proxy.stop());
  const client = connect({ kubeconfig: proxy.kubeconfig, fieldManager: 'installer', ...options });
  const rival = connect({ fieldManager: 'rival' });
  const namespace = unique('install');
  await rival.create(kinds.Namespace, { metadata: { name: namespace } });
  const plan = (...manifests) => prepareInstall(client, manifests, { namespace });
  return {
    proxy,
    client,
    rival,
    namespace,
    plan,
    install: async (...manifests) => (await plan(...manifests)).apply(),
    get: (name, kind = kinds.ConfigMap) => rival.get(kind, { namespace, name }),
  };
}

export const configMap = (name, data = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});

/** A CRD in a group of its own, its kind, and a maker of its objects. */
export function widgets({ group = `${unique('g')}.example.com`, kind = 'Widget', plural = 'widgets' } = {}) {
  const version = (name, properties, storage = true) => ({
    name,
    served: true,
    storage,
    subresources: { status: {} },
    schema: {
      openAPIV3Schema: {
        type: 'object',
        properties: {
          spec: { type: 'object', properties: { size: { type: 'integer' }, ...properties } },
          status: { type: 'object', properties: { seen: { type: 'integer' } } },
        },
      },
    },
  });
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions: [version('v1', {})] },
  };
  return {
    group,
    crd,
    version,
    kind: defineKind({ apiVersion: `${group}/v1`, kind, plural, namespaced: true }),
    widget: (name, spec) => ({ apiVersion: `${group}/v1`, kind, metadata: { name }, spec }),
  };
}

export const isWrite = (request) => request.method !== 'GET' && !request.query.dryRun;
export const actions = (plan) => plan.steps.map((step) => `${step.action} ${step.name}`);
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It succeeded.')),
    (error) => error,
  );
