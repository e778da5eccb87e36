// Keeps a cache equal to the server: lists, then watches from the list's resourceVersion, for ever.
//
// The race. A watch can stop telling the truth without any error, and the controller then looks healthy and does
// nothing:
//
//   1. A load balancer drops the connection and sends no reset.
//   2. An object changes. The event goes nowhere.
//   3. The client waits. To it, a dead watch looks just like a quiet one.
//
// Bookmarks are not guaranteed, and a proxy may answer pings. But a live server always ends a watch at the
// `timeoutSeconds` that it was given, so a watch that overruns is dead. There are two more silent failures:
//
//   - A cluster that was restored from a backup has lower versions than the cache. It answers a watch from its future
//     with silence, and ends it on time. So after an outage the server is asked for its version.
//   - When a CRD's schema changes, the server keeps the old watches open for a second, and prunes the new fields from
//     what it sends on them. Resuming would keep those damaged copies, so the objects are listed again.
//
// Not promised: that the cache is current, only that a dead watch is noticed within `timeoutMs`. A relist skips the
// changes in between, so consumers see states and not every event.
import type { Logger } from 'pino';
import type { Connection } from '../api/connection.ts';
import { failedBy } from '../api/no-reply.ts';
import { currentVersion, watchObjects, type Selection, type WatchEvent } from '../api/objects.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import { isNewer } from '../model/objects.ts';
import { backoffMs, sleep } from '../util/wait.ts';
import { WATCH_RETRY, WatchHealth } from './watch-health.ts';

/** We ask for at least a second, so a watch that ends sooner than this was cut short. */
const SHORT_WATCH_MS = 900;
/** A watch that ends more than this before its timeout was ended for a reason, such as a change of schema. */
const EARLY_END_MS = 500;
/** An event this close to such an end may have been pruned by the old schema. */
const STALE_SCHEMA_MS = 1500;

type State =
  /** With `compareContents`, an equal resourceVersion does not prove that the cached copy is right. */
  | { readonly name: 'listing'; readonly compareContents: boolean }
  /** Each event advances `version`, so that a failure resumes from there. */
  | { readonly name: 'watching'; version: string }
  /** The watch works again after an outage, and was resumed from `resumedAt`. Has the server gone back from that? */
  | { readonly name: 'checkingForRestore'; readonly resumedAt: string; readonly next: State }
  | { readonly name: 'backingOff'; readonly delayMs: number; readonly next: State };

const LIST: State = { name: 'listing', compareContents: false };
const LIST_AND_COMPARE: State = { name: 'listing', compareContents: true };

type RestartReason = 'expired' | 'silent' | 'empty' | 'error';

export interface ReflectorSink {
  readonly synced: boolean;
  /** Replaces the contents by a fresh list, and resolves to its resourceVersion. */
  relist(signal: AbortSignal, compareContents: boolean): Promise<string>;
  onEvent(event: WatchEvent): void;
}

export interface ReflectorOptions {
  readonly connection: Connection;
  readonly log: Logger;
  /** The longest that a dead watch goes unnoticed. */
  readonly timeoutMs: number;
  readonly onFailure: (reason: RestartReason, error: unknown) => void;
}

export class Reflector {
  readonly health: WatchHealth;
  readonly #selection: Selection;
  readonly #sink: ReflectorSink;
  readonly #options: ReflectorOptions;

  constructor(selection: Selection, sink: ReflectorSink, options: ReflectorOptions) {
    this.health = new WatchHealth(options.log, options.timeoutMs);
    this.#selection = selection;
    this.#sink = sink;
    this.#options = options;
  }

  /** Never rejects: whatever goes wrong, it backs off and tries again until the signal aborts. */
  async run(signal: AbortSignal): Promise<void> {
    for (let state = LIST; !signal.aborted;) {
      try {
        state = await this.#step(state, signal);
      } catch (error) {
        if (!signal.aborted) state = this.#recover(state, error);
      }
    }
  }

  async #step(state: State, signal: AbortSignal): Promise<State> {
    switch (state.name) {
      case 'listing': {
        const first = !this.#sink.synced;
        const version = await this.#sink.relist(signal, state.compareContents);
        // A relist is no proof of health: where lists work and watches do not, the backoff must go on growing.
        if (first) this.health.succeeded();
        return { name: 'watching', version };
      }
      case 'watching':
        return this.#watch(state, signal);
      case 'checkingForRestore': {
        const current = await currentVersion(this.#options.connection, this.#selection, signal);
        if (current && isNewer(state.resumedAt, current)) {
          const problem = `the server has gone back from resourceVersion ${state.resumedAt} to ${current}`;
          return this.#backOff('error', new Error(problem), LIST_AND_COMPARE);
        }
        this.health.succeeded();
        return state.next;
      }
      case 'backingOff':
        await sleep(state.delayMs, signal);
        return state.next;
    }
  }

  async #watch(state: State & { name: 'watching' }, signal: AbortSignal): Promise<State> {
    const { connection, timeoutMs } = this.#options;
    const resumedAt = state.version;
    // After a failure, ask for a short watch: if nothing changes, only its punctual end can prove that it works.
    // Otherwise the jitter keeps the watches of many replicas from all reconnecting at once.
    const timeoutSeconds =
      this.health.healthy && this.health.failures === 0
        ? Math.max(1, Math.floor((timeoutMs / 1000) * (0.7 + Math.random() * 0.15)))
        : 1;
    let openedAt = Infinity;
    let changedAt = -Infinity;

    await watchObjects(connection, this.#selection, {
      resourceVersion: resumedAt,
      timeoutSeconds,
      graceMs: Math.max(1000, timeoutMs * 0.15),
      signal,
      onOpen: () => (openedAt = performance.now()),
      onEvent: (event) => {
        this.#sink.onEvent(event);
        const { resourceVersion } = event.object.metadata;
        if (event.type !== 'BOOKMARK' && resourceVersion !== state.version) {
          changedAt = performance.now();
          this.health.succeeded();
        }
        state.version = resourceVersion;
      },
    });

    const lastedMs = performance.now() - openedAt;
    if (lastedMs < SHORT_WATCH_MS) {
      if (changedAt < 0)
        return this.#backOff('empty', new Error('the server ended the watch at once'), state);
      // It delivered something, so it works, but reopening at once could become a hot loop.
      return {
        name: 'backingOff',
        delayMs: backoffMs(1, WATCH_RETRY.baseMs, WATCH_RETRY.maxMs),
        next: state,
      };
    }
    const schemaMayHaveChanged =
      this.#selection.kind.apiVersion.includes('.') &&
      lastedMs < timeoutSeconds * 1000 - EARLY_END_MS &&
      performance.now() - changedAt < STALE_SCHEMA_MS;
    const next = schemaMayHaveChanged ? LIST_AND_COMPARE : state;
    if (this.health.failures > 1) return { name: 'checkingForRestore', resumedAt, next };
    this.health.succeeded();
    return next;
  }

  /** Where to go on after `state` has failed. */
  #recover(state: State, error: unknown): State {
    if (error instanceof ApiError && error.causes.some(({ reason }) => reason === 'ResourceVersionTooLarge'))
      return this.#backOff('expired', error, LIST_AND_COMPARE);
    const list = state.name === 'listing' ? state : LIST;
    // Older servers answer a version from their future with a bare 504. A single one may just be a gateway's.
    if (hasStatus(error, 410) || (hasStatus(error, 504) && this.health.failures > 0))
      return this.#backOff('expired', error, list);
    // Resuming cannot help: a 400 is about the version, after a 404 the kind has been away, and an event that is too
    // large would only be sent again.
    if (hasStatus(error, 400, 404) || failedBy(error, 'too-large'))
      return this.#backOff('error', error, list);
    return this.#backOff(failedBy(error, 'silence') ? 'silent' : 'error', error, state);
  }

  #backOff(reason: RestartReason, error: unknown, next: State): State {
    const delayMs = this.health.failed(error, reason === 'silent');
    this.#options.onFailure(reason, error);
    return { name: 'backingOff', delayMs, next };
  }
}
