import { pinned, type Fields } from '../../../client/patches.ts';
import type { Pin } from '../../../client/pin.ts';
import type { ApiError, StatusCause } from '../../../model/errors.ts';
import { removedByApply } from '../../../model/managed-fields.ts';
import { keyOf, type KubeObject } from '../../../model/objects.ts';
import { stringify } from '../../../util/exact-json.ts';
import type { ChildOptions } from '../../contract.ts';
import type { Dependency } from '../../reads.ts';
import type { Reconcile } from '../reconcile.ts';

/** One call of `applyChild`, and the incarnation that has the child's name. */
export interface Child {
  readonly reconcile: Reconcile;
  readonly pin: Pin;
  /** The manifest, with the reference to the owner. */
  readonly fields: Fields;
  readonly options: ChildOptions;
  /** The owner's cached read of this name. It lasts for as long as each reconcile applies the child. */
  readonly dependency: Dependency;
}

/** The server accepts no update that reaches the manifest. */
export interface DeadEnd {
  readonly refusal: ApiError;
  /** The manifest with the live values of `initialOnly`. */
  readonly manifest: Fields;
  /** What it objects to, whatever else is removed from the object. */
  readonly causes: readonly StatusCause[];
}

/**
 * The server credits a patch's fields to an Update entry, from which no apply would ever remove them. So a patch that
 * prepares an apply has a manager of its own, whose fields each apply of a child takes over, even after a crash.
 */
export const INTERIM_MANAGER = 'belay-interim';

/** Such a patch. It is a PATCH and not a PUT, because whoever may apply a child may send it. */
export function interimPatch(pin: Pin, patch: Fields, lock: string | undefined) {
  const body = pinned({ ...patch, metadata: { ...patch.metadata, resourceVersion: lock } }, pin.reference);
  const query = { fieldManager: INTERIM_MANAGER };
  return { verb: 'patch', format: 'merge', query, body: stringify(body, pin.object) } as const;
}

/** Names only: a value may be a secret. */
export function logRemoved(child: Child, level: 'info' | 'warn', removed: readonly string[], reason: string) {
  if (removed.length === 0) return;
  const message = `Removed ${removed.join(', ')} from ${describeChild(child)}, as ${reason}.`;
  child.reconcile.log[level]({ removed }, message);
}

/** Logs which of our fields went in the write that has just been made to the version `before`. */
export function logDroppedFields(child: Child, before: KubeObject): void {
  const { object, caller } = child.pin;
  // Compared with the result, and not the manifest, so that defaults which the server has put back are not listed.
  const dropped = removedByApply(before, object, { fieldManager: caller.fieldManager, from: [] });
  logRemoved(
    child,
    'info',
    dropped.map(({ name }) => name),
    'the manifest lacks that',
  );
}

export function describeChild({ pin }: Child): string {
  return `${pin.kind.kind} ${keyOf(pin.reference)}`;
}
