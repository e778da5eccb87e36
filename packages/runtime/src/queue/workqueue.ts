// Decides when each key is worked on: never twice at once, never losing a wake-up, never spinning.
//
//          add                  a worker is free             outcome
//   ────────────────▶ ready ─────────────────────▶ running ───────────▶ done: the key is forgotten
//                       ▲                                               terminal: parked until the next `add`
//                       └── throttled ◀── waiting ◀──────────────────── requeue, retry
//                        (retries only)
//
// The state is a map, three linked lists and a heap. RxJS carries the work and the events, but holds no keys: an
// operator's buffer cannot merge, reorder or cancel them, and `groupBy` keeps memory for each key that it has seen.
import { mergeMap, Subject, type Observable } from 'rxjs';
import { TokenBucket } from '../util/token-bucket.ts';
import { backoffMs } from '../util/wait.ts';
import { Alarms } from './alarms.ts';
import type { KeyStatus, Outcome, QueueEvent, QueueOptions, Reason, WorkItem } from './contract.ts';
import { Lane, type Linked } from './lane.ts';
import { ReadyKeys } from './ready.ts';

/** No delay is shorter. */
export const FLOOR_MS = 5;
/** Where `spinDelayMs` stops growing. */
export const SPIN_LIMIT_MS = 30_000;

/** The delay for something that asks to run at once, and has done so this many times in a row. */
export function spinDelayMs(inARow: number): number {
  return Math.min(SPIN_LIMIT_MS, FLOOR_MS * 2 ** (inARow - 1));
}

/** Exists while its key is in one of the states above, and no longer. */
class Entry<Label extends string> implements Linked<Entry<Label>> {
  readonly key: string;
  lane: Lane<Entry<Label>> | undefined;
  ahead: Entry<Label> | undefined;
  behind: Entry<Label> | undefined;
  readySince = 0;
  reason: Reason<Label> = 'change';
  running = false;
  /** The key was added while it was running. That work may have read too early, so it runs once more. */
  dirty = false;
  /** The key was reset while it was running, so the outcome of that work no longer applies to it. */
  discarded = false;
  failures = 0;
  clamps = 0;
  error: unknown;
  /** The time that the last success asked for. It outlives failures, so that an error cannot lose a deadline. */
  deadline = Infinity;

  constructor(key: string) {
    this.key = key;
  }
}

interface Finished<Label extends string> {
  readonly entry: Entry<Label>;
  readonly item: WorkItem<Label>;
  readonly outcome: Outcome;
  readonly tookMs: number;
}

const THROTTLE = Symbol('the next retry token');

export class WorkQueue<Label extends string = never> {
  readonly #options: QueueOptions<Label>;
  readonly #entries = new Map<string, Entry<Label>>();
  readonly #ready = new ReadyKeys<Entry<Label>>(() => this.#dispatches.next());
  /** Retries whose backoff is over. Tokens are taken here, so a retry that a change overtakes costs none. */
  readonly #throttled = new Lane<Entry<Label>>();
  readonly #retryTokens: TokenBucket;
  readonly #alarms: Alarms<Entry<Label> | typeof THROTTLE>;
  /** Emits whenever a key and a worker may both be free. */
  readonly #dispatches = new Subject<void>();
  readonly #events = new Subject<QueueEvent<Label>>();
  readonly #drained = Promise.withResolvers<void>();
  #state: 'new' | 'started' | 'stopped' = 'new';
  #busyWorkers = 0;
  #dispatchScheduled = false;

  constructor(options: QueueOptions<Label>) {
    const { retriesPerSecond = 10, burst = 100 } = options.backoff ?? {};
    this.#options = options;
    this.#retryTokens = new TokenBucket(retriesPerSecond, burst);
    this.#alarms = new Alarms(options.clock, (entry, now) => this.#onAlarm(entry, now));

    const taken = this.#dispatches.pipe(mergeMap(() => this.#takeForFreeWorkers()));
    const finished = taken.pipe(mergeMap((entry) => this.#work(entry)));
    finished.subscribe({ next: (work) => this.#finish(work), complete: this.#drained.resolve });
  }

  get events(): Observable<QueueEvent<Label>> {
    return this.#events;
  }

  get depth() {
    return { fresh: this.#ready.fresh.size, backlog: this.#ready.backlog.size };
  }

  start(): void {
    if (this.#state === 'new') this.#state = 'started';
    this.#dispatches.next();
  }

  /** Starts nothing more, and resolves when the running keys have finished. */
  stop(): Promise<void> {
    this.#state = 'stopped';
    this.#alarms.clear();
    this.#dispatches.complete();
    return this.#drained.promise;
  }

  /** Something changed: the key runs as soon as it can, and once, however often this is called. */
  add(key: string, priority: 'change' | 'backlog' = 'change'): void {
    if (this.#state === 'stopped') return;
    const entry = this.#entries.get(key) ?? this.#create(key);
    if (entry.running) entry.dirty = true;
    else if (entry.lane !== this.#ready.fresh) {
      entry.reason = priority;
      this.#makeReady(entry, priority === 'change' ? this.#ready.fresh : this.#ready.backlog);
    }
  }

  /** Queues a key that is in none of the states above, so it never shortens a delay. Returns whether it did. */
  addIfAbsent(key: string, label: Label, delayMs: number): boolean {
    if (this.#state === 'stopped' || this.#entries.has(key)) return false;
    const entry = this.#create(key);
    entry.reason = label;
    if (delayMs === 0) this.#makeReady(entry, this.#ready.fresh);
    else {
      const now = this.#options.clock.now();
      this.#delay(entry, label, now + delayMs, now);
    }
    return true;
  }

  /** The key stands for something else now: drops its timer and backoff, and the outcome of work in progress. */
  reset(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#alarms.cancel(entry);
    entry.lane?.remove(entry);
    if (!entry.running) this.#entries.delete(key);
    else Object.assign(entry, new Entry(key), { running: true, discarded: true });
  }

  *status(): Iterable<KeyStatus<Label>> {
    for (const entry of this.#entries.values()) {
      const { key, reason, failures, error, lane } = entry;
      const dueAt = this.#alarms.dueAt(entry);
      const queued = lane === this.#throttled ? 'throttled' : lane && 'ready';
      const state = entry.running ? 'running' : (queued ?? (dueAt === undefined ? 'parked' : 'waiting'));
      yield { key, state, reason, failures, error, dueAt };
    }
  }

  #create(key: string): Entry<Label> {
    const entry = new Entry<Label>(key);
    this.#entries.set(key, entry);
    return entry;
  }

  #makeReady(entry: Entry<Label>, lane: Lane<Entry<Label>>): void {
    if (entry.lane === lane) return;
    const wasReady = entry.lane === this.#ready.backlog;
    this.#alarms.cancel(entry);
    lane.push(entry);
    if (!wasReady) {
      entry.readySince = performance.now();
      this.#events.next({ type: 'ready', key: entry.key });
    }
    // Work never starts inside the caller, who may be half-way through a batch of changes.
    if (this.#dispatchScheduled) return;
    this.#dispatchScheduled = true;
    queueMicrotask(() => {
      this.#dispatchScheduled = false;
      this.#dispatches.next();
    });
  }

  *#takeForFreeWorkers(): Iterable<Entry<Label>> {
    while (this.#state === 'started' && this.#busyWorkers < this.#options.concurrency) {
      const entry = this.#ready.take();
      if (!entry) return;
      entry.running = true;
      this.#busyWorkers++;
      yield entry;
    }
  }

  async #work(entry: Entry<Label>): Promise<Finished<Label>> {
    const { key, reason, failures, readySince } = entry;
    const item = { key, reason, attempt: failures + 1, now: this.#options.clock.now() };
    if (entry.deadline <= item.now) entry.deadline = Infinity;
    const startedAt = performance.now();
    this.#events.next({ type: 'started', item, waitedMs: startedAt - readySince });
    const outcome = await this.#options.work(item);
    return { entry, item, outcome, tookMs: performance.now() - startedAt };
  }

  #finish({ entry, item, outcome, tookMs }: Finished<Label>): void {
    const { dirty } = entry;
    const counts = !entry.discarded && this.#state !== 'stopped';
    entry.running = entry.dirty = entry.discarded = false;
    this.#busyWorkers--;
    if (counts) this.#schedule(entry, item, outcome);
    if (dirty) this.add(entry.key);
    else if (!counts || outcome.type === 'done') this.#entries.delete(entry.key);
    this.#events.next({ type: 'finished', item, tookMs, outcome: counts ? outcome : undefined });
    this.#dispatches.next();
  }

  /** The only place where an outcome becomes a due time. It reads the clock once, so no delay can come out negative. */
  #schedule(entry: Entry<Label>, item: WorkItem<Label>, outcome: Outcome): void {
    const { clock, backoff: { baseMs = FLOOR_MS, maxMs = 300_000 } = {}, random } = this.#options;
    const failed = outcome.type === 'retry' || outcome.type === 'terminal';
    const clampsBefore = entry.clamps;
    entry.clamps = 0;
    entry.failures = failed ? entry.failures + 1 : 0;
    entry.error = failed ? outcome.error : undefined;
    if (outcome.type === 'done') return void (entry.deadline = Infinity);

    const now = clock.now();
    switch (outcome.type) {
      case 'requeue': {
        const { request } = outcome;
        // A time that passed during the work was a fair request. One that had passed before it began would spin.
        const clamped = request.requeue === 'after' ? request.delayMs <= 0 : request.epochMs <= item.now;
        const askedFor = request.requeue === 'after' ? now + request.delayMs : request.epochMs;
        entry.clamps = clamped ? clampsBefore + 1 : 0;
        entry.deadline = Math.max(askedFor, now + (clamped ? spinDelayMs(entry.clamps) : FLOOR_MS));
        return this.#delay(entry, clamped ? 'clamp' : 'requeue', entry.deadline, now);
      }
      case 'retry': {
        const retryAt = Math.min(now + backoffMs(entry.failures, baseMs, maxMs, random), entry.deadline);
        return this.#delay(entry, 'retry', Math.max(now + FLOOR_MS, retryAt), now);
      }
      case 'terminal':
        entry.reason = 'terminal';
        if (entry.deadline < Infinity) this.#alarms.set(entry, Math.max(now + FLOOR_MS, entry.deadline), now);
    }
  }

  #delay(entry: Entry<Label>, reason: Reason<Label>, until: number, now: number): void {
    entry.reason = reason;
    this.#alarms.set(entry, until, now);
    this.#events.next({ type: 'delayed', key: entry.key, reason, delayMs: until - now });
  }

  #onAlarm(entry: Entry<Label> | typeof THROTTLE, now: number): void {
    if (entry !== THROTTLE) {
      if (entry.reason !== 'retry' || entry.deadline <= now) return this.#makeReady(entry, this.#ready.fresh);
      this.#throttled.push(entry);
      // The rate limit holds back retries, but not a deadline that falls due in the meantime.
      if (entry.deadline < Infinity) this.#alarms.set(entry, entry.deadline, now);
    }
    for (let next; (next = this.#throttled.first);) {
      const waitMs = this.#retryTokens.waitMs(now);
      if (waitMs > 0) return this.#alarms.set(THROTTLE, now + Math.ceil(waitMs), now);
      this.#retryTokens.take(now);
      this.#makeReady(next, this.#ready.fresh);
    }
  }
}
