// What a manager is made of, and in which order. `lifecycle.ts` starts and stops the list, and the mode in `election/`
// decides when this replica may work.
import { Informers } from '../cache/informers.ts';
import { until, type Caller } from '../client/caller.ts';
import { connect } from '../client/client.ts';
import { Permit } from '../client/permit.ts';
import type { Controller } from '../controller/contract.ts';
import type { ControllerDeps } from '../controller/deps.ts';
import { Leadership } from '../controller/leadership.ts';
import { History } from '../controller/why/history.ts';
import { BelayError } from '../model/errors.ts';
import type { Reference } from '../model/objects.ts';
import { systemClock } from '../util/clock.ts';
import { defaultLogger } from '../util/logger.ts';
import { caches, syncTimeout } from './caches.ts';
import { catchUp } from './catch-up.ts';
import { Controllers } from './controllers.ts';
import { addToCrds, crdInstaller } from './crds.ts';
import { bucketed } from './election/bucketed.ts';
import { noElection, type Mode, type ModeDeps } from './election/mode.ts';
import { operatorElection, sidecarElection } from './election/one-leader.ts';
import { leaseSettings } from './election/record.ts';
import { EventRecorder } from './events.ts';
import { gauges } from './gauges.ts';
import type { Inspection } from './inspection.ts';
import { Lifecycle } from './lifecycle.ts';
import { onStopHook } from './on-stop.ts';
import { DEFAULT_PORT, electionOf, placementOf, type ManagerOptions } from './options.ts';
import { OwnPod } from './own-pod.ts';
import { probes } from './probes.ts';
import { registryWithProcessMetrics } from './process-metrics.ts';
import { queueReport } from './queue-report.ts';
import { ProbeServer } from './server.ts';

const DEFAULT_SYNC_TIMEOUT_MS = 120_000;

/** What the test kit can set, and users cannot. */
export interface TestSeams extends Pick<ControllerDeps, 'aroundReconcile'> {
  /** A sidecar's Pod, in place of the environment's: the managers of one test process have a Pod each. */
  readonly pod?: Reference | undefined;
}

export function assemble(options: ManagerOptions, { pod, ...hooks }: TestSeams) {
  const { name, sidecar = false, clock = systemClock, watchTimeoutMs, host, port = DEFAULT_PORT } = options;
  const { logger = defaultLogger(name), registry = registryWithProcessMetrics() } = options;
  const { debug = /^(true|1)$/i.test(process.env['BELAY_DEBUG'] ?? '') } = options;
  const { syncTimeoutMs: timeoutMs = DEFAULT_SYNC_TIMEOUT_MS } = options;
  const base = { ...connect({ ...options, logger, registry }, name), clock };
  const { connection } = base;
  const podNamespace =
    pod?.namespace || process.env['POD_NAMESPACE'] || connection.cluster.namespace || 'default';
  const leases = options.leaderElection
    ? leaseSettings(options, connection, logger, podNamespace)
    : undefined;
  const informers = new Informers({ connection, logger, registry, watchTimeoutMs });
  const catchingUp = catchUp({ informers, log: logger, timeoutMs });
  const leadership = new Leadership();

  // Two rights to write. The replica's ends only with the manager. The manager's own is behind `manager.client`, which
  // any handler may use, so it is also refused while a handler runs whose term is over.
  const replica: Caller = { ...base, permit: new Permit(), onWrite: (write) => informers.onWrite(write) };
  const caller: Caller = { ...replica, permit: new Permit({ assertGranted: () => mode.assertGranted?.() }) };
  caller.permit.dependOn({ assertGranted: () => leadership.assertNoneOutlivedTerm() });

  const lifecycle = new Lifecycle({
    log: logger,
    permits: [caller.permit, replica.permit],
    timeoutMs,
    whyTimedOut: () => syncTimeout(informers, timeoutMs),
    onStarted(signal) {
      logger.info(
        { port: server.port, controllers: options.controllers.map((each) => each.name) },
        'Started',
      );
      everyReplica.start();
      return mode.start(signal);
    },
  });
  const events = new EventRecorder(sidecar ? replica : caller, logger);
  const ownPod = new OwnPod(sidecar, caller, informers, onPodLost, pod);
  const onStop = onStopHook(options, { caller: replica, ownPod, lifecycle, log: logger });
  const history = debug ? new History() : undefined;
  const crds = options.webhooks?.withVersions(options.crds ?? [], name, podNamespace) ?? options.crds;

  const needsLease = (each: Controller) => !leases || each.needsLeaderElection !== false;
  const mode = chooseMode({
    lifecycle,
    catchingUp,
    replicaPermit: replica.permit,
    createControllers: (shareOf) => controllersOf(needsLease, { caller, shareOf }),
    async lead(term, ended, signal = ended) {
      await lifecycle.startLeading(signal);
      signal.throwIfAborted();
      leadership.begin(term, ended);
    },
  });
  const everyReplica = controllersOf((each) => !needsLease(each), { caller: replica });
  const groups = [mode.controllers, everyReplica];
  const runners = groups.flatMap((group) => group.runners);

  const webhooks = options.webhooks?.runnables({
    name,
    podNamespace,
    watchTimeoutMs: informers.watchTimeoutMs,
    caller: base,
    leaderCaller: caller,
    logger,
    registry,
  });
  const server = new ProbeServer(host, port, {
    registry,
    ...probes(options, lifecycle, webhooks?.serving),
    queue: history && ((object) => queueReport(inspect(), clock.now(), history.recent(object))),
  });
  // A standby only adds the CRDs and versions that its caches need. The leader adds the rest, and moves the storage.
  const leaderFinishesCrds = Boolean(leases ?? webhooks);
  const crdStep = (onlyMissing: boolean, keepsStorage: boolean) =>
    crdInstaller(caller, crds, { onlyMissing, keepsStorage, log: logger, registry });

  // They start from the top, and stop from the bottom.
  lifecycle.runnables.push(
    server,
    gauges(
      registry,
      runners,
      leases && { leaseName: leases.name, isLeading: mode.isLeading, isCatchingUp: catchingUp.inProgress },
    ),
    { stop: () => connection.close() },
    ...(webhooks?.serving ?? []),
    crdStep(Boolean(leases), leaderFinishesCrds),
    ...(webhooks?.registering ?? []),
    ownPod,
    caches(informers),
    // The Lease is left to expire if a handler that ignores its signal may still be changing the outside world, or if
    // `onStop` has failed to undo what this replica set, such as a leader label on its Pod.
    { stop: () => mode.resign?.(groups.every(({ isDrained }) => isDrained) && !onStop.hasFailed()) },
    // Before the Lease is released, so that the replica that gets it next cannot meet a write of ours.
    { stop: () => lifecycle.refuseWrites() },
    events,
    // After the drain, so that no reconcile can restore what `onStop` removes, and before the next leader sets its own.
    onStop,
    ...(leaderFinishesCrds ? [{ ...crdStep(false, false), needsLease: true }] : []),
    { needsLease: true, start: (signal) => mode.catchUp?.(signal) },
    ...(webhooks?.leading ?? []),
    {
      stop: () => Promise.all([mode.drain(), everyReplica.stop()]),
      abort: (reason) => groups.forEach((group) => group.abort(reason)),
      readiness: () => [...(mode.readiness?.() ?? []), ...everyReplica.readiness()],
      liveness: () => groups.flatMap((group) => group.liveness()),
    },
  );
  return {
    lifecycle,
    caller,
    logger,
    registry,
    server,
    ownPod,
    informers,
    mode,
    everyReplica,
    runners,
    inspect,
  };

  function chooseMode(deps: ModeDeps): Mode {
    const { buckets: count } = electionOf(options);
    if (!leases) return noElection(deps);
    if (!count) return sidecar ? sidecarElection(leases, deps) : operatorElection(leases, deps);
    const extending = { onlyMissing: false, keepsStorage: true, log: logger };
    const extendCrds = () => addToCrds(until(caller, lifecycle.signal), crds, extending);
    const leaderCatchesUp = !options.controllers.every(needsLease);
    return bucketed({ count, leases, registry, extendCrds, leaderCatchesUp }, deps);
  }

  function controllersOf(isIncluded: typeof needsLease, own: Pick<ControllerDeps, 'caller' | 'shareOf'>) {
    const controllers = options.controllers.filter(isIncluded);
    const shared = { informers, events, logger, registry, history, leadership: leases && leadership };
    const deps = { ...shared, ...hooks, ...own, pod: () => ownPod.get() };
    return new Controllers({ ...options, controllers }, placementOf(options, podNamespace), deps);
  }

  function onPodLost(error: Error): void {
    lifecycle.stop({ reason: 'pod-lost', error });
    const message = "This sidecar's Pod is gone, so it writes no more.";
    lifecycle.refuseWrites(new BelayError('BELAY_STOPPED', message, { cause: error }));
  }

  function inspect(): Inspection {
    const { active, buckets } = mode.inspect();
    return {
      connection,
      active: active || (everyReplica.hasStarted && everyReplica.runners.length > 0),
      buckets,
      queued: groups.flatMap((group) => group.queued()),
      caches: informers.watches.map(({ informer }) => informer),
      reconciles: mode.controllers.reconciles + everyReplica.reconciles,
      sendingEvents: events.busy,
    };
  }
}
