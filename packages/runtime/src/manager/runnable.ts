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
  /**
   * Runs on one replica only, the leader, once it is elected and all the others are up.
   *
   * With buckets or in a sidecar, that role can move while the process lives on. So `start` is called for each
   * term, and `stop` only once, when the manager ends. A term is over when its `signal` aborts: tie every loop, watch
   * and request to that signal, as `until(caller, signal)` does, and keep no state that a second `start` would trip on.
   */
  readonly needsLease?: boolean;
  /**
   * Resolves when it is up. `signal` aborts when the manager begins to stop or, with `needsLease`, when this replica
   * stops being the leader. A rejection ends the manager, unless `signal` has aborted.
   */
  start?(signal: AbortSignal): Promise<void> | void;
  /** Called even if `start` never was, or has not finished. It must not reject, and must end in bounded time. */
  stop?(): Promise<unknown> | void;
  /** Called when the manager ends with an error, even during an orderly stop, so that `stop` has less to wait for. */
  abort?(reason: Error): void;
  readiness?(): Check[];
  /** Only what a restart would cure. An outage of the API server is not among those. */
  liveness?(): Check[];
}

/** How long each step of a stop that is not expected to wait may take, before the manager goes on without it. */
export const STOP_STEP_MS = 1000;
