import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import type { WatchSpec } from '../../../cache/watch-spec.ts';
import type { Controller } from '../../../controller/contract.ts';
import type { QueuedObject } from '../../../manager/inspection.ts';
import { Runtime } from '../../../manager/manager.ts';
import type { ManagerOptions } from '../../../manager/options.ts';
import type { Reference } from '../../../model/objects.ts';
import type { Outcome } from '../../../queue/contract.ts';
import { sleep } from '../../../util/wait.ts';
import { isListing } from '../../idle.ts';
import type { Exchange } from '../../proxy/exchange.ts';
import type { FaultProxy } from '../../proxy/fault-proxy.ts';
import type { ProxiedRequest } from '../../proxy/request.ts';
import { CacheCheck, type CacheCheckHost } from './cache-check.ts';
import { HandlerLock } from './handler-lock.ts';
import type { Reconcile } from './points.ts';
import type { JumpingClock } from './time.ts';

/** Also the name of the Lease that a standby takes. */
export const MANAGER_NAME = 'belay-explore';
/** The longest timeout that Node's timers can hold, roughly. */
export const NEVER_MS = 2 ** 30;
const DONE: Outcome = { type: 'done' };
const LAST_REPLY_MS = 10_000;
const POLL_MS = 2;
/** While a handler runs there is no hurry, and several runs that poll side by side use a good part of a core. */
const BUSY_POLL_MS = 8;

/** The run that a process belongs to. */
export interface Host extends CacheCheckHost {
  readonly clock: JumpingClock;
  readonly logger: Logger;
  /** Set in sidecar mode. */
  readonly pod: Reference | undefined;
  /** Gets every request but watches and the election's. */
  onRequest(exchange: Exchange, process: Process): Promise<void>;
  onReconcile(reconcile: Reconcile, proceed: () => Promise<Outcome>): Promise<Outcome>;
}

/** One life of the controllers, from start to crash or stop, behind a proxy of its own. */
export class Process {
  readonly proxy: FaultProxy;
  controllers: readonly Controller[] = [];
  crashed = false;
  /** The run has its verdict, and is being cleaned up. */
  stopping = false;
  /** Says which resources' watches a fault is holding back, so that nobody waits for their caches. */
  lagging: (plural: string) => boolean = () => false;
  readonly #host: Host;
  readonly #lock: HandlerLock<Reconcile | symbol>;
  readonly #caches: CacheCheck;
  readonly #stopped = Promise.withResolvers<void>();
  #manager: Runtime | undefined;
  /** Grows with each request and reconcile, so that `quiet` can tell that nothing happened while it looked. */
  #activity = 0;
  #inFlight = 0;

  /** `passOver` chooses the order of handlers that are due together; see `HandlerLock`. */
  constructor(host: Host, proxy: FaultProxy, passOver: number) {
    this.#host = host;
    this.proxy = proxy;
    this.#caches = new CacheCheck(host);
    this.#lock = new HandlerLock(() => {
      // A handler has held the lock for long. If it waits for the server, the others go on waiting. Otherwise it may be
      // waiting for another handler, or for another's retry, so the timers ring and one more handler starts.
      if (this.#inFlight > 0) return false;
      host.clock.ring();
      return true;
    }, passOver);
    proxy.intercept({}, async (exchange) => {
      const { verb, resource, name } = exchange.request;
      if (this.crashed) return exchange.hang();
      if (verb === 'watch' || (resource === 'leases' && name === MANAGER_NAME)) return;
      // No fault strikes at these. An access review stores nothing, and requests for other runs' namespaces vary by
      // chance.
      if (resource === 'selfsubjectaccessreviews' || this.followsOthers(exchange.request)) return;
      await this.track(() => host.onRequest(exchange, this));
    });
  }

  /** The reconcile that is running, if there is exactly one. Whatever leaves the process now comes from it. */
  get reconcile(): Reconcile | undefined {
    const [holder, other] = this.#lock.holders;
    return other || typeof holder === 'symbol' ? undefined : holder;
  }

  /** Resolves when the run is being cleaned up. */
  get stopped(): Promise<void> {
    return this.#stopped.promise;
  }

  async start(
    controllers: readonly Controller[],
    leaderElection?: ManagerOptions['leaderElection'],
  ): Promise<void> {
    const { clock, logger, pod } = this.#host;
    const options = {
      name: MANAGER_NAME,
      controllers,
      kubeconfig: this.proxy.kubeconfig,
      host: '127.0.0.1',
      port: 0,
      registry: new Registry(),
      logger,
      clock,
      leaderElection,
      sidecar: pod !== undefined,
      drainTimeoutMs: 1,
      syncTimeoutMs: 30_000,
      // A crash leaves requests unanswered. If they timed out, the crashed handler would wake up and run its `catch`.
      requestTimeoutMs: NEVER_MS,
    };
    this.controllers = controllers;
    this.#manager = new Runtime(options, {
      pod,
      aroundReconcile: (reconcile, proceed) => this.#oneAtATime(reconcile, proceed),
    });
    await this.#manager.start();
    // A sidecar ends by itself when its Pod goes.
    void this.#manager.done.then(() => this.crash());
  }

  /** Freezes everything where it is. No handler gets an answer, or an error, until the run has been judged. */
  crash(): void {
    if (this.crashed) return;
    this.crashed = true;
    this.#lock.freeze();
    this.#manager?.freeze();
  }

  async stop(): Promise<void> {
    this.crash();
    this.stopping = true;
    this.#stopped.resolve();
    // What is being created must reach the ledger, or it would be left behind.
    for (const limit = performance.now() + LAST_REPLY_MS; this.#inFlight > 0 && performance.now() < limit;)
      await sleep(POLL_MS);
    await Promise.all([this.#manager?.stop(), this.proxy.stop()]);
  }

  /** Counts `work` as a request in flight: the process is neither quiet nor stuck while it lasts. */
  async track<T>(work: () => Promise<T>): Promise<T> {
    this.#inFlight++;
    try {
      return await work();
    } finally {
      this.#inFlight--;
      this.#activity++;
    }
  }

  /** The objects that are running, or waiting for a time, or for a change after a terminal error. */
  pending(): readonly QueuedObject[] {
    return this.#manager?.inspect().queued ?? [];
  }

  watched(): WatchSpec[] {
    return (this.#manager?.inspect().caches ?? []).map(({ spec }) => spec);
  }

  /** Whether a watch with a `namespaceSelector` sent the request, for the whole cluster or for another run's namespace. */
  followsOthers({ verb, resource, namespace, query }: ProxiedRequest): boolean {
    if ((verb !== 'list' && verb !== 'watch') || this.#host.ledger.namespaces.has(namespace)) return false;
    return this.watched().some(
      ({ kind, namespaceSelector, labelSelector }) =>
        namespaceSelector &&
        kind.plural === resource &&
        (labelSelector ?? '') === (query['labelSelector'] ?? ''),
    );
  }

  /** Keeps handlers from starting while the scenario makes a change, so that they meet all of it or none. */
  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    const holder = Symbol('scenario');
    await this.#lock.take(holder);
    try {
      return await work();
    } finally {
      this.#lock.release(holder);
    }
  }

  /** For when someone may have written without the ledger's knowledge. */
  distrustCaches(): void {
    this.#caches.forget();
  }

  /** Called while a request of `reconcile` is held: lets all other handlers run until they have nothing left to do. */
  async letOthersPass(reconcile: Reconcile, signal: AbortSignal): Promise<void> {
    this.#inFlight--;
    this.#lock.release(reconcile);
    await this.quiet(signal);
    await Promise.race([this.#lock.take(reconcile), this.stopped]);
    this.#inFlight++;
  }

  /** Resolves when only a timer or someone else could start another handler, or on a crash or an abort. */
  async quiet(signal: AbortSignal): Promise<void> {
    const calm = () => !this.#lock.busy && this.#inFlight === 0 && !this.#manager?.inspect().sendingEvents;
    for (; !this.crashed && !signal.aborted; await sleep(calm() ? POLL_MS : BUSY_POLL_MS)) {
      const before = this.#activity;
      if (!calm() || !(await this.#cachesAreCurrent())) continue;
      // A queue that has used up its time slice goes on in the next turn of the event loop.
      await nextTurn();
      if (calm() && this.#activity === before) return;
    }
  }

  /** Resolves when each cache that no fault holds back equals the server, or on a crash. */
  async cachesCaughtUp(): Promise<void> {
    while (!this.crashed && !(await this.#cachesAreCurrent().catch(() => true))) await sleep(POLL_MS);
  }

  async #cachesAreCurrent(): Promise<boolean> {
    const checks = (this.#manager?.inspect().caches ?? [])
      // One that never synced has failed its reader, which is being retried.
      .filter(({ spec, synced }) => synced && !this.lagging(spec.kind.plural))
      .map((cache) => this.#caches.isCurrent(cache));
    if (!(await Promise.all(checks)).every(Boolean)) return false;
    const isOurs = (namespace: string) => this.#host.ledger.namespaces.has(namespace);
    return !this.#manager
      ?.inspect()
      .caches.some((cache) => !this.lagging(cache.spec.kind.plural) && isListing(cache, isOurs));
  }

  /** The hook is around more than the handler, so the runtime's own writes, such as a finalizer, meet faults too. */
  async #oneAtATime(about: Omit<Reconcile, 'ended'>, proceed: () => Promise<Outcome>): Promise<Outcome> {
    const ended = Promise.withResolvers<void>();
    const reconcile = { ...about, ended: ended.promise };
    await Promise.race([this.#lock.take(reconcile), this.stopped]);
    try {
      // Other tests' objects are none of this run's business.
      if (!this.#host.ledger.owns(about.object)) return DONE;
      // A stale cache is a fault to inject, not something to leave to chance.
      await this.cachesCaughtUp();
      if (this.crashed) return DONE;
      this.#activity++;
      return await this.#host.onReconcile(reconcile, proceed);
    } finally {
      ended.resolve();
      this.#lock.release(reconcile);
    }
  }
}
