import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { outsideTrace } from '../api/tracing.ts';
import { Informers } from '../cache/informers.ts';
import { until, type Caller } from '../client/caller.ts';
import { connect, LiveClient } from '../client/client.ts';
import type { Client } from '../client/contract.ts';
import { handleOf } from '../client/handle.ts';
import { Permit } from '../client/permit.ts';
import { Pin } from '../client/pin.ts';
import type { Context } from '../controller/contract.ts';
import type { ControllerDeps } from '../controller/deps.ts';
import { Leadership } from '../controller/leadership.ts';
import { Share } from '../controller/share.ts';
import { History } from '../controller/why/history.ts';
import { BelayError } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import type { Reference } from '../model/objects.ts';
import { systemClock } from '../util/clock.ts';
import { defaultLogger } from '../util/logger.ts';
import { notAsync } from '../util/thrown.ts';
import { abortable } from '../util/wait.ts';
import { caches, syncTimeout } from './caches.ts';
import { catchUp } from './catch-up.ts';
import type { Manager, ManagerEnd } from './contract.ts';
import { Controllers } from './controllers.ts';
import { addToCrds, crdInstaller } from './crds.ts';
import { Bucketed } from './election/bucketed.ts';
import { Election } from './election/election.ts';
import { leaseSettings } from './election/record.ts';
import type { Term } from './election/term.ts';
import { EventRecorder } from './events.ts';
import { gauges } from './gauges.ts';
import type { Inspection } from './inspection.ts';
import { callOnStop } from './on-stop.ts';
import {
  checkManagerOptions,
  DEFAULT_PORT,
  electionOf,
  leaseName,
  placementOf,
  type ManagerOptions,
} from './options.ts';
import { OwnPod } from './own-pod.ts';
import { registryWithProcessMetrics } from './process-metrics.ts';
import { queueReport } from './queue-report.ts';
import { withoutChecks, type Check, type Runnable } from './runnable.ts';
import { ProbeServer } from './server.ts';
import { runAsProcess } from './signals.ts';

const DEFAULT_SYNC_TIMEOUT_MS = 120_000;

/** What the test kit can set, and users cannot. */
interface TestSeams extends Pick<ControllerDeps, 'aroundReconcile'> {
  /** A sidecar's Pod, in place of the environment's: the managers of one test process have a Pod each. */
  readonly pod?: Reference | undefined;
}

/** Checks the options and finds the cluster. Nothing is started or connected yet. */
export function createManager(options: ManagerOptions): Manager {
  return new Runtime(options);
}

/** Builds the list of runnables, and takes it through one start and one stop. The contract is on `Manager`. */
export class Runtime implements Manager {
  readonly client: Client;
  readonly registry: Registry;
  readonly #options: ManagerOptions;
  readonly #syncTimeoutMs: number;
  readonly #log: Logger;
  readonly #caller: Caller;
  /** For work that needs no Lease. Its permit ends only with the manager. */
  readonly #replicaCaller: Caller;
  readonly #informers: Informers;
  readonly #server: ProbeServer;
  readonly #ownPod: OwnPod;
  readonly #leadership = new Leadership();
  /** In a sidecar with an election, the keys of its leader-only controllers. */
  readonly #leaderShare: Share | undefined;
  readonly #bucketed: Bucketed | undefined;
  readonly #events: EventRecorder;
  /** Those that need the Lease. Without an election, that is all of them. */
  readonly #controllers: Controllers;
  readonly #onEveryReplica: Controllers;
  readonly #runnables: readonly Runnable[];
  /** Those that serve webhooks, if there are any. */
  readonly #serving: readonly Runnable[] | undefined;
  readonly #stopping = new AbortController();
  readonly #done = Promise.withResolvers<ManagerEnd>();
  #starting: Promise<void> | undefined;
  #started = false;
  #hasLeftMarks = false;
  #end: ManagerEnd | undefined;
  #reconciles = 0;

  constructor(options: ManagerOptions, { pod, ...hooks }: TestSeams = {}) {
    checkManagerOptions(options);
    const { name, sidecar = false, clock = systemClock, watchTimeoutMs, host, port = DEFAULT_PORT } = options;
    const { logger = defaultLogger(name), registry = registryWithProcessMetrics() } = options;
    const { debug = /^(true|1)$/i.test(process.env['BELAY_DEBUG'] ?? '') } = options;
    const base = connect({ ...options, logger, registry }, name);
    const { connection } = base;
    const informers = new Informers({ connection, logger, registry, watchTimeoutMs });
    const podNamespace =
      pod?.namespace || process.env['POD_NAMESPACE'] || connection.cluster.namespace || 'default';
    const leases = options.leaderElection
      ? leaseSettings(options, connection, logger, podNamespace)
      : undefined;
    const share = leases && sidecar ? new Share(() => {}) : undefined;
    const count = electionOf(options).buckets;
    const buckets = () => this.#bucketed?.buckets;
    const election =
      leases && !count
        ? new Election(leaseName(options), leases, {
            // A handler that ignores its signal may still be changing the outside world, so its lease is left to expire.
            mayRelease: () => this.#groups.every(({ isDrained }) => isDrained) && !this.#hasLeftMarks,
            onElected: (term) => void this.#onElected(term),
            onLost: (error) =>
              sidecar ? logger.warn(error.message) : this.#stop({ reason: 'lease-lost', error }),
          })
        : undefined;
    // A handler may write through `manager.client`, so that is refused while one runs whose term is over.
    const assertGranted = () => {
      if (share) share.assertNoneDeposed();
      else (election ?? buckets())?.assertGranted();
      this.#leadership.assertNoneDeposed();
    };
    const permit = new Permit(leases && { assertGranted });
    const caller: Caller = { ...base, clock, permit, onWrite: (write) => informers.onWrite(write) };
    const replicaCaller = { ...caller, permit: new Permit() };

    this.#options = options;
    this.#syncTimeoutMs = options.syncTimeoutMs ?? DEFAULT_SYNC_TIMEOUT_MS;
    this.#log = logger;
    this.#caller = caller;
    this.#informers = informers;
    this.#replicaCaller = replicaCaller;
    this.#leaderShare = share;
    this.registry = registry;
    this.client = new LiveClient(caller);
    this.#events = new EventRecorder(sidecar ? replicaCaller : caller, logger);
    this.#ownPod = new OwnPod(sidecar, caller, informers, (error) => this.#onPodLost(error), pod);
    const history = debug ? new History() : undefined;
    this.#server = new ProbeServer(host, port, {
      registry,
      liveness: () => this.#checks('liveness'),
      readiness: () => [this.#lifecycleCheck(), ...this.#checks('readiness')],
      queue: history && ((object) => queueReport(this.inspect(), clock.now(), history.recent(object))),
    });
    const deps = {
      caller,
      informers,
      events: this.#events,
      logger,
      registry,
      pod: () => this.#ownPod.get(),
      leadership: leases && this.#leadership,
      history,
      ...hooks,
    };
    const placement = placementOf(options, podNamespace);
    const free = options.controllers.filter((each) => leases && each.needsLeaderElection === false);
    const leased = options.controllers.filter((each) => !free.includes(each));
    const shareOf = count ? (key: string) => buckets()?.shareOf(key) : share && (() => share);
    this.#controllers = new Controllers({ ...options, controllers: leased }, placement, { ...deps, shareOf });
    this.#onEveryReplica = new Controllers({ ...options, controllers: free }, placement, {
      ...deps,
      caller: replicaCaller,
    });
    for (const { queue } of this.#runners)
      queue.events.subscribe(({ type }) => type === 'started' && this.#reconciles++);

    const catchingUp = catchUp({ informers, log: logger, timeoutMs: this.#syncTimeoutMs });
    const leadership = leases && {
      leaseName: leaseName(options),
      isLeading: () => (election ?? buckets())?.leading ?? false,
      isCatchingUp: catchingUp.inProgress,
    };
    const webhooks = options.webhooks?.runnables({
      name,
      podNamespace,
      watchTimeoutMs: informers.watchTimeoutMs,
      caller: { ...base, clock },
      leaderCaller: caller,
      logger,
      registry,
    });
    this.#serving = webhooks?.serving.length ? webhooks.serving : undefined;
    const crds = options.webhooks?.withVersions(options.crds ?? [], name, podNamespace) ?? options.crds;
    const movesStorageLast = leases !== undefined || webhooks !== undefined;
    if (leases && count) {
      this.#bucketed = new Bucketed({
        name: leaseName(options),
        count,
        leases,
        controllers: this.#controllers,
        registry,
        lead: (term, ended) => this.#lead(term, ended, ended),
        extendCrds: async () => {
          const extending = { onlyMissing: false, keepsStorage: true, log: logger };
          await addToCrds(until(caller, this.#stopping.signal), crds, extending);
        },
        catchUp: () => catchingUp.start(this.#stopping.signal),
        onFailed: (error) => this.#onStartFailed(error),
      });
    }
    this.#runnables = [
      this.#server,
      gauges(registry, this.#runners, leadership),
      { stop: () => connection.close() },
      ...(webhooks?.serving ?? []),
      // A standby only adds the CRDs and versions that its caches need. The leader adds the rest.
      crdInstaller(caller, crds, {
        onlyMissing: leases !== undefined,
        keepsStorage: movesStorageLast,
        log: logger,
        registry,
      }),
      ...(webhooks?.registering ?? []),
      this.#ownPod,
      caches(informers),
      // A sidecar's startup probe holds back the application, so its readiness has nothing to do with the Lease.
      ...(election ? [sidecar ? withoutChecks(election) : election] : []),
      // From here on nothing may write, so a standby that gets the lease next cannot meet a write of ours.
      { stop: () => this.#revoke(this.#stopping.signal.reason as Error) },
      this.#events,
      { stop: () => this.#undoMarks() },
      ...(movesStorageLast
        ? [{ ...crdInstaller(caller, crds, { onlyMissing: false, log: logger, registry }), needsLease: true }]
        : []),
      // Each bucket catches up for itself, so there only `ctx.isLeader` has a use for this.
      ...(election || free.length > 0 ? [sidecar || count ? withoutChecks(catchingUp) : catchingUp] : []),
      ...(webhooks?.leading ?? []),
      {
        start: (signal) => this.#bucketed?.start(signal),
        stop: () => Promise.all([(this.#bucketed ?? this.#controllers).stop(), this.#onEveryReplica.stop()]),
        readiness: () => (this.#bucketed ?? (share ? this.#onEveryReplica : this.#controllers)).readiness(),
        liveness: () => this.#groups.flatMap((group) => group.liveness()),
      },
    ];
  }

  get port(): number {
    return this.#server.port;
  }

  get done(): Promise<ManagerEnd> {
    return this.#done.promise;
  }

  get pod(): Context['pod'] {
    return handleOf(new Pin(this.#caller, kinds.Pod, this.#ownPod.get()));
  }

  start(): Promise<void> {
    return (this.#starting ??= outsideTrace(() => this.#start()).catch(async (error: Error) => {
      this.#onStartFailed(error);
      throw (await this.done).error ?? error;
    }));
  }

  async firstPass(): Promise<void> {
    const leased = this.#leaderShare ? undefined : (this.#bucketed ?? this.#controllers);
    await abortable(
      Promise.all([leased?.firstPass(), this.#onEveryReplica.firstPass()]),
      this.#stopping.signal,
    );
  }

  async stop(): Promise<void> {
    this.#stop({ reason: 'stopped' });
    await this.done;
  }

  run(): Promise<void> {
    return runAsProcess(this, this.#log);
  }

  inspect(): Inspection {
    const buckets = this.#bucketed?.buckets?.view();
    const isLeading = this.#leaderShare ? this.#leaderShare.state === 'open' : this.#controllers.hasStarted;
    const hasOwnWork = this.#started && this.#onEveryReplica.runners.length > 0;
    return {
      connection: this.#caller.connection,
      active: hasOwnWork || (buckets ? buckets.states.includes('running') : isLeading),
      buckets,
      queued: this.#runners.flatMap((runner) => {
        const {
          name: controller,
          for: { kind },
        } = runner.plan.definition;
        return Array.from(runner.queue.status(), (each) => ({
          ...each,
          controller,
          kind,
          uid: runner.uidOf(each.key),
        }));
      }),
      caches: this.#informers.watches.map(({ informer }) => informer),
      reconciles: this.#reconciles,
      sendingEvents: this.#events.busy,
    };
  }

  /** As far as the cluster can tell, a crash: nothing more is watched or started, and nothing is drained or aborted. */
  freeze(): void {
    this.#informers.stop();
    for (const runner of this.#runners) void runner.stop();
  }

  get #groups(): Controllers[] {
    return [this.#controllers, this.#onEveryReplica];
  }

  get #runners() {
    return this.#groups.flatMap(({ runners }) => runners);
  }

  async #start(): Promise<void> {
    const { controllers } = this.#options;
    const onTimeout = () =>
      this.#stop({ reason: 'failed', error: syncTimeout(this.#informers, this.#syncTimeoutMs) });
    const timer = setTimeout(onTimeout, this.#syncTimeoutMs);
    await this.#startAll(false).finally(() => clearTimeout(timer));
    this.#started = true;
    this.#log.info({ port: this.port, controllers: controllers.map(({ name }) => name) }, 'Started');

    if (this.#options.leaderElection) return this.#onEveryReplica.start();
    await this.#startAll(true);
    this.#stopping.signal.throwIfAborted();
    this.#controllers.start();
  }

  /** One term of plain election. An operator has only one, and a sidecar any number. */
  async #onElected(term: Term): Promise<void> {
    const signal = AbortSignal.any([this.#stopping.signal, term.signal]);
    try {
      await this.#starting;
      await this.#lead(term, term.signal, signal);
      signal.throwIfAborted();
      const permit = new Permit(this.#replicaCaller.permit);
      permit.dependOn(term);
      if (this.#leaderShare) this.#controllers.runUntil(term.signal, this.#leaderShare, permit);
      else this.#controllers.start();
    } catch (error) {
      if (signal.aborted || !term.isRunning) return;
      // A sidecar that cannot lead must not take its Pod down. It stops renewing, so that another can try.
      const cause = error as Error;
      if (this.#leaderShare)
        term.end(new BelayError('BELAY_LEASE_LOST', `Gave up the lease. ${cause.message}`, { cause }));
      else this.#onStartFailed(cause);
    }
  }

  /** `signal` cuts the start short. The role itself lasts until `ended` aborts, which on a stop is after the drain. */
  async #lead(term: Term, ended: AbortSignal, signal: AbortSignal): Promise<void> {
    await this.#startAll(true, signal);
    signal.throwIfAborted();
    this.#leadership.begin(term, ended);
  }

  async #startAll(thoseThatNeedLease: boolean, signal = this.#stopping.signal): Promise<void> {
    for (const runnable of this.#runnables) {
      signal.throwIfAborted();
      if (Boolean(runnable.needsLease) === thoseThatNeedLease) await runnable.start?.(signal);
    }
  }

  /** A start that a stop has cut short has not failed. */
  #onStartFailed(error: Error): void {
    if (!this.#end) this.#stop({ reason: 'failed', error });
  }

  #onPodLost(error: Error): void {
    this.#stop({ reason: 'pod-lost', error });
    const message = "This sidecar's Pod is gone, so it writes no more.";
    this.#revoke(new BelayError('BELAY_STOPPED', message, { cause: error }));
  }

  #revoke(reason: Error): void {
    for (const { permit } of [this.#caller, this.#replicaCaller]) permit.revoke(reason);
  }

  /** After the drain, so that no reconcile can put a mark back, and before the Lease lets a successor make its own. */
  async #undoMarks(): Promise<void> {
    const { onStop } = this.#options;
    if (!onStop || !this.#started || this.#end?.error) return;
    const timeoutMs = this.#controllers.drainTimeoutMs;
    const deps = { caller: this.#replicaCaller, ownPod: this.#ownPod, log: this.#log, timeoutMs };
    this.#hasLeftMarks = !(await callOnStop(onStop, deps));
  }

  /** A failure during an orderly stop still cuts the drain short, and becomes the reason that `done` gives. */
  #stop(end: ManagerEnd): void {
    if (this.#end?.error || this.#caller.permit.state !== 'granted') return;
    const isFirst = !this.#end;
    this.#end = end;
    this.#stopping.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    if (end.error) {
      this.#log.fatal({ err: end.error }, end.error.message);
      const reason = end.reason === 'lease-lost' ? end.error : (this.#stopping.signal.reason as Error);
      for (const group of this.#groups) group.abort(reason);
    }
    if (isFirst) void this.#stopAll();
  }

  async #stopAll(): Promise<void> {
    for (const runnable of this.#runnables.toReversed()) await runnable.stop?.();
    this.#log.info('Stopped');
    this.#done.resolve(this.#end!);
  }

  #lifecycleCheck(): Check {
    const isUp = this.#started || this.#serving;
    return { name: 'manager', problem: this.#end ? 'stopping' : isUp ? undefined : 'starting' };
  }

  #checks(probe: 'liveness' | 'readiness'): Check[] {
    const { name, healthCheck } = this.#options;
    // Only ready Pods get webhook calls, and a cache may need those for conversion. Were readiness to wait for the
    // caches, they would wait for each other. A failing watch would also take the webhooks from the whole cluster.
    const asked = (probe === 'readiness' && this.#serving) || this.#runnables;
    const checks = asked.flatMap((runnable) => runnable[probe]?.() ?? []);
    return healthCheck ? [...checks, { name, problem: notAsync(healthCheck()) }] : checks;
  }
}
