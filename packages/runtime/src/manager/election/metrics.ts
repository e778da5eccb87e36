import type { Registry } from 'prom-client';
import { counter, gauge, type Sample } from '../../util/metrics.ts';
import type { BucketsView } from '../inspection.ts';

const CHANGES = ['taken', 'given', 'lost'] as const;

export function bucketMetrics(registry: Registry, name: string, view: () => BucketsView) {
  const help = 'Buckets that this replica has taken, given to another, or lost by not renewing in time.';
  const changes = counter(registry, 'belay_bucket_changes_total', help, ['name', 'change']);
  for (const change of CHANGES) changes.inc({ name, change }, 0);

  // While another configuration holds the gate these buckets are not in force, and zeros would set off the alert.
  const held = () => {
    const { waitingFor, states } = view();
    return (waitingFor ? [] : states).map((state, bucket): Sample => [
      { name, bucket: String(bucket) },
      Number(state === 'running'),
    ]);
  };
  const replicas = (): Sample[] => [[{ name }, view().replicas.length]];
  const removers = [
    gauge(registry, 'belay_bucket_held', '1 while this replica reconciles it.', ['name', 'bucket'], held),
    gauge(registry, 'belay_bucket_replicas', 'Replicas that share the buckets.', ['name'], replicas),
  ];
  return {
    count: (change: (typeof CHANGES)[number]) => changes.inc({ name, change }),
    remove: () => removers.forEach((remove) => remove()),
  };
}
