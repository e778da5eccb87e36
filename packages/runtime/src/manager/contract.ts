import type { Registry } from 'prom-client';
import type { Client } from '../client/contract.ts';
import type { Context } from '../controller/contract.ts';

export type ManagerEnd =
  | { readonly reason: 'stopped'; readonly error?: undefined }
  | { readonly reason: 'failed' | 'lease-lost' | 'pod-lost'; readonly error: Error };

/** What `onStop` has to work with. `signal` aborts, and writes are refused, once its time is up. */
export type StopContext = Pick<Context, 'client' | 'log' | 'pod' | 'signal'>;

/** Runs controllers over shared caches, and serves their metrics and probes. It can be started once. */
export interface Manager {
  /** Reads live. The controllers' caches never lag behind its writes. */
  readonly client: Client;
  readonly registry: Registry;
  /** The port of `/metrics`, `/healthz` and `/readyz`. With `port: 0`, it is known once `start()` has resolved. */
  readonly port: number;
  /** In sidecar mode, the Pod that this process runs in. */
  readonly pod: Context['pod'];
  /** Resolves when the manager has ended, and says why. It never rejects. */
  readonly done: Promise<ManagerEnd>;
  /** Resolves when the caches have synced. A standby stays at that point until it is elected. */
  start(): Promise<void>;
  /**
   * Resolves once each object that existed at the start has passed: its handler has returned, asked for a requeue or
   * thrown `TerminalError`, or it has vanished. Rejects if the manager ends first. A sidecar does not wait for the
   * controllers that need the Lease.
   */
  firstPass(): Promise<void>;
  /** Lets running handlers finish, calls `onStop`, releases the lease and closes everything. Bounded in time; never rejects. */
  stop(): Promise<void>;
  /** The whole life of a process: starts, stops on SIGTERM or SIGINT, and exits with 1 if it ends any other way. */
  run(): Promise<void>;
}
