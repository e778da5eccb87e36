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
import { servesAnyVersion } from '../api/discovery.ts';
import { failedBy } from '../api/no-reply.ts';
import { currentVersion, watchObjects, type WatchEvent } from '../api/objects.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import { isBuiltIn } from '../model/kind.ts';
import { isNewer } from '../model/objects.ts';
import { backoffMs, sleep } from '../util/wait.ts';
import type { ListMode } from './list.ts';
import { WATCH_RETRY, WatchHealth } from './watch-health.ts';
import type { WatchSpec } from './watch-spec.ts';

/** We ask for at least a second, so a watch that ends sooner than this was cut short. */
const SHORT_WATCH_MS = 900;
/** A watch that ends more than this before its timeout was ended for a reason, such as a change of schema. */
const EARLY_END_MS = 500;
/** An event this close to such an end may have been pruned by the old schema. */
const STALE_SCHEMA_MS = 1500;

/** How often a kind that is not served is asked for again. Unlike a watch of CRDs, that needs no further rights. */
const NOT_SERVED_POLL_MS = 3000;

type State =
  | { readonly name: 'listing'; readonly mode: ListMode }
  /** Each event advances `version`, so that a failure resumes from there. */
  | { readonly name: 'watching'; version: string }
  /** The watch works again after an outage, and was resumed from `resumedAt`. Has the server gone back from that? */
  | { readonly name: 'checkingForRestore'; readonly resumedAt: string; readonly next: State }
  | { readonly name: 'backingOff'; readonly delayMs: number; readonly next: State };

const LIST: State = { name: 'listing', mode: 'full' };
const LIST_AND_COMPARE: State = { name: 'listing', mode: 'compare' };

type RestartReason = 'expired' | 'silent' | 'empty' | 'error' | 'schema_change';

export interface ReflectorSink {
  readonly synced: boolean;
  /** Replaces the contents by a consistent list, and resolves to its resourceVersion. */
  relist(signal: AbortSignal, mode: ListMode): Promise<string>;
  onEvent(event: WatchEvent): void;
  /** These two are used only for an optional kind. */
  readonly isEmpty?: boolean;
  onNotServed?(): void;
}

export interface ReflectorOptions {
  readonly connection: Connection;
  readonly log: Logger;
  /** The longest that a dead watch goes unnoticed. */
  readonly timeoutMs: number;
  readonly onRestart: (reason: RestartReason) => void;
  /** If set, a 403 is not retried: the reflector stops, and calls this. */
  readonly onForbidden?: (error: unknown) => void;
}

/** What keeps an informer up to date. */
export interface Feed {
  readonly health: Pick<WatchHealth, 'healthy' | 'lastError'>;
  /** Resolves once the informer shows every write that was complete at the time of the call. It never rejects. */
  catchUp(): Promise<void>;
  stop(): void;
}

export class Reflector implements Feed {
  readonly health: WatchHealth;
  readonly #spec: WatchSpec;
  readonly #sink: ReflectorSink;
  readonly #options: ReflectorOptions;
  /** Aborts the present state's request or pause: for good, or in order to catch up. */
  #interrupt = new AbortController();
  #stopped = false;
  #catchingUp: PromiseWithResolvers<void> | undefined;

  constructor(spec: WatchSpec, sink: ReflectorSink, options: ReflectorOptions) {
    this.health = new WatchHealth(options.log, options.timeoutMs);
    this.#spec = spec;
    this.#sink = sink;
    this.#options = options;
  }

  /** Whatever goes wrong from here on, it backs off and tries again. With `listedAt`, the first list is done already. */
  start(listedAt?: string): void {
    if (listedAt !== undefined) this.health.succeeded();
    void this.#run(listedAt === undefined ? LIST : { name: 'watching', version: listedAt });
  }

  /** The open watch is dropped, as it could still deliver events from before the list, and take the cache back. */
  catchUp(): Promise<void> {
    this.#interrupt.abort();
    return (this.#catchingUp ??= Promise.withResolvers()).promise;
  }

  stop(): void {
    this.#stopped = true;
    this.#interrupt.abort();
    this.#catchingUp?.resolve();
  }

  async #run(state: State): Promise<void> {
    while (!this.#stopped) {
      if (this.#interrupt.signal.aborted) {
        this.#interrupt = new AbortController();
        state = plannedList(state) ?? { name: 'listing', mode: 'changed' };
      }
      const { signal } = this.#interrupt;
      try {
        state = await this.#step(state, signal);
      } catch (error) {
        if (signal.aborted) continue;
        if (this.#options.onForbidden && hasStatus(error, 403)) {
          this.stop();
          this.#options.onForbidden(error);
        } else state = this.#recover(state, error);
      }
    }
  }

  async #step(state: State, signal: AbortSignal): Promise<State> {
    switch (state.name) {
      case 'listing': {
        const first = !this.#sink.synced;
        const version = await this.#sink
          .relist(signal, state.mode)
          .catch((error: unknown) => this.#onListFailed(error, signal));
        // A relist is no proof of health: where lists work and watches do not, the backoff must go on growing.
        if (first || version === undefined) this.health.succeeded();
        if (!signal.aborted) this.#caughtUp();
        if (version === undefined) return { name: 'backingOff', delayMs: NOT_SERVED_POLL_MS, next: LIST };
        return { name: 'watching', version };
      }
      case 'watching':
        return this.#watch(state, signal);
      case 'checkingForRestore': {
        const current = await currentVersion(this.#options.connection, this.#spec, signal);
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

  /** Rethrows, unless the error only means that an optional kind is absent. */
  async #onListFailed(error: unknown, signal: AbortSignal): Promise<undefined> {
    if (!this.#spec.optional || !hasStatus(error, 404)) throw error;
    // If only our version has been withdrawn, the cached objects live on. Dropping them would report them as deleted,
    // and their cleanup would destroy what they still use.
    if (!this.#sink.isEmpty && (await servesAnyVersion(this.#options.connection, this.#spec.kind, signal)))
      throw error;
    signal.throwIfAborted();
    this.#sink.onNotServed?.();
    return undefined;
  }

  #caughtUp(): void {
    this.#catchingUp?.resolve();
    this.#catchingUp = undefined;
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

    await watchObjects(connection, this.#spec, {
      resourceVersion: resumedAt,
      timeoutSeconds,
      graceMs: Math.max(1000, timeoutMs * 0.15),
      signal,
      onOpen: () => {
        openedAt = performance.now();
        // A busy server may have queued the request for many seconds, which must not count against the watch.
        if (this.health.failures === 0) this.health.succeeded();
      },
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
      !isBuiltIn(this.#spec.kind) &&
      lastedMs < timeoutSeconds * 1000 - EARLY_END_MS &&
      performance.now() - changedAt < STALE_SCHEMA_MS;
    if (schemaMayHaveChanged) this.#options.onRestart('schema_change');
    const next = schemaMayHaveChanged ? LIST_AND_COMPARE : state;
    if (this.health.failures > 1) return { name: 'checkingForRestore', resumedAt, next };
    this.health.succeeded();
    return next;
  }

  /** Where to go on after `state` has failed. */
  #recover(state: State, error: unknown): State {
    // The list will tell whether the kind has gone, which for an optional one is no failure.
    if (this.#spec.optional && hasStatus(error, 404) && state.name !== 'listing')
      return { name: 'backingOff', delayMs: WATCH_RETRY.baseMs, next: LIST };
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
    this.#options.onRestart(reason);
    return { name: 'backingOff', delayMs, next };
  }
}

/** The list that was due anyway, and may be more thorough than catching up needs. */
function plannedList(state: State): State | undefined {
  return state.name === 'listing' ? state : 'next' in state ? plannedList(state.next) : undefined;
}
