import { gunzipSync } from 'node:zlib';
import { NoReplyError } from '../no-reply.ts';
import { refusal } from '../refusal.ts';
import type { ApiRequest } from '../request.ts';
import { Bytes } from './bytes.ts';
import type { Pool } from './pool.ts';
import type { Call, Headers, HttpSocket } from './socket.ts';

/** Lists are paged to stay far below this. */
const MAX_REPLY_BYTES = 128 * 2 ** 20;

/** Takes a successful reply piece by piece. Once it has begun, `idleMs` of silence ends it, and no other deadline. */
export interface Receiver {
  /** `Infinity` waits for as long as the connection lasts. */
  readonly idleMs: number;
  /** `setReading(false)` holds back the rest of the reply, for a consumer that is slower than the server. */
  onOpen(setReading: (isReading: boolean) => void): void;
  /** `chunk` is overwritten once this returns. */
  onData(chunk: Buffer): void;
}

export interface ExchangeOptions {
  readonly request: ApiRequest;
  readonly timeoutMs: number;
  readonly receiver: Receiver | undefined;
  onHead(status: number, headers: Headers): void;
}

/** One request and its reply, bounded in time and in size. */
export class Exchange implements Call {
  readonly #options: ExchangeOptions;
  readonly #message: string;
  readonly #pool: Pool;
  readonly #ended = Promise.withResolvers<void>();
  readonly #body = new Bytes();
  readonly #abort = () => this.fail(this.#options.request.signal!.reason);
  #timer: NodeJS.Timeout;
  #socket: HttpSocket | undefined;
  #status = 0;
  #headers: Headers = {};
  /** Set once a successful reply has begun. */
  #receiver: Receiver | undefined;

  constructor(pool: Pool, message: string, options: ExchangeOptions) {
    this.#options = options;
    this.#message = message;
    this.#pool = pool;
    this.#timer = this.#deadline(options.timeoutMs);
    options.request.signal?.addEventListener('abort', this.#abort);
    pool.send(this);
  }

  /** Runs in the caller's async context. A socket's callbacks run in that of the request that opened the socket. */
  async text(): Promise<string> {
    await this.#ended.promise;
    const text = this.#decoded().toString();
    if (this.#status >= 300) throw refusal(this.#options.request, this.#status, this.#headers, text);
    return text;
  }

  fail(error: unknown): void {
    this.#pool.withdraw(this);
    this.#socket?.close();
    this.#end();
    this.#ended.reject(error);
  }

  onSocket(socket: HttpSocket): void {
    this.#socket = socket;
  }

  /** Connecting can outlast a lease, so the permit is asked only now. */
  onReady(): string | undefined {
    try {
      this.#options.request.permit?.assertGranted();
      return this.#message;
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  onHead(status: number, headers: Headers): void {
    const { receiver } = this.#options;
    this.#status = status;
    this.#headers = headers;
    try {
      this.#options.onHead(status, headers);
      if (status >= 300 || !receiver) return this.#checkSize(Number(headers['content-length'] ?? 0));
      clearTimeout(this.#timer);
      this.#timer = this.#deadline(receiver.idleMs);
      this.#receiver = receiver;
      receiver.onOpen((isReading) => this.#socket?.setReading(isReading));
    } catch (error) {
      this.fail(error);
    }
  }

  onBody(chunk: Buffer): void {
    try {
      if (this.#receiver) {
        this.#timer.refresh();
        this.#receiver.onData(chunk);
      } else {
        this.#checkSize(this.#body.length + chunk.length);
        this.#body.append(chunk);
      }
    } catch (error) {
      this.fail(error);
    }
  }

  onEnd(): void {
    // If the receiver paused at the last chunk, the socket's next request would never see its reply.
    if (this.#receiver) this.#socket?.setReading(true);
    this.#end();
    this.#ended.resolve();
  }

  onError({ message, code }: NodeJS.ErrnoException): void {
    // A copy, because Node hangs whole certificates and raw packets on its errors, and they would be logged.
    const cause = Object.assign(new Error(message || code), { code });
    this.fail(new NoReplyError(this.#options.request, cause, code === 'ECONNRESET' ? 'reset' : 'other'));
  }

  #end(): void {
    // The socket may go on to carry another request, which a late `fail` of this one must not cut off.
    this.#socket = undefined;
    clearTimeout(this.#timer);
    this.#options.request.signal?.removeEventListener('abort', this.#abort);
  }

  #deadline(ms: number): NodeJS.Timeout {
    // It is this timer that keeps the process alive, so there is one even where there is no deadline.
    if (ms === Infinity) return setInterval(() => {}, 2 ** 30);
    const problem = `timed out after ${ms} ms without an answer`;
    return setTimeout(() => this.fail(new NoReplyError(this.#options.request, problem, 'silence')), ms);
  }

  #decoded(): Buffer {
    const body = this.#body.take();
    if (this.#headers['content-encoding'] !== 'gzip') return body;
    try {
      return gunzipSync(body, { maxOutputLength: MAX_REPLY_BYTES });
    } catch (error) {
      // A refusal says enough by its status.
      if (this.#status >= 300) return body;
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw this.#tooLarge();
      throw new NoReplyError(this.#options.request, 'the reply is not valid gzip');
    }
  }

  #checkSize(bytes: number): void {
    if (bytes > MAX_REPLY_BYTES) throw this.#tooLarge();
  }

  #tooLarge(): Error {
    const problem = `the reply is larger than the limit of ${MAX_REPLY_BYTES} bytes`;
    return new NoReplyError(this.#options.request, problem, 'too-large');
  }
}
