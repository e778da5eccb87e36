import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Caches } from '../cache/caches.ts';
import type { KubeObject } from '../model/objects.ts';
import type { Scope } from '../client/scope.ts';
import type { EventRecorder } from './events.ts';
import type { Placement } from './subsets.ts';

/** What a manager gives each of its controllers. */
export interface Environment {
  /** The manager's own. Its `guard` knows about the lease. */
  readonly scope: Scope;
  readonly caches: Caches;
  readonly events: EventRecorder;
  readonly logger: Logger;
  readonly registry: Registry;
  readonly placement: Placement;
  /** The Pod that we run in. Throws if it is not known. */
  readonly pod: () => KubeObject;
}
