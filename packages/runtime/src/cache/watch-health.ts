import type { Logger } from 'pino';
import { ApiError, hasStatus, messageOf } from '../model/errors.ts';
import { backoffMs } from '../util/wait.ts';

export const WATCH_RETRY = { baseMs: 100, maxMs: 15_000 };
const MAX_RETRY_AFTER_MS = 300_000;
/** Health lasts at least as long as it takes a watch to time out and the next one to prove itself. */
const MIN_HEALTHY_MS = 4000;
/** A new CRD answers 404 or 429 for a moment. That is worth a warning only if it lasts for more tries than this. */
const WARM_UP_FAILURES = 4;

/** Whether a watch is known to work, how long to back off when it does not, and what of that to log. */
export class WatchHealth {
  /** In a row. */
  failures = 0;
  lastError: unknown;
  readonly #log: Logger;
  readonly #timeoutMs: number;
  /** The watch counts as healthy until this time. Each success extends it; silence or two failures in a row clear it. */
  #healthyUntil = 0;
  #lastWarning: string | undefined;

  constructor(log: Logger, timeoutMs: number) {
    this.#log = log;
    this.#timeoutMs = timeoutMs;
  }

  /** Health runs out by itself, so a watch that is stuck without failing, say on an endless 429, turns unhealthy too. */
  get healthy(): boolean {
    return performance.now() < this.#healthyUntil;
  }

  succeeded(): void {
    if (this.#lastWarning) this.#log.info('The watch works again');
    this.#healthyUntil = performance.now() + Math.max(MIN_HEALTHY_MS, this.#timeoutMs);
    this.failures = 0;
    this.lastError = this.#lastWarning = undefined;
  }

  /** Returns how long to wait before the next try. */
  failed(error: unknown, wasSilent: boolean): number {
    const failures = ++this.failures;
    this.lastError = error;
    // One broken connection is routine. Silence means that the cache has been blind for a whole timeout already.
    if (failures > 1 || wasSilent) this.#healthyUntil = 0;

    const retryAfterMs = error instanceof ApiError ? (error.retryAfterMs ?? 0) : 0;
    const delayMs =
      backoffMs(failures, WATCH_RETRY.baseMs, WATCH_RETRY.maxMs) + Math.min(retryAfterMs, MAX_RETRY_AFTER_MS);
    const routine = this.healthy || (hasStatus(error, 404, 429) && failures <= WARM_UP_FAILURES);
    const message = messageOf(error);
    // The same failure is warned of once, and then again only when the tries are far apart.
    const warns = !routine && (message !== this.#lastWarning || delayMs > WATCH_RETRY.maxMs / 2);
    this.#log[warns ? 'warn' : 'debug'](
      { failures, retryInMs: Math.round(delayMs) },
      `The watch failed: ${message}`,
    );
    if (warns) this.#lastWarning = message;
    return delayMs;
  }
}
