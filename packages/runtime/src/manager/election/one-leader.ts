import { Permit } from '../../client/permit.ts';
import { Share } from '../../controller/share.ts';
import { BelayError } from '../../model/errors.ts';
import { Campaign } from './campaign.ts';
import type { Mode, ModeDeps } from './mode.ts';
import type { LeaseSettings } from './record.ts';

/** An operator leads for one term at most. If it loses the Lease, the manager ends. */
export function operatorElection(leases: LeaseSettings, deps: ModeDeps): Mode {
  const { lifecycle, catchingUp } = deps;
  const controllers = deps.createControllers();
  const campaign = new Campaign(leases, {
    lead: deps.lead,
    onLeading: () => controllers.start(),
    onFailed: (error) => lifecycle.onStartFailed(error),
    onLost: (error) => lifecycle.stop({ reason: 'lease-lost', error }),
  });
  return {
    ...runBy(campaign, controllers, deps),
    // Before its term, a standby's client may write.
    assertGranted: () => campaign.term?.assertGranted(),
    firstPass: () => controllers.firstPass(),
    // A standby is not ready if it could not take over, so that a rolling update does not replace a working leader.
    readiness: () => [
      { name: 'lease', problem: campaign.problem },
      ...(catchingUp.inProgress() ? [{ name: 'leader', problem: 'catching up with the cluster' }] : []),
    ],
    inspect: () => ({ active: controllers.hasStarted }),
  };
}

/**
 * A sidecar must not take its Pod down, so it leads for any number of terms. Its leader-only keys are all one share,
 * which is open from a term's catching up to its end. Its probes and its first pass ignore the Lease, or a follower's
 * application would never start.
 */
export function sidecarElection(leases: LeaseSettings, deps: ModeDeps): Mode {
  const share = new Share(() => {});
  const controllers = deps.createControllers(() => share);
  const campaign = new Campaign(leases, {
    lead: deps.lead,
    onLeading(term) {
      const permit = new Permit(deps.replicaPermit);
      permit.dependOn(term);
      share.open(permit);
      controllers.queueShares(new Set([share]));
      term.signal.addEventListener('abort', () => {
        share.abort(term.signal.reason as Error);
        controllers.forgetClosedShares();
      });
    },
    // It stops renewing, so that another sidecar can try.
    onFailed: (cause, term) =>
      term.end(new BelayError('BELAY_LEASE_LOST', `Gave up the lease. ${cause.message}`, { cause })),
    onLost: (error) => leases.logger.warn(error.message),
  });
  return {
    ...runBy(campaign, controllers, deps),
    assertGranted: () => share.assertNoneOutlivedTerm(),
    inspect: () => ({ active: share.state === 'open' }),
  };
}

function runBy(campaign: Campaign, controllers: Mode['controllers'], deps: ModeDeps): Omit<Mode, 'inspect'> {
  return {
    controllers,
    start: (signal) => campaign.start(signal),
    catchUp: deps.catchingUp.start,
    drain: () => controllers.stop(),
    resign: (wasClean) => campaign.stop(wasClean),
    isLeading: () => campaign.isLeading,
  };
}
