import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';
import { BelayError, messageOf } from '../model/errors.ts';
import { http } from '../util/node-http.ts';
import { safeCopyOf } from '../util/thrown.ts';
import type { QueueReport } from './queue-report.ts';
import type { Check, Runnable } from './runnable.ts';

interface Routes {
  readonly registry: Registry;
  readonly liveness: () => Check[];
  readonly readiness: () => Check[];
  readonly queue: ((object: string | undefined) => QueueReport) | undefined;
}

const MAX_PIPELINED = 16;

type Reply = [status: number, body: string, contentType?: string];

/** Serves metrics and probes. It starts first and stops last, so that it can report on every other part. */
export class ProbeServer implements Runnable {
  /** With a port of 0, the real one is known once it has started. */
  port: number;
  readonly #host: string | undefined;
  readonly #server: Server;
  #listening: Promise<unknown> | undefined;

  constructor(host: string | undefined, port: number, routes: Routes) {
    this.port = port;
    this.#host = host;
    const unanswered = new WeakMap<object, number>();
    this.#server = http.createServer((request, response) => {
      // Node hands over every pipelined request at once, and queues all their replies in memory.
      const { socket } = request;
      const waiting = (unanswered.get(socket) ?? 0) + 1;
      if (waiting > MAX_PIPELINED) return void socket.destroy();
      unanswered.set(socket, waiting);
      response.once('close', () => unanswered.set(socket, unanswered.get(socket)! - 1));
      void answer(request.method, request.url ?? '', routes)
        .catch((error: unknown): Reply => [500, `${safeCopyOf(error).message}\n`])
        .then(([status, body, contentType = 'text/plain; charset=utf-8']) => {
          response.writeHead(status, { 'content-type': contentType }).end(body);
        });
    });
  }

  async start(): Promise<void> {
    try {
      await (this.#listening = once(this.#server.listen(this.port, this.#host), 'listening'));
    } catch (cause) {
      const message = `Cannot serve metrics and probes: ${messageOf(cause)}. Set 'port' or 'host' to something else.`;
      throw new BelayError('BELAY_CONFIG', message, { cause });
    }
    this.port = (this.#server.address() as AddressInfo).port;
  }

  async stop(): Promise<void> {
    await this.#listening?.catch(() => {});
    await new Promise((resolve) => this.#server.close(resolve).closeAllConnections());
  }
}

async function answer(method: string | undefined, url: string, routes: Routes): Promise<Reply> {
  if (method !== 'GET' && method !== 'HEAD') return [405, 'Only GET is served.\n'];
  const [path, query] = url.split('?');
  switch (path) {
    case '/metrics':
      return [200, await routes.registry.metrics(), routes.registry.contentType];
    case '/healthz':
      return report(routes.liveness());
    case '/readyz':
      return report(routes.readiness());
    case '/debug/queue':
      if (!routes.queue)
        return [404, 'This is off. Pass debug: true to createManager, or set BELAY_DEBUG=true.\n'];
      return [
        200,
        JSON.stringify(routes.queue(new URLSearchParams(query).get('object') ?? undefined)),
        'application/json',
      ];
    default:
      return [404, 'Try /metrics, /healthz or /readyz.\n'];
  }
}

function report(checks: Check[]): Reply {
  const lines = checks.map(({ name, problem }) =>
    problem ? `[-] ${name}: ${problem}\n` : `[+] ${name}: ok\n`,
  );
  return [checks.some(({ problem }) => problem) ? 503 : 200, lines.join('') || 'ok\n'];
}
