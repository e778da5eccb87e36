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
import { filter, mergeMap, Subject, type Observable } from 'rxjs';
import type { Requeue } from '../model/results.ts';
import { steadyClockOf } from '../util/clock.ts';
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

/** `requeueAt` names a time of the wall clock, and follows it if it is set. All else is measured in elapsed time. */
interface Deadline {
  readonly clock: 'steady' | 'wall';
  readonly at: number;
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
  holdsWorker = false;
  /** The key was added while it was running. That work may have read too early, so it runs once more. */
  dirty: { readonly reason: Reason<Label>; readonly delayMs: number } | undefined = undefined;
  /** The key was reset while it was running, so the outcome of that work no longer applies to it. */
  discarded = false;
  failures = 0;
  clamps = 0;
  error: unknown;
  /** The time that the last success asked for. It outlives failures, so that an error cannot lose a deadline. */
  deadline: Deadline | undefined = undefined;
  notes: unknown[] | undefined;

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

export class WorkQueue<Label extends string = never, Note = unknown> {
  readonly #options: QueueOptions<Label>;
  readonly #entries = new Map<string, Entry<Label>>();
  readonly #ready = new ReadyKeys<Entry<Label>>(() => this.#dispatches.next());
  /** Retries whose backoff is over. Tokens are taken here, so a retry that a change overtakes costs none. */
  readonly #throttled = new Lane<Entry<Label>>();
  readonly #retryTokens: TokenBucket;
  readonly #alarms: Record<Deadline['clock'], Alarms<Entry<Label> | typeof THROTTLE>>;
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
    const wall = new Alarms(options.clock, (entry: Entry<Label> | typeof THROTTLE) => this.#onAlarm(entry));
    const steady = steadyClockOf(options.clock);
    this.#alarms = {
      wall,
      steady: steady === wall.clock ? wall : new Alarms(steady, (entry) => this.#onAlarm(entry)),
    };

    const taken = this.#dispatches.pipe(
      filter(() => this.#ready.size > 0),
      mergeMap(() => this.#takeForFreeWorkers()),
    );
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
    this.#alarms.steady.clear();
    this.#alarms.wall.clear();
    this.#dispatches.complete();
    return this.#drained.promise;
  }

  /** Something changed: the key runs as soon as it can, and once, however often this is called. */
  add(key: string, priority: 'change' | 'backlog' = 'change'): void {
    if (this.#refuses(key)) return;
    const entry = this.#entries.get(key) ?? this.#create(key);
    if (entry.running) entry.dirty = { reason: 'change', delayMs: 0 };
    else if (priority === 'change' || entry.lane !== this.#ready.fresh) {
      entry.reason = priority;
      this.#makeReady(entry, priority === 'change' ? this.#ready.fresh : this.#ready.backlog);
    }
  }

  /** Queues a key that is in none of the states above, so it never shortens a delay. Returns whether it did. */
  addIfAbsent(key: string, label: Label, delayMs: number): boolean {
    if (this.#refuses(key) || this.#entries.has(key)) return false;
    const entry = this.#create(key);
    entry.reason = label;
    if (delayMs === 0) this.#makeReady(entry, this.#ready.fresh);
    else this.#delay(entry, label, delayMs);
    return true;
  }

  /** As `add`, but the key waits for up to `delayMs`, unless something else makes it due sooner. */
  addWithin(key: string, label: Reason<Label>, delayMs: number): void {
    if (delayMs === 0) return this.add(key);
    if (this.#refuses(key)) return;
    const entry = this.#entries.get(key) ?? this.#create(key);
    if (entry.running) entry.dirty ??= { reason: label, delayMs };
    else if (!entry.lane && this.#now('wall') + delayMs < (this.#dueAt(entry) ?? Infinity))
      this.#delay(entry, label, delayMs);
  }

  /** Lets another key have this one's worker. The key itself stays taken until its work has finished. */
  releaseWorker(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry?.holdsWorker) return;
    entry.holdsWorker = false;
    this.#busyWorkers--;
    this.#dispatches.next();
  }

  /** Drops the key's timer and backoff, and the outcome of work in progress, as when its object has been replaced. */
  reset(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#cancelAlarms(entry);
    entry.lane?.remove(entry);
    if (!entry.running) this.#entries.delete(key);
    else
      Object.assign(entry, new Entry(key), {
        running: true,
        holdsWorker: entry.holdsWorker,
        discarded: true,
      });
  }

  /** Notes for the key's next work, to which the caller may add. Undefined if the key is not in the queue. */
  notesOf(key: string): Note[] | undefined {
    const entry = this.#entries.get(key);
    return entry && ((entry.notes ??= []) as Note[]);
  }

  /** Call as work on the key starts. Whatever is noted from then on is for the work after it. */
  takeNotes(key: string): Note[] | undefined {
    const entry = this.#entries.get(key);
    const notes = entry?.notes as Note[] | undefined;
    if (entry) entry.notes = undefined;
    return notes;
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  *status(): Iterable<KeyStatus<Label>> {
    for (const entry of this.#entries.values()) {
      const { key, reason, failures, error, lane } = entry;
      const dueAt = this.#dueAt(entry);
      const queued = lane === this.#throttled ? 'throttled' : lane && 'ready';
      const state = entry.running ? 'running' : (queued ?? (dueAt === undefined ? 'parked' : 'waiting'));
      yield { key, state, reason, failures, error, dueAt };
    }
  }

  #refuses(key: string): boolean {
    return this.#state === 'stopped' || this.#options.accepts?.(key) === false;
  }

  #create(key: string): Entry<Label> {
    const entry = new Entry<Label>(key);
    this.#entries.set(key, entry);
    return entry;
  }

  #makeReady(entry: Entry<Label>, lane: Lane<Entry<Label>>): void {
    if (entry.lane === lane) return;
    const wasReady = entry.lane === this.#ready.backlog;
    this.#cancelAlarms(entry);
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
      entry.running = entry.holdsWorker = true;
      this.#busyWorkers++;
      yield entry;
    }
  }

  async #work(entry: Entry<Label>): Promise<Finished<Label>> {
    const { key, reason, failures, readySince } = entry;
    const item = { key, reason, attempt: failures + 1, now: this.#options.clock.now() };
    if (this.#untilDeadlineMs(entry) <= 0) entry.deadline = undefined;
    const startedAt = performance.now();
    this.#events.next({ type: 'started', item, waitedMs: startedAt - readySince });
    const outcome = await this.#options.work(item);
    return { entry, item, outcome, tookMs: performance.now() - startedAt };
  }

  #finish({ entry, item, outcome, tookMs }: Finished<Label>): void {
    const { dirty } = entry;
    const counts = !entry.discarded && this.#state !== 'stopped';
    if (entry.holdsWorker) this.#busyWorkers--;
    entry.running = entry.holdsWorker = entry.discarded = false;
    entry.dirty = undefined;
    if (counts) this.#schedule(entry, item, outcome);
    if (dirty && !this.#refuses(entry.key)) this.addWithin(entry.key, dirty.reason, dirty.delayMs);
    else if (!counts || outcome.type === 'done') this.#entries.delete(entry.key);
    this.#events.next({ type: 'finished', item, tookMs, outcome: counts ? outcome : undefined });
    this.#dispatches.next();
  }

  /** The only place where an outcome becomes a delay. Each is computed once, and is never below the floor. */
  #schedule(entry: Entry<Label>, item: WorkItem<Label>, outcome: Outcome): void {
    const { backoff: { baseMs = FLOOR_MS, maxMs = 300_000 } = {}, random } = this.#options;
    const failed = outcome.type === 'retry' || outcome.type === 'terminal';
    const clamped = outcome.type === 'requeue' && isOverdue(outcome.request, item);
    entry.clamps = clamped ? entry.clamps + 1 : 0;
    entry.failures = failed ? entry.failures + 1 : 0;
    entry.error = failed ? outcome.error : undefined;

    switch (outcome.type) {
      case 'done':
        entry.deadline = undefined;
        return;
      case 'requeue': {
        const { request } = outcome;
        const askedMs = request.requeue === 'after' ? request.delayMs : request.epochMs - this.#now('wall');
        const delayMs = clamped ? spinDelayMs(entry.clamps) : Math.max(FLOOR_MS, askedMs);
        entry.deadline =
          request.requeue === 'at' && delayMs === askedMs
            ? { clock: 'wall', at: request.epochMs }
            : { clock: 'steady', at: this.#now('steady') + delayMs };
        entry.reason = clamped ? 'clamp' : 'requeue';
        this.#alarms[entry.deadline.clock].set(entry, entry.deadline.at);
        return this.#events.next({ type: 'delayed', key: entry.key, reason: entry.reason, delayMs });
      }
      case 'retry':
        this.#awaitDeadline(entry);
        return this.#delay(
          entry,
          'retry',
          Math.max(FLOOR_MS, backoffMs(entry.failures, baseMs, maxMs, random)),
        );
      case 'terminal':
        entry.reason = 'terminal';
        return this.#awaitDeadline(entry);
    }
  }

  #delay(entry: Entry<Label>, reason: Reason<Label>, delayMs: number): void {
    entry.reason = reason;
    this.#alarms.steady.set(entry, this.#now('steady') + delayMs);
    this.#events.next({ type: 'delayed', key: entry.key, reason, delayMs });
  }

  /** Sets the alarm for a deadline that an earlier success left, if there is one. */
  #awaitDeadline(entry: Entry<Label>): void {
    if (!entry.deadline) return;
    if (this.#untilDeadlineMs(entry) < FLOOR_MS)
      this.#alarms.steady.set(entry, this.#now('steady') + FLOOR_MS);
    else this.#alarms[entry.deadline.clock].set(entry, entry.deadline.at);
  }

  #onAlarm(entry: Entry<Label> | typeof THROTTLE): void {
    if (entry !== THROTTLE) {
      if (entry.reason !== 'retry' || this.#untilDeadlineMs(entry) <= 0)
        return this.#makeReady(entry, this.#ready.fresh);
      this.#throttled.push(entry);
      // The rate limit holds back retries, but not a deadline that falls due in the meantime.
      this.#awaitDeadline(entry);
    }
    const now = this.#now('steady');
    for (let next; (next = this.#throttled.first);) {
      const waitMs = this.#retryTokens.waitMs(now);
      if (waitMs > 0) return this.#alarms.steady.set(THROTTLE, now + Math.ceil(waitMs));
      this.#retryTokens.take(now);
      this.#makeReady(next, this.#ready.fresh);
    }
  }

  #cancelAlarms(entry: Entry<Label>): void {
    this.#alarms.steady.cancel(entry);
    this.#alarms.wall.cancel(entry);
  }

  #now(clock: Deadline['clock']): number {
    return this.#alarms[clock].clock.now();
  }

  #untilDeadlineMs({ deadline }: Entry<Label>): number {
    return deadline ? deadline.at - this.#now(deadline.clock) : Infinity;
  }

  /** The earlier of its alarms, as a time of the wall clock. */
  #dueAt(entry: Entry<Label>): number | undefined {
    const { steady, wall } = this.#alarms;
    const offset = steady === wall ? 0 : this.#now('wall') - this.#now('steady');
    const dueAt = Math.min(wall.dueAt(entry) ?? Infinity, (steady.dueAt(entry) ?? Infinity) + offset);
    return dueAt === Infinity ? undefined : dueAt;
  }
}

/** A time that passed during the work was a fair request. One that had passed before the work began would spin. */
function isOverdue(request: Requeue, { now }: WorkItem): boolean {
  return request.requeue === 'after' ? request.delayMs <= 0 : request.epochMs <= now;
}
