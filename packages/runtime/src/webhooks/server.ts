// The HTTPS server that the API server calls.
//
// The race. Calls go on arriving after a Pod was told to stop:
//
//   1. The Pod is deleted. The kubelet sends SIGTERM, and at the same time the Service begins to drop the Pod.
//   2. The process closes its port.
//   3. An API server that has not heard yet calls it, or reuses a connection that it kept. The write fails.
//
// So once the manager begins to stop, this server goes on answering for a while, and closes each connection after its
// reply. The API server then dials again, and reaches whichever replica the Service has by then.
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import type { Check, Runnable } from '../manager/runnable.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { stringify } from '../util/exact-json.ts';
import { safeCopyOf } from '../util/thrown.ts';
import { TokenBucket } from '../util/token-bucket.ts';
import { settlesWithin, sleep } from '../util/wait.ts';
import type { Registry } from 'prom-client';
import { requestMetrics, type RequestMetrics } from './metrics.ts';
import { BadReview, readReview } from './review.ts';

/**
 * Answers one review with the whole reply. Both are exact JSON, so big integers keep their digits. `signal` aborts when
 * the caller has gone. A `BadReview` is answered with its status, and any other error with 500.
 */
export interface Route {
  (review: Record<string, unknown>, signal: AbortSignal): Promise<object> | object;
  /** The largest review that it takes. Default 7 MiB, which holds an object and its old version. */
  readonly maxBytes?: number;
}

interface ServerOptions {
  readonly host?: string | undefined;
  readonly port: number;
  /** How long it goes on serving after the manager has begun to stop. */
  readonly shutdownDelayMs: number;
  readonly logger: Logger;
  readonly registry: Registry;
}

/** How long the calls in flight get once the port is closed: the API server's default timeout. */
export const LAST_CALLS_MS = 10_000;
/** Longer than the 90 s after which the API server drops an idle connection, so it never sends on one that we close. */
const KEEP_ALIVE_MS = 120_000;

export class ReviewServer implements Runnable {
  readonly #routes = new Map<string, { route: Route; metrics: RequestMetrics }>();
  readonly #options: ServerOptions;
  readonly #server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: 30_000 });
  readonly #sockets = new Set<Socket>();
  /** The API server dials spare connections. Node does not count one as idle before its first call, and waits for it. */
  readonly #unused = new Set<Socket>();
  /** The API server sends one call at a time on a connection, and closes it to give up. */
  readonly #callerGone = new WeakMap<Socket, AbortSignal>();
  /** Limits warnings about unknown paths to one a minute, since anything that can reach the port can cause them. */
  readonly #warnings = new TokenBucket(1 / 60, 1);
  #listening: Promise<unknown> | undefined;
  #stopping: AbortSignal | undefined;
  #shutdownDelay: Promise<void> | undefined;

  constructor(routes: ReadonlyMap<string, Route>, options: ServerOptions) {
    this.#options = options;
    for (const [path, route] of routes)
      this.#routes.set(path, { route, metrics: requestMetrics(options.registry, path) });
    this.#server.on('request', (request, response) => void this.#answer(request, response));
    this.#server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
    this.#server.on('secureConnection', (socket) => {
      this.#unused.add(socket.once('close', () => this.#unused.delete(socket)));
      const gone = new AbortController();
      this.#callerGone.set(socket, gone.signal);
      socket.once('close', () => gone.abort(new Error('The API server has stopped waiting for this call.')));
    });
  }

  /** New connections get this certificate, and open ones go on as they are. Both values are PEM. */
  setCertificate({ cert, key }: { readonly cert: string; readonly key: string }): void {
    this.#server.setSecureContext({ cert, key });
  }

  async start(stopping: AbortSignal): Promise<void> {
    const { host, port, shutdownDelayMs } = this.#options;
    this.#stopping = stopping;
    try {
      await (this.#listening = once(this.#server.listen(port, host), 'listening'));
    } catch (cause) {
      const message = `Cannot serve webhooks: ${messageOf(cause)}. Set webhookServer's 'port' or 'host' to something else.`;
      throw new BelayError('BELAY_CONFIG', message, { cause });
    }
    // The delay runs while the controllers drain, and not after them.
    stopping.addEventListener('abort', () => void (this.#shutdownDelay = sleep(shutdownDelayMs)));
  }

  async stop(): Promise<void> {
    await this.#listening?.catch(() => {});
    await this.#shutdownDelay;
    for (const socket of this.#unused) socket.destroy();
    await settlesWithin(new Promise((resolve) => this.#server.close(resolve)), LAST_CALLS_MS);
    for (const socket of this.#sockets) socket.destroy();
  }

  readiness(): Check[] {
    return [{ name: 'webhooks', problem: this.#server.listening ? undefined : 'not serving' }];
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.#unused.delete(request.socket);
    const path = request.url!.split('?', 1)[0]!;
    const { route, metrics } = this.#routes.get(path) ?? {};
    const done = metrics?.started();
    try {
      if (!route) throw this.#unknownPath(path);
      const review = await readReview(request, route.maxBytes);
      const reply = await route(review, this.#callerGone.get(request.socket)!);
      this.#send(response, 200, 'application/json', stringify(reply, review));
    } catch (thrown) {
      const error = safeCopyOf(thrown);
      if (!(thrown instanceof BadReview))
        this.#options.logger.error({ err: error, path }, 'A webhook failed');
      this.#send(response, thrown instanceof BadReview ? thrown.status : 500, 'text/plain', error.message);
    }
    done?.(response.statusCode);
  }

  /** The API server's own error names only the webhook and the 404, so the likely cause is logged here. */
  #unknownPath(path: string): BadReview {
    if (this.#warnings.waitMs(performance.now()) === 0) {
      this.#warnings.take(performance.now());
      this.#options.logger.warn(
        { path: path.slice(0, 300) },
        'A call came for a webhook that this replica lacks. Register a hook only once every replica serves it',
      );
    }
    return new BadReview('No webhook is served at this path.', 404);
  }

  #send(response: ServerResponse, status: number, contentType: string, body: string): void {
    response.statusCode = status;
    response.setHeader('content-type', contentType);
    if (this.#stopping?.aborted || status !== 200) response.setHeader('connection', 'close');
    response.end(body);
  }
}
