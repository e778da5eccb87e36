// When an owner, a namespace or a CRD is deleted, children go one by one, and each removal reconciles the owner, which
// finds a child missing. Creating it again would fight the garbage collector or be refused. That is nobody's fault, so
// it ends the reconcile without an error, and a refusal is remembered so that the next reconcile does not earn another.
import { isAllowed } from '../../../api/access.ts';
import { NamespaceTerminatingError } from '../../../api/refusal.ts';
import { readLive, signalOf, type Caller } from '../../../client/caller.ts';
import { isWithdrawn, servesCreate } from '../../../client/withdrawn.ts';
import { hasStatus, messageOf, TerminalError } from '../../../model/errors.ts';
import { groupResourceOf, type Kind } from '../../../model/kind.ts';
import { kinds } from '../../../model/kinds.ts';
import { keyOf, type KubeObject, type ObjectName } from '../../../model/objects.ts';
import { requeueAfter, type Requeue } from '../../../model/results.ts';
import { findCause } from '../../../util/thrown.ts';
import type { Reader } from '../../reads.ts';
import type { Reconcile } from '../reconcile.ts';

/**
 * An owner outlives its child's CRD, and a cluster-scoped owner outlives its child's namespace. Nothing reconciles the
 * owner when either is created again, so it looks this often.
 */
const RETRY_MS = 10_000;

/** Ends the reconcile quietly. */
class TeardownError extends TerminalError {
  /** Unset if the owner is going too. */
  requeue: Requeue | undefined;
}

interface KnownRefusal {
  readonly ownerUid: string;
  /** Whether a child of this kind and name would be refused too, by now. It finds that out without a write. */
  readonly covers: (caller: Caller, kind: Kind, name: ObjectName) => boolean | Promise<boolean>;
  readonly error: TeardownError;
}

const refusals = new WeakMap<Reader, KnownRefusal>();

export class Teardown {
  readonly #reconcile: Reconcile;
  readonly #reader: Reader;

  constructor(reconcile: Reconcile, reader: Reader) {
    this.#reconcile = reconcile;
    this.#reader = reader;
  }

  /** Runs a request that creates a child, unless it is known to be in vain. */
  async guard<T>(kind: Kind, name: ObjectName, create: () => Promise<T>): Promise<T> {
    const reconcile = this.#reconcile;
    // `finalize` may need a child, such as a cleanup Job. If it cannot have one the owner is stuck, which must be loud.
    if (isHeldByFinalizer(reconcile)) return create();
    if (reconcile.object.metadata.deletionTimestamp) throw ownerIsTerminating(reconcile.object);
    const known = refusals.get(this.#reader);
    if (known?.ownerUid === reconcile.uid && (await known.covers(reconcile.caller, kind, name)))
      throw known.error;
    try {
      const created = await create();
      // The new child may be the very Namespace or CRD for want of which another child was refused.
      if (!kind.namespaced) refusals.delete(this.#reader);
      return created;
    } catch (error) {
      const refusal = await this.#explain(error, kind, name);
      if (refusal) refusals.set(this.#reader, refusal);
      throw refusal?.error ?? error;
    }
  }

  async #explain(cause: unknown, kind: Kind, { namespace }: ObjectName): Promise<KnownRefusal | undefined> {
    const { caller, object: owner, uid: ownerUid, log } = this.#reconcile;
    const error = new TeardownError(messageOf(cause), { cause });
    const isMissing = hasStatus(cause, 404) && cause.about?.kind === 'namespaces';
    const isTerminating = cause instanceof NamespaceTerminatingError;
    // The owner is in that namespace too.
    if (owner.metadata.namespace && (isTerminating || isMissing))
      return { ownerUid, error, covers: () => true };
    if (!isTerminating && !(await isWithdrawn(caller, kind, cause))) return undefined;

    error.requeue = requeueAfter(RETRY_MS);
    log.info(
      `Waiting, as the child's ${isTerminating ? 'namespace' : 'CRD'} is going or has gone. ${error.message}`,
    );
    const refusedAt = caller.clock.now();
    const covers: KnownRefusal['covers'] = async (asker, other, name) => {
      if (!isTerminating)
        return groupResourceOf(other) === groupResourceOf(kind) && !(await servesCreate(asker, other));
      if (name.namespace !== namespace) return false;
      return asker.clock.now() < refusedAt + RETRY_MS || isSeenTerminating(asker, namespace!);
    };
    return { ownerUid, error, covers };
  }
}

/** A controller that may not read namespaces can only find out by trying to create the child again. */
async function isSeenTerminating(caller: Caller, name: string): Promise<boolean> {
  const access = { verb: 'get', kind: kinds.Namespace, namespace: undefined, name } as const;
  if (!(await isAllowed(caller.connection, access, signalOf(caller)))) return false;
  return Boolean((await readLive(caller, kinds.Namespace, { name }))?.metadata.deletionTimestamp);
}

/** Whether the owner is being deleted, and the controller has a finalizer. It also holds in the `removed` handler. */
export function isHeldByFinalizer({ object, controller }: Reconcile): boolean {
  return Boolean(object.metadata.deletionTimestamp && controller.finalizer);
}

/** Reads the owner live, and ends the reconcile quietly if it is terminating, gone or replaced. `finalize` may go on. */
export async function assertOwnerLives(reconcile: Reconcile): Promise<void> {
  if (isHeldByFinalizer(reconcile)) return;
  const owner = await reconcile.pin(reconcile.controller.for, reconcile.object, false).read('applyChild');
  if (owner.metadata.deletionTimestamp) throw ownerIsTerminating(owner);
}

function ownerIsTerminating({ kind, metadata }: KubeObject): TeardownError {
  return new TeardownError(`${kind} ${keyOf(metadata)} is being deleted, so it gets no new children.`);
}

/** Whether a handler's error only means that things are being deleted. */
export function teardownIn(
  error: unknown,
  reconcile: Reconcile,
): { requeue?: Requeue | undefined } | undefined {
  const { namespace } = reconcile.object.metadata;
  // From `ctx.client.create`.
  const isOwnNamespace = (cause: Error) =>
    cause instanceof NamespaceTerminatingError &&
    cause.namespace === namespace &&
    reconcile.phase === 'reconcile' &&
    !isHeldByFinalizer(reconcile);
  return findCause(error, (cause) => cause instanceof TeardownError || isOwnNamespace(cause)) as
    TeardownError | undefined;
}
