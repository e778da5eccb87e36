import { Lane, type Linked } from './lane.ts';

/** The backlog gets one worker after this many fresh keys have passed it, so that it cannot starve. */
const FRESH_PER_BACKLOG = 9;
/** How long the queue goes on starting work within one turn of the event loop. */
const SLICE_MS = 2;
const LONE_KEYS_PER_SLICE = 16;

/** The keys that wait for nothing but a worker, and the order in which they get one. */
export class ReadyKeys<T extends Linked<T>> {
  readonly fresh = new Lane<T>();
  readonly backlog = new Lane<T>();
  readonly #onNextTurn: () => void;
  #taken = 0;
  #freshInARow = 0;
  #sliceEnd: number | undefined;

  /** If `take` holds keys back to let the event loop turn, `onNextTurn` says when to ask again. */
  constructor(onNextTurn: () => void) {
    this.#onNextTurn = onNextTurn;
  }

  get size(): number {
    return this.fresh.size + this.backlog.size;
  }

  take(): T | undefined {
    const { fresh, backlog } = this;
    const next = (this.#freshInARow >= FRESH_PER_BACKLOG && backlog.first) || fresh.first || backlog.first;
    if (!next || this.#mustYield()) return undefined;
    this.#freshInARow = next.lane === fresh && backlog.first ? this.#freshInARow + 1 : 0;
    this.#taken++;
    next.lane?.remove(next);
    return next;
  }

  /**
   * Work that never waits for I/O finishes in microtasks, and so does the work that it makes room for. Without a
   * pause, a large backlog would keep watches, probes and lease renewals off the event loop until it was empty.
   */
  #mustYield(): boolean {
    if (this.#sliceEnd !== undefined) return performance.now() > this.#sliceEnd;
    // One key at a time is the usual case, and not worth a setImmediate each. Timing every sixteenth is enough to
    // catch an endless chain of them.
    if (this.size === 1 && this.#taken % LONE_KEYS_PER_SLICE !== 0) return false;
    this.#sliceEnd = performance.now() + SLICE_MS;
    setImmediate(() => {
      this.#sliceEnd = undefined;
      this.#onNextTurn();
    });
    return false;
  }
}
