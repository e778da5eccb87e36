const EMPTY: Buffer = Buffer.alloc(0);

/** Collects chunks in one growing buffer. A list of them would cost far more than their bytes if they came one by one. */
export class Bytes {
  length = 0;
  #buffer = EMPTY;

  append(chunk: Buffer): void {
    const needed = this.length + chunk.length;
    if (needed > this.#buffer.length) {
      // Generously, since each step copies, and the pages that are never written take no memory.
      const larger = Buffer.allocUnsafe(Math.max(needed, this.length * 4));
      if (this.length > 0) this.#buffer.copy(larger, 0, 0, this.length);
      this.#buffer = larger;
    }
    this.#buffer.set(chunk, this.length);
    this.length = needed;
  }

  /** Returns all that was appended, and starts afresh. */
  take(): Buffer {
    const all = this.#buffer.subarray(0, this.length);
    this.#buffer = EMPTY;
    this.length = 0;
    return all;
  }
}
