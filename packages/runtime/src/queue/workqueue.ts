import { mergeMap, Subject } from 'rxjs';
import { TokenBucket } from '../util/token-bucket.ts';
import { backoffMs } from '../util/wait.ts';
import { Alarms } from './alarms.ts';
import type { KeyStatus, Outcome, QueueOptions, Turn, WaitReason } from './contract.ts';
import { Lane, type Linked } from './lane.ts';

/** No delay is shorter. */
export const FLOOR_MS = 5;
/** Where clamps in a row, and echoes in a row, stop backing off. */
export const SPIN_LIMIT_MS = 30_000;
/** The backlog gets one turn after this many fresh keys have passed it. */
const FRESH_PER_BACKLOG = 9;
/** How long the queue goes on starting work within one turn of the event loop. */
const SLICE_MS = 2;
const LONE_KEYS_PER_SLICE = 16;

/** Exists while its key is ready, running or waiting, or parked after a terminal failure; no longer. */
class Entry implements Linked<Entry> {
  readonly key: string;
  lane: Lane<Entry> | undefined;
  ahead: Entry | undefined;
  behind: Entry | undefined;
  readySince = 0;
  reason: WaitReason = 'change';
  running = false;
  /** A change arrived during the run, so one more follows. */
  dirty = false;
  /** The run in progress. Unset by `reset`, which is how that run's outcome is discarded. */
  turn: Turn | undefined;
  failures = 0;
  clamps = 0;
  echoes = 0;
  error: unknown;
  /** The time that the last success asked for. It outlives failures until a run has begun at or after it. */
  deadline = Infinity;

  constructor(key: string) {
    this.key = key;
  }
}

const THROTTLE = Symbol('the next retry token');

/** Decides when each key runs: never twice at once, never losing a wake-up, never spinning. */
export class WorkQueue {
  /** How many runs have begun. */
  turns = 0;
  readonly #options: QueueOptions;
  readonly #entries = new Map<string, Entry>();
  readonly #fresh = new Lane<Entry>();
  readonly #backlog = new Lane<Entry>();
  /** Retries whose backoff is over. Tokens are taken here, so a retry that a change overtakes costs none. */
  readonly #throttled = new Lane<Entry>();
  readonly #retryTokens: TokenBucket;
  readonly #alarms: Alarms<Entry | typeof THROTTLE>;
  /** Given at most `concurrency` entries at a time: mergeMap's own buffer is slow, and cannot merge or reorder. */
  readonly #dispatched = new Subject<Entry>();
  readonly #drained = Promise.withResolvers<void>();
  #state: 'new' | 'started' | 'stopped' = 'new';
  #active = 0;
  #freshInARow = 0;
  #pumpScheduled = false;
  #sliceEnd: number | undefined;

  constructor(options: QueueOptions) {
    this.#options = options;
    this.#retryTokens = new TokenBucket(
      options.backoff?.retriesPerSecond ?? 10,
      options.backoff?.burst ?? 100,
    );
    this.#alarms = new Alarms(options.clock, (entry, now) => this.#due(entry, now));
    this.#dispatched.pipe(mergeMap((entry) => this.#run(entry))).subscribe({
      next: () => this.#pump(),
      complete: this.#drained.resolve,
    });
  }

  get depth() {
    return { fresh: this.#fresh.size, backlog: this.#backlog.size };
  }

  /** Whether nothing is running or ready, and no retry, clamp or echo is pending. Requeues may be. */
  get idle(): boolean {
    for (const { running, lane, reason } of this.#entries.values()) {
      if (running || lane || (reason !== 'requeue' && reason !== 'terminal')) return false;
    }
    return true;
  }

  start(): void {
    if (this.#state === 'new') this.#state = 'started';
    this.#pump();
  }

  /** Starts nothing more, and resolves when the running keys have settled. */
  stop(): Promise<void> {
    this.#state = 'stopped';
    this.#alarms.clear();
    this.#dispatched.complete();
    return this.#drained.promise;
  }

  /** Something changed: the key runs as soon as it can, once, however often this is called. */
  add(key: string, priority: 'change' | 'backlog' = 'change'): void {
    if (this.#state === 'stopped') return;
    const entry = this.#entry(key);
    entry.echoes = 0;
    if (entry.running) entry.dirty = true;
    else if (entry.lane !== this.#fresh) {
      entry.reason = priority;
      this.#ready(entry, priority === 'change' ? this.#fresh : this.#backlog);
    }
  }

  /** A change that `turn` itself made has come back. It matters only if that run asked for nothing. */
  echo(turn: Turn): void {
    if (turn.onEcho === 'note') turn.onEcho = 'noted';
    if (turn.onEcho !== 'schedule') return;
    turn.onEcho = 'ignore';
    // If there is an entry, a later run has seen the write or soon will.
    if (this.#state === 'stopped' || this.#entries.has(turn.key)) return;
    const entry = this.#entry(turn.key);
    entry.echoes = turn.echoes + 1;
    entry.reason = 'echo';
    // Nearly every write has an echo. Only one that follows another is a sign of spinning, and worth a timer.
    if (turn.echoes === 0) return this.#ready(entry, this.#fresh);
    const now = this.#options.clock.now();
    this.#wait(entry, 'echo', now + spinDelayMs(turn.echoes), now);
  }

  /** The key stands for something else now: drops its timers and backoff, and the outcome of a run in progress. */
  reset(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#alarms.cancel(entry);
    entry.lane?.remove(entry);
    if (!entry.running) this.#entries.delete(key);
    else Object.assign(entry, new Entry(key), { running: true });
  }

  *status(): Iterable<KeyStatus> {
    for (const entry of this.#entries.values()) {
      const { key, reason, failures, error, lane } = entry;
      const dueAt = this.#alarms.dueAt(entry);
      const queued = lane === this.#throttled ? 'throttled' : lane && 'ready';
      const state = entry.running ? 'running' : (queued ?? (dueAt === undefined ? 'parked' : 'waiting'));
      yield { key, state, reason, failures, error, dueAt };
    }
  }

  #entry(key: string): Entry {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = new Entry(key)));
    return entry;
  }

  #ready(entry: Entry, lane: Lane<Entry>): void {
    if (entry.lane === lane) return;
    if (entry.lane !== this.#backlog) {
      entry.readySince = performance.now();
      this.#options.onReady?.();
    }
    this.#alarms.cancel(entry);
    lane.push(entry);
    // Work never starts inside the caller, who may be half-way through a batch of changes.
    if (this.#pumpScheduled) return;
    this.#pumpScheduled = true;
    queueMicrotask(() => {
      this.#pumpScheduled = false;
      this.#pump();
    });
  }

  #pump(): void {
    while (this.#state === 'started' && this.#active < this.#options.concurrency) {
      const backlogIsOwed = this.#freshInARow >= FRESH_PER_BACKLOG;
      const entry = (backlogIsOwed && this.#backlog.first) || this.#fresh.first || this.#backlog.first;
      if (!entry || this.#mustYield()) return;
      this.#freshInARow = entry.lane === this.#fresh && this.#backlog.first ? this.#freshInARow + 1 : 0;
      entry.lane?.remove(entry);
      this.#dispatched.next(entry);
    }
  }

  /** Handlers that never wait for I/O would otherwise keep watches, probes and the lease off the event loop. */
  #mustYield(): boolean {
    if (this.#sliceEnd !== undefined) return performance.now() > this.#sliceEnd;
    // A lone key, the usual case, pays for no timer. A chain of lone keys is caught within a few links.
    if (this.#fresh.size + this.#backlog.size === 1 && this.turns % LONE_KEYS_PER_SLICE !== 0) return false;
    this.#sliceEnd = performance.now() + SLICE_MS;
    setImmediate(() => {
      this.#sliceEnd = undefined;
      this.#pump();
    });
    return false;
  }

  async #run(entry: Entry): Promise<void> {
    const { key, echoes } = entry;
    const now = this.#options.clock.now();
    const waitedMs = performance.now() - entry.readySince;
    const turn: Turn = { key, attempt: entry.failures + 1, now, waitedMs, echoes, onEcho: 'note' };
    if (entry.deadline <= now) entry.deadline = Infinity;
    entry.turn = turn;
    entry.running = true;
    this.#active++;
    this.turns++;
    const outcome = await this.#options.work(turn);
    this.#active--;
    entry.running = false;

    const echoed = turn.onEcho === 'noted';
    const counts = entry.turn === turn && this.#state !== 'stopped';
    turn.onEcho = counts && outcome.type === 'done' ? 'schedule' : 'ignore';
    entry.turn = undefined;
    if (counts) this.#settle(entry, turn, outcome);

    if (entry.dirty) {
      entry.dirty = false;
      this.add(key);
    } else if (!counts || outcome.type === 'done') {
      this.#entries.delete(key);
      if (echoed) this.echo(turn);
    }
  }

  /** The only place where an outcome becomes a due time, from one reading of the clock. */
  #settle(entry: Entry, turn: Turn, outcome: Outcome): void {
    const { clock, backoff, random } = this.#options;
    const failed = outcome.type === 'retry' || outcome.type === 'terminal';
    const clampsBefore = entry.clamps;
    entry.clamps = entry.echoes = 0;
    entry.failures = failed ? entry.failures + 1 : 0;
    entry.error = failed ? outcome.error : undefined;

    switch (outcome.type) {
      case 'done':
        entry.deadline = Infinity;
        return;
      case 'requeue': {
        const { request } = outcome;
        const now = clock.now();
        const clamped = request.requeue === 'after' ? request.delayMs <= 0 : request.epochMs <= turn.now;
        const askedFor = request.requeue === 'after' ? now + request.delayMs : request.epochMs;
        entry.clamps = clamped ? clampsBefore + 1 : 0;
        entry.deadline = Math.max(askedFor, now + (clamped ? spinDelayMs(entry.clamps) : FLOOR_MS));
        return this.#wait(entry, clamped ? 'clamp' : 'requeue', entry.deadline, now);
      }
      case 'retry': {
        const now = clock.now();
        const delayMs = backoffMs(
          entry.failures,
          backoff?.baseMs ?? FLOOR_MS,
          backoff?.maxMs ?? 300_000,
          random,
        );
        return this.#wait(
          entry,
          'retry',
          Math.max(now + FLOOR_MS, Math.min(now + delayMs, entry.deadline)),
          now,
        );
      }
      case 'terminal': {
        entry.reason = 'terminal';
        if (entry.deadline === Infinity) return;
        const now = clock.now();
        return this.#alarms.set(entry, Math.max(now + FLOOR_MS, entry.deadline), now);
      }
    }
  }

  #wait(entry: Entry, reason: WaitReason, until: number, now: number): void {
    entry.reason = reason;
    this.#alarms.set(entry, until, now);
    this.#options.onDelay?.(reason);
  }

  #due(entry: Entry | typeof THROTTLE, now: number): void {
    if (entry !== THROTTLE) {
      if (entry.reason !== 'retry' || entry.deadline <= now) return this.#ready(entry, this.#fresh);
      this.#throttled.push(entry);
      // The rate limit holds back retries, never a deadline.
      if (entry.deadline < Infinity) this.#alarms.set(entry, entry.deadline, now);
    }
    for (let next; (next = this.#throttled.first);) {
      const waitMs = this.#retryTokens.waitMs(now);
      if (waitMs > 0) return this.#alarms.set(THROTTLE, now + Math.ceil(waitMs), now);
      this.#retryTokens.take(now);
      this.#ready(next, this.#fresh);
    }
  }
}

function spinDelayMs(inARow: number): number {
  return Math.min(SPIN_LIMIT_MS, FLOOR_MS * 2 ** (inARow - 1));
}
