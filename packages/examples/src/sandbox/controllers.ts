import { defineController, IncarnationMismatchError, kinds } from '@belay/runtime';
import type { Condition, Context, ControllerOptions, Handle, Kind, Reference } from '@belay/runtime';
import { Sandbox, Snapshot, TrafficPolicy } from './resources.ts';

/** Holds the Sandbox's uid, so that a NetworkPolicy can never select a successor's Pod. */
const LABEL = 'example.com/sandbox-uid';

type Derived = Handle<{ status?: { conditions?: Condition[] | undefined } }>;

/** `permissions` are for what else runs in the process, so that `belay manifests` grants them too. */
export function sandboxControllers(
  namespace?: ControllerOptions['namespace'],
  permissions: ControllerOptions['permissions'] = [],
) {
  const sandboxes = defineController({
    name: 'sandbox',
    for: Sandbox,
    namespace,
    owns: [kinds.Pod],
    permissions,
    async reconcile(sandbox, ctx) {
      const { image, paused } = sandbox.object.spec;
      const metadata = { name: sandbox.name, labels: { [LABEL]: sandbox.uid } };
      if (!paused)
        await ctx.applyChild(kinds.Pod, { metadata, spec: { containers: [{ name: 'main', image }] } });
      await ctx.pruneChildren();
      await sandbox.setCondition({ type: 'Active', status: !paused, reason: paused ? 'Paused' : 'Started' });
    },
  });

  const snapshots = defineController({
    name: 'snapshot',
    for: Snapshot,
    namespace,
    watches: [{ kind: Sandbox }, { kind: kinds.Pod }],
    async reconcile(snapshot, ctx) {
      const { spec, status } = snapshot.object;
      const sandbox = await follow(ctx, snapshot, Sandbox, spec.sandbox);
      const pod = sandbox && (await follow(ctx, snapshot, kinds.Pod, spec.pod));
      if (!pod) return;
      if (pod.object.metadata.labels?.[LABEL] !== sandbox.uid) {
        await snapshot.setCondition({
          type: 'Bound',
          status: false,
          reason: 'ForeignPod',
          message: "The Pod is not that Sandbox's",
        });
        return;
      }
      const image = status?.image ?? pod.object.spec?.containers[0]?.image;
      await snapshot.setCondition({ type: 'Bound', status: true, reason: 'Captured' }, { image });
    },
  });

  const policies = defineController({
    name: 'traffic-policy',
    for: TrafficPolicy,
    namespace,
    owns: [kinds.NetworkPolicy],
    watches: [{ kind: Sandbox }],
    async reconcile(policy, ctx) {
      const sandbox = await follow(ctx, policy, Sandbox, policy.object.spec.sandbox);
      if (!sandbox) return ctx.pruneChildren();
      const ingress = policy.object.spec.allowedPorts.map((port) => ({ ports: [{ port }] }));
      await ctx.applyChild(kinds.NetworkPolicy, {
        metadata: { name: policy.name },
        spec: { podSelector: { matchLabels: { [LABEL]: sandbox.uid } }, policyTypes: ['Ingress'], ingress },
      });
      await policy.setCondition({ type: 'Bound', status: true, reason: 'Enforced' });
    },
  });

  return [sandboxes, snapshots, policies];
}

/** The incarnation that `derived` was made for. If that is no more, marks `derived` as failed, for good. */
async function follow<T>(ctx: Context, derived: Derived, kind: Kind<T, unknown>, { name, uid }: Reference) {
  const failure = derived.object.status?.conditions?.find(
    ({ type, status }) => type === 'Bound' && status === 'False',
  );
  // A replacement begins as a deletion, so that verdict alone may still be refined.
  if (failure && !failure.reason.endsWith('Gone')) return undefined;
  // The cached read runs us again when the source changes. It may lag, so only the server can say that it is lost.
  const cached = await ctx.get(kind, { name });
  if (failure?.reason === `${kind.kind}Gone` && (cached?.uid ?? uid) === uid) return undefined;
  try {
    return cached?.uid === uid
      ? cached
      : await ctx.client.pin(kind, { namespace: derived.namespace, name, uid });
  } catch (error) {
    if (!(error instanceof IncarnationMismatchError)) throw error;
    const reason = `${kind.kind}${error.reason === 'replaced' ? 'Replaced' : 'Gone'}`;
    await derived.setCondition({ type: 'Bound', status: false, reason, message: error.message });
    return undefined;
  }
}
