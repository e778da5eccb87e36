import type { Registry } from 'prom-client';
import { counter } from '../util/metrics.ts';

export type ClientMetrics = ReturnType<typeof clientMetrics>;

export function clientMetrics(registry: Registry) {
  return {
    mismatches: counter(
      registry,
      'belay_incarnation_mismatches_total',
      'Calls refused because their object was replaced or is gone.',
      ['controller', 'kind', 'verb', 'reason'],
    ),
    conflicts: counter(
      registry,
      'belay_conflict_retries_total',
      'Writes made again because another writer came first.',
      ['controller', 'kind'],
    ),
  };
}
