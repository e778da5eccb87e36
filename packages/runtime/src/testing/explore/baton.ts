/** A holder that takes longer may be waiting for one of the others, so the next one starts beside it. */
const PATIENCE_MS = 3000;

/**
 * Lets one handler run at a time. That tells whose request the proxy is looking at, whichever client sent it,
 * and makes runs repeat. Interleavings are then faults that the explorer chooses.
 */
export class Baton<T> {
  readonly #holders = new Set<T>();
  readonly #waiting: { holder: T; start: () => void }[] = [];
  readonly #mayShare: () => boolean;
  #patience: NodeJS.Timeout | undefined;
  #frozen = false;

  /** `mayShare` is asked each time that patience runs out. */
  constructor(mayShare: () => boolean) {
    this.#mayShare = mayShare;
  }

  get busy(): boolean {
    return this.#holders.size + this.#waiting.length > 0;
  }

  get holders(): T[] {
    return [...this.#holders];
  }

  take(holder: T): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#waiting.push({ holder, start: resolve });
    if (this.#holders.size === 0) this.#pass();
    return promise;
  }

  release(holder: T): void {
    if (this.#holders.delete(holder) && this.#holders.size === 0) this.#pass();
  }

  /** Starts nobody ever again. */
  freeze(): void {
    this.#frozen = true;
    clearTimeout(this.#patience);
  }

  #pass(): void {
    clearTimeout(this.#patience);
    if (this.#frozen) return;
    const next = this.#waiting.shift();
    if (next) this.#holders.add(next.holder);
    next?.start();
    if (this.#holders.size === 0) return;
    this.#patience = setTimeout(
      () => (this.#mayShare() ? this.#pass() : this.#patience?.refresh()),
      PATIENCE_MS,
    );
  }
}
