import { createHash } from 'node:crypto';
import { byController } from '../../cache/indexes.ts';
import type { Informer } from '../../cache/informer.ts';
import { BelayError, hasStatus, isTaken, TerminalError } from '../../model/errors.ts';
import { stringify } from '../../util/exact-json.ts';
import { sameJson } from '../../util/json.ts';
import { assertKind, kindId, type Kind } from '../../model/kind.ts';
import {
  controllerOf,
  keyOf,
  type KubeObject,
  type ObjectMeta,
  type ObjectName,
} from '../../model/objects.ts';
import { parseSelector } from '../../model/selector.ts';
import type { Handle } from '../../client/contract.ts';
import { createObject } from '../../client/create.ts';
import { applicable, appliedFinalizers, type Fields } from '../../client/patches.ts';
import { alreadyApplied } from './already-applied.ts';
import type { Read } from './reads.ts';
import type { Run } from './run.ts';

const MAX_CONFLICTS = 10;

/** Ends the run quietly: a child made now would only fight the garbage collector. */
export class OwnerIsLeaving extends TerminalError {}

interface ChildFinder {
  /** A cached read that the owner depends on from now on. */
  find(kind: Kind, name: ObjectName): Promise<{ read: Read; object: KubeObject | undefined }>;
  /** The informers of the kinds in `owns`. */
  readonly owned: readonly Informer[];
  /** If so, a terminating owner is in `finalize`, which may need a child such as a cleanup Job. */
  readonly finalizes: boolean;
}

/** The children of one object, for one run. A child is ours only if its controller reference carries our uid. */
export class Children {
  readonly #run: Run;
  readonly #finder: ChildFinder;
  readonly #wanted = new Set<string>();

  constructor(run: Run, finder: ChildFinder) {
    this.#run = run;
    this.#finder = finder;
  }

  async apply(kind: Kind, manifest: unknown): Promise<Handle> {
    assertKind(kind);
    const run = this.#run;
    const { name, fields: wanted } = this.#adorn(kind, applicable('applyChild', kind, manifest));
    this.#wanted.add(`${kindId(kind)}/${keyOf(name)}`);
    const { read, object } = await this.#finder.find(kind, name);

    let child = object && run.handle(kind, object, true);
    if (!child) {
      const { created, handle } = await this.#create(kind, name, wanted);
      if (created) return this.#remember(read, handle, wanted);
      child = handle;
    }
    for (let attempts = 1; ; attempts++) {
      const fields = await this.#putFinalizers(child, wanted);
      const { object: live } = child;
      this.#refuseStranger(live);
      // One that is terminating cannot be saved. Its removal runs the owner again.
      if (live.metadata.deletionTimestamp || alreadyApplied(fields, live, run.fieldManager)) return child;
      if (read.settled && read.settled === fingerprint(live, fields)) return child;
      // Locked on the version that is ours: a forced apply would adopt a child that has just been given away.
      const metadata = { ...fields.metadata, resourceVersion: live.metadata.resourceVersion };
      try {
        await child.apply({ ...fields, metadata }, { force: true });
        return this.#remember(read, child, fields);
      } catch (error) {
        // The handle has read the object again, to tell the conflict from a mismatch.
        if (!hasStatus(error, 409) || attempts === MAX_CONFLICTS) throw error;
        run.metrics.conflicts.inc({ controller: run.controller, kind: kind.kind });
      }
    }
  }

  async prune(): Promise<void> {
    const run = this.#run;
    const { uid, namespace } = run.object.metadata;
    if (this.#finder.owned.length === 0)
      throw new TypeError("pruneChildren looks at the kinds in 'owns', and there are none.");
    for (const informer of this.#finder.owned) {
      const { kind } = informer.subset;
      await informer.resolveDoubts(undefined, run.cutOff);
      for (const child of informer.list({
        namespace,
        selector: parseSelector(),
        where: { indexer: byController, value: uid },
      })) {
        if (child.metadata.deletionTimestamp || this.#wanted.has(`${kindId(kind)}/${keyOf(child.metadata)}`))
          continue;
        await run.handle(kind, child, true).deleteIf((object) => controllerOf(object)?.uid === uid);
      }
    }
  }

  /** Adds the namespace and the controller reference. */
  #adorn(kind: Kind, manifest: Fields): { name: ObjectName; fields: Fields } {
    const { apiVersion, kind: ownerKind, metadata: owner } = this.#run.object;
    const metadata = manifest.metadata as ObjectMeta;
    if (!metadata.name)
      throw new TypeError('applyChild needs metadata.name, so that the next run finds the same child.');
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

  async #create(kind: Kind, name: ObjectName, fields: Fields): Promise<{ created: boolean; handle: Handle }> {
    const { client, object: owner } = this.#run;
    if (owner.metadata.deletionTimestamp && !this.#finder.finalizes) {
      throw new OwnerIsLeaving(
        `${owner.kind} ${keyOf(owner.metadata)} is being deleted, so it gets no new children.`,
      );
    }
    try {
      const object = await createObject(this.#run, kind, fields, { toBeApplied: true });
      return { created: true, handle: this.#run.handle(kind, object, false) };
    } catch (error) {
      const handle = isTaken(error) && (await client.get(kind, name));
      if (!handle) throw error;
      return { created: false, handle };
    }
  }

  /** No apply may change finalizers, so a PUT does. Resolves to the manifest with those that an apply must repeat. */
  async #putFinalizers(child: Handle, manifest: Fields): Promise<Fields> {
    const { fieldManager } = this.#run;
    const wanted = (manifest.metadata as ObjectMeta).finalizers ?? [];
    const next = (object: KubeObject) => {
      const applied = appliedFinalizers(object, fieldManager);
      const kept = object.metadata.finalizers?.filter(
        (name) => wanted.includes(name) || !applied.includes(name),
      );
      return [...new Set([...(kept ?? []), ...(object.metadata.deletionTimestamp ? [] : wanted)])];
    };
    if (!sameJson(next(child.object), child.object.metadata.finalizers ?? [])) {
      await child.update((draft) => {
        this.#refuseStranger(draft);
        draft.metadata.finalizers = next(draft);
      });
    }
    if (wanted.length === 0) return manifest;
    const applied = appliedFinalizers(child.object, fieldManager);
    const finalizers = applied.length > 0 ? wanted.filter((name) => applied.includes(name)) : undefined;
    return { ...manifest, metadata: { ...manifest.metadata, finalizers } };
  }

  #remember(read: Read, child: Handle, fields: Fields): Handle {
    if (!alreadyApplied(fields, child.object, this.#run.fieldManager))
      read.settled = fingerprint(child.object, fields);
    return child;
  }

  #refuseStranger(child: KubeObject): void {
    const { kind, metadata: owner } = this.#run.object;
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

function fingerprint({ metadata }: KubeObject, fields: Fields): string {
  return createHash('sha256')
    .update(`${metadata.resourceVersion} ${stringify(fields)}`)
    .digest('base64');
}
