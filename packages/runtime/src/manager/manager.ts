import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Caches } from '../cache/caches.ts';
import type { Context } from '../controller/contract.ts';
import { Engine } from '../controller/engine.ts';
import { EventRecorder } from '../controller/events.ts';
import { systemClock } from '../util/clock.ts';
import { BelayError, IncarnationMismatchError, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { defaultLogger } from '../util/logger.ts';
import { gauge } from '../util/metrics.ts';
import { abortable, settlesWithin } from '../util/wait.ts';
import { connect, ScopedClient } from '../client/client.ts';
import type { Client } from '../client/contract.ts';
import { handleOf } from '../client/handle.ts';
import { Pin } from '../client/pin.ts';
import type { Scope } from '../client/scope.ts';
import type { Manager, ManagerEnd } from './contract.ts';
import { installCrds } from './crds.ts';
import { Election } from './election.ts';
import { firstPassChecks, liveness, queueReport, watchChecks, type Check } from './health.ts';
import { checkManagerOptions, DEFAULT_PORT, leaseName, type ManagerOptions } from './options.ts';
import { OwnPod, watchForDeadToken } from './own-pod.ts';
import { registryWithProcessMetrics, runAsProcess } from './process.ts';
import { serve } from './server.ts';

/** How long aborted handlers, and then unsent Events, get before the manager ends without them. */
const LAST_WAIT_MS = 1000;

/** Checks the options and finds the cluster. Nothing is started or connected yet. */
export function createManager(options: ManagerOptions): Manager {
  return new Runtime(options);
}

export class Runtime implements Manager {
  readonly client: Client;
  readonly registry: Registry;
  readonly scope: Scope;
  readonly caches: Caches;
  readonly engines: readonly Engine[];
  port: number;
  readonly #options: ManagerOptions;
  readonly #log: Logger;
  readonly events: EventRecorder;
  readonly #election: Election | undefined;
  readonly #ownPod: OwnPod;
  readonly #done = Promise.withResolvers<ManagerEnd>();
  /** Aborts when the manager begins to end. */
  readonly #ending = new AbortController();
  /** Aborts once no handler can write any more. The lease is renewed until then. */
  readonly #drained = new AbortController();
  readonly #cleanUps: (() => void)[] = [];
  #state: 'starting' | 'standby' | 'active' = 'starting';
  #end: ManagerEnd | undefined;
  #starting: Promise<void> | undefined;
  #leading: Promise<void> | undefined;
  #listening: Promise<Server> | undefined;

  constructor(options: ManagerOptions) {
    checkManagerOptions(options);
    const { name, leaderElection, shard, sidecar = false, clock = systemClock, watchTimeoutMs } = options;
    const { logger = defaultLogger(name), registry = registryWithProcessMetrics() } = options;
    const base = connect({ ...options, logger, registry }, name);
    const { connection } = base;

    this.#options = options;
    this.#log = logger;
    this.registry = registry;
    this.port = options.port ?? DEFAULT_PORT;
    this.caches = new Caches({ connection, logger, registry, watchTimeoutMs });
    this.scope = { ...base, clock, guard: () => this.#guard(), onWrite: (write) => this.caches.track(write) };
    this.client = new ScopedClient(this.scope);
    this.events = new EventRecorder(this.scope, logger);
    this.#ownPod = new OwnPod(sidecar);
    if (leaderElection) {
      this.#election = new Election(
        leaseName(options),
        leaderElection === true ? {} : leaderElection,
        connection,
        logger,
      );
    }

    const namespace = sidecar
      ? process.env['POD_NAMESPACE'] || connection.cluster.namespace || 'default'
      : undefined;
    const { scope, caches } = this;
    const pod = () => this.#ownPod.get();
    const environment = {
      scope,
      caches,
      events: this.events,
      logger,
      registry,
      placement: { namespace, shard },
      pod,
    };
    this.engines = options.controllers.map((controller) => new Engine(controller, environment));
  }

  get done(): Promise<ManagerEnd> {
    return this.#done.promise;
  }

  get pod(): Context['pod'] {
    return handleOf(new Pin(this.scope, kinds.Pod, this.#ownPod.get()));
  }

  start(): Promise<void> {
    return (this.#starting ??= this.#start().catch(async (error: Error) => {
      const podLost = error instanceof IncarnationMismatchError && error.kind === 'Pod';
      // A start that `stop` cut short has not failed.
      if (!this.#end) this.#finish({ reason: podLost ? 'pod-lost' : 'failed', error });
      throw (await this.done).error ?? error;
    }));
  }

  async firstPass(): Promise<void> {
    await abortable(Promise.all(this.engines.map(({ passed }) => passed)), this.#ending.signal);
  }

  async stop(): Promise<void> {
    this.#finish({ reason: 'stopped' });
    await this.done;
  }

  run(): Promise<void> {
    return runAsProcess(this, this.#log);
  }

  async #start(): Promise<void> {
    const { host, sidecar, crds, syncTimeoutMs = 120_000 } = this.#options;
    const { signal } = this.#ending;
    signal.throwIfAborted();
    const tooLate = setTimeout(
      () => this.#finish({ reason: 'failed', error: this.#syncTimeout(syncTimeoutMs) }),
      syncTimeoutMs,
    );
    this.#cleanUps.push(() => clearTimeout(tooLate), ...this.engines.map((engine) => engine.showGauges()));
    const election = this.#election;
    if (election) {
      const status = () => [[{ name: election.name }, Number(election.leading)] as const];
      this.#cleanUps.push(
        gauge(this.registry, 'leader_election_master_status', '1 on the leader.', ['name'], status),
      );
    }

    const debug = this.#options.debug ?? /^(true|1)$/i.test(process.env['BELAY_DEBUG'] ?? '');
    this.#listening = serve(host, this.port, {
      registry: this.registry,
      liveness: () => [...liveness(this.engines), ...this.#ownCheck()],
      readiness: () => [...this.#readiness(), ...this.#ownCheck()],
      queue: debug
        ? () => queueReport(this.engines, this.#state === 'active', this.scope.clock.now())
        : undefined,
    });
    this.port = ((await this.#listening).address() as AddressInfo).port;

    const podLost = (error: Error) => this.#finish({ reason: 'pod-lost', error });
    await installCrds(this.scope, crds, { onlyMissing: election !== undefined, signal, log: this.#log });
    await this.#ownPod.follow(this.scope, this.caches, signal, podLost);
    signal.throwIfAborted();
    if (sidecar)
      this.#cleanUps.push(watchForDeadToken(this.scope.connection, this.caches.watchTimeoutMs / 2, podLost));
    this.caches.start();
    await abortable(Promise.all(this.caches.watches.map(({ informer }) => informer.whenSynced)), signal);
    clearTimeout(tooLate);

    this.#state = 'standby';
    this.#log.info(
      { port: this.port, controllers: this.engines.map(({ definition }) => definition.name) },
      'Started',
    );
    if (election) this.#leading = this.#lead(election);
    else this.#activate();
  }

  async #lead(election: Election): Promise<void> {
    const { signal } = this.#ending;
    await election.acquire(signal).catch(() => {});
    if (signal.aborted) return;
    installCrds(this.scope, this.#options.crds, { onlyMissing: false, signal, log: this.#log })
      .then(() => this.#activate())
      .catch((error: Error) => signal.aborted || this.#finish({ reason: 'failed', error }));
    await election
      .hold(this.#drained.signal)
      .catch((error: Error) => this.#finish({ reason: 'lease-lost', error }));
  }

  #activate(): void {
    if (this.#end) return;
    this.#state = 'active';
    for (const engine of this.engines) engine.start();
  }

  #guard(): void {
    this.#election?.assertNotDeposed();
    const cause = this.#end?.reason === 'pod-lost' && this.#end.error;
    if (cause)
      throw new BelayError('BELAY_STOPPED', "This sidecar's Pod is gone, so it writes no more.", { cause });
    this.#drained.signal.throwIfAborted();
  }

  #readiness(): Check[] {
    const problem = this.#end ? 'stopping' : this.#state === 'starting' ? 'starting' : undefined;
    const firstPass = this.#options.sidecar ? firstPassChecks(this.engines) : [];
    const lease = this.#election ? [{ name: 'lease', problem: this.#election.problem }] : [];
    return [{ name: 'manager', problem }, ...lease, ...watchChecks(this.caches), ...firstPass];
  }

  #ownCheck(): Check[] {
    const { name, healthCheck } = this.#options;
    return healthCheck ? [{ name, problem: healthCheck() }] : [];
  }

  #syncTimeout(timeoutMs: number): Error {
    const waiting = this.caches.watches.filter(({ informer }) => !informer.synced);
    const causes = waiting.map(
      ({ labels, informer: { reflector } }) =>
        `${labels.kind}: ${messageOf(reflector.lastError ?? 'no answer yet.')}`,
    );
    return new BelayError(
      'BELAY_TIMEOUT',
      `The caches did not sync within ${timeoutMs} ms. ${causes.join(' ')}`,
    );
  }

  /** A failure during an orderly stop still cuts it short, and is the reason that `done` gives. */
  #finish(end: ManagerEnd): void {
    const first = !this.#end;
    if (this.#drained.signal.aborted || this.#end?.error) return;
    this.#end = end;
    this.#ending.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    if (end.error) {
      this.#log.fatal({ err: end.error }, end.error.message);
      this.#revoke(end.reason === 'lease-lost' ? end.error : (this.#ending.signal.reason as Error));
    }
    if (first) void this.#shutDown();
  }

  #revoke(reason: Error): void {
    for (const { worker } of this.engines) worker.revokeAll(reason);
  }

  async #shutDown(): Promise<void> {
    const stopped = this.#ending.signal.reason as Error;
    const handlers = Promise.all(this.engines.map((engine) => engine.stop()));
    if (!this.#end?.error && !(await settlesWithin(handlers, this.#options.drainTimeoutMs ?? 10_000))) {
      this.#log.warn('Handlers are still running after drainTimeoutMs, and are being aborted');
      this.#revoke(stopped);
    }
    const settled = await settlesWithin(handlers, LAST_WAIT_MS);
    await settlesWithin(this.events.flush(), LAST_WAIT_MS);
    this.#drained.abort(stopped);
    this.caches.stop();

    if (this.#leading) await settlesWithin(this.#leading, LAST_WAIT_MS);
    // A handler that ignores its signal may still be changing the outside world, so its lease is left to expire.
    if (settled) await this.#election?.release();
    this.scope.connection.close();
    for (const cleanUp of this.#cleanUps) cleanUp();
    const server = await this.#listening?.catch(() => undefined);
    await new Promise((resolve) =>
      server ? server.close(resolve).closeAllConnections() : resolve(undefined),
    );
    this.#log.info('Stopped');
    this.#done.resolve(this.#end!);
  }
}
