import { createHash } from 'node:crypto';
import type { Subset } from '../cache/informer.ts';
import type { KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import type { Handle } from '../client/contract.ts';

const UNMARKED = 'default';

export function trackingLabel(finalizer: string): string {
  return `tracked.${finalizer}`;
}

/**
 * Puts a controller's finalizer on objects and takes it off.
 *
 * An object that has left the controller's selector would wait for ever for its finalizer to go. So a controller
 * with a selector also writes a label, whose value names its shard, and watches that label for deletions alone.
 */
export class Finalizer {
  readonly #name: string;
  readonly #label: string;
  /** Sets our objects apart from those of other instances with the same finalizer. */
  readonly #mark: string | undefined;
  readonly #tracks: boolean;
  readonly #selector: Selector;

  constructor(name: string, { labelSelector, fieldSelector }: Subset, shard: string | undefined) {
    this.#name = name;
    this.#label = trackingLabel(name);
    // Instances that divide the objects by a field, such as one agent for each node, have no shard to name them.
    this.#mark =
      shard ??
      (fieldSelector ? createHash('sha256').update(fieldSelector).digest('hex').slice(0, 16) : undefined);
    this.#tracks = Boolean(labelSelector || fieldSelector);
    this.#selector = parseSelector(labelSelector);
  }

  /** Without a mark any value is ours, so that what former shards left behind is finalized too. */
  tracked({ kind, namespace }: Subset): Subset | undefined {
    const labelSelector = this.#mark ? `${this.#label}=${this.#mark}` : this.#label;
    return this.#tracks ? { kind, namespace, labelSelector, terminatingOnly: true } : undefined;
  }

  holds({ metadata }: KubeObject): boolean {
    return metadata.finalizers?.includes(this.#name) ?? false;
  }

  isInPlace(object: KubeObject): boolean {
    return (
      this.holds(object) &&
      (!this.#tracks || object.metadata.labels?.[this.#label] === (this.#mark ?? UNMARKED))
    );
  }

  /** Does nothing if the object turns out to be terminating or no longer ours. */
  add(handle: Handle): Promise<KubeObject> {
    return handle.update(({ metadata }) => {
      if (metadata.deletionTimestamp || !this.#selector.matches(metadata.labels)) return;
      if (!metadata.finalizers?.includes(this.#name)) (metadata.finalizers ??= []).push(this.#name);
      if (this.#tracks) (metadata.labels ??= {})[this.#label] = this.#mark ?? UNMARKED;
    });
  }

  /** Whether an object that has just left the selector may have lost the label too, and so our only way to find it. */
  mayLoseTrackOf(object: KubeObject): boolean {
    return this.#tracks && this.holds(object) && !object.metadata.deletionTimestamp;
  }

  async keepTrackOf(unselected: Handle): Promise<void> {
    const untracked = (object: KubeObject) => this.holds(object) && !object.metadata.labels?.[this.#label];
    if (!untracked(unselected.object)) return;
    await unselected.update((draft) => {
      if (untracked(draft)) (draft.metadata.labels ??= {})[this.#label] = this.#mark ?? UNMARKED;
    });
  }
}
