import { readObject } from '../api/objects.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import { isNewer, keyOf, referenceTo, type KubeObject, type Reference } from '../model/objects.ts';
import { backoffMs } from '../util/wait.ts';
import { mismatch, type Scope } from './scope.ts';
import { sendWrite, type WriteRequest } from './write.ts';

const CONFLICTS = { attempts: 30, baseMs: 4, maxMs: 500 };

export type PinnedWrite = Omit<WriteRequest, 'kind' | 'target' | 'base' | 'method'>;

/** What to do with one version of the object. */
export interface Attempt {
  readonly write: PinnedWrite;
  /** Whether the error means "someone else came first". By default, nothing does. */
  readonly lostRace?: (error: ApiError) => boolean;
}

/** A refusal that a newer version of the same object explains, and a field manager does not. */
export const versionConflict = (error: ApiError) => error.statusCode === 409 && error.causes.length === 0;

/** The machinery under a handle: reads and writes of one uid, and the one loop that tells refusals apart. */
export class Pin {
  readonly scope: Scope;
  readonly kind: Kind;
  readonly reference: Reference;
  object: KubeObject;
  /** Whether a change to the object would run its reader again, so that a stale "nothing to do" corrects itself. */
  readonly #isWatched: (() => boolean) | undefined;

  constructor(scope: Scope, kind: Kind, object: KubeObject, isWatched?: () => boolean) {
    this.scope = scope;
    this.kind = kind;
    this.reference = referenceTo(object.metadata);
    this.object = object;
    this.#isWatched = isWatched;
  }

  /** Reads live, and throws if the name no longer belongs to this uid. */
  async read(method: string, signal = this.scope.cutOff): Promise<KubeObject> {
    const occupant = await this.#occupant(signal);
    if (occupant !== this.reference.uid) throw this.#mismatch(method, occupant);
    return this.object;
  }

  /** As `read`, except that a free name is no error. */
  async exists(method: string): Promise<boolean> {
    const occupant = await this.#occupant(this.scope.cutOff);
    if (occupant !== undefined && occupant !== this.reference.uid) throw this.#mismatch(method, occupant);
    return occupant !== undefined;
  }

  /**
   * Asks `plan` what to write, and asks again with a fresh copy after each lost race.
   * Resolves to `undefined` if there is nothing to write, or if `mayBeGone` and the name is free.
   */
  async write(
    method: string,
    plan: (object: KubeObject) => Attempt | undefined | Promise<Attempt | undefined>,
    mayBeGone = false,
  ): Promise<KubeObject | undefined> {
    const { scope, kind, reference } = this;
    let current = this.#isWatched?.() ?? false;

    for (let attempts = 1; ;) {
      const base = this.object;
      const attempt = await plan(base);
      let refusal: ApiError | undefined;
      if (attempt) {
        try {
          const stored = await sendWrite(scope, { ...attempt.write, kind, target: reference, base, method });
          if (stored && !attempt.write.dryRun) this.#see(stored, base);
          return stored ?? base;
        } catch (error) {
          // A mismatch hides behind any of these, in a dozen wordings. Only a read can tell.
          if (!hasStatus(error, 400, 404, 409, 422)) throw error;
          refusal = error;
        }
      } else if (current) return undefined;

      const lostRace = refusal && attempt?.lostRace?.(refusal);
      // Pausing before the read, not after it, keeps the next attempt's copy as young as it can be.
      if (lostRace && attempts > 1) {
        await scope.connection.sleep(
          Math.random() * backoffMs(attempts, CONFLICTS.baseMs, CONFLICTS.maxMs),
          scope.cutOff,
        );
      }
      const occupant = await this.#occupant(scope.cutOff).catch((error: unknown) => {
        throw refusal ?? error;
      });
      if (occupant === undefined && mayBeGone) return undefined;
      if (occupant !== reference.uid) throw this.#mismatch(method, occupant);
      current = true;

      const moved = this.object.metadata.resourceVersion !== base.metadata.resourceVersion;
      if (!refusal) {
        if (moved) continue;
        return undefined;
      }
      if (!lostRace || !moved) throw this.#explain(refusal, attempt?.write.subresource);
      if (attempts++ === CONFLICTS.attempts) throw this.#gaveUp(method, refusal);
      scope.metrics.conflicts.inc({ controller: scope.controller, kind: kind.kind });
    }
  }

  /** The uid that has the name now. */
  async #occupant(signal: AbortSignal | undefined): Promise<string | undefined> {
    const before = this.object;
    const live = await readObject(this.scope.connection, { kind: this.kind, ...this.reference, signal });
    if (live?.metadata.uid === this.reference.uid) this.#see(live, before);
    return live?.metadata.uid;
  }

  /** Replies to concurrent calls can arrive in any order. */
  #see(object: KubeObject, before: KubeObject): void {
    if (
      this.object === before ||
      isNewer(object.metadata.resourceVersion, this.object.metadata.resourceVersion)
    ) {
      this.object = object;
    }
  }

  #mismatch(method: string, actualUid: string | undefined): Error {
    return mismatch(this.scope, this.kind, this.reference, method, actualUid);
  }

  #explain(refusal: ApiError, subresource: string | undefined): ApiError {
    if (refusal.statusCode === 404 && subresource) {
      refusal.message += ` The object exists, so ${this.kind.kind} has no ${subresource} subresource. A custom kind gets one from its CRD.`;
    }
    return refusal;
  }

  #gaveUp(method: string, cause: ApiError): ApiError {
    return new ApiError(
      `Gave up trying to ${method} ${this.kind.kind} ${keyOf(this.reference)}: another writer came first ` +
        `${CONFLICTS.attempts} times in a row. Nothing was written; try again, or look for a writer in a hot loop.`,
      { statusCode: 409, reason: 'Conflict', cause },
    );
  }
}
