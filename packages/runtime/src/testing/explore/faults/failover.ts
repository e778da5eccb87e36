// A standby's caches stop at one moment, while the leader goes on to the end of the scenario. Then the leader dies.
// A standby that acted on what it had seen would undo the steps since, or do the leader's work a second time.
import { defer, NEVER } from 'rxjs';
import type { Controller, Watched } from '../../../controller/contract.ts';
import { kinds } from '../../../model/kinds.ts';
import { abortable, settlesWithin } from '../../../util/wait.ts';
import type { Point } from '../run/points.ts';
import { MANAGER_NAME, NEVER_MS } from '../run/process.ts';
import { storedBy } from '../run/requests.ts';
import { addProcess, buildControllers } from '../run/start-process.ts';
import type { Fault } from '../run/trial.ts';
import { isEffect } from './where.ts';

/** A new leader may wait for its watches before it starts any handler, so they cannot be held back for ever. */
const MAX_CATCH_UP_MS = 300;

const actsOnWorld = (point: Point) =>
  point.reconcile !== undefined && (isEffect(point) || point.type === 'return');

export const failover: Fault = {
  history: 'same',
  // Once for each step, where the standby has seen the step and none of the leader's answer to it.
  suits: (point, { points, sidecar }) =>
    !sidecar &&
    point === [...points.values()].find((other) => other.step === point.step && actsOnWorld(other)),

  async inject({ trial }) {
    const standby = await addProcess(trial);
    const watches = standby.proxy.watches();
    const [leaseFree, leading] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    watches.pause();
    standby.lagging = () => true;
    // The first process takes no Lease. To keep the standby waiting as if it did, its requests for the Lease are held.
    standby.proxy.intercept({ resource: 'leases', name: MANAGER_NAME }, async (exchange) => {
      await Promise.race([leaseFree.promise, standby.stopped]);
      if (standby.stopping) return exchange.reset();
      await standby.track(() => exchange.forward());
      const lease = storedBy(exchange.request);
      if (lease) trial.ledger.record(kinds.Lease, lease, 'fault', true);
    });

    // `controllers` is never called while a process lives, as it may open files or ports. So the standby has the
    // first process's definitions, and takes its functions from those that are built after the crash.
    let fresh: readonly Controller[] | undefined;
    const definitions = trial.process.controllers.map((controller) =>
      delegating(controller, () => fresh?.find(({ name }) => name === controller.name), leading.resolve),
    );
    const timings = { leaseDurationMs: NEVER_MS, renewDeadlineMs: NEVER_MS / 2, retryPeriodMs: NEVER_MS / 8 };
    await standby.start(definitions, { namespace: trial.namespace, ...timings });
    trial.struck("A second replica's watches lagged from then on, and it took over after the last step.");

    trial.afterGoal = async () => {
      trial.note('the leader crashes, and the second replica takes over');
      trial.process.crash();
      fresh = await buildControllers(trial, standby);
      trial.process = standby;
      leaseFree.resolve();
      if (!(await settlesWithin(leading.promise, MAX_CATCH_UP_MS))) watches.resume();
      await abortable(leading.promise, trial.signal);
      trial.lag = { throughStep: 0, end: () => watches.resume() };
    };
  },
};

/**
 * A controller that calls the functions of the one that `current` returns. Until there is one, each watch's `map`
 * returns no objects. That loses nothing, since a new leader reconciles every object.
 */
function delegating(
  controller: Controller,
  current: () => Controller | undefined,
  onStart: () => void,
): Controller {
  const { finalize, removed, filter, watches } = controller;
  const watch = (original: Watched, index: number) => {
    const now = () => current()?.watches?.[index] as Watched<never> | undefined;
    return {
      ...original,
      filter: original.filter && ((...args: [never, never]) => now()?.filter?.(...args) ?? true),
      map: original.map && ((...args: [never, never]) => now()?.map?.(...args) ?? []),
    } as Watched;
  };
  return {
    ...controller,
    // The explorer orders the handlers of one process at a time, so none may run on the standby.
    needsLeaderElection: true,
    reconcile: (...args) => current()!.reconcile(...args),
    ...(finalize && { finalize: (...args) => current()!.finalize!(...args) }),
    ...(removed && { removed: (...args) => current()!.removed!(...args) }),
    ...(filter && { filter: (...args) => (current() ?? controller).filter!(...args) }),
    ...(watches && { watches: watches.map(watch) }),
    // A manager subscribes to these when it starts its handlers.
    triggers: defer(() => (onStart(), current()?.triggers ?? NEVER)),
  };
}
