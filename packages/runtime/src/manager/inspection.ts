import type { Connection } from '../api/connection.ts';
import type { HeldNamespace } from '../cache/namespaces/held.ts';
import type { WatchSpec } from '../cache/watch-spec.ts';
import type { KubeObject } from '../model/objects.ts';
import type { KeyStatus } from '../queue/contract.ts';

/** A read-only view of a manager at work. It is all that `/debug/queue`, `idle` and `explore` see of one. */
export interface Inspection {
  readonly connection: Connection;
  /** False on a standby, and while the caches sync: nothing is reconciled then. */
  readonly active: boolean;
  /** Every object that is being reconciled, or is waiting to be. */
  readonly queued: readonly QueuedObject[];
  readonly caches: readonly CacheView[];
  /** How many reconciles have begun. */
  readonly reconciles: number;
  readonly sendingEvents: boolean;
  readonly buckets?: BucketsView | undefined;
}

export interface BucketsView {
  readonly identity: string;
  /** The gate's holder, while that is another configuration. */
  readonly waitingFor: string | undefined;
  /** Who should hold which buckets. */
  readonly replicas: readonly { readonly identity: string; readonly buckets: readonly number[] }[];
  readonly leader: string | undefined;
  /** What this replica does with each bucket. */
  readonly states: readonly ('absent' | 'catching-up' | 'running' | 'draining')[];
}

export interface QueuedObject extends KeyStatus<'echo' | 'fight'> {
  readonly controller: string;
  readonly kind: string;
  readonly uid: string | undefined;
}

/** The same object for as long as its watch runs, and always up to date. */
export interface CacheView {
  readonly spec: WatchSpec;
  readonly synced: boolean;
  /** False while an optional kind is absent. */
  readonly served: boolean;
  /** Set with a `namespaceSelector`. */
  readonly namespaces: ReadonlyMap<string, Readonly<HeldNamespace>> | undefined;
  /** What the watch has delivered, by key. */
  readonly store: { readonly objects: ReadonlyMap<string, KubeObject> };
}
