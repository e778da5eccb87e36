import { join } from 'node:path';
import { createClient, defineKind } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { belay, scratch } from '../cli/support.ts';
import { Widget } from '../support/cluster.ts';

const bells = `# As a project publishes it, with a conversion webhook that runs in its own Pods.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: bells.files.example.com, creationTimestamp: null }
spec:
  group: files.example.com
  names: { kind: Bell, plural: bells }
  scope: Cluster
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: { caBundle: Cg==, service: { namespace: system, name: webhook } }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
    - { name: v2, served: true, storage: false, schema: { openAPIV3Schema: { type: object } } }
`;
const names = { apiVersion: 'files.example.com/v2', kind: 'Bell', plural: 'bells', namespaced: false };

test('a control plane serves the CRDs of files and resources from its start, with no webhook to convert them', async () => {
  const { path } = scratch({ 'crds/bells.yaml': bells });
  await using plane = await startControlPlane({ crds: [join(path, 'crds'), Widget] });
  using client = createClient({ kubeconfig: plane.kubeconfig });
  expect(await client.list(Widget)).toEqual([]);
  const bell = await client.create(defineKind(names), { metadata: { name: 'big' } });
  expect(bell.object.apiVersion).toBe(names.apiVersion);
});

test('belay dev runs a controller for a kind whose CRD is in a file', async () => {
  const { path } = scratch({
    'package.json': '{"type":"module"}',
    'bells.yaml': bells,
    'main.ts': `
      import { defineController, defineKind } from '@belay/runtime';
      const ringer = defineController({ name: 'ringer', for: defineKind(${JSON.stringify(names)}), reconcile() {} });
      export default { name: 'bells', controllers: [ringer] };`,
  });
  const dev = belay(['dev', 'main.ts', '--port', '0', '--crds', 'bells.yaml'], { cwd: path });
  await dev.sees(/INFO \(bells\): Started/);
  dev.child.kill('SIGTERM');
  expect((await dev.ended).code).toBe(0);
});

test('an old CRD is refused with its file and line, and no CRD file goes to a real cluster', async () => {
  const { path } = scratch({ 'main.ts': '', 'old.yaml': bells.replace('k8s.io/v1', 'k8s.io/v1beta1') });
  await expect(startControlPlane({ crds: [join(path, 'old.yaml')] })).rejects.toThrow(
    /old\.yaml:2: .*v1beta1/,
  );
  const dev = belay(['dev', 'main.ts', '--crds', 'old.yaml', '--context', 'production'], { cwd: path });
  expect(await dev.ended).toMatchObject({ code: 2, output: expect.stringContaining('cannot be used with') });
});
