import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { ApiError, BelayError, hasStatus } from '../model/errors.ts';
import { TokenBucket } from '../util/token-bucket.ts';
import { abortable, sleep } from '../util/wait.ts';
import type { Cluster } from './config/cluster.ts';
import { Credentials, type Credential } from './config/credentials.ts';
import type { Receiver } from './http/exchange.ts';
import { messagesFor } from './http/message.ts';
import type { Headers } from './http/socket.ts';
import { Transport } from './http/transport.ts';
import { hooksFor, type RequestHook } from './hooks.ts';
import { requestMetrics } from './metrics.ts';
import { failedBy, NoReplyError } from './no-reply.ts';
import { isRead, methods, type ApiRequest } from './request.ts';
import { isTracing, traceRequest, type RequestTrace } from './tracing.ts';

const MAX_BUSY_RETRIES = 10;
/** A longer Retry-After goes to the caller, as `ApiError.retryAfterMs`. */
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_WARNINGS = 1000;

export interface ConnectionOptions {
  readonly logger: Logger;
  readonly registry: Registry;
  readonly requestTimeoutMs?: number | undefined;
  readonly rateLimit?: { readonly requestsPerSecond: number; readonly burst?: number } | undefined;
}

/** A credential, ready for use. */
interface Identity extends Credential {
  messageFor(request: ApiRequest, moreHeaders?: string): string;
}

/** Sends requests to one cluster, and repeats one only when the server certainly did not act on it, or it is a read. */
export class Connection {
  readonly cluster: Cluster;
  /** Since when, by `performance.now()`, the server has answered nothing but 401. */
  unauthorizedSince: number | undefined;
  readonly #log: Logger;
  readonly #timeoutMs: number;
  readonly #transport: Transport;
  readonly #credentials: Credentials<Identity>;
  readonly #rateLimit: TokenBucket | undefined;
  readonly #closed = new AbortController();
  readonly #warned = new Set<string>();
  readonly #record;
  readonly #hooks: readonly RequestHook[];

  constructor(
    cluster: Cluster,
    { logger, registry, requestTimeoutMs = 30_000, rateLimit }: ConnectionOptions,
  ) {
    this.cluster = cluster;
    this.#log = logger;
    this.#timeoutMs = requestTimeoutMs;
    this.#transport = new Transport(cluster);
    this.#credentials = new Credentials(async () => {
      const { headers, tls, expiresAt } = await cluster.obtainCredential(this.#closed.signal);
      await this.#transport.use(tls);
      return { headers, tls, expiresAt, messageFor: messagesFor(cluster, headers) };
    });
    this.#rateLimit = rateLimit && new TokenBucket(rateLimit.requestsPerSecond, rateLimit.burst ?? 1);
    this.#record = requestMetrics(registry, cluster.server.host);
    this.#hooks = hooksFor(cluster.server);
  }

  /** Resolves to the reply's text. With a `receiver`, the reply is streamed to it instead. */
  send(request: ApiRequest, receiver?: Receiver): Promise<string> {
    const through = (index: number, trace?: RequestTrace): Promise<string> =>
      this.#hooks[index]?.(request, () => through(index + 1, trace)) ??
      this.#sendWithRetries(request, receiver, trace);
    return isTracing()
      ? traceRequest(this.cluster.server, request, (trace) => through(0, trace))
      : through(0);
  }

  async #sendWithRetries(
    request: ApiRequest,
    receiver: Receiver | undefined,
    trace?: RequestTrace,
  ): Promise<string> {
    const reading = isRead(request);
    let refreshed = false;
    let reconnected = false;

    for (let busy = 0; ;) {
      if (this.#rateLimit && !request.urgent)
        await this.sleep(this.#rateLimit.take(performance.now()), request.signal);
      const credential = this.#credentials.valid ?? (await this.#renewCredential(request.signal));
      try {
        return await this.#attempt(request, credential.messageFor(request, trace?.headers), receiver, trace);
      } catch (error) {
        this.#closed.signal.throwIfAborted();
        if (hasStatus(error, 401) && !refreshed && this.#credentials.refused(credential)) refreshed = true;
        else if (reading && !receiver && !reconnected && failedBy(error, 'reset')) reconnected = true;
        else if (!request.urgent && asksToWait(error, reading) && busy++ < MAX_BUSY_RETRIES) {
          await this.sleep(error.retryAfterMs * (1 + Math.random() / 5), request.signal);
        } else {
          // The error was made in a socket's callback, so its own stack would not show who sent the request.
          if (error instanceof ApiError) Error.captureStackTrace(error);
          throw error;
        }
      }
    }
  }

  /** The credential that a request would use now, for a library that makes its own connections. */
  async credential(): Promise<Credential> {
    this.#closed.signal.throwIfAborted();
    return this.#credentials.valid ?? this.#renewCredential(undefined);
  }

  /** A pause that ends early, with an error, if the signal aborts or the connection is closed. */
  async sleep(delayMs: number, signal: AbortSignal | undefined): Promise<void> {
    if (delayMs > 0)
      await sleep(delayMs, AbortSignal.any([this.#closed.signal, ...(signal ? [signal] : [])]));
  }

  close(): void {
    this.#closed.abort(new BelayError('BELAY_STOPPED', 'This client is closed.'));
    this.#transport.close(this.#closed.signal.reason);
  }

  async #renewCredential(signal: AbortSignal | undefined): Promise<Identity> {
    this.#closed.signal.throwIfAborted();
    return abortable(abortable(this.#credentials.renew(), this.#closed.signal), signal);
  }

  async #attempt(
    request: ApiRequest,
    message: string,
    receiver: Receiver | undefined,
    trace?: RequestTrace,
  ): Promise<string> {
    this.#closed.signal.throwIfAborted();
    request.signal?.throwIfAborted();
    const method = methods[request.verb];
    const began = performance.now();
    let answered = false;
    try {
      return await this.#transport.send(message, {
        request,
        receiver,
        timeoutMs: request.timeoutMs ?? this.#timeoutMs,
        onHead: (status, headers) => {
          answered = true;
          this.#record(method, status, (performance.now() - began) / 1000);
          this.#inspect(status, headers);
          trace?.onStatus(status);
        },
      });
    } catch (error) {
      if (error instanceof NoReplyError) {
        if (!answered) this.#record(method);
        this.unauthorizedSince = undefined;
        this.#transport.dropIdle();
      }
      throw error;
    }
  }

  #inspect(status: number, { warning }: Headers): void {
    this.unauthorizedSince = status === 401 ? (this.unauthorizedSince ?? performance.now()) : undefined;
    if (!warning) return;
    for (const text of warningsIn(warning)) {
      if (this.#warned.has(text)) continue;
      if (this.#warned.size >= MAX_WARNINGS) this.#warned.clear();
      this.#warned.add(text);
      this.#log.warn(`The API server warns: ${text}`);
    }
  }
}

/** Each is `299 - "text"`. The parser gives a header's bytes as Latin-1, and the server writes UTF-8. */
function warningsIn(header: string): string[] {
  const all = Buffer.from(header, 'latin1').toString();
  const texts = Array.from(all.matchAll(/\d{3} \S+ "((?:[^"\\]|\\.)*)"/g), ([, text]) => text!);
  return texts.length > 0 ? texts.map((text) => text.replace(/\\(.)/g, '$1')) : [all];
}

/** The server has not acted on a request that got a 429. After a 5xx a write may have landed, so only reads are repeated. */
function asksToWait(error: unknown, reading: boolean): error is ApiError & { retryAfterMs: number } {
  if (!(error instanceof ApiError) || (error.retryAfterMs ?? Infinity) > MAX_RETRY_AFTER_MS) return false;
  if (error.causes.some(({ reason }) => reason === 'DisruptionBudget')) return false;
  return error.statusCode === 429 || (reading && error.statusCode >= 500);
}
