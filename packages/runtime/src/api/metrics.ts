import type { Registry } from 'prom-client';
import { getOrCreate } from '../util/maps.ts';
import { counter, histogram, series } from '../util/metrics.ts';

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60];

/** client-go's request metrics. Returns what records one request; one that got no answer has no status. */
export function requestMetrics(registry: Registry, host: string) {
  const requests = counter(registry, 'rest_client_requests_total', 'Requests to the API server.', [
    'code',
    'method',
    'host',
  ]);
  const help = 'Time until the API server began to answer.';
  const durations = histogram(
    registry,
    'rest_client_request_duration_seconds',
    help,
    ['verb', 'host'],
    BUCKETS,
  );
  const byMethod = new Map<
    string,
    { time: (seconds: number) => void; counts: Map<number | string, () => void> }
  >();

  return (method: string, status?: number, seconds?: number): void => {
    const { time, counts } = getOrCreate(byMethod, method, () => ({
      time: series(durations, { verb: method, host }),
      counts: new Map(),
    }));
    const code = status ?? '<error>';
    getOrCreate(counts, code, () => series(requests, { code, method, host }))();
    if (seconds !== undefined) time(seconds);
  };
}
