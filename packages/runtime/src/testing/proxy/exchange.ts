import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { readBody, type ProxiedRequest } from './request.ts';
import type { ProxyConnection } from './connection.ts';
import type { ProxyWatches } from './watches.ts';

export interface FakeReply {
  status: number;
  headers?: Record<string, string>;
  /** Text and bytes go as they are, an async iterable is streamed, and anything else is JSON. */
  body?: unknown;
}

/** A request in an interceptor's hands. Left unanswered, it goes on its way as usual. */
export interface Exchange {
  readonly request: ProxiedRequest;
  /**
   * Sends the request to the server, once, and fills in `request.status` and `request.reply`
   * without telling the caller. Follow it with `reset()` or `hang()` to lose the reply.
   */
  forward(): Promise<void>;
  respond(reply: FakeReply): void;
  /** Resets the TCP connection. */
  reset(): void;
  /** Never answers, and keeps the connection open. */
  hang(): void;
}

interface Parties {
  request: ProxiedRequest;
  response: ServerResponse;
  connection: ProxyConnection;
  watches: ProxyWatches;
  send(): Promise<IncomingMessage>;
}

/** A watch has no `bytes`: its events are still to be read from `source`. */
type ServerReply = { source: IncomingMessage; bytes?: Buffer };

export class ProxyExchange implements Exchange {
  readonly request: ProxiedRequest;
  answered = false;
  readonly #parties: Parties;
  /** Resolves to undefined if the server could not be reached, or broke off. */
  #serverReply: Promise<ServerReply | undefined> | undefined;

  constructor(parties: Parties) {
    this.request = parties.request;
    this.#parties = parties;
  }

  async forward(): Promise<void> {
    await this.#ask();
  }

  respond({ status, headers = {}, body = '' }: FakeReply): void {
    const { response, connection } = this.#parties;
    const isStream = Symbol.asyncIterator in Object(body);
    const isJson = !isStream && typeof body !== 'string' && !(body instanceof Uint8Array);
    response.statusCode = status;
    response.setHeader('content-type', isJson || isStream ? 'application/json' : 'text/plain');
    response.setHeaders(new Map(Object.entries(headers)));
    this.#answer();
    if (this.request.status === undefined) {
      Object.assign(this.request, { status, reply: isStream ? undefined : body });
    }
    if (isStream) this.#stream(body as AsyncIterable<string>).catch(() => connection.reset());
    else connection.end(response, Buffer.from(isJson ? JSON.stringify(body) : (body as string)));
  }

  reset(): void {
    this.#answer();
    this.#parties.connection.reset();
  }

  hang(): void {
    this.#answer();
  }

  /** Gives the caller the server's own reply. */
  async pass(): Promise<void> {
    const { response, connection, watches } = this.#parties;
    const reply = await this.#ask();
    if (!reply) return this.reset();
    if (connection.dead || response.destroyed) return this.hang();
    const { source, bytes } = reply;
    response.writeHead(source.statusCode ?? 502, endToEnd(source.headers));
    if (bytes) return connection.end(response, bytes);
    response.flushHeaders();
    watches.relay(this.request, source, response, connection);
  }

  #ask(): Promise<ServerReply | undefined> {
    return (this.#serverReply ??= this.#readServerReply().catch(() => undefined));
  }

  async #readServerReply(): Promise<ServerReply> {
    const { request } = this;
    request.forwarded = true;
    const source = await this.#parties.send();
    const status = source.statusCode;
    if (request.verb === 'watch' && status === 200) {
      Object.assign(request, { status });
      return { source };
    }
    const bytes = await buffer(source);
    Object.assign(request, { status, reply: readBody(bytes, source.headers['content-type']) });
    return { source, bytes };
  }

  #answer(): void {
    if (this.answered) throw new Error(`${this.request.path} has been answered already.`);
    this.answered = true;
    // If a watch was forwarded first, the caller will never read it now, so close it on the server's side.
    void this.#serverReply?.then((reply) => reply?.source.destroy());
  }

  async #stream(chunks: AsyncIterable<string | Uint8Array>): Promise<void> {
    const { response, connection } = this.#parties;
    if (!connection.dead) response.flushHeaders();
    for await (const chunk of chunks) {
      if (connection.dead || response.destroyed) return;
      await connection.write(response, chunk);
    }
    connection.end(response);
  }
}

/** Leaves out the headers that describe one connection and not the message. */
export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const hopByHop = ['connection', 'keep-alive', 'transfer-encoding', 'upgrade', 'host', 'expect'];
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !hopByHop.includes(name)));
}
