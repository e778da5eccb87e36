import { ApiError, hasStatus, isTransient, messageOf } from '../../model/errors.ts';
import { markReported } from '../../util/thrown.ts';
import { backoffMs, sleep } from '../../util/wait.ts';
import type { ReflectorOptions } from '../reflector.ts';
import { WATCH_RETRY } from '../watch-health.ts';

const CONCURRENCY = 8;
/** The pause after a retry that failed too. With many waiting it is short, so that each gets its turn. */
const MIN_PAUSE_MS = 250;
/** While the same failure goes on, it is warned of again this often. */
const REMINDER_MS = 600_000;

interface Task {
  readonly request: () => Promise<unknown>;
  readonly signal: AbortSignal | undefined;
  readonly onFailure: ((error: unknown) => void) | undefined;
  readonly done: () => void;
}

/** Tasks that have failed, and are retried one at a time. */
interface RetryQueue {
  readonly tasks: Set<Task>;
  isRetrying: boolean;
}

/**
 * Runs the requests of one kind's on-demand informers. If a thousand objects read a kind that is forbidden, a thousand
 * informers fail alike. With a backoff and a log each they would flood the server and the log, so here they wait in a
 * queue, are retried one at a time, and are reported once.
 */
export class Relister {
  readonly #options: ReflectorOptions;
  readonly #fresh = new Set<Task>();
  /** A refusal such as a 403 may last for ever, so tasks that failed for a transient reason have a queue of their own. */
  readonly #refused: RetryQueue = { tasks: new Set(), isRetrying: false };
  readonly #transient: RetryQueue = { tasks: new Set(), isRetrying: false };
  /** By status code, when it was last warned of. */
  readonly #warnedAt = new Map<number | undefined, number>();
  #running = 0;

  constructor(options: ReflectorOptions) {
    this.#options = options;
  }

  /** Calls `request` until it succeeds or the signal aborts. Resolves in either case. */
  run(request: Task['request'], signal?: AbortSignal, onFailure?: Task['onFailure']): Promise<void> {
    return new Promise((resolve) => {
      const done = () => {
        for (const tasks of [this.#fresh, this.#refused.tasks, this.#transient.tasks]) tasks.delete(task);
        signal?.removeEventListener('abort', done);
        resolve();
      };
      const task = { request, signal, onFailure, done };
      signal?.addEventListener('abort', done);
      this.#fresh.add(task);
      if (this.#running < CONCURRENCY) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#running++;
    for (const task of this.#fresh) {
      this.#fresh.delete(task);
      await this.#try(task);
    }
    this.#running--;
  }

  /** A success is followed by the next try at once, since whatever was wrong has probably been mended for all. */
  async #retry(queue: RetryQueue, firstError: unknown): Promise<void> {
    queue.isRetrying = true;
    for (let error = firstError, failures = 1; queue.tasks.size > 0; failures = error ? failures + 1 : 0) {
      const [task] = queue.tasks;
      if (failures > 0) {
        const pauseMs = backoffMs(failures, WATCH_RETRY.baseMs, WATCH_RETRY.maxMs) / queue.tasks.size;
        const retryAfterMs = Math.min(
          WATCH_RETRY.maxMs,
          (error instanceof ApiError && error.retryAfterMs) || 0,
        );
        await sleep(Math.max(MIN_PAUSE_MS, pauseMs, retryAfterMs), task!.signal).catch(() => {});
      }
      if (queue.tasks.delete(task!)) error = await this.#try(task!);
    }
    queue.isRetrying = false;
    if (!this.#refused.isRetrying && !this.#transient.isRetrying) this.#warnedAt.clear();
  }

  /** Resolves to the error, if it failed and is to be retried. */
  async #try(task: Task): Promise<unknown> {
    try {
      await task.request();
      return task.done();
    } catch (error) {
      if (task.signal?.aborted) return undefined;
      const queue = isTransient(error) ? this.#transient : this.#refused;
      queue.tasks.add(task);
      this.#report(error);
      task.onFailure?.(error);
      if (!queue.isRetrying) void this.#retry(queue, error);
      return error;
    }
  }

  #report(error: unknown): void {
    const { log, onRestart } = this.#options;
    onRestart('error');
    // A new CRD answers 429 for a moment, and readers wait that out.
    if (hasStatus(error, 429)) return;
    markReported(error);
    const code = error instanceof ApiError ? error.statusCode : undefined;
    if (performance.now() < (this.#warnedAt.get(code) ?? -Infinity) + REMINDER_MS) return;
    this.#warnedAt.set(code, performance.now());
    log.warn(`A cached read failed, and further reads that fail alike are not logged. ${messageOf(error)}`);
  }
}
