import { defineController, kinds, type ManagerOptions, type Reference } from '@belay/runtime';

export interface ElectedRoleSettings {
  /** The Pod that this sidecar runs in. */
  readonly pod: Reference;
  readonly label: string;
  /** The Lease that the Pods of one group contest. */
  readonly lease: string;
}

/** Names a Pod's Lease, so that a leader never touches the primary of another group that uses the same label. */
const GROUP_LABEL = 'pod-role.example.com/lease';

/** A manager that labels its own Pod `primary` while it holds the Lease, and `replica` otherwise. */
export function electedRole({ pod: own, label, lease }: ElectedRoleSettings): ManagerOptions {
  const unlabel = { metadata: { labels: { [label]: null, [GROUP_LABEL]: null } } };

  const controller = defineController({
    name: 'pod-role',
    for: kinds.Pod,
    namespace: own.namespace,
    fieldSelector: `metadata.name=${own.name}`,
    // A follower has work too: it takes back the label of a lost term, or of a sidecar that was killed.
    needsLeaderElection: false,
    // After an API outage, a stale label must not wait out minutes of backoff.
    backoff: { maxMs: 2000 },
    permissions: [{ kind: kinds.Pod, verbs: ['list', 'watch', 'patch'] }],

    async reconcile(pod, ctx) {
      // The watch goes by name, so it also delivers a successor, which has a sidecar of its own.
      if (pod.uid !== own.uid) return;
      const role = ctx.isLeader() ? 'primary' : 'replica';
      if (role === 'primary') {
        // A former leader that is dead or cut off cannot take its label back. Doing that first keeps a
        // Service from reaching both.
        const labelSelector = { matchLabels: { [label]: 'primary', [GROUP_LABEL]: lease } };
        for (const other of await ctx.list(kinds.Pod, { labelSelector })) {
          if (other.uid === own.uid) continue;
          await other.patch(unlabel);
          ctx.log.info(`Removed the label ${label} from ${other.name}, which no longer leads`);
        }
      }
      const { labels = {} } = pod.object.metadata;
      if (labels[label] === role && labels[GROUP_LABEL] === lease) return;
      await pod.patch({ metadata: { labels: { [label]: role, [GROUP_LABEL]: lease } } });
      ctx.log.info(`Labelled the Pod ${label}=${role}`);
    },
  });

  return {
    name: lease,
    sidecar: true,
    leaderElection: true,
    controllers: [controller],
    onStop: ({ pod }) => pod.patch(unlabel),
  };
}
