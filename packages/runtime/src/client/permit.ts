// The right to write, and how it ends.
//
// The race. Code decides to write while it is entitled to, and the write leaves after it no longer is:
//
//   1. The leader's handler reads its object and calls `patch`.
//   2. The request waits: for the rate limit, a new token, a TLS handshake, or because the process is paused.
//   3. The lease runs out. Another replica takes over, and writes something newer.
//   4. The request leaves, and undoes that.
//
// The same happens when step 3 is "the handler times out and its retry starts", or "the object is deleted". So each
// write carries a permit, and the connection asks it as the last thing before the bytes leave.
//
// Permits form a chain: a reconcile's permit depends on its manager's, which depends on the lease. `assertGranted`
// asks every link, while a permit's state and signals are its own alone. The lease is asked by reading the clock, not
// by waiting for a timer, because after a pause no timer has had the chance to fire.
//
// Not promised: a write that has left cannot be called back, and a pause can still fall between the check and the
// system call. Such a write is late, but it is still pinned to its uid.

/**
 * - `granted`: writes may start.
 * - `revoked`: no write may start. Requests in flight finish, so that their callers learn what the server did.
 * - `aborted`: as `revoked`, and requests in flight are cut off too, reads included.
 */
type PermitState = 'granted' | 'revoked' | 'aborted';

export class Permit {
  readonly #parent: Pick<Permit, 'assertGranted'> | undefined;
  #condition: Pick<Permit, 'assertGranted'> | undefined;
  #state: PermitState = 'granted';
  #reason: Error | undefined;
  // Made on first use: an AbortController is costly, and most reconciles find nothing to do.
  #onRevoked: AbortController | undefined;
  #onAborted: AbortController | undefined;

  constructor(parent?: Pick<Permit, 'assertGranted'>) {
    this.#parent = parent;
  }

  get state(): PermitState {
    return this.#state;
  }

  /** Why it is no longer granted. The first reason stands. */
  get reason(): Error | undefined {
    return this.#reason;
  }

  /** Aborts when the permit stops being granted. Handlers know it as `ctx.signal`. */
  get revokedSignal(): AbortSignal {
    return (this.#onRevoked ??= new AbortController()).signal;
  }

  /** Aborts when the permit is aborted. Each request carries it. */
  get abortedSignal(): AbortSignal {
    return (this.#onAborted ??= new AbortController()).signal;
  }

  /** Throws if no write may start now. */
  assertGranted(): void {
    if (this.#reason) throw this.#reason;
    this.#parent?.assertGranted();
    this.#condition?.assertGranted();
  }

  /** From now on a write needs this as well as the parent. */
  dependOn(condition: Pick<Permit, 'assertGranted'>): void {
    this.#condition = condition;
  }

  revoke(reason: Error): void {
    if (this.#state !== 'granted') return;
    this.#state = 'revoked';
    this.#reason = reason;
    (this.#onRevoked ??= new AbortController()).abort(reason);
  }

  abort(reason: Error): void {
    this.revoke(reason);
    this.#state = 'aborted';
    (this.#onAborted ??= new AbortController()).abort(reason);
  }
}
