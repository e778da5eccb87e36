/** A holder that takes longer may be waiting for one of the others, so the next one starts beside it. */
export const PATIENCE_MS = 3000;

/**
 * Lets one handler run at a time. That tells whose request the proxy is looking at, whichever client sent it,
 * and makes runs repeat. Interleavings are then faults that the explorer chooses.
 */
export class HandlerLock<Holder> {
  readonly #holders = new Set<Holder>();
  readonly #waiting: { holder: Holder; start: () => void }[] = [];
  readonly #mayShare: () => boolean;
  readonly #passOver: number;
  #patience: NodeJS.Timeout | undefined;
  #frozen = false;

  /**
   * `mayShare` is asked each time that patience runs out. `passOver` is how many of those who have waited longest are
   * passed over each time: 0 is first come, first served, and `Infinity` is the reverse.
   */
  constructor(mayShare: () => boolean, passOver: number) {
    this.#mayShare = mayShare;
    this.#passOver = passOver;
  }

  get busy(): boolean {
    return this.#holders.size + this.#waiting.length > 0;
  }

  get holders(): Holder[] {
    return [...this.#holders];
  }

  take(holder: Holder): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#waiting.push({ holder, start: resolve });
    if (this.#holders.size === 0) this.#startNext();
    return promise;
  }

  release(holder: Holder): void {
    if (this.#holders.delete(holder) && this.#holders.size === 0) this.#startNext();
  }

  /** Starts nobody ever again. */
  freeze(): void {
    this.#frozen = true;
    clearTimeout(this.#patience);
  }

  #startNext(): void {
    clearTimeout(this.#patience);
    if (this.#frozen) return;
    const [next] = this.#waiting.splice(Math.min(this.#passOver, this.#waiting.length - 1), 1);
    if (next) this.#holders.add(next.holder);
    next?.start();
    if (this.#holders.size === 0) return;
    this.#patience = setTimeout(
      () => (this.#mayShare() ? this.#startNext() : this.#patience?.refresh()),
      PATIENCE_MS,
    );
  }
}
