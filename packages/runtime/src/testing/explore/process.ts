import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import type { WatchSpec } from '../../cache/watch-spec.ts';
import type { Controller } from '../../controller/contract.ts';
import type { ReconcileInfo } from '../../controller/deps.ts';
import type { Kind } from '../../model/kind.ts';
import type { KubeObject } from '../../model/objects.ts';
import { sleep } from '../../util/wait.ts';
import type { Caller } from '../../client/caller.ts';
import type { CacheView, QueuedObject } from '../../manager/inspection.ts';
import { Runtime } from '../../manager/manager.ts';
import type { Outcome } from '../../queue/contract.ts';
import type { FaultProxy } from '../proxy/fault-proxy.ts';
import { isCurrent } from '../idle.ts';
import type { Exchange } from '../proxy/exchange.ts';
import { Baton } from './baton.ts';
import type { Ledger } from './ledger.ts';
import type { JumpingClock } from './time.ts';

const DONE: Outcome = { type: 'done' };
const NEVER_MS = 2 ** 30;
const LAST_REPLY_MS = 10_000;
const POLL_MS = 2;

/** One call of a controller's handlers for one object. */
export interface Job {
  readonly controller: string;
  readonly kind: Kind;
  readonly object: KubeObject;
  /** A call of `removed`, whose object has left. */
  readonly farewell: boolean;
  readonly now: number;
  readonly ended: Promise<void>;
}

export interface Host {
  readonly caller: Caller;
  readonly ledger: Ledger;
  readonly clock: JumpingClock;
  readonly logger: Logger;
  /** Gets every request but watches. `job` is who sent it, if that is certain. */
  onRequest(exchange: Exchange, job: Job | undefined): Promise<void>;
  onJob(job: Job, work: () => Promise<Outcome>): Promise<Outcome>;
}

/** One life of the controllers, from start to crash or stop, behind a proxy of its own. */
export class Process {
  readonly proxy: FaultProxy;
  crashed = false;
  /** Says which resources' watches a fault is holding back, so that nobody waits for their caches. */
  lagging: (plural: string) => boolean = () => false;
  readonly #host: Host;
  readonly #baton: Baton<Job | symbol>;
  /** For each cache found to equal the server: how many writes its resource had had by then. */
  #verified = new WeakMap<CacheView, number>();
  readonly #stopped = Promise.withResolvers<void>();
  #manager: Runtime | undefined;
  #activity = 0;
  #inFlight = 0;

  constructor(host: Host, proxy: FaultProxy) {
    this.#host = host;
    this.proxy = proxy;
    this.#baton = new Baton(() => {
      // A slow server is no reason. Otherwise the holder may be waiting for another handler, or for another's retry.
      if (this.#inFlight > 0) return false;
      host.clock.ring();
      return true;
    });
    proxy.intercept({}, async (exchange) => {
      if (this.crashed) return exchange.hang();
      if (exchange.request.verb === 'watch') return;
      const [holder, other] = this.#baton.holders;
      this.#inFlight++;
      try {
        await host.onRequest(exchange, other || typeof holder === 'symbol' ? undefined : holder);
      } finally {
        this.#inFlight--;
        this.#activity++;
      }
    });
  }

  async start(controllers: readonly Controller[], clusterWide = false): Promise<void> {
    const { ledger, clock, logger } = this.#host;
    const namespace = [...ledger.namespaces];
    const confine = (each: Controller) =>
      each.for?.namespaced && each.namespace === undefined ? { ...each, namespace } : each;
    this.#manager = new Runtime(
      {
        name: 'explore',
        controllers: clusterWide ? controllers : controllers.map(confine),
        kubeconfig: this.proxy.kubeconfig,
        host: '127.0.0.1',
        port: 0,
        registry: new Registry(),
        logger,
        clock,
        drainTimeoutMs: 1,
        syncTimeoutMs: 30_000,
        // A crashed handler must not wake up and run its `catch`.
        requestTimeoutMs: NEVER_MS,
      },
      { aroundReconcile: (info, proceed) => this.#supervise(info, proceed) },
    );
    await this.#manager.start();
  }

  /** Freezes everything where it is. No handler gets an answer, or an error, until the run has been judged. */
  crash(): void {
    this.crashed = true;
    this.#baton.freeze();
    this.#manager?.freeze();
  }

  async stop(): Promise<void> {
    this.crash();
    this.#stopped.resolve();
    // What is being created must reach the ledger, or it would be left behind.
    for (const limit = performance.now() + LAST_REPLY_MS; this.#inFlight > 0 && performance.now() < limit;)
      await sleep(POLL_MS);
    await Promise.all([this.#manager?.stop(), this.proxy.stop()]);
  }

  /** The objects that are waiting for a time, or for a change after a terminal error. */
  pending(): readonly QueuedObject[] {
    return this.#manager?.inspect().queued ?? [];
  }

  watched(): WatchSpec[] {
    return (this.#manager?.inspect().caches ?? []).map(({ spec }) => spec);
  }

  /** Keeps handlers from starting while the scenario makes a change, so that they meet all of it or none. */
  async exclusively(work: () => Promise<unknown>): Promise<void> {
    const holder = Symbol('scenario');
    await this.#baton.take(holder);
    try {
      await work();
    } finally {
      this.distrustCaches();
      this.#baton.release(holder);
    }
  }

  /** For when someone may have written without the ledger's knowledge. */
  distrustCaches(): void {
    this.#verified = new WeakMap();
  }

  /** Called while a request of `job` is held: lets all other handlers run until they have nothing left to do. */
  async letOthersPass(job: Job, signal: AbortSignal): Promise<void> {
    this.#inFlight--;
    this.#baton.release(job);
    await this.quiet(signal);
    await this.#baton.take(job);
    this.#inFlight++;
  }

  /** Resolves when only a timer or an outsider could start another handler, or on a crash or an abort. */
  async quiet(signal: AbortSignal): Promise<void> {
    const calm = () => !this.#baton.busy && this.#inFlight === 0 && !this.#manager?.inspect().sendingEvents;
    for (; !this.crashed && !signal.aborted; await sleep(POLL_MS)) {
      const before = this.#activity;
      if (!calm() || !(await this.#cachesAreCurrent())) continue;
      // A queue that has used up its time slice goes on in the next turn of the event loop.
      await nextTurn();
      if (calm() && this.#activity === before) return;
    }
  }

  async #cachesAreCurrent(): Promise<boolean> {
    const { caller, ledger } = this.#host;
    const checks = (this.#manager?.inspect().caches ?? []).map(async (informer) => {
      const { plural } = informer.spec.kind;
      const writes = ledger.writesTo(plural);
      // One that never synced has failed its reader, which is being retried.
      if (this.lagging(plural) || !informer.synced || this.#verified.get(informer) === writes) return true;
      const current = await isCurrent(caller.connection, informer, ledger.owns);
      if (current) this.#verified.set(informer, writes);
      return current;
    });
    return (await Promise.all(checks)).every(Boolean);
  }

  async #supervise(info: ReconcileInfo, proceed: () => Promise<Outcome>): Promise<Outcome> {
    const { controller, kind, object, phase, now } = info;
    const ended = Promise.withResolvers<void>();
    const job = { controller, kind, object, farewell: phase === 'removed', now, ended: ended.promise };
    await Promise.race([this.#baton.take(job), this.#stopped.promise]);
    try {
      // Other tests' objects are none of this run's business.
      if (!this.#host.ledger.owns(object)) return DONE;
      // A stale cache is a fault to inject, not something to leave to chance.
      while (!this.crashed && !(await this.#cachesAreCurrent().catch(() => true))) await sleep(POLL_MS);
      if (this.crashed) return DONE;
      this.#activity++;
      return await this.#host.onJob(job, proceed);
    } finally {
      ended.resolve();
      this.#baton.release(job);
    }
  }
}
