import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** A caller's TCP connection. Everything sent to the caller checks `dead` first. */
export class ProxyConnection {
  /** In a black hole: still open, but nothing passes either way. */
  dead = false;
  readonly #socket: Socket;

  constructor(socket: Socket) {
    this.#socket = socket;
  }

  reset(): void {
    if (!this.dead && !this.#socket.destroyed) this.#socket.resetAndDestroy();
  }

  /** Resolves once the bytes have left, or never will. */
  write(response: ServerResponse, bytes: Uint8Array | string): Promise<void> {
    return new Promise((resolve) => {
      if (this.dead || response.destroyed) return resolve();
      const done = () => {
        response.off('close', done);
        resolve();
      };
      response.on('close', done).write(bytes, done);
    });
  }

  end(response: ServerResponse, bytes?: Uint8Array): void {
    if (!this.dead) response.end(bytes);
  }

  destroy(): void {
    this.#socket.destroy();
  }
}
