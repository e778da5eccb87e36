// Compiled, never run: what the types must accept, and what they must refuse.
import { defineController, defineKind, defineResource, kinds, thaw } from './index.ts';
import type { Client, Handle, HandleOf, ObjectOf } from './index.ts';
import type { Context, Controller, ControllerOptions, HandlerResult, Wire } from './index.ts';
import { schemas } from './zod/kubernetes.ts';
import type * as k8s from '@kubernetes/client-node';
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

export async function servers(
  client: Client,
  pod: HandleOf<typeof kinds.Pod>,
  account: HandleOf<typeof kinds.ServiceAccount>,
  app: HandleOf<typeof App>,
  map: HandleOf<typeof kinds.ConfigMap>,
) {
  await pod.logs({ follow: true });
  const { token } = await account.createToken({ boundTo: pod });
  (await client.review(kinds.TokenReview, { spec: { token } })).status.user?.username satisfies
    string | undefined;
  (await client.review(kinds.SubjectAccessReview, { spec: { user: 'a' } })).status.allowed satisfies boolean;
  await client.review(kinds.SelfSubjectReview);
  [pod, account] satisfies Handle[];

  // @ts-expect-error Only a Pod has logs.
  await app.logs();
  // @ts-expect-error Only a Pod has logs.
  await account.logs();
  // @ts-expect-error Only a ServiceAccount has tokens.
  await map.createToken();
  // @ts-expect-error A ConfigMap is stored.
  await client.review(kinds.ConfigMap, {});
  // @ts-expect-error There is no such field.
  await client.review(kinds.SubjectAccessReview, { spec: { usr: 'a' } });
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
// @ts-expect-error Nor does a promise make it one.
defineController({ name: 'a', for: App, reconcile: async () => 5000 });
// @ts-expect-error Only a deletion gives a boolean, and that comes in a promise.
defineController({ name: 'a', for: App, reconcile: () => true });
// @ts-expect-error It could mean "not yet".
defineController({ name: 'a', for: App, finalizer: 'a.b/c', reconcile() {}, finalize: async () => false });

// A controller's handlers can be called, wrapped, and used as another's.
export function timed<T>(options: ControllerOptions<T>): Controller {
  const reconcile: ControllerOptions<T>['reconcile'] = (handle, ctx) => options.reconcile(handle, ctx);
  return defineController({ ...options, reconcile, finalizer: 'a.b/c', finalize: options.reconcile });
}
export const resultOf = (controller: Controller, handle: Handle, ctx: Context): Promise<HandlerResult> =>
  Promise.resolve(controller.reconcile(handle, ctx));

defineController({
  name: 'a',
  for: kinds.ConfigMap,
  finalizer: 'example.com/a',
  reconcile: async (map) => (map.object.data ? map.patch({ data: null }) : map.delete()),
  finalize: (map) => map.patch({ data: { a: 'b' } }),
  removed: ({ metadata }, ctx) => ctx.client.create(kinds.Secret, { metadata: { name: metadata.name } }),
});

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

const Batch = defineResource({
  ...names,
  spec: z.object({
    job: schemas.JobTemplateSpec,
    template: schemas.PodTemplateSpec,
    selector: schemas.LabelSelector,
    claims: z.array(schemas.PersistentVolumeClaimTemplate),
    size: schemas.Quantity.default('1Gi'),
    port: schemas.IntOrString,
    sidecar: schemas.Container.pick({ image: true, resources: true }).extend({ debug: z.boolean() }),
    tolerations: schemas.PodSpec.shape.tolerations,
    metadata: schemas.ObjectMeta,
  }),
});

export async function embedded(ctx: Context, { spec }: ObjectOf<typeof Batch>) {
  const { selector, template, metadata, tolerations } = spec;
  await ctx.applyChild(kinds.Job, { metadata, spec: spec.job.spec });
  await ctx.applyChild(kinds.CronJob, { spec: { schedule: '@daily', jobTemplate: spec.job } });
  await ctx.applyChild(kinds.StatefulSet, {
    spec: { selector, template, volumeClaimTemplates: spec.claims },
  });
  await ctx.applyChild(kinds.Service, { spec: { ports: [{ port: 80, targetPort: spec.port }] } });
  await ctx.applyChild(kinds.PersistentVolumeClaim, {
    spec: { resources: { requests: { storage: spec.size } } },
  });
  const { debug: _, ...sidecar } = spec.sidecar;
  await ctx.applyChild(kinds.Pod, { spec: { containers: [{ name: 'a', ...sidecar }], tolerations } });
  template.spec?.containers[0]?.name satisfies string | undefined;

  // @ts-expect-error There is no such field.
  template.spec?.containers[0]?.imag satisfies unknown;
  // @ts-expect-error A container needs a name.
  ({ image: 'a' }) satisfies z.input<typeof schemas.Container>;
}

declare function makePodSpec(): k8s.V1PodSpec;
declare function makeJobSpec(): k8s.V1JobSpec;
declare function makeDeployment(): Wire<k8s.V1Deployment>;
declare function inspect(
  container: k8s.V1Container,
  spec: k8s.V1PodSpec,
  template?: k8s.V1PodTemplateSpec,
): void;

export async function clientNodeHelpers(ctx: Context, deployment: HandleOf<typeof kinds.Deployment>) {
  await ctx.applyChild(kinds.Pod, { spec: makePodSpec() });
  await ctx.applyChild(kinds.Job, { spec: makeJobSpec() });
  await ctx.applyChild(kinds.Deployment, makeDeployment());
  await deployment.patch({ spec: { template: { spec: makePodSpec() } } });
  await deployment.update(({ spec }) => {
    spec!.template.spec = makePodSpec();
    inspect(spec!.template.spec.containers[0]!, spec!.template.spec);
  });
  const { template } = deployment.object.spec!;
  inspect(thaw(template.spec!.containers[0]!), thaw(template.spec!), thaw(template));
  ({ spec: makePodSpec() }) satisfies z.input<typeof schemas.PodTemplateSpec>;

  // @ts-expect-error An object's own timestamps are strings.
  deployment.object.metadata.deletionTimestamp satisfies Date | undefined;
  // @ts-expect-error So are those of a whole model.
  makeDeployment().metadata?.deletionTimestamp satisfies Date | undefined;
}
