import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Informers } from '../cache/informers.ts';
import type { Caller } from '../client/caller.ts';
import type { Write } from '../client/write-record.ts';
import type { Kind } from '../model/kind.ts';
import type { KubeObject } from '../model/objects.ts';
import type { Outcome } from '../queue/contract.ts';
import type { Leadership } from './leadership.ts';
import type { Share } from './share.ts';
import type { History } from './why/history.ts';

/** What a manager gives each of its controllers. */
export interface ControllerDeps {
  /** The manager's own. Each reconcile's permit depends on this one's. */
  readonly caller: Caller;
  readonly informers: Informers;
  readonly events: { record(object: KubeObject, event: EventReport, now: number): void };
  readonly logger: Logger;
  readonly registry: Registry;
  /** The Pod that we run in. Throws if it is not known. */
  readonly pod: () => KubeObject;
  /** Unset where the controllers have the right to every key, from their start to their stop. */
  readonly shareOf?: ((key: string) => Share | undefined) | undefined;
  /** Unset without an election. */
  readonly leadership?: Leadership | undefined;
  /** Set while `/debug/queue` is served. */
  readonly history?: History | undefined;
  readonly aroundReconcile?: ReconcileHook | undefined;
}

/** One call of `ctx.event`. */
export interface EventReport {
  readonly controller: string;
  readonly type: string;
  readonly reason: string;
  readonly message: string;
}

export interface ReconcileInfo {
  readonly controller: string;
  readonly kind: Kind;
  readonly object: KubeObject;
  /** `removed`: the object has left the watch, and this is its last version. */
  readonly phase: 'reconcile' | 'removed';
  readonly now: number;
}

/**
 * The seam around a reconcile, for tools that observe or order them. `proceed` covers the runtime's own writes too,
 * such as adding the finalizer, and tells `onWrite` of each write as it starts. Neither it nor the hook may reject.
 */
export type ReconcileHook = (
  info: ReconcileInfo,
  proceed: (onWrite?: (write: Write) => void) => Promise<Outcome>,
) => Promise<Outcome>;
