import { defineResource, kinds, prepareInstall } from '@belay/runtime';
import { conditionsSchema } from '@belay/runtime/zod';
import { expect, inject } from 'vitest';
import { z } from 'zod';
import { unique } from '../install/fixtures.ts';
import { stage } from '../support/cluster.ts';
import { installRbac } from '../support/rbac.ts';

export const Crd = kinds.CustomResourceDefinition;
export const policy = z.enum(['Delete', 'Retain']).default('Delete');

/** A stage, and a kind in a group of its own whose releases differ in their spec. */
export async function disks() {
  const s = await stage();
  const group = `${unique('change')}.example.com`;
  const name = `disks.${group}`;
  const release = (fields, { version = 'v1', status = {}, spec = z.object(fields) } = {}) =>
    defineResource({
      apiVersion: `${group}/${version}`,
      kind: 'Disk',
      plural: 'disks',
      namespaced: true,
      spec,
      status: z.object({ conditions: conditionsSchema.optional(), ...status }),
    });
  const liveCrd = async () => (await s.admin.get(Crd, { name })).object;

  /** The server goes on with a CRD's previous schema for a moment, so an object that needs the new one is retried. */
  async function createSoon(kind, object, fields) {
    await expect.poll(() => s.create(kind, object, fields), { interval: 20 }).toBeDefined();
    return s.admin.get(kind, { namespace: s.namespace, name: object });
  }

  /** An account with what release 0.1 of `belay manifests` grants for `crds`, and nothing else. */
  function crdOnlyKubeconfig() {
    const metadata = { namespace: s.namespace, name: s.namespace };
    const rules = [
      {
        apiGroups: ['apiextensions.k8s.io'],
        resources: [Crd.plural],
        resourceNames: [name],
        verbs: ['get', 'create', 'patch'],
      },
    ];
    const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: s.namespace };
    return installRbac(inject('kubeconfig'), [
      { kind: 'ServiceAccount', metadata },
      { kind: 'ClusterRole', metadata: { name: s.namespace }, rules },
      {
        kind: 'ClusterRoleBinding',
        metadata: { name: s.namespace },
        roleRef,
        subjects: [{ kind: 'ServiceAccount', ...metadata }],
      },
    ]);
  }

  const plan = (kind) => prepareInstall(s.client, [kind.crd]);
  const install = async (kind, options?) => (await plan(kind)).apply(options);

  return { ...s, crdOnlyKubeconfig, plan, install, group, name, release, liveCrd, createSoon };
}

export const specSchema = (crd) => crd.spec.versions[0].schema.openAPIV3Schema.properties.spec;
