import { hostname } from 'node:os';
import type { Logger } from 'pino';
import { NamespaceTerminatingError } from '../api/refusal.ts';
import type { Caller } from '../client/caller.ts';
import type { EventReport } from '../controller/deps.ts';
import { toTimestamp } from '../model/conditions.ts';
import { hasStatus, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import type { KubeObject } from '../model/objects.ts';
import { steadyClockOf } from '../util/clock.ts';
import { TokenBucket } from '../util/token-bucket.ts';
import { settlesWithin } from '../util/wait.ts';
import { STOP_STEP_MS, type Runnable } from './runnable.ts';

// client-go's limits.
const BURST = 25;
const REFILL_SECONDS = 300;
const MAX_REMEMBERED = 4096;
const MAX_PENDING = 1000;
const MAX_MESSAGE_LENGTH = 1024;

/** Equal reports are one Event, with a count. */
interface Series {
  readonly event: { readonly metadata: { readonly namespace: string; readonly name: string } };
  count: number;
  lastAt: number;
  stored: boolean;
}

/** Sends Events one at a time, in the background. A failure is logged, and never reaches the handler. */
export class EventRecorder implements Runnable {
  readonly #caller: Caller;
  readonly #log: Logger;
  readonly #series = new Map<string, Series>();
  readonly #budgets = new Map<string, TokenBucket>();
  readonly #pending = new Set<Series>();
  #sending: Promise<void> | undefined;
  #failing = false;

  constructor(caller: Caller, log: Logger) {
    this.#caller = caller;
    this.#log = log;
  }

  record(object: KubeObject, report: EventReport, now: number): void {
    const { controller, type, reason, message } = report;
    if (type !== 'Normal' && type !== 'Warning') {
      throw new TypeError("ctx.event takes 'Normal' or 'Warning', then a one-word reason, then a message.");
    }
    const source = `${controller} ${object.metadata.uid} ${type}`;
    const series = getOrCreateRecent(
      this.#series,
      `${source} ${reason} ${message.slice(0, MAX_MESSAGE_LENGTH)}`,
      () => newSeries(object, report, now),
    );
    series.count++;
    series.lastAt = now;

    const budget = getOrCreateRecent(this.#budgets, source, () => new TokenBucket(1 / REFILL_SECONDS, BURST));
    const elapsed = steadyClockOf(this.#caller.clock).now();
    if (this.#pending.has(series) || this.#pending.size >= MAX_PENDING || budget.waitMs(elapsed) > 0) return;
    budget.take(elapsed);
    this.#pending.add(series);
    this.#sending ??= this.#sendAll();
  }

  get busy(): boolean {
    return this.#sending !== undefined;
  }

  async stop(): Promise<void> {
    if (this.#sending) await settlesWithin(this.#sending, STOP_STEP_MS);
  }

  async #sendAll(): Promise<void> {
    for (const series of this.#pending) {
      this.#pending.delete(series);
      try {
        await this.#send(series);
        this.#failing = false;
      } catch (error) {
        if (error instanceof NamespaceTerminatingError) continue;
        this.#log[this.#failing ? 'debug' : 'warn'](`An Event was dropped. ${messageOf(error)}`);
        this.#failing = true;
      }
    }
    this.#sending = undefined;
  }

  async #send(series: Series): Promise<void> {
    const { connection, permit } = this.#caller;
    const request = { kind: kinds.Event, ...series.event.metadata, permit };
    const progress = { count: series.count, lastTimestamp: toTimestamp(series.lastAt) };
    if (series.stored) {
      try {
        await connection.send({ ...request, verb: 'patch', format: 'merge', body: JSON.stringify(progress) });
        return;
      } catch (error) {
        // The server deletes Events after an hour, so a long series has to be created again.
        if (!hasStatus(error, 404)) throw error;
      }
    }
    // Set first: if the reply is lost, a patch finds out whether it landed.
    series.stored = true;
    await connection.send({
      ...request,
      verb: 'create',
      body: JSON.stringify({ ...series.event, ...progress }),
    });
  }
}

function newSeries(
  { apiVersion, kind, metadata }: KubeObject,
  { controller, type, reason, message }: EventReport,
  now: number,
): Series {
  const { namespace, name, uid, resourceVersion } = metadata;
  const stem =
    name
      .slice(0, 200)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '') || 'event';
  const event = {
    metadata: { namespace: namespace ?? 'default', name: `${stem}.${crypto.randomUUID().slice(-12)}` },
    involvedObject: { apiVersion, kind, namespace, name, uid, resourceVersion },
    type,
    reason,
    message: message.slice(0, MAX_MESSAGE_LENGTH),
    source: { component: controller },
    reportingComponent: controller,
    reportingInstance: hostname(),
    firstTimestamp: toTimestamp(now),
  };
  return { event, count: 0, lastAt: now, stored: false };
}

/** A map as a cache that forgets what was used longest ago. */
function getOrCreateRecent<V>(map: Map<string, V>, key: string, create: () => V): V {
  const value = map.get(key) ?? create();
  map.delete(key);
  map.set(key, value);
  if (map.size > MAX_REMEMBERED) map.delete(map.keys().next().value!);
  return value;
}
