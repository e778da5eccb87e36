// Compiled, never run: what the types must accept, and what they must refuse.
import { defineController, defineKind, defineResource, kinds, thaw } from './index.ts';
import type { Client, Handle, HandleOf, ObjectOf } from './index.ts';
import { z } from 'zod';

const names = { apiVersion: 'example.com/v1', kind: 'App', plural: 'apps', namespaced: true } as const;
const App = defineResource({
  ...names,
  spec: z.object({ size: z.int().default(1), id: z.string().brand().optional() }),
  status: z.object({ up: z.boolean().optional() }),
});
const Other = defineKind<{ spec: { size: number } }>(names);

export async function handles(
  client: Client,
  app: HandleOf<typeof App>,
  other: ObjectOf<typeof Other>,
  node: HandleOf<typeof kinds.Node>,
) {
  [app.namespace, app.object.metadata.namespace, other.metadata.namespace] satisfies string[];
  [app, node] satisfies Handle[];
  app.object.spec.size satisfies number;
  await client.create(App, { metadata: { namespace: app.namespace, name: 'size-has-a-default' } });
  await app.patchStatus({ status: { up: null } });
  await app.update((draft) => (draft.spec = thaw(app.object.spec)));

  // @ts-expect-error A Node is in no namespace.
  node.namespace satisfies string;
  // @ts-expect-error Objects are frozen.
  app.object.spec.size = 2;
  // @ts-expect-error Status fields go inside `status`.
  await app.patchStatus({ up: true });
  // @ts-expect-error A reference needs a uid.
  await client.pin(App, { namespace: 'a', name: 'a' });
}

export function copies(from: ObjectOf<typeof kinds.Pod>, to: HandleOf<typeof kinds.Deployment>) {
  return to.update(({ spec, metadata }) => {
    spec!.template.spec = thaw(from.spec!);
    metadata.ownerReferences = thaw(from.metadata.ownerReferences ?? []);
    // @ts-expect-error Editing the draft further would throw.
    spec!.template.spec = from.spec!;
  });
}

export function wireNames(policy: ObjectOf<typeof kinds.NetworkPolicy>, lease: ObjectOf<typeof kinds.Lease>) {
  return [policy.spec?.ingress?.[0]?.from, lease.spec?.renewTime satisfies string | undefined];
}

// @ts-expect-error A bare number could be a delay or a time.
defineController({ name: 'a', for: App, reconcile: () => 5000 });

defineController({
  name: 'a',
  for: App,
  reconcile() {},
  watches: [
    { kind: kinds.Pod, map: (pod) => [{ name: pod.spec?.nodeName ?? pod.metadata.namespace }] },
    {
      kind: kinds.Secret,
      metadataOnly: true,
      map: ({ metadata }, list) => list({ namespace: metadata.namespace satisfies string }),
    },
    // @ts-expect-error This watch has no data.
    { kind: kinds.Secret, metadataOnly: true, map: (secret) => (secret.data ? [] : []) },
  ],
});
