// The finalizer protocol: whatever `reconcile` has made, `finalize` gets the chance to remove.
//
// The race. Without a finalizer, a deletion is only an event, and events can be missed:
//
//   1. `reconcile` creates a bucket outside the cluster.
//   2. The controller restarts. Meanwhile the object is deleted.
//   3. The new process lists the objects and never learns that this one existed. The bucket leaks.
//
// The protocol, in which each write is a PUT that is locked on the uid and the resourceVersion:
//
//   1. An object appears without the finalizer. We add it, and only then call `reconcile`. If the deletion comes
//      first, the PUT finds the object terminating or gone, and neither handler is ever called.
//   2. `reconcile` is called on each change. If someone strips the finalizer, that is a change, whatever the
//      controller's filter says, and step 1 is repeated.
//   3. The object is deleted. The server only sets its deletionTimestamp, and we call `finalize`.
//   4. If `finalize` throws or asks for a requeue, the finalizer stays, and step 3 is repeated.
//   5. Once it returns nothing, we remove the finalizer, and the server removes the object. A PATCH would not do: the
//      server would then delete by name, in a second step that can hit a successor.
//
// A selector adds a second race. An object leaves the selector, we stop seeing it, and when it is deleted later it
// waits for ever for its finalizer to go. So:
//
//   6. With a selector, step 1 also writes a tracking label, and a second watch follows the terminating objects that
//      have it. They go through steps 3 to 5, selected or not.
//   7. One edit can remove the selected labels and the tracking label together. So when an object leaves the
//      selector, we read it, and put the tracking label back.
//   8. A namespace can leave a `namespaceSelector` likewise. So the tracking watch covers every namespace in which
//      RBAC allows it, selected or not. That needs no memory of which ones have left, and so outlasts a restart.
//
// Not promised: `finalize` may be called more than once, and without `reconcile` ever having been, so it must cope
// with nothing being there. Nothing helps if someone removes the finalizer from a terminating object, or wipes the
// labels while no replica is leading, or holds its bucket. And a DELETE that the server has admitted just before our PUT
// in step 1 removes the object even though the PUT succeeds.
import { createHash } from 'node:crypto';
import type { Change } from '../cache/informer.ts';
import { isSelective, type WatchSpec } from '../cache/watch-spec.ts';
import type { Client, Handle } from '../client/contract.ts';
import type { KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import type { Context, Controller } from './contract.ts';

/** The tracking label's value for a controller that shares its objects with no other instance. */
const NO_INSTANCE = 'default';

export function trackingLabel(finalizer: string): string {
  return `tracked.${finalizer}`;
}

export class Finalizer {
  readonly #controller: Controller;
  readonly #name: string;
  /** Unset without a selector, where no object can be lost from sight. */
  readonly #label: string | undefined;
  /** The label's value, if other instances use the same finalizer for other objects. */
  readonly #instance: string | undefined;
  readonly #selector: Selector;
  readonly #selectsObjects: boolean;

  constructor(controller: Controller, selected: WatchSpec, shard: string | undefined) {
    const { labelSelector, fieldSelector, namespaceSelector } = selected;
    this.#controller = controller;
    this.#name = controller.finalizer!;
    this.#selectsObjects = isSelective(selected);
    this.#label = this.#selectsObjects || namespaceSelector ? trackingLabel(this.#name) : undefined;
    // Instances that divide the objects by a field, such as one agent for each node, or by their namespaces' labels,
    // have no shard to name them.
    const division = [fieldSelector, namespaceSelector].filter(Boolean).join('\n');
    this.#instance = shard ?? (division && createHash('sha256').update(division).digest('hex').slice(0, 16));
    this.#selector = parseSelector(labelSelector);
  }

  /** Steps 1 to 5, for one reconcile. `handleOf` makes the handle that a handler is given, and `isDone` judges its result. */
  async reconcile(
    object: KubeObject,
    handleOf: (object: KubeObject) => Handle,
    ctx: Context,
    isDone: (result: unknown) => boolean,
  ): Promise<unknown> {
    if (object.metadata.deletionTimestamp) {
      if (!this.#isOn(object)) return;
      const terminating = handleOf(object);
      const result = await this.#controller.finalize!(terminating, ctx);
      if (!isDone(result)) return result;
      await terminating.removeFinalizer(this.#name);
      return;
    }
    const guarded = this.#isInPlace(object) ? object : await this.#add(handleOf(object));
    // The object was deleted or unselected before our PUT. The watch will report that, and we go on from there.
    if (!this.#isInPlace(guarded) || guarded.metadata.deletionTimestamp) return;
    return this.#controller.reconcile(handleOf(guarded), ctx);
  }

  /** Step 2. */
  wasStrippedBy({ object, previous }: Change): boolean {
    return previous !== undefined && this.#isInPlace(previous) && !this.#isInPlace(object);
  }

  /** Step 6. A controller that is the only instance takes any value, so it also finalizes what former shards left. */
  trackingWatch({ kind, namespace, namespaceSelector, optional }: WatchSpec): WatchSpec | undefined {
    if (!this.#label) return undefined;
    const labelSelector = this.#instance ? `${this.#label}=${this.#instance}` : this.#label;
    return { kind, namespace, namespaceSelector, labelSelector, optional, terminatingOnly: true };
  }

  /** Step 7: whether an object that has just left the watch needs `restoreLabel`. The event shows its old labels. */
  mayHaveLostLabel({ object: last, namespaceWas }: Change): boolean {
    if (!this.#isOn(last)) return false;
    // No edit has caused this, so the labels are current. But the reconcile that would restore ours will now never come.
    if (namespaceWas) return namespaceWas === 'unselected' && !last.metadata.labels?.[this.#label!];
    return this.#selectsObjects && !last.metadata.deletionTimestamp;
  }

  async restoreLabel(client: Client, last: KubeObject): Promise<void> {
    const label = this.#label!;
    const isUntracked = (object: KubeObject) => this.#isOn(object) && !object.metadata.labels?.[label];
    const live = await client.get(this.#controller.for, last.metadata);
    if (live?.uid !== last.metadata.uid || !isUntracked(live.object)) return;
    await live.update((draft) => {
      if (isUntracked(draft)) (draft.metadata.labels ??= {})[label] = this.#labelValue;
    });
  }

  get #labelValue(): string {
    return this.#instance || NO_INSTANCE;
  }

  #isOn({ metadata }: KubeObject): boolean {
    return metadata.finalizers?.includes(this.#name) ?? false;
  }

  #isInPlace(object: KubeObject): boolean {
    return this.#isOn(object) && (!this.#label || object.metadata.labels?.[this.#label] === this.#labelValue);
  }

  #add(handle: Handle): Promise<KubeObject> {
    return handle.update(({ metadata }) => {
      if (metadata.deletionTimestamp || !this.#selector.matches(metadata.labels)) return;
      if (!metadata.finalizers?.includes(this.#name)) (metadata.finalizers ??= []).push(this.#name);
      if (this.#label) (metadata.labels ??= {})[this.#label] = this.#labelValue;
    });
  }
}
