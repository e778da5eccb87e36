import type { Permit } from '../../client/permit.ts';
import type { ControllerDeps } from '../../controller/deps.ts';
import type { CatchUp } from '../catch-up.ts';
import type { Controllers } from '../controllers.ts';
import type { BucketsView } from '../inspection.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { Check } from '../runnable.ts';
import type { Term } from './term.ts';

/** Decides when this replica may do the work that needs the Lease. A manager has one mode, chosen by its options. */
export interface Mode {
  /** The controllers that the mode starts. Those with `needsLeaderElection: false` are not among them. */
  readonly controllers: Controllers;
  /** Called once every runnable that needs no Lease is up. It does not wait to be elected. */
  start(signal: AbortSignal): Promise<void> | void;
  /** Set if a new leader has to catch up, after it has updated the CRDs. */
  readonly catchUp?: CatchUp['start'] | undefined;
  /** The first step of a stop. The Leases are still renewed meanwhile. */
  drain(): Promise<void>;
  /** Called when nothing may write any more. Unless the stop `wasClean`, the Lease is left to expire. */
  resign?(wasClean: boolean): Promise<void>;
  /** Asked before each write through `manager.client`. Throws if a former leader's handler might be making it. */
  assertGranted?(): void;
  /** Unset if `manager.firstPass()` does not wait for these controllers. */
  firstPass?(): Promise<void>;
  readiness?(): Check[];
  /** Whether this replica holds the leader's Lease, even if it has not caught up yet. */
  isLeading(this: void): boolean;
  /** `active`: whether the controllers have the right to any object now. */
  inspect(): { readonly active: boolean; readonly buckets?: BucketsView | undefined };
}

/** What a manager gives to its mode. */
export interface ModeDeps {
  readonly lifecycle: Lifecycle;
  readonly catchingUp: CatchUp;
  /** Lasts as long as the manager, whoever leads. */
  readonly replicaPermit: Permit;
  /** Call once. Without `shareOf`, the controllers work on every object from their start to their stop. */
  readonly createControllers: (shareOf?: ControllerDeps['shareOf']) => Controllers;
  /**
   * Starts the runnables that need the Lease, unless `signal` cuts that short. From then until `ended` aborts,
   * `ctx.isLeader()` is true.
   */
  readonly lead: (term: Term, ended: AbortSignal, signal?: AbortSignal) => Promise<void>;
}

/** Without an election, the one replica is the leader from its start to its stop. */
export function noElection({ lifecycle, createControllers }: ModeDeps): Mode {
  const controllers = createControllers();
  return {
    controllers,
    async start(signal) {
      await lifecycle.startLeading(signal);
      signal.throwIfAborted();
      controllers.start();
    },
    drain: () => controllers.stop(),
    firstPass: () => controllers.firstPass(),
    readiness: () => controllers.readiness(),
    isLeading: () => true,
    inspect: () => ({ active: controllers.hasStarted }),
  };
}
