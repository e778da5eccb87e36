// Each release's programs run on today's runtime, under the RBAC that the release generated, on what it stored.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, kinds, prepareInstall } from '@belay/runtime';
import { startControlPlane, startFaultProxy } from '@belay/runtime/testing';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { deniedRequests, installRbac, parseManifests } from '../support/rbac.ts';
import * as scenario from './scenario.ts';

const { LEASE, Site, settle, snapshot } = scenario;
const Crd = kinds.CustomResourceDefinition;
const CRD_NAME = 'sites.release.example.com';

describe.for(scenario.RELEASES)('a program of release %s', (release) => {
  // The tests put back old CRDs, which must not reach the server that other files share.
  let controlPlane;
  beforeAll(async () => {
    controlPlane = await startControlPlane();
  });
  afterAll(() => controlPlane?.stop());

  /** A fresh namespace that stands for the recorded one. Any request that the release's RBAC denies fails the test. */
  async function stage() {
    const { kubeconfig } = controlPlane;
    const namespace = `test-${randomUUID().slice(0, 8)}`;
    const inRelease = (name) => join(import.meta.dirname, release, name);
    const read = (name) => readFileSync(inRelease(name), 'utf8').replaceAll('recorded', namespace);
    const api = scenario.plainClient(kubeconfig, namespace);
    await api.create(kinds.Namespace, { metadata: { name: namespace } });
    const stored = parse(read('stored.yaml'));
    const proxies = [];
    const requests = () => proxies.flatMap((proxy) => proxy.requests);

    async function start(program) {
      const account = await installRbac(kubeconfig, parseManifests(read(`${program}-rbac.yaml`)));
      const proxy = await startFaultProxy({ kubeconfig: account });
      proxies.push(proxy);
      let manager;
      onTestFinished(async () => {
        await manager?.stop();
        await proxy.stop();
        expect(deniedRequests(proxy, program)).toEqual([]);
      });
      const module = await import(inRelease(`${program}.ts`));
      const pod = program === 'sidecar' ? await api.get(kinds.Pod, 'own') : undefined;
      manager = await scenario.start(module.optionsIn?.(namespace) ?? module.default, proxy.kubeconfig, pod);
      return manager;
    }

    return {
      api,
      stored,
      start,
      requests,
      startBoth: async () => [await start('operator'), await start('sidecar')],
      async restore(lease = stored.releasedLease) {
        await removeCrd(api);
        await restore(api, [stored.crd]);
        await expect.poll(() => api.get(Site)).toBeDefined();
        await restore(api, [...stored.objects, lease]);
        await scenario.createSecret(api);
      },
    };
  }

  test('stores what the release stored, so that both can run in one rolling update', async () => {
    const s = await stage();
    await removeCrd(s.api);
    await scenario.createPod(s.api);
    const managers = await s.startBoth();
    await scenario.populate(s.api, managers);

    expect((await snapshot(s.api)).map(marksOn)).toMatchObject(s.stored.objects.map(marksOn));
    expect((await s.api.get(Crd, CRD_NAME)).spec).toMatchObject(s.stored.crd.spec);
    const { spec } = await s.api.get(kinds.Lease, LEASE);
    expect(Object.keys(spec)).toEqual(expect.arrayContaining(Object.keys(s.stored.heldLease.spec)));
    await expect
      .poll(() => s.api.list(kinds.Event))
      .toContainEqual(expect.objectContaining({ reason: 'Published' }));

    const metrics = await scenario.metricNames(managers[0]);
    expect(s.stored.metrics.filter((name) => !metrics.includes(name))).toEqual([]);
    const get = (path) => fetch(`http://127.0.0.1:${managers[0].port}${path}`);
    for (const path of ['/healthz', '/readyz']) expect((await get(path)).status, path).toBe(200);
    expect((await (await get('/debug/queue')).json()).objects).toMatchObject([{ controller: 'sites' }]);
  });

  test('finds its objects in order, and rewrites none', async () => {
    const s = await stage();
    await s.restore();
    const before = await snapshot(s.api);
    const { spec } = await s.api.get(Crd, CRD_NAME);
    await settle(...(await s.startBoth()));

    expect(await snapshot(s.api)).toEqual(before);
    expect((await s.api.get(Crd, CRD_NAME)).spec).toEqual(spec);
    const toChildren = s
      .requests()
      .filter(({ resource }) => /^(configmaps|deployments|services)$/.test(resource));
    expect(new Set(toChildren.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  test('still owns what it applied: a dropped field goes, and a dropped child is pruned', async () => {
    const s = await stage();
    await s.restore();
    await s.api.patch(kinds.ConfigMap, 'home', { data: { theirs: 'c' } });
    await s.api.patch(Site, 'home', {
      spec: { image: 'example:2', expose: false, settings: { dropped: null } },
    });
    await settle(await s.start('operator'));

    expect((await s.api.get(kinds.ConfigMap, 'home')).data).toEqual({ kept: 'a', theirs: 'c' });
    const { spec } = await s.api.get(kinds.Deployment, 'home');
    expect(spec.template.spec.containers).toMatchObject([{ image: 'example:2' }]);
    expect((await s.api.list(kinds.Service)).map(({ metadata }) => metadata.name)).toEqual(['strayed']);
    expect((await s.api.get(Site, 'home')).status.conditions).toMatchObject([{ observedGeneration: 2 }]);
  });

  test('finalizes what was deleted during the upgrade, whether it is still selected or not', async () => {
    const s = await stage();
    await s.restore();
    await s.api.patch(kinds.ConfigMap, 'labelled', { metadata: { labels: { mounted: null } } });
    const held = s.stored.objects.filter(({ metadata }) => metadata.finalizers);
    for (const { kind, metadata } of held) await s.api.delete(kinds[kind] ?? Site, metadata.name);
    const left = async () =>
      (await snapshot(s.api)).filter(
        ({ kind, metadata }) => metadata.finalizers || kind === 'ServiceAccount',
      );
    expect(await left()).toHaveLength(6);

    await s.startBoth();
    await expect.poll(left).toEqual([]);
  });

  test("leaves the old replica's Lease alone while it is held, and takes it over once it has expired", async () => {
    const s = await stage();
    await s.restore(s.stored.heldLease);
    await s.api.patch(Site, 'home', { spec: { image: 'example:2' } });
    const before = await snapshot(s.api);
    const operator = await s.start('operator');
    await expect.poll(() => s.requests().filter(({ name }) => name === LEASE).length).toBeGreaterThan(2);
    expect((await s.api.get(kinds.Lease, LEASE)).spec).toEqual(s.stored.heldLease.spec);
    expect(await snapshot(s.api)).toEqual(before);

    await s.api.patch(kinds.Lease, LEASE, { spec: { leaseDurationSeconds: 1 } });
    await settle(operator);
    expect(await s.api.list(kinds.Lease)).toMatchObject([{ spec: { leaseTransitions: 1 } }]);
    expect((await s.api.get(kinds.Deployment, 'home')).metadata.generation).toBe(2);
  });

  test("the examples' objects read the same under today's CRDs, and are still accepted", async () => {
    const { api, stored } = await stage();
    using client = createClient({ kubeconfig: controlPlane.kubeconfig });
    const install = async (crds) => (await prepareInstall(client, crds)).apply();
    const create = ({ crd, spec }, name) => api.create(scenario.kindOf(crd), { metadata: { name }, spec });
    await install(stored.examples.map(({ crd }) => crd));
    for (const example of stored.examples) await create(example, 'old');

    const today = scenario.exampleCrds();
    await install(today);
    for (const example of stored.examples) {
      const { crd, spec } = example;
      // The server picks up a new schema a moment later, so the schemas are compared as well as tried.
      const successor = today.find(({ metadata }) => metadata.name === crd.metadata.name);
      const version = successor?.spec.versions.find(({ name }) => name === crd.spec.versions[0].name);
      expect(version).toMatchObject({ served: true, schema: fieldsOf(crd.spec.versions[0].schema) });
      expect((await api.get(scenario.kindOf(crd), 'old')).spec).toMatchObject(spec);
      expect((await create(example, 'new')).spec).toMatchObject(spec);
    }
  });
});

/** Puts recorded objects back as they were. Only their uids differ, and references to those are kept in step. */
async function restore(api, objects) {
  const uids = new Map();
  for (const recorded of objects) {
    const text = JSON.stringify(recorded).replace(/[0-9a-f-]{36}/g, (uid) => uids.get(uid) ?? uid);
    const { metadata, status, ...rest } = JSON.parse(text);
    const { uid, resourceVersion: _, managedFields, ...identity } = metadata;
    const kind = kinds[recorded.kind] ?? Site;
    // Every test restores the same Service, and an address is given out once.
    if (kind === kinds.Service) Object.assign(rest.spec, { clusterIP: undefined, clusterIPs: undefined });
    uids.set(uid, (await api.create(kind, { ...rest, metadata: identity })).metadata.uid);
    if (kind === Site) await api.patch(kind, `${metadata.name}/status`, { status });
    // Creating the object made us the manager of every field. A write of this list alone hands them back.
    if (managedFields) await api.patch(kind, metadata.name, { metadata: { managedFields } });
  }
}

/** Takes an earlier test's Sites and their CRD away. */
async function removeCrd(api) {
  if (!(await api.get(Crd, CRD_NAME))) return;
  for (const { metadata } of await api.list({ ...Site, namespaced: false })) {
    const site = `${metadata.namespace}/sites/${metadata.name}`;
    const namespaces = { ...Site, plural: 'namespaces', namespaced: false };
    await api.patch(namespaces, site, { metadata: { finalizers: null } });
  }
  await api.delete(Crd, CRD_NAME);
  await expect.poll(() => api.get(Crd, CRD_NAME)).toBeUndefined();
}

/** What a controller leaves on an object, and later goes by. */
function marksOn({ kind, metadata: { name, labels, finalizers, ownerReferences, managedFields = [] } }) {
  const owners = ownerReferences?.map(({ uid: _, ...reference }) => reference);
  const managers = managedFields.map(({ manager, operation, subresource = '' }) => [
    [manager, operation, subresource].join(' '),
    true,
  ]);
  return { kind, name, labels: { ...labels }, finalizers, owners, managers: Object.fromEntries(managers) };
}

/** A schema's fields, with their types and defaults, and without the wording and rules, which may be corrected. */
function fieldsOf(schema) {
  const incidental = /^(description|required|pattern|x-kubernetes-validations)$/;
  return JSON.parse(JSON.stringify(schema, (key, value) => (incidental.test(key) ? undefined : value)));
}
