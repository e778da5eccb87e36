/** One line of `/healthz` or `/readyz`. */
export interface Check {
  readonly name: string;
  readonly problem?: string | undefined;
}

/**
 * One part of a manager. The manager starts its runnables in order, each after the one before is up, and stops them
 * in reverse. So a runnable can rely on all those before it, from its start to its stop.
 */
export interface Runnable {
  /** Started only on the leader, once it is elected and all the others are up. */
  readonly needsLease?: boolean;
  /** Resolves when it is up, and ends the manager if it rejects. `signal` aborts when the manager begins to stop. */
  start?(signal: AbortSignal): Promise<void> | void;
  /** Called even if `start` never was, or has not finished. It must not reject, and must end in bounded time. */
  stop?(): Promise<unknown> | void;
  readiness?(): Check[];
  /** Only what a restart would cure. An outage of the API server is not among those. */
  liveness?(): Check[];
}

/** How long each step of a stop that is not expected to wait may take, before the manager goes on without it. */
export const STOP_STEP_MS = 1000;
