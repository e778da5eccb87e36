// When an owner, a namespace or a CRD is deleted, children go one by one, and each removal reconciles the owner, which
// finds a child missing. Creating it again would fight the garbage collector or be refused. That is nobody's fault, so
// it ends the reconcile without an error, and a refusal is remembered so that the next reconcile does not earn another.
import { NamespaceTerminatingError } from '../../../api/refusal.ts';
import { isWithdrawn } from '../../../client/withdrawn.ts';
import { hasStatus, messageOf, TerminalError } from '../../../model/errors.ts';
import { groupResourceOf, type Kind } from '../../../model/kind.ts';
import { keyOf, type KubeObject, type ObjectName } from '../../../model/objects.ts';
import { requeueAt, type Requeue } from '../../../model/results.ts';
import { findCause } from '../../../util/thrown.ts';
import type { Reader } from '../../reads.ts';
import type { Reconcile } from '../reconcile.ts';

/** An owner outlives its child's CRD, and one without a namespace outlives its child's. Either may come back unseen. */
const RETRY_MS = 10_000;

/** Ends the reconcile quietly. */
class TeardownError extends TerminalError {
  /** Unset if the owner is going too. */
  requeue: Requeue | undefined;
}

interface Refusal {
  readonly ownerUid: string;
  /** Whether a child of this kind and name would be refused too. */
  readonly covers: (kind: Kind, name: ObjectName) => boolean;
  readonly until: number;
  readonly error: TeardownError;
}

const refusals = new WeakMap<Reader, Refusal>();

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
    if (isFinalizing(reconcile)) return create();
    if (reconcile.object.metadata.deletionTimestamp) throw ownerIsTerminating(reconcile.object);
    const known = refusals.get(this.#reader);
    if (known?.ownerUid === reconcile.uid && reconcile.item.now < known.until && known.covers(kind, name))
      throw known.error;
    try {
      const created = await create();
      // It may be the very Namespace or CRD that was missing.
      if (!kind.namespaced) refusals.delete(this.#reader);
      return created;
    } catch (error) {
      const refusal = await this.#explain(error, kind, name);
      if (refusal) refusals.set(this.#reader, refusal);
      throw refusal?.error ?? error;
    }
  }

  async #explain(cause: unknown, kind: Kind, { namespace }: ObjectName): Promise<Refusal | undefined> {
    const { caller, object: owner, uid: ownerUid, log } = this.#reconcile;
    const error = new TeardownError(messageOf(cause), { cause });
    const isMissing = hasStatus(cause, 404) && cause.about?.kind === 'namespaces';
    const isTerminating = cause instanceof NamespaceTerminatingError;
    // The owner is in that namespace too.
    if (owner.metadata.namespace && (isTerminating || isMissing))
      return { ownerUid, error, until: Infinity, covers: () => true };
    if (!isTerminating && !(await isWithdrawn(caller, kind, cause))) return undefined;

    const until = caller.clock.now() + RETRY_MS;
    error.requeue = requeueAt(until);
    log.info(
      `Waiting, as the child's ${isTerminating ? 'namespace' : 'CRD'} is going or has gone. ${error.message}`,
    );
    const covers: Refusal['covers'] = (other, name) =>
      isTerminating ? name.namespace === namespace : groupResourceOf(other) === groupResourceOf(kind);
    return { ownerUid, error, until, covers };
  }
}

export function isFinalizing({ object, controller }: Reconcile): boolean {
  return Boolean(object.metadata.deletionTimestamp && controller.finalizer);
}

/** Reads the owner live, and ends the reconcile quietly if it is terminating, gone or replaced. */
export async function assertOwnerLives(reconcile: Reconcile): Promise<void> {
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
    !isFinalizing(reconcile);
  return findCause(error, (cause) => cause instanceof TeardownError || isOwnNamespace(cause)) as
    TeardownError | undefined;
}
