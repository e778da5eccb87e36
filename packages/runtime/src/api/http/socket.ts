// One HTTP/1.1 connection. Node's own client spends about a third of a write's CPU on its request, response and stream
// objects, so this writes the request as one string, and hands what it reads straight to a parser.
//
// The race. A reply does not say which request it answers: it is whatever comes next.
//
//   1. A request is sent, and its caller gives up, or the server sends more than its reply.
//   2. The connection is used for another request.
//   3. The late or surplus bytes are taken for that request's reply, and a handle gets another object.
//
// So a connection carries one request at a time, and is used again only if that request was sent whole, its reply ended
// where it said that it would, and nothing has come since. In every other case it is closed.
//
// Not promised: surplus bytes that are still on their way when the next request leaves look like its reply to any
// HTTP/1.1 client.
import type { OnReadOpts, Socket } from 'node:net';
// Not the global: a test that fakes the timers replaces that, and no reply would ever end.
import { setImmediate } from 'node:timers';
// @ts-expect-error: it has no types. It is used because it refuses whatever leaves the end of a message in doubt.
import UntypedParser from 'bare-http-parser';

/** Names are in lower case, and the values of a repeated header are joined by commas. */
export type Headers = Readonly<Record<string, string | undefined>>;

interface Parsed {
  readonly type: number;
  readonly version: string;
  readonly code: number;
  readonly headers: Headers;
  readonly data: Buffer;
}
const Parser = UntypedParser as {
  new (): { push(bytes: Buffer): Iterable<Parsed>; end(): Iterable<Parsed>; drain(): Buffer };
  readonly constants: Readonly<Record<'RESPONSE' | 'DATA' | 'END', number>>;
};
const { RESPONSE, DATA, END } = Parser.constants;

/** Shorter than the idle timeout of common load balancers, which drop a connection without a word. */
export const IDLE_MS = 30_000;

/** Every socket reads into this, so each chunk must be used or copied before the next read. */
const readBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/** One request, as the pool and the socket see it. Its methods may close the socket, and must not throw. */
export interface Call {
  /** The pool has chosen this socket for the request, which can now close it to cancel. */
  onSocket(socket: HttpSocket): void;
  /** The pool is closing. */
  fail(reason: unknown): void;
  /** The bytes can leave at once. Returns the whole request, or nothing if it may no longer be sent. */
  onReady(): string | undefined;
  onHead(status: number, headers: Headers): void;
  /** `chunk` is overwritten once this returns. */
  onBody(chunk: Buffer): void;
  onEnd(): void;
  onError(error: Error): void;
}

/** Resolves to a connected socket, verified if it is TLS, and never throws. `signal` destroys it, then or later. */
export type Dial = (onread: OnReadOpts, signal: AbortSignal) => Promise<Socket>;

type State = 'connecting' | 'idle' | 'awaiting-head' | 'reading-body' | 'ended' | 'closed';

export class HttpSocket {
  /** For how long after its last reply it may be used again. */
  idleMs = IDLE_MS;
  readonly #parser = new Parser();
  readonly #closing = new AbortController();
  readonly #onFree: (socket: HttpSocket) => void;
  #state: State = 'connecting';
  #socket: Socket | undefined;
  #call: Call | undefined;
  #endsWithConnection = false;

  /** `onFree` is called each time that it becomes idle, and once when it closes. */
  constructor(dial: Dial, onFree: (socket: HttpSocket) => void) {
    this.#onFree = onFree;
    const callback = (length: number) => (this.#read(readBuffer.subarray(0, length)), true);
    dial({ buffer: readBuffer, callback }, this.#closing.signal).then(
      (socket) => this.#connected(socket),
      (error: Error) => this.#fail(error),
    );
  }

  get isClosed(): boolean {
    return this.#state === 'closed';
  }

  /** Only for a socket that is new or idle. */
  send(call: Call): void {
    this.#call = call;
    if (this.#state !== 'idle') return;
    const request = call.onReady();
    if (request === undefined) return this.close();
    this.#state = 'awaiting-head';
    this.#socket!.write(request);
  }

  /** While it does not read, TCP makes the server wait. */
  setReading(isReading: boolean): void {
    if (isReading) this.#socket?.resume();
    else this.#socket?.pause();
  }

  /** The call that it carries, if any, hears no more. */
  close(): void {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    this.#call = undefined;
    this.#closing.abort();
    this.#onFree(this);
  }

  #connected(socket: Socket): void {
    // A request's deadline keeps the process alive, so an idle socket need not.
    this.#socket = socket.setNoDelay(true).setKeepAlive(true, 1000).unref();
    // Node ignores `onread` on a socket that goes through a tunnel.
    socket.on('data', (chunk: Buffer) => this.#read(chunk));
    socket.on('error', (error) => this.#fail(error));
    socket.on('end', () => this.#hungUp()).on('close', () => this.#hungUp());
    if (this.#state !== 'connecting') return;
    this.#state = 'idle';
    this.send(this.#call!);
  }

  #read(bytes: Buffer): void {
    if (this.#state === 'awaiting-head' || this.#state === 'reading-body')
      this.#parse(this.#parser.push(bytes));
    else this.#fail(new Error('the server sent something that nobody had asked for'));
  }

  /** A reply with no stated length ends here. Any other is cut short. */
  #hungUp(): void {
    if (this.#state === 'reading-body' && this.#endsWithConnection) this.#parse(this.#parser.end());
    this.#fail(Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' }));
  }

  #parse(events: Iterable<Parsed>): void {
    try {
      for (const event of events) {
        if (event.type === DATA) this.#call!.onBody(event.data);
        else if (event.type !== END) this.#onHead(event);
        else if (this.#state === 'reading-body') return this.#onEnd();
        if (this.#state === 'closed') return;
      }
    } catch (error) {
      // Only the code: the parser's message may quote the reply, and a gateway's reply may echo our headers.
      this.#fail(new Error(`the reply is not valid HTTP (${(error as NodeJS.ErrnoException).code})`));
    }
  }

  #onHead({ type, version, code, headers }: Parsed): void {
    if (type !== RESPONSE || code === 101) return this.#fail(new Error('the reply is not an HTTP response'));
    // 100 Continue and its like come before the real reply.
    if (code < 200) return;
    this.#state = 'reading-body';
    this.#endsWithConnection = !headers['content-length'] && !headers['transfer-encoding'];
    // A 204 or a 304 has no body whatever its headers say, but a server that states a length may send one.
    const isLast = code === 204 || code === 304 || version !== 'HTTP/1.1';
    this.idleMs = isLast ? 0 : idleMsOf(headers);
    this.#call!.onHead(code, headers);
  }

  #onEnd(): void {
    const call = this.#call!;
    this.#call = undefined;
    this.#state = 'ended';
    if (this.idleMs <= 0 || this.#parser.drain().length > 0) this.close();
    // Whatever else has arrived already is read before this runs, and closes the socket. The caller hears of the end
    // only then, so that its next request finds this socket idle.
    setImmediate(() => {
      call.onEnd();
      // A server may answer before it has read the whole request, and take the rest for a new one.
      if (this.#socket!.writableLength > 0) this.close();
      if (this.#state !== 'ended') return;
      this.#state = 'idle';
      this.#onFree(this);
    });
  }

  #fail(error: Error): void {
    const call = this.#call;
    this.close();
    call?.onError(error);
  }
}

/** A request that leaves just as the server closes the connection is lost, so stop a second before the server does. */
function idleMsOf({ connection, 'keep-alive': keepAlive }: Headers): number {
  if (connection && /\bclose\b/i.test(connection)) return 0;
  const seconds = keepAlive && /\btimeout=(\d+)/i.exec(keepAlive)?.[1];
  return seconds ? Math.min(IDLE_MS, (Number(seconds) - 1) * 1000) : IDLE_MS;
}
