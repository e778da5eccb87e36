import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { Informers } from '../cache/informers.ts';
import { until, type Caller } from '../client/caller.ts';
import { connect, LiveClient } from '../client/client.ts';
import type { Client } from '../client/contract.ts';
import { handleOf } from '../client/handle.ts';
import { Permit } from '../client/permit.ts';
import { Pin } from '../client/pin.ts';
import type { Context } from '../controller/contract.ts';
import type { ControllerDeps } from '../controller/deps.ts';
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
import { EventRecorder } from './events.ts';
import { gauges } from './gauges.ts';
import type { Inspection } from './inspection.ts';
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
import type { Check, Runnable } from './runnable.ts';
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
  readonly #informers: Informers;
  readonly #server: ProbeServer;
  readonly #ownPod: OwnPod;
  readonly #election: Election | undefined;
  readonly #bucketed: Bucketed | undefined;
  readonly #events: EventRecorder;
  readonly #controllers: Controllers;
  readonly #runnables: readonly Runnable[];
  /** Those that serve webhooks, if there are any. */
  readonly #serving: readonly Runnable[] | undefined;
  readonly #stopping = new AbortController();
  readonly #done = Promise.withResolvers<ManagerEnd>();
  #starting: Promise<void> | undefined;
  #started = false;
  #end: ManagerEnd | undefined;
  #reconciles = 0;

  constructor(options: ManagerOptions, { pod, ...hooks }: TestSeams = {}) {
    checkManagerOptions(options);
    const { name, clock = systemClock, watchTimeoutMs, host, port = DEFAULT_PORT } = options;
    const { logger = defaultLogger(name), registry = registryWithProcessMetrics() } = options;
    const { debug = /^(true|1)$/i.test(process.env['BELAY_DEBUG'] ?? '') } = options;
    const base = connect({ ...options, logger, registry }, name);
    const { connection } = base;
    const informers = new Informers({ connection, logger, registry, watchTimeoutMs });
    const leases = options.leaderElection ? leaseSettings(options, connection, logger) : undefined;
    const count = electionOf(options).buckets;
    const buckets = () => this.#bucketed?.buckets;
    const election =
      leases && !count
        ? new Election(leaseName(options), leases, {
            // A handler that ignores its signal may still be changing the outside world, so its lease is left to expire.
            mayRelease: () => this.#controllers.isDrained,
            onLost: (error) => this.#stop({ reason: 'lease-lost', error }),
          })
        : undefined;
    const permit = new Permit(count ? { assertGranted: () => buckets()?.assertGranted() } : election);
    const caller: Caller = { ...base, clock, permit, onWrite: (write) => informers.onWrite(write) };

    this.#options = options;
    this.#syncTimeoutMs = options.syncTimeoutMs ?? DEFAULT_SYNC_TIMEOUT_MS;
    this.#log = logger;
    this.#caller = caller;
    this.#informers = informers;
    this.#election = election;
    this.registry = registry;
    this.client = new LiveClient(caller);
    this.#events = new EventRecorder(caller, logger);
    this.#ownPod = new OwnPod(
      options.sidecar ?? false,
      caller,
      informers,
      (error) => this.#onPodLost(error),
      pod,
    );
    this.#server = new ProbeServer(host, port, {
      registry,
      liveness: () => this.#checks('liveness'),
      readiness: () => [this.#lifecycleCheck(), ...this.#checks('readiness')],
      queue: debug ? () => queueReport(this.inspect(), clock.now()) : undefined,
    });
    const podNamespace =
      pod?.namespace || process.env['POD_NAMESPACE'] || connection.cluster.namespace || 'default';
    const deps = {
      caller,
      informers,
      events: this.#events,
      logger,
      registry,
      pod: () => this.#ownPod.get(),
      shareOf: count ? (key: string) => buckets()?.shareOf(key) : undefined,
      ...hooks,
    };
    this.#controllers = new Controllers(options, placementOf(options, podNamespace), deps);
    for (const { queue } of this.#controllers.runners)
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
        lead: (signal) => this.#startAll(true, signal),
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
      gauges(registry, this.#controllers.runners, leadership),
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
      ...(election ? [election] : []),
      // From here on nothing may write, so a standby that gets the lease next cannot meet a write of ours.
      { stop: () => permit.revoke(this.#stopping.signal.reason as Error) },
      this.#events,
      ...(movesStorageLast
        ? [{ ...crdInstaller(caller, crds, { onlyMissing: false, log: logger, registry }), needsLease: true }]
        : []),
      ...(election ? [catchingUp] : []),
      ...(webhooks?.leading ?? []),
      this.#bucketed ?? this.#controllers,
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
    return (this.#starting ??= this.#start().catch(async (error: Error) => {
      this.#onStartFailed(error);
      throw (await this.done).error ?? error;
    }));
  }

  async firstPass(): Promise<void> {
    await abortable((this.#bucketed ?? this.#controllers).firstPass(), this.#stopping.signal);
  }

  async stop(): Promise<void> {
    this.#stop({ reason: 'stopped' });
    await this.done;
  }

  run(): Promise<void> {
    return runAsProcess(this, this.#log);
  }

  inspect(): Inspection {
    const { runners, hasStarted } = this.#controllers;
    const buckets = this.#bucketed?.buckets?.view();
    return {
      connection: this.#caller.connection,
      active: buckets ? buckets.states.includes('running') : hasStarted,
      buckets,
      queued: runners.flatMap((runner) => {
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
    for (const runner of this.#controllers.runners) void runner.stop();
  }

  async #start(): Promise<void> {
    const { controllers } = this.#options;
    const onTimeout = () =>
      this.#stop({ reason: 'failed', error: syncTimeout(this.#informers, this.#syncTimeoutMs) });
    const timer = setTimeout(onTimeout, this.#syncTimeoutMs);
    await this.#startAll(false).finally(() => clearTimeout(timer));
    this.#started = true;
    this.#log.info({ port: this.port, controllers: controllers.map(({ name }) => name) }, 'Started');

    if (!this.#options.leaderElection) return this.#startAll(true);
    this.#election?.elected
      .then(() => this.#startAll(true))
      .catch((error: Error) => this.#onStartFailed(error));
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
    this.#caller.permit.revoke(new BelayError('BELAY_STOPPED', message, { cause: error }));
  }

  /** A failure during an orderly stop still cuts the drain short, and becomes the reason that `done` gives. */
  #stop(end: ManagerEnd): void {
    if (this.#end?.error || this.#caller.permit.state !== 'granted') return;
    const isFirst = !this.#end;
    this.#end = end;
    this.#stopping.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    if (end.error) {
      this.#log.fatal({ err: end.error }, end.error.message);
      this.#controllers.abort(
        end.reason === 'lease-lost' ? end.error : (this.#stopping.signal.reason as Error),
      );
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
