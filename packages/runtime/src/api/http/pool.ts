import { HttpSocket, IDLE_MS, type Call, type Dial } from './socket.ts';

/** Keep-alive sockets to one server, with one set of TLS material. */
export class Pool {
  readonly #dial: Dial;
  readonly #maxSockets: number;
  /** The last is the most recently used, and is taken first, so that those that a burst opened go unused and close. */
  #idle: { readonly socket: HttpSocket; readonly until: number }[] = [];
  readonly #waiting = new Set<Call>();
  /** Each open socket, with the request that it carries. */
  readonly #open = new Map<HttpSocket, Call | undefined>();
  #sweep: NodeJS.Timeout | undefined;
  #isRetired = false;

  constructor(dial: Dial, maxSockets: number) {
    this.#dial = dial;
    this.#maxSockets = maxSockets;
  }

  get isEmpty(): boolean {
    return this.#open.size + this.#waiting.size === 0;
  }

  send(call: Call): void {
    const socket = this.#takeIdle() ?? (this.#open.size < this.#maxSockets ? this.#connect() : undefined);
    if (socket) this.#hand(socket, call);
    else this.#waiting.add(call);
  }

  /** For a request that has ended while it was waiting. */
  withdraw(call: Call): void {
    this.#waiting.delete(call);
  }

  dropIdle(): void {
    this.#closeIdle(Infinity);
  }

  /** Closes the idle sockets now, and each of the others once no request is left for it. */
  retire(): void {
    this.#isRetired = true;
    this.dropIdle();
  }

  close(reason: unknown): void {
    this.retire();
    for (const call of [...this.#waiting, ...this.#open.values()]) call?.fail(reason);
  }

  #connect(): HttpSocket {
    return new HttpSocket(this.#dial, (socket) => this.#onFree(socket));
  }

  #connectForNext(): void {
    const [next] = this.#waiting;
    if (next && this.#open.size < this.#maxSockets) this.#hand(this.#connect(), next);
  }

  #hand(socket: HttpSocket, call: Call): void {
    this.#waiting.delete(call);
    this.#open.set(socket, call);
    call.onSocket(socket);
    socket.send(call);
  }

  /** It reads the clock, because after a pause of the process the sweep has not had its turn. */
  #takeIdle(): HttpSocket | undefined {
    for (let last; (last = this.#idle.pop()); last.socket.close())
      if (!last.socket.isClosed && performance.now() < last.until) return last.socket;
    return undefined;
  }

  #onFree(socket: HttpSocket): void {
    if (socket.isClosed) {
      this.#open.delete(socket);
      // Not at once: an abort that has closed this socket may be about to end all those that wait.
      if (this.#waiting.size > 0) queueMicrotask(() => this.#connectForNext());
      return;
    }
    this.#open.set(socket, undefined);
    const [next] = this.#waiting;
    if (next) this.#hand(socket, next);
    else if (this.#isRetired) socket.close();
    else {
      this.#idle.push({ socket, until: performance.now() + socket.idleMs });
      this.#sweep ??= setInterval(() => this.#closeIdle(performance.now()), IDLE_MS / 6).unref();
    }
  }

  #closeIdle(now: number): void {
    const idle = this.#idle;
    this.#idle = idle.filter(({ until }) => until > now);
    for (const { socket, until } of idle) if (until <= now) socket.close();
    if (this.#idle.length > 0) return;
    clearInterval(this.#sweep);
    this.#sweep = undefined;
  }
}
