import { ApiError, hasStatus, IncarnationMismatchError } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import { isNewer, keyOf, referenceTo, type KubeObject, type Reference } from '../model/objects.ts';
import { backoffMs } from '../util/wait.ts';
import { metricLabels, mismatch, readLive, signalOf, until, type Caller } from './caller.ts';
import { sendWrite, type WriteRequest } from './write.ts';

const CONFLICTS = { attempts: 30, baseMs: 4, maxMs: 500 };

type PinnedWrite = Omit<WriteRequest, 'kind' | 'target' | 'base' | 'method'>;

/** What to do with one version of the object. */
export interface Attempt {
  readonly write: PinnedWrite;
  /** Whether the error means "someone else came first". By default, nothing does. */
  readonly lostRace?: (error: ApiError) => boolean;
}

/** A 409 over the resourceVersion. One over the ownership of fields lists them as causes, and a retry cannot help. */
export const versionConflict = (error: ApiError) => error.statusCode === 409 && error.causes.length === 0;

/** What a handle is built on: reads and writes of one uid, and the loop that tells a lost race from a mismatch. */
export class Pin {
  readonly caller: Caller;
  readonly kind: Kind;
  readonly reference: Reference;
  /** The pin that holds `#object`: this one, or the one from which `until` made it. */
  #origin: Pin = this;
  #object: KubeObject;
  /**
   * Whether a change to the object would reconcile this handle's holder again. If so, "nothing to write" may be
   * decided on a stale copy, since that reconcile would correct it. If not, a live read has to confirm it.
   */
  readonly #isWatched: (() => boolean) | undefined;

  constructor(caller: Caller, kind: Kind, object: KubeObject, isWatched?: () => boolean) {
    this.caller = caller;
    this.kind = kind;
    this.reference = referenceTo(object.metadata);
    this.#object = object;
    this.#isWatched = isWatched;
  }

  /** The newest version that has been seen. */
  get object(): KubeObject {
    return this.#origin.#object;
  }

  /** This pin for one call, whose requests `signal` cuts off too. What the call sees, this pin sees as well. */
  until(signal: AbortSignal | undefined): Pin {
    if (!signal) return this;
    signal.throwIfAborted();
    const pin = new Pin(until(this.caller, signal), this.kind, this.object, this.#isWatched);
    pin.#origin = this.#origin;
    return pin;
  }

  /** Reads live, and throws if the name no longer belongs to this uid. */
  async read(method: string): Promise<KubeObject> {
    const liveUid = await this.#liveUid();
    if (liveUid !== this.reference.uid) throw this.#mismatch(method, liveUid);
    return this.object;
  }

  /** As `read`, except that a free name is no error. */
  async exists(method: string): Promise<boolean> {
    const liveUid = await this.#liveUid();
    if (liveUid !== undefined && liveUid !== this.reference.uid) throw this.#mismatch(method, liveUid);
    return liveUid !== undefined;
  }

  /**
   * Pins a request that the server may serve by name, by withholding its result until a read has found our uid. The
   * name was ours before the request left, and a uid never comes back, so it was ours all the while.
   */
  async confirm<T>(method: string, request: Promise<T>): Promise<T> {
    const result = await request.catch((error: unknown) => this.explainRefusal(method, error));
    await this.read(method);
    return result;
  }

  /** Throws a mismatch if the server refused and the name is no longer ours, and otherwise `error` itself. */
  async explainRefusal(method: string, error: unknown): Promise<never> {
    const reread = error instanceof ApiError && (await this.read(method).catch((other: unknown) => other));
    this.caller.signal?.throwIfAborted();
    throw reread instanceof IncarnationMismatchError ? reread : error;
  }

  /**
   * Asks `attemptFor` what to write, and asks again with a fresh copy after each lost race.
   * Resolves to `undefined` if there is nothing to write, or if `mayBeGone` and the name is free.
   */
  async write(
    method: string,
    attemptFor: (object: KubeObject) => Attempt | undefined | Promise<Attempt | undefined>,
    mayBeGone = false,
  ): Promise<KubeObject | undefined> {
    const { caller, kind, reference } = this;
    let upToDate = this.#isWatched?.() ?? false;

    for (let attempts = 1; ;) {
      const base = this.object;
      const attempt = await attemptFor(base);
      let refusal: ApiError | undefined;
      if (attempt) {
        try {
          const stored = await sendWrite(caller, { ...attempt.write, kind, target: reference, base, method });
          if (stored && !attempt.write.dryRun) this.#remember(stored, base);
          return stored ?? base;
        } catch (error) {
          // The server reports a wrong uid with any of these codes, in a dozen wordings, and an old resourceVersion
          // hides it altogether. So the object is read below, and the uids are compared.
          if (!hasStatus(error, 400, 404, 409, 422)) throw error;
          refusal = error;
        }
      } else if (upToDate) return undefined;

      const lostRace = refusal && attempt?.lostRace?.(refusal);
      // Pausing before the read, not after it, keeps the next attempt's copy as young as it can be.
      if (lostRace && attempts > 1) {
        await caller.connection.sleep(
          Math.random() * backoffMs(attempts, CONFLICTS.baseMs, CONFLICTS.maxMs),
          signalOf(caller),
        );
      }
      const liveUid = await this.#liveUid().catch((error: unknown) => {
        caller.signal?.throwIfAborted();
        throw refusal ?? error;
      });
      if (liveUid === undefined && mayBeGone) return undefined;
      if (liveUid !== reference.uid) throw this.#mismatch(method, liveUid);
      upToDate = true;

      const moved = this.object.metadata.resourceVersion !== base.metadata.resourceVersion;
      if (!refusal) {
        if (moved) continue;
        return undefined;
      }
      if (!lostRace || !moved) throw this.#explain(refusal, attempt?.write.subresource);
      if (attempts++ === CONFLICTS.attempts) throw this.#gaveUp(method, refusal);
      caller.metrics.conflicts.inc(metricLabels(caller, kind));
    }
  }

  /** The uid that has the name now. If it is ours, `object` is brought up to date. */
  async #liveUid(): Promise<string | undefined> {
    const before = this.object;
    const live = await readLive(this.caller, this.kind, this.reference);
    if (live?.metadata.uid === this.reference.uid) this.#remember(live, before);
    return live?.metadata.uid;
  }

  /** Replies to concurrent calls can arrive in any order, so if another has come since `before`, the newer one stays. */
  #remember(object: KubeObject, before: KubeObject): void {
    if (
      this.object === before ||
      isNewer(object.metadata.resourceVersion, this.object.metadata.resourceVersion)
    ) {
      this.#origin.#object = object;
    }
  }

  #mismatch(method: string, actualUid: string | undefined): Error {
    return mismatch(this.caller, this.kind, this.reference, method, actualUid);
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
