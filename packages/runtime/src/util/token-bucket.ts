/** Allows `burst` events at once, and `perSecond` on average. The caller supplies the time. */
export class TokenBucket {
  readonly #intervalMs: number;
  readonly #burstMs: number;
  /** When the bucket will be full again. */
  #fullAt = -Infinity;

  constructor(perSecond: number, burst: number) {
    this.#intervalMs = 1000 / perSecond;
    this.#burstMs = (burst - 1) * this.#intervalMs;
  }

  /** How long until a token is free. */
  waitMs(now: number): number {
    return Math.max(0, this.#fullAt - this.#burstMs - now);
  }

  /** Takes a token, on credit if need be, and returns how long to wait before using it. */
  take(now: number): number {
    const waitMs = this.waitMs(now);
    this.#fullAt = Math.max(this.#fullAt, now) + this.#intervalMs;
    return waitMs;
  }
}
