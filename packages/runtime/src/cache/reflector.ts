import type { Logger } from 'pino';
import type { Connection } from '../api/connection.ts';
import { SilenceError } from '../api/http/exchange.ts';
import { currentVersion, watchObjects, type Selection, type WatchEvent } from '../api/objects.ts';
import { ApiError, hasStatus, messageOf } from '../model/errors.ts';
import { isNewer } from '../model/objects.ts';
import { backoffMs, sleep } from '../util/wait.ts';

const RETRY = { baseMs: 100, maxMs: 15_000, maxRetryAfterMs: 300_000 };
/** A watch that ends sooner than this, with nothing delivered, has failed, however politely. */
const SHORT_LIFE_MS = 900;
/** Time for the shortest watch to fail, and for the next one to prove itself. */
const MIN_PATIENCE_MS = 4000;

type RestartReason = 'expired' | 'silent' | 'empty' | 'error';

export interface Mirror {
  /** Replaces the contents by a fresh list, and resolves to its resourceVersion. */
  relist(signal: AbortSignal, distrustVersions: boolean): Promise<string>;
  apply(event: WatchEvent): void;
}

export interface ReflectorOptions {
  readonly connection: Connection;
  readonly log: Logger;
  /** The longest that a dead watch goes unnoticed. */
  readonly timeoutMs: number;
  readonly onFailure: (reason: RestartReason, error: unknown) => void;
}

class EmptyWatch extends Error {}

/** Lists, then watches, for ever. Whatever goes wrong, it backs off and tries again. */
export class Reflector {
  lastError: unknown;
  readonly #selection: Selection;
  readonly #mirror: Mirror;
  readonly #options: ReflectorOptions;
  /** Where to resume. Unset when only a list can tell. */
  #version: string | undefined;
  #distrustVersions = false;
  #failures = 0;
  /** Each sign of life moves this on. A silence, or a second failure in a row, takes it back. */
  #healthyUntil = 0;
  #synced = false;
  #lastLogged: string | undefined;

  constructor(selection: Selection, mirror: Mirror, options: ReflectorOptions) {
    this.#selection = selection;
    this.#mirror = mirror;
    this.#options = options;
  }

  /** It runs out by itself, so no way of being stuck, such as a list that is told to wait, can look healthy. */
  get healthy(): boolean {
    return performance.now() < this.#healthyUntil;
  }

  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        if (this.#version === undefined) {
          this.#version = await this.#mirror.relist(signal, this.#distrustVersions);
          this.#distrustVersions = false;
          if (!this.#synced) this.#alive();
          this.#synced = true;
        }
        await this.#watch(this.#version, signal);
      } catch (error) {
        if (!signal.aborted) await sleep(this.#failed(error), signal).catch(() => {});
      }
    }
  }

  async #watch(resourceVersion: string, signal: AbortSignal): Promise<void> {
    const { connection, timeoutMs } = this.#options;
    // Bookmarks are not guaranteed and pings are answered by proxies, but a live server always ends a watch on time.
    // While in doubt ask for a short one, so that a quiet watch proves itself quickly.
    const timeoutSeconds =
      this.healthy && this.#failures === 0
        ? Math.max(1, Math.floor((timeoutMs / 1000) * (0.7 + Math.random() * 0.15)))
        : 1;
    let openedAt = Infinity;
    let changedAt = -Infinity;
    const age = () => performance.now() - openedAt;

    await watchObjects(connection, this.#selection, {
      resourceVersion,
      timeoutSeconds,
      graceMs: Math.max(1000, timeoutMs * 0.15),
      signal,
      onOpen: () => (openedAt = performance.now()),
      onEvent: (event) => {
        this.#mirror.apply(event);
        const version = event.object.metadata.resourceVersion;
        if (event.type !== 'BOOKMARK' && version !== this.#version) {
          changedAt = performance.now();
          this.#alive();
        }
        this.#version = version;
      },
    });

    if (age() < SHORT_LIFE_MS && changedAt < 0) throw new EmptyWatch('the server ended the watch at once');
    if (this.#failures > 1) await this.#checkForRewind(resourceVersion, signal);
    this.#alive();
    // When a CRD's schema changes, the old watch lives on for a second, and prunes the new fields from what it sends.
    const endedEarly = age() > SHORT_LIFE_MS && age() < timeoutSeconds * 1000 - 500;
    if (endedEarly && performance.now() - changedAt < 1500 && this.#selection.kind.apiVersion.includes('.')) {
      this.#version = undefined;
      this.#distrustVersions = true;
    }
    if (age() < SHORT_LIFE_MS) await sleep(backoffMs(1, RETRY.baseMs, RETRY.maxMs), signal);
  }

  /** After an outage the cluster may be back from a backup, and it answers a watch from its future with silence. */
  async #checkForRewind(ours: string, signal: AbortSignal): Promise<void> {
    const theirs = await currentVersion(this.#options.connection, this.#selection, signal);
    if (!theirs || !isNewer(ours, theirs)) return;
    this.#version = undefined;
    this.#distrustVersions = true;
    throw new Error(`the server has gone back from resourceVersion ${ours} to ${theirs}`);
  }

  #alive(): void {
    if (this.#lastLogged) this.#options.log.info('The watch works again');
    this.#healthyUntil = performance.now() + Math.max(MIN_PATIENCE_MS, this.#options.timeoutMs);
    this.#failures = 0;
    this.lastError = this.#lastLogged = undefined;
  }

  /** Returns how long to wait. */
  #failed(error: unknown): number {
    const { log, onFailure } = this.#options;
    const silent = (error as Error).cause instanceof SilenceError;
    const tooNew =
      error instanceof ApiError && error.causes.some(({ reason }) => reason === 'ResourceVersionTooLarge');
    const expired = hasStatus(error, 410) || tooNew || (hasStatus(error, 504) && this.#failures > 0);
    // After a 404 the kind has been away, and a line that is too long would only be sent again.
    if (expired || hasStatus(error, 400, 404) || (error as Error).cause instanceof RangeError)
      this.#version = undefined;
    if (tooNew) this.#distrustVersions = true;

    this.lastError = error;
    if (++this.#failures > 1 || silent) this.#healthyUntil = 0;
    onFailure(
      expired ? 'expired' : silent ? 'silent' : error instanceof EmptyWatch ? 'empty' : 'error',
      error,
    );

    const retryAfterMs = error instanceof ApiError ? (error.retryAfterMs ?? 0) : 0;
    const delayMs =
      backoffMs(this.#failures, RETRY.baseMs, RETRY.maxMs) + Math.min(retryAfterMs, RETRY.maxRetryAfterMs);
    // A new CRD is unknown or busy for a moment, and one broken connection is routine.
    const routine = this.healthy || (hasStatus(error, 404, 429) && this.#failures < 5);
    const message = messageOf(error);
    const news = !routine && (message !== this.#lastLogged || delayMs > RETRY.maxMs / 2);
    log[news ? 'warn' : 'debug'](
      { failures: this.#failures, retryInMs: Math.round(delayMs) },
      `The watch failed: ${message}`,
    );
    if (news) this.#lastLogged = message;
    return delayMs;
  }
}
