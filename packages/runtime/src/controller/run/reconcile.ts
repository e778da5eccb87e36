import type { Logger } from 'pino';
import type { Change } from '../../cache/informer.ts';
import { isSelective } from '../../cache/watch-spec.ts';
import { liveUid, type Caller } from '../../client/caller.ts';
import { LiveClient } from '../../client/client.ts';
import type { Client, Handle } from '../../client/contract.ts';
import { handleOf } from '../../client/handle.ts';
import { Permit } from '../../client/permit.ts';
import { Pin } from '../../client/pin.ts';
import type { Write } from '../../client/write-record.ts';
import { BelayError, IncarnationMismatchError } from '../../model/errors.ts';
import type { Kind } from '../../model/kind.ts';
import { referenceTo, type KubeObject } from '../../model/objects.ts';
import type { WorkItem } from '../../queue/contract.ts';
import { findCause } from '../../util/thrown.ts';
import type { Controller } from '../contract.ts';
import type { ControllerDeps, ReconcileInfo } from '../deps.ts';
import type { Share } from '../share.ts';

export interface ReconcileOptions extends Pick<ReconcileInfo, 'object' | 'phase'> {
  readonly item: WorkItem;
  readonly onWrite: (write: Write) => void;
  /** For the hook around this reconcile, which may keep a record of its writes. */
  readonly observeWrite?: ((write: Write) => void) | undefined;
  readonly share?: Share | undefined;
}

/** One reconcile of one incarnation, and the permit under which it writes. */
export class Reconcile {
  readonly item: WorkItem;
  readonly phase: ReconcileInfo['phase'];
  readonly controller: Controller;
  readonly permit: Permit;
  readonly caller: Caller;
  readonly startedAt = performance.now();
  /** The version that the handler is given. */
  object: KubeObject;
  ended = false;
  readonly #logger: Logger;
  /** This reconcile's writes that may make its own object disappear. */
  readonly #ownRemovals: Write[] = [];
  // Made on first use, since most reconciles need neither.
  #log: Logger | undefined;
  #client: Client | undefined;

  constructor(
    controller: Controller,
    deps: ControllerDeps,
    { item, phase, object, onWrite, observeWrite, share }: ReconcileOptions,
  ) {
    const { connection, metrics, clock } = deps.caller;
    this.item = item;
    this.phase = phase;
    this.controller = controller;
    this.object = object;
    this.#logger = deps.logger;
    this.permit = new Permit(share?.term ?? deps.caller.permit);
    this.caller = {
      connection,
      metrics,
      clock,
      fieldManager: controller.fieldManager ?? controller.name,
      permit: this.permit,
      reconciling: {
        controller: controller.name,
        kind: controller.for,
        object: referenceTo(object.metadata),
      },
      onWrite: (write) => {
        const { uid, deletionTimestamp } = write.base?.metadata ?? {};
        if (uid === this.uid && (write.action === 'delete' || deletionTimestamp))
          this.#ownRemovals.push(write);
        onWrite(write);
        observeWrite?.(write);
        share?.onWrite(write);
        deps.caller.onWrite?.(write);
      },
    };
  }

  get uid(): string {
    return this.object.metadata.uid;
  }

  /** Whether the handler is `finalize`. */
  get isFinalizing(): boolean {
    const { phase, controller, object } = this;
    return phase === 'reconcile' && Boolean(controller.finalizer && object.metadata.deletionTimestamp);
  }

  get client(): Client {
    return (this.#client ??= new LiveClient(this.caller));
  }

  get log(): Logger {
    const { controller, object, item, uid } = this;
    return (this.#log ??= this.#logger.child({
      controller: controller.name,
      kind: object.kind,
      object: item.key,
      uid,
    }));
  }

  /** `watched`: a change to the object would reconcile ours again. See `Pin` for what that saves. */
  pin(kind: Kind, object: KubeObject, watched: boolean): Pin {
    return new Pin(this.caller, kind, object, () => watched && !this.ended);
  }

  handle<T>(kind: Kind<T, unknown>, object: KubeObject, watched: boolean): Handle<T> {
    return handleOf(this.pin(kind, object, watched));
  }

  /** Revokes the permit if the change means that this reconcile's object is gone. */
  onLeftWatch({ object, source, namespaceWas }: Change): void {
    if (object.metadata.uid !== this.uid || this.phase === 'removed') return;
    if (!isSelective(source) && namespaceWas !== 'unselected') return void this.#revokeAsGone(undefined);
    // The object may only have left the selector, which is no reason to stop. If the read fails, the reconcile goes
    // on: revoking only saves it from useless work, and its writes are pinned either way.
    liveUid(this.caller, source.kind, object.metadata).then(
      (uid) => (uid === this.uid ? undefined : this.#revokeAsGone(uid)),
      () => {},
    );
  }

  /** When one branch of a Promise.all throws, the others live on. They must not write beside the retry. */
  revokeAfterFailure(error: unknown): void {
    const gone = findCause(
      error,
      (cause) => cause instanceof IncarnationMismatchError && cause.expectedUid === this.uid,
    );
    this.permit.revoke(
      gone ?? new BelayError('BELAY_STOPPED', 'This reconcile has failed, so it writes no more.'),
    );
  }

  async #revokeAsGone(actualUid: string | undefined): Promise<void> {
    // A reconcile that removed its own object may finish. The watch can report that before the reply to the write
    // arrives, so wait for each reply, and see whether it was, or may have been, the cause.
    for (const { result, action } of this.#ownRemovals) {
      const { type } = await result;
      if (type === 'stored' ? action === 'delete' : type !== 'refused') return;
    }
    if (this.ended) return;
    const { kind, object: expected } = this.caller.reconciling!;
    this.permit.revoke(
      new IncarnationMismatchError({ kind: kind.kind, expected, actualUid, verb: 'reconcile' }),
    );
  }
}
