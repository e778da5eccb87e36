import type { Kind } from '../../../model/kind.ts';
import { controllerOf, isNewer, type KubeObject } from '../../../model/objects.ts';
import type { ProxiedRequest } from '../../proxy/request.ts';
import type { Ledger } from '../run/ledger.ts';
import type { Reconcile } from '../run/points.ts';
import { addresses, called, inWords, isCreate, kindOf, storedBy, succeeded } from '../run/requests.ts';
import type { Problem } from '../run/setting.ts';
import { RIVAL_ANNOTATION } from './snapshot.ts';

export const WRITES = 'writes';
/** How many reconciles of one object may change something, with no step or deadline between them. */
const MAX_CHANGING_RECONCILES = 50;

/** An object that a fault took away. */
interface Loss {
  readonly kind: Kind;
  readonly object: KubeObject;
  readonly replaced: boolean;
  /** The reconcile that was running. The watch is held back until it ends, so it does not know of the loss. */
  readonly unaware: Reconcile | undefined;
}

/** Judges the controllers' writes as they land, and enters them in the ledger. */
export class WriteChecker {
  loss: Loss | undefined;
  /** How many writes have changed something. */
  changes = 0;
  readonly #ledger: Ledger;
  readonly #changers = new Map<string, Set<Reconcile>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** After a step or a deadline, new writes are to be expected. */
  expectWrites(): void {
    this.#changers.clear();
  }

  /** Returns what is wrong with the write, if anything. `loss` is what had been lost when it was sent. */
  judge(
    request: ProxiedRequest,
    reconcile: Reconcile | undefined,
    loss: Loss | undefined,
  ): Problem | undefined {
    this.#ledger.noteWrite(request.resource, 'controllers');
    const stored = storedBy(request);
    if (!stored || request.verb === 'delete' || stored.metadata.deletionTimestamp) {
      // The reply to a deletion, an eviction or a scaling does not say what has become of the object. Nor does the
      // reply to removing a finalizer say whether it was the last thing that held it.
      this.#ledger.markUnconfirmed(({ kind, object }) =>
        addresses({ ...request, name: request.name || object.metadata.name }, kind, object),
      );
    }
    if (!succeeded(request)) return undefined;
    const before = stored && this.#ledger.entries.get(stored.metadata.uid)?.object;
    const changed = stored
      ? this.#ledger.record(kindOf(request), stored, 'controllers', request.status === 201)
      : request.verb === 'delete';
    if (request.resource === 'events') return undefined;
    if (changed) this.changes++;

    const problem =
      (reconcile && loss && wrongIncarnation(request, reconcile, loss)) ||
      (before && stored && lostUpdate(before, stored)) ||
      (reconcile && changed && this.#endless(reconcile));
    if (!problem) return undefined;
    // The same slip on another object of the kind is the same bug.
    const symptom = `${inWords(request, '')} ${problem.split(' ')[0]}`;
    return { check: WRITES, text: `"${inWords(request)}" ${problem}`, symptoms: [symptom] };
  }

  #endless(reconcile: Reconcile): string | undefined {
    const key = `${reconcile.controller} ${reconcile.object.metadata.namespace} ${reconcile.object.metadata.name}`;
    const reconciles = (this.#changers.get(key) ?? new Set()).add(reconcile);
    this.#changers.set(key, reconciles);
    if (reconciles.size < MAX_CHANGING_RECONCILES) return undefined;
    return (
      `is one of a series that never ends: ${reconcile.controller} changed something in ${reconciles.size} reconciles of ` +
      `${called(reconcile.object)}. Look for a value that differs each time, or two writers that undo each other.`
    );
  }
}

function wrongIncarnation(request: ProxiedRequest, reconcile: Reconcile, loss: Loss): string | undefined {
  const { kind, object, replaced, unaware } = loss;
  if (!addresses(request, kind, object) || isCreate(request)) return undefined;
  const isItsObject = reconcile.object.metadata.uid === object.metadata.uid;
  if (!replaced) {
    const recreated =
      isItsObject && reconcile.phase !== 'removed' && request.status === 201 && request.verb !== 'create';
    return recreated ? `brought the deleted ${called(object)} back. Write through its handle.` : undefined;
  }
  // Applying a child is right whichever incarnation has the name, since the apply says all that the child should be.
  const repair = request.verb === 'apply' && controllerOf(object)?.uid === reconcile.object.metadata.uid;
  if (!isItsObject && (reconcile !== unaware || repair)) return undefined;
  return `landed on the successor of the ${called(object)} that it was meant for. Write through a handle of the original.`;
}

function lostUpdate({ metadata: before }: KubeObject, { metadata: after }: KubeObject): string | undefined {
  const erased = before.annotations?.[RIVAL_ANNOTATION] && !after.annotations?.[RIVAL_ANNOTATION];
  if (!erased || !isNewer(after.resourceVersion, before.resourceVersion)) return undefined;
  return "erased the rival's annotation. Use update, which starts again after another writer's change.";
}
