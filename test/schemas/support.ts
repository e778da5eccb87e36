import { createClient, defineResource, kinds, prepareInstall } from '@belay/runtime';
import { afterAll, inject } from 'vitest';
import { unique } from '../install/fixtures.ts';

/** An API group and a client for one test file, and ways to ask the server what it makes of a schema. */
export function schemaBench() {
  const group = `${unique('schemas')}.example.com`;
  const client = createClient({ kubeconfig: inject('kubeconfig') });
  afterAll(() => client.close());
  const create = (kind, spec, options) =>
    client.create(kind, { metadata: { namespace: 'default', name: unique('x') }, spec }, options);
  return {
    client,
    create,
    define: (kind, spec, options) =>
      defineResource({
        apiVersion: `${group}/v1`,
        kind,
        plural: `${kind.toLowerCase()}s`,
        namespaced: true,
        spec,
        ...options,
      }),
    install: async (...resources) =>
      (
        await prepareInstall(
          client,
          resources.map(({ crd }) => crd),
        )
      ).apply(),
    /** Has the server validate the CRD and store nothing. */
    tryCrd: ({ crd }) => client.create(kinds.CustomResourceDefinition, crd, { dryRun: true }),
    /** The spec that the server would store. */
    stored: async (kind, spec) => (await create(kind, spec, { dryRun: true })).object.spec,
  };
}
