import type { Caches } from '../cache/caches.ts';
import type { Informer, Query, Subset } from '../cache/informer.ts';
import type { KubeObject } from '../model/objects.ts';
import type { Finalizer } from './finalizer.ts';

/** Where a controller's own objects are cached: one informer a namespace, and the finalizer's beside it. */
export class Primaries {
  readonly selected: readonly Informer[];
  /** Terminating objects with our tracking label, selected or not. */
  readonly tracked: readonly Informer[];

  constructor(caches: Caches, subsets: readonly Subset[], finalizer: Finalizer | undefined) {
    const acquire = (subset: Subset) => caches.acquire(subset).informer;
    this.selected = subsets.map(acquire);
    this.tracked = subsets.flatMap((subset) => finalizer?.tracked(subset) ?? []).map(acquire);
  }

  /** The informer whose watch has delivered this key, if any has. */
  holder(key: string): Informer | undefined {
    const holds = (informer: Informer) => informer.delivered(key) !== undefined;
    return this.selected.find(holds) ?? this.tracked.find(holds);
  }

  uidOf(key: string): string | undefined {
    return this.holder(key)?.delivered(key)?.metadata.uid;
  }

  hasPredecessor(key: string, uid: string): boolean {
    return this.tracked.some((informer) => (informer.delivered(key)?.metadata.uid ?? uid) !== uid);
  }

  list(query: Query): KubeObject[] {
    return this.selected.flatMap((informer) => informer.list(query));
  }
}
