import { createHash } from 'node:crypto';
import { byController } from '../../cache/indexes.ts';
import type { Informer } from '../../cache/informer.ts';
import { applicable, apply } from '../../client/apply.ts';
import { readLive } from '../../client/caller.ts';
import type { Handle } from '../../client/contract.ts';
import { createObject } from '../../client/create.ts';
import { handleOf } from '../../client/handle.ts';
import type { Fields } from '../../client/patches.ts';
import { BelayError, isTaken, TerminalError } from '../../model/errors.ts';
import { assertKind, groupResourceOf, type Kind } from '../../model/kind.ts';
import { isApplied } from '../../model/managed-fields.ts';
import {
  controllerOf,
  keyOf,
  type KubeObject,
  type ObjectMeta,
  type ObjectName,
} from '../../model/objects.ts';
import { parseSelector } from '../../model/selector.ts';
import { stringify } from '../../util/exact-json.ts';
import type { Dependency } from '../reads.ts';
import type { Reconcile } from './reconcile.ts';

/** Ends the reconcile quietly: a child made now would only fight the garbage collector. */
export class OwnerIsTerminating extends TerminalError {}

interface ChildCaches {
  /** A cached read that the owner depends on from now on. */
  find(kind: Kind, name: ObjectName): Promise<{ dependency: Dependency; object: KubeObject | undefined }>;
  /** The informers of the kinds in `owns`. */
  readonly owned: readonly Informer[];
}

/** The children of one object, for one reconcile. A child is ours only if its controller reference carries our uid. */
export class Children {
  readonly #reconcile: Reconcile;
  readonly #caches: ChildCaches;
  /** The children that this reconcile has asked for, which `prune` spares. */
  readonly #wanted = new Set<string>();

  constructor(reconcile: Reconcile, caches: ChildCaches) {
    this.#reconcile = reconcile;
    this.#caches = caches;
  }

  async apply(kind: Kind, manifest: unknown): Promise<Handle> {
    assertKind(kind);
    const { fieldManager } = this.#reconcile.caller;
    const { name, fields } = this.#withOwnerReference(kind, applicable('applyChild', kind, manifest));
    this.#wanted.add(idOf(kind, name));
    const { dependency, object: cached } = await this.#caches.find(kind, name);
    const { object, created } = cached
      ? { object: cached, created: false }
      : await this.#create(kind, name, fields);
    const pin = this.#reconcile.pin(kind, object, true);

    let sent = created ? fields : undefined;
    // The apply is locked on the version that is judged here. Unlocked, its force would take back a child that has
    // just been given to another owner.
    const judge = (live: KubeObject, body: Fields) => {
      this.#assertControlledBy(live);
      // A terminating child cannot be saved. Its removal will reconcile the owner again.
      if (live.metadata.deletionTimestamp || isApplied(body, live, fieldManager)) return false;
      if (dependency.appliedHash && dependency.appliedHash === hashOf(live, body)) return false;
      sent = body;
      return true;
    };
    if (!created) await apply(pin, fields, { method: 'apply', force: true, finalizers: 'follow', judge });
    // The server has respelled a value, so `isApplied` would never hold. Remember that this version is right anyway.
    if (sent && !isApplied(sent, pin.object, fieldManager)) dependency.appliedHash = hashOf(pin.object, sent);
    return handleOf(pin);
  }

  async prune(): Promise<void> {
    const reconcile = this.#reconcile;
    const { uid, namespace } = reconcile.object.metadata;
    if (this.#caches.owned.length === 0)
      throw new TypeError("pruneChildren looks at the kinds in 'owns', and there are none.");
    for (const informer of this.#caches.owned) {
      const { kind } = informer.spec;
      await informer.confirmWrites(undefined, reconcile.permit.abortedSignal);
      const where = { indexer: byController, value: uid };
      for (const child of informer.list({ namespace, selector: parseSelector(), where })) {
        if (child.metadata.deletionTimestamp || this.#wanted.has(idOf(kind, child.metadata))) continue;
        await reconcile.handle(kind, child, true).deleteIf((object) => controllerOf(object)?.uid === uid);
      }
    }
  }

  /** The manifest with its namespace, and a controller reference to the object that is being reconciled. */
  #withOwnerReference(kind: Kind, manifest: Fields): { name: ObjectName; fields: Fields } {
    const { apiVersion, kind: ownerKind, metadata: owner } = this.#reconcile.object;
    const metadata = manifest.metadata as ObjectMeta;
    if (!metadata.name)
      throw new TypeError('applyChild needs metadata.name, so that the next reconcile finds the same child.');
    const name = {
      namespace: kind.namespaced ? (metadata.namespace ?? owner.namespace) : undefined,
      name: metadata.name,
    };
    if (owner.namespace && name.namespace !== owner.namespace) {
      throw new TypeError(
        `applyChild: Kubernetes lets a ${ownerKind} own only objects in its own namespace, not ${kind.kind} ${keyOf(name)}. ` +
          'Use ctx.client, and a finalizer to clean up.',
      );
    }
    const reference = {
      apiVersion,
      kind: ownerKind,
      name: owner.name,
      uid: owner.uid,
      controller: true,
      blockOwnerDeletion: true,
    };
    const ownerReferences = [
      ...(metadata.ownerReferences ?? []).filter(({ uid }) => uid !== owner.uid),
      reference,
    ];
    return { name, fields: { ...manifest, metadata: { ...metadata, ...name, ownerReferences } } };
  }

  /** If the cache was behind and the name is taken, resolves to the object that has it. */
  async #create(
    kind: Kind,
    name: ObjectName,
    fields: Fields,
  ): Promise<{ object: KubeObject; created: boolean }> {
    const { caller, controller, object: owner } = this.#reconcile;
    // With a finalizer, a terminating owner is in `finalize`, which may need a child such as a cleanup Job.
    if (owner.metadata.deletionTimestamp && !controller.finalizer) {
      throw new OwnerIsTerminating(
        `${owner.kind} ${keyOf(owner.metadata)} is being deleted, so it gets no new children.`,
      );
    }
    try {
      return { object: await createObject(caller, kind, fields, { toBeApplied: true }), created: true };
    } catch (error) {
      const object = isTaken(error) && (await readLive(caller, kind, name));
      if (!object) throw error;
      return { object, created: false };
    }
  }

  #assertControlledBy(child: KubeObject): void {
    const { kind, metadata: owner } = this.#reconcile.object;
    const actual = controllerOf(child);
    if (actual?.uid === owner.uid) return;
    const problem = !actual
      ? 'has no owner, and nothing is adopted. Delete it, or give the child another name'
      : actual.kind === kind && actual.name === owner.name
        ? `belongs to an earlier ${kind} of the same name (uid ${actual.uid}). The garbage collector should remove it soon`
        : `belongs to ${actual.kind} ${actual.name}. Give the child another name`;
    throw new BelayError(
      'BELAY_NOT_OWNER',
      `${child.kind} ${keyOf(child.metadata)} already exists and ${problem}.`,
    );
  }
}

function idOf(kind: Kind, name: ObjectName): string {
  return `${groupResourceOf(kind)}/${keyOf(name)}`;
}

function hashOf({ metadata }: KubeObject, fields: Fields): string {
  return createHash('sha256')
    .update(`${metadata.resourceVersion} ${stringify(fields)}`)
    .digest('base64');
}
