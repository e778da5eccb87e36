import type { Registry } from 'prom-client';
import { counter, gauge, histogram, series, type Sample } from '../util/metrics.ts';
import type { QueueEvent } from '../queue/contract.ts';
import type { WorkQueue } from '../queue/workqueue.ts';

// Names, labels and buckets are controller-runtime's, so that existing dashboards work.
// prettier-ignore
const RECONCILE_BUCKETS = [
  0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5,
  1.75, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 40, 50, 60,
];
const QUEUE_BUCKETS = [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1000];

export type ControllerMetrics = ReturnType<typeof controllerMetrics>;

/** One controller's counters and histograms, each starting at zero. */
export function controllerMetrics(registry: Registry, controller: string) {
  const own = { controller };
  const queue = { name: controller, controller };

  function count(name: string, help: string, labels: Record<string, string>): () => void {
    const metric = counter(registry, name, help, Object.keys(labels));
    metric.inc(labels, 0);
    return series(metric, labels);
  }
  function time(
    name: string,
    help: string,
    labels: Record<string, string>,
    buckets: number[],
  ): (seconds: number) => void {
    const metric = histogram(registry, name, help, Object.keys(labels), buckets);
    metric.zero(labels);
    return series(metric, labels);
  }
  const result = (result: string) =>
    count('controller_runtime_reconcile_total', 'Reconciles, by result.', { controller, result });
  const retry = (reason: string) =>
    count('belay_reconcile_retries_total', 'Reconciles that failed and will be tried again.', {
      controller,
      reason,
    });

  const clamped = count('belay_requeue_clamped_total', 'Requeues for a time that had already come.', own);
  const added = count('workqueue_adds_total', 'Times that an object became ready to be reconciled.', queue);
  const delayed = count(
    'workqueue_retries_total',
    'Delayed adds of any kind, healthy requeues included.',
    queue,
  );
  const queueTime = time(
    'workqueue_queue_duration_seconds',
    'Time from being ready to being reconciled.',
    queue,
    QUEUE_BUCKETS,
  );
  const workTime = time(
    'workqueue_work_duration_seconds',
    'Time for which a worker was held.',
    queue,
    QUEUE_BUCKETS,
  );

  // Belay has no result that stands for controller-runtime's deprecated `Requeue: true`, but dashboards ask for it.
  result('requeue');
  return {
    results: { success: result('success'), requeueAfter: result('requeue_after'), error: result('error') },
    retries: {
      error: retry('error'),
      timeout: retry('timeout'),
      mismatch: retry('mismatch'),
      badResult: retry('bad_result'),
    },
    error: count('controller_runtime_reconcile_errors_total', 'Reconciles that failed.', own),
    terminal: count(
      'controller_runtime_terminal_reconcile_errors_total',
      'Reconciles that threw TerminalError.',
      own,
    ),
    panic: count(
      'controller_runtime_reconcile_panics_total',
      'Reconciles that threw a TypeError or the like.',
      own,
    ),
    timeout: count(
      'controller_runtime_reconcile_timeouts_total',
      'Reconciles that went past timeoutMs.',
      own,
    ),
    fight: count(
      'belay_write_fights_total',
      'Reconciles put off because of a fight with another writer.',
      own,
    ),
    onQueueEvent(this: void, event: QueueEvent): void {
      switch (event.type) {
        case 'ready':
          return added();
        case 'delayed':
          if (event.reason === 'clamp') clamped();
          return delayed();
        case 'started':
          return queueTime(event.waitedMs / 1000);
        case 'finished':
          return workTime(event.tookMs / 1000);
      }
    },
    reconcileTime: time(
      'controller_runtime_reconcile_time_seconds',
      'Time in the handler.',
      own,
      RECONCILE_BUCKETS,
    ),
  };
}

interface Load {
  readonly queue: Pick<WorkQueue, 'depth'>;
  readonly concurrency: number;
  readonly handlers: { runningMs(): number[]; stuck(): number };
}

/** Registers one controller's gauges, and returns a function that removes them. */
export function controllerGauges(registry: Registry, controller: string, load: Load): () => void {
  const own = { controller };
  const queue = { name: controller, controller };
  const one = (name: string, help: string, labels: Record<string, string>, read: () => number) =>
    gauge(registry, name, help, Object.keys(labels), () => [[labels, read()]]);
  const depth = (): Sample[] => [
    [{ ...queue, priority: '0' }, load.queue.depth.fresh],
    [{ ...queue, priority: '-100' }, load.queue.depth.backlog],
  ];
  const all = [
    gauge(
      registry,
      'workqueue_depth',
      'Objects that are ready to be reconciled.',
      ['name', 'controller', 'priority'],
      depth,
    ),
    one(
      'controller_runtime_max_concurrent_reconciles',
      'The concurrency option.',
      own,
      () => load.concurrency,
    ),
    one(
      'controller_runtime_active_workers',
      'Reconciles in progress.',
      own,
      () => load.handlers.runningMs().length,
    ),
    one('belay_stuck_handlers', 'Handlers that have ignored their timeout.', own, () =>
      load.handlers.stuck(),
    ),
    one('workqueue_unfinished_work_seconds', 'Total age of the reconciles in progress.', queue, () =>
      load.handlers.runningMs().reduce((sum, ms) => sum + ms / 1000, 0),
    ),
    one(
      'workqueue_longest_running_processor_seconds',
      'Age of the oldest reconcile in progress.',
      queue,
      () => Math.max(0, ...load.handlers.runningMs()) / 1000,
    ),
  ];
  return () => all.forEach((remove) => remove());
}
