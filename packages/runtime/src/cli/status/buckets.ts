import { bucketOf } from '../../manager/election/roster.ts';
import type { BucketsView } from '../../manager/inspection.ts';

const STATES = [
  ['running', 'reconciles'],
  ['catching-up', 'is catching up for'],
  ['draining', 'is giving away'],
] as const;

/** A replica lists only its own objects, so for one object this also says which replica to ask. */
export function describeBuckets(view: BucketsView, name: string | undefined): string {
  const { identity, waitingFor, replicas, leader, states } = view;
  if (waitingFor)
    return `This replica runs nothing now. It waits for ${waitingFor}, which does not use ${states.length} buckets, to stop.`;
  if (replicas.length === 0)
    return 'This replica knows of no replicas, so it is given no buckets. If that lasts, its log says why.';

  const nameOf = (id: string) =>
    replicas.filter((replica) => hostOf(replica.identity) === hostOf(id)).length > 1 ? id : hostOf(id);
  const doing = STATES.flatMap(([state, verb]) => {
    const buckets = [...states.keys()].filter((bucket) => states[bucket] === state);
    return buckets.length > 0 ? [`${verb} ${buckets.join(' ')}`] : [];
  });
  const lines = [`Of ${states.length} buckets, this replica ${doing.join(', and ') || 'holds none'}.`];
  for (const replica of replicas) {
    const notes = [replica.identity === identity && 'this replica', replica.identity === leader && 'leader'];
    const label = [nameOf(replica.identity), ...notes.filter(Boolean)].join(', ');
    lines.push(`  ${label}: ${replica.buckets.join(' ') || 'none'}`);
  }
  if (name) {
    const bucket = bucketOf(name, states.length);
    const owner = replicas.find(({ buckets }) => buckets.includes(bucket));
    const whose = owner?.identity === identity ? 'this replica' : nameOf(owner?.identity ?? 'nobody');
    const place = `${name} is in bucket ${bucket}, which is given to ${whose}.`;
    lines.push(
      name.includes('/') ? place : `If it has no namespace, ${place} Otherwise, ask for NAMESPACE/NAME.`,
    );
  }
  return lines.join('\n');
}

/** In a cluster, that is the Pod's name. Replicas on one host, as with `hostNetwork`, differ only in the rest. */
function hostOf(identity: string): string {
  return identity.replace(/_[^_]*$/, '');
}
