import type { Counter, Histogram, Registry } from 'prom-client';
import * as prom from './prom-client.cjs';

// Clients and managers may share a registry, so each metric is made by whoever asks for it first.

export function counter<L extends string>(registry: Registry, name: string, help: string, labelNames: L[]) {
  const existing = registry.getSingleMetric<L>(name) as Counter<L> | undefined;
  return (
    existing ?? new prom.Counter({ name, help, labelNames, registers: [registry], collect: flushBatches })
  );
}

export function histogram<L extends string>(
  registry: Registry,
  name: string,
  help: string,
  labelNames: L[],
  buckets: number[],
) {
  const existing = registry.getSingleMetric<L>(name) as Histogram<L> | undefined;
  return (
    existing ??
    new prom.Histogram({ name, help, labelNames, buckets, registers: [registry], collect: flushBatches })
  );
}

const BATCH_SIZE = 256;
const unflushed = new WeakMap<object, Set<() => void>>();

function flushBatches(this: object): void {
  for (const flush of unflushed.get(this) ?? []) flush();
}

/**
 * Records into one series from a hot path. prom-client hashes and checks the labels each time, which costs far less
 * in a burst, so values wait for a full batch or the next scrape.
 */
export function series(
  metric: Counter | Histogram,
  labels: Record<string, string | number>,
): (value?: number) => void {
  const flushes = unflushed.get(metric) ?? new Set();
  unflushed.set(metric, flushes);
  const values: number[] = [];
  const flush = () => {
    flushes.delete(flush);
    if ('inc' in metric) metric.inc(labels, values.splice(0).length);
    else for (const value of values.splice(0)) metric.observe(labels, value);
  };
  return (value = 1) => {
    const waiting = values.push(value);
    if (waiting === 1) flushes.add(flush);
    else if (waiting === BATCH_SIZE) flush();
  };
}

export type Sample = readonly [labels: Record<string, string>, value: number];
const samplers = new WeakMap<object, Set<() => Sample[]>>();

/** A gauge that is read at each scrape, so it costs nothing in between. Returns a function that withdraws it. */
export function gauge(
  registry: Registry,
  name: string,
  help: string,
  labelNames: string[],
  sample: () => Sample[],
) {
  const metric =
    registry.getSingleMetric(name) ??
    new prom.Gauge({
      name,
      help,
      labelNames,
      registers: [registry],
      collect() {
        this.reset();
        for (const read of samplers.get(this) ?? [])
          for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  const all = samplers.get(metric) ?? new Set();
  samplers.set(metric, all.add(sample));
  return () => void all.delete(sample);
}
