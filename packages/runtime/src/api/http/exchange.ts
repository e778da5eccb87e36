import type { ClientRequest } from 'node:http';
import { TLSSocket } from 'node:tls';
import { NoReplyError } from '../no-reply.ts';
import { refusal } from '../refusal.ts';
import type { ApiRequest } from '../request.ts';

/** Lists are paged to stay far below this. */
const MAX_REPLY_BYTES = 128 * 2 ** 20;

/** Takes a successful reply piece by piece. Once it has begun, `idleMs` of silence ends it, and no other deadline. */
export interface Receiver {
  readonly idleMs: number;
  onOpen(): void;
  onData(chunk: Buffer): void;
}

/** One request and its reply, bounded in time and in size. */
export function exchange(
  outgoing: ClientRequest,
  request: ApiRequest,
  timeoutMs: number,
  closed: AbortSignal,
  receiver: Receiver | undefined,
): Promise<string> {
  const signals = request.signal ? [request.signal, closed] : [closed];
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  let timer = setTimeout(timeOut, timeoutMs, timeoutMs);
  let over = false;

  function end(): void {
    over = true;
    clearTimeout(timer);
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
  function fail(error: unknown): void {
    if (over) return;
    end();
    outgoing.destroy();
    reject(error);
  }
  function abort(this: AbortSignal): void {
    fail(this.reason);
  }
  function send(): void {
    try {
      request.permit?.assertGranted();
      outgoing.end(request.body);
    } catch (error) {
      fail(error);
    }
  }
  function broke({ message, code }: NodeJS.ErrnoException): void {
    // A copy, because Node hangs whole certificates and raw packets on its errors, and they would be logged.
    const cause = Object.assign(new Error(message || code), { code });
    fail(new NoReplyError(request, cause, code === 'ECONNRESET' ? 'reset' : 'other'));
  }
  function timeOut(afterMs: number): void {
    fail(new NoReplyError(request, `timed out after ${afterMs} ms without an answer`, 'silence'));
  }

  for (const signal of signals) signal.addEventListener('abort', abort);
  outgoing.on('error', broke);
  // Connecting can outlast a lease, so the permit is asked only when the bytes can leave at once.
  outgoing.once('socket', (socket) => {
    if (socket instanceof TLSSocket && !socket.getPeerFinished()) socket.once('secureConnect', send);
    else if (socket.connecting) socket.once('connect', send);
    else send();
  });
  outgoing.once('response', (response) => {
    const { statusCode = 0, headers } = response;
    const ok = statusCode >= 200 && statusCode < 300;
    const chunks: Buffer[] = [];
    let size = 0;

    if (ok && receiver) {
      clearTimeout(timer);
      timer = setTimeout(timeOut, receiver.idleMs, receiver.idleMs);
      receiver.onOpen();
    }
    response.on('error', broke);
    response.on('data', (chunk: Buffer) => {
      if (over) return;
      try {
        if (ok && receiver) {
          timer.refresh();
          receiver.onData(chunk);
        } else if (
          Math.max((size += chunk.length), Number(headers['content-length'] ?? 0)) > MAX_REPLY_BYTES
        ) {
          const problem = `the reply is larger than the limit of ${MAX_REPLY_BYTES} bytes`;
          throw new NoReplyError(request, problem, 'too-large');
        } else chunks.push(chunk);
      } catch (error) {
        fail(error);
      }
    });
    response.on('end', () => {
      end();
      const text = (chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)).toString();
      if (ok) resolve(text);
      else reject(refusal(request, statusCode, headers, text));
    });
  });
  return promise;
}
