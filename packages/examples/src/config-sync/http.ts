import type { IncomingMessage } from 'node:http';
import https from 'node:https';

// An `import` of node:http also loads undici, which costs an idle sidecar several MiB.
const http = process.getBuiltinModule('node:http');

export interface HttpSettings {
  readonly timeoutMs: number;
  /** Accepts any certificate. */
  readonly insecure: boolean;
  /** The first pause after a failure. */
  readonly backoffMs: number;
  /** The shortest pause after a refusal. */
  readonly refusalMs: number;
  readonly retries: number;
}

interface Request {
  readonly insecure: boolean;
  readonly signal: AbortSignal;
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string | undefined;
}

const MIN_PAUSE_MS = 50;
export const MAX_PAUSE_MS = 30_000;

/** One request, with no redirect followed. `fetch` cannot skip the certificate check for one call. */
export function send(url: URL, { insecure, body, headers, ...options }: Request): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const all = {
      ...options,
      headers: { 'user-agent': 'config-sync', ...headers },
      rejectUnauthorized: !insecure,
    };
    (url.protocol === 'https:' ? https : http).request(url, all, resolve).on('error', reject).end(body);
  });
}

export const isSuccess = ({ statusCode = 0 }: IncomingMessage) => statusCode >= 200 && statusCode < 300;

/** Whether the same request would get the same answer. The statuses left out say "not now". */
export function isRefusal({ statusCode = 0 }: IncomingMessage): boolean {
  return statusCode === 501 || (statusCode < 500 && ![408, 409, 423, 425, 429].includes(statusCode));
}

/** Up to twice the shortest, so that the sidecars of one Pod, which share an account, do not all fail together. */
export const refusalPauseMs = ({ refusalMs }: HttpSettings) => refusalMs * (1 + Math.random());

export function pauseMs({ backoffMs }: HttpSettings, failures: number): number {
  return Math.min(Math.max(backoffMs, MIN_PAUSE_MS) * 2 ** (failures - 1), MAX_PAUSE_MS);
}

/** Node's messages quote addresses, which may come from a Secret, so its errors are told by their code. */
export function reasonOf(error: unknown): string {
  if (error instanceof URIError) return "a % in the URL's username or password must be written as %25";
  const { code, message } = error as NodeJS.ErrnoException;
  return code === 'ABORT_ERR' ? 'no answer within REQ_TIMEOUT' : (code ?? message);
}
