import type { Registry } from 'prom-client';
import { gauge } from '../util/metrics.ts';
import * as prom from '../util/prom-client.cjs';

/** prom-client's default metrics would wake an idle sidecar a hundred times a second. These cost nothing at rest. */
export function registryWithProcessMetrics(): Registry {
  const registry = new prom.Registry();
  const startedAt = Math.round(performance.timeOrigin / 1000);
  gauge(registry, 'process_start_time_seconds', 'When the process started.', [], () => [[{}, startedAt]]);
  gauge(registry, 'process_resident_memory_bytes', 'Resident memory.', [], () => [
    [{}, process.memoryUsage.rss()],
  ]);
  gauge(registry, 'nodejs_heap_size_used_bytes', 'Heap in use.', [], () => [
    [{}, process.memoryUsage().heapUsed],
  ]);
  new prom.Counter({
    name: 'process_cpu_seconds_total',
    help: 'User and system CPU time.',
    registers: [registry],
    collect() {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });
  return registry;
}
