// Whose child an object is: which owner's, by its controller reference, and which controller's, by who wrote that.
import type { Fields } from '../../../client/patches.ts';
import { versionConflict } from '../../../client/pin.ts';
import { BelayError } from '../../../model/errors.ts';
import type { Kind } from '../../../model/kind.ts';
import { wroteChild } from '../../../model/managed-fields.ts';
import {
  controllerOf,
  keyOf,
  type KubeObject,
  type ObjectMeta,
  type ObjectName,
} from '../../../model/objects.ts';
import type { Reconcile } from '../reconcile.ts';
import { describeChild, interimPatch, type Child } from './child.ts';
import { signatureOf } from './signature.ts';
import { assertOwnerLives, isHeldByFinalizer } from './teardown.ts';

/** The manifest with its namespace, and a controller reference to the object that is being reconciled. */
export function withOwnerReference(
  reconcile: Reconcile,
  kind: Kind,
  manifest: Fields,
): { name: ObjectName; fields: Fields } {
  const { apiVersion, kind: ownerKind, metadata: owner } = reconcile.object;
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

/** Several controllers may reconcile one owner. Each prunes only its own children, or they would delete each other's. */
export function isPrunable({ uid, caller, controller }: Reconcile, child: KubeObject): boolean {
  const writer = signatureOf(child) ?? controller.name;
  return (
    controllerOf(child)?.uid === uid &&
    writer === controller.name &&
    wroteChild(child, caller.fieldManager, uid)
  );
}

/**
 * Takes an object that has no controller, if `adopt` says so. It is a write of its own, locked on the version that was
 * judged, so that no field is touched before the object is ours, and no object that another owner has claimed meanwhile.
 */
export async function adoptIfWanted(child: Child): Promise<void> {
  const { pin, reconcile, fields } = child;
  const { adopt } = child.options;
  if (!adopt || isHeldByFinalizer(reconcile)) return;
  const adopted = await pin.write('adopt', async (live) => {
    if (controllerOf(live) || live.metadata.deletionTimestamp) return undefined;
    // Plain JavaScript may pass an async function, whose promise would count as a yes.
    if (adopt !== true && !(await Promise.resolve(adopt(live)))) return undefined;
    // The race: someone deletes the owner and asks that its children be orphaned. The garbage collector removes their
    // references, and we hear of that before we hear of the deletion. A child that we took again would be collected.
    await assertOwnerLives(reconcile);
    const ownerReferences = [
      ...(live.metadata.ownerReferences ?? []).filter(({ uid }) => uid !== reconcile.uid),
      ...(fields.metadata as ObjectMeta).ownerReferences!.filter(({ uid }) => uid === reconcile.uid),
    ];
    const write = interimPatch(pin, { metadata: { ownerReferences } }, live.metadata.resourceVersion);
    return { write, lostRace: versionConflict };
  });
  if (adopted) reconcile.log.info(`Adopted ${describeChild(child)}.`);
}

/** Throws unless this version of the object is our child. The write that follows must be locked on that version. */
export async function assertControlled({ reconcile, options }: Child, live: KubeObject): Promise<void> {
  const { kind, metadata: owner } = reconcile.object;
  const actual = controllerOf(live);
  if (actual?.uid === owner.uid) return;
  let problem: string;
  if (!actual) {
    // If the owner is being deleted, this is a child that was orphaned on purpose.
    await assertOwnerLives(reconcile);
    problem = options.adopt
      ? `has no owner, but is not adopted: the adopt function declined it, or it or the ${kind} is being deleted`
      : 'has no owner. Pass { adopt: true } to applyChild to take it over, or give the child another name';
  } else if (actual.kind === kind && actual.name === owner.name) {
    problem =
      `belongs to an earlier ${kind} of the same name (uid ${actual.uid}). The garbage collector should remove it soon. ` +
      'To keep it, as after a restore, remove that ownerReference and pass { adopt: true } to applyChild';
  } else problem = `belongs to ${actual.kind} ${actual.name}. Give the child another name`;
  throw new BelayError(
    'BELAY_NOT_OWNER',
    `${live.kind} ${keyOf(live.metadata)} already exists and ${problem}.`,
  );
}
