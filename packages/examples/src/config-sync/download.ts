import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { getStreamAsBuffer, MaxBufferError } from 'get-stream';
import { isSuccess, pauseMs, reasonOf, send, type HttpSettings } from './http.ts';

export interface AllowedHost {
  /** `*.example.com` stands for every name below that one. */
  readonly name: string;
  /** Unset for any. */
  readonly port: number | undefined;
}

export interface DownloadSettings extends HttpSettings {
  readonly hosts: readonly AllowedHost[];
  readonly maxBytes: number;
}

const MAX_REDIRECTS = 5;

/** Asking again at once would not help. */
class Refusal extends Error {}

export function parseHost(entry: string): AllowedHost | undefined {
  const [, host, port] =
    /^(?:https?:\/\/)?((?:\*\.)?[^\s/:@*?#[\]]+|\[[\da-f:]+\])(?::(\d+))?\/?$/i.exec(entry) ?? [];
  const name = host && URL.parse(`http://${host}`)?.hostname;
  return name ? { name, port: port ? Number(port) : undefined } : undefined;
}

/** The whole body of a 2xx answer, or an error that shows no part of the address. */
export async function download(
  address: string,
  settings: DownloadSettings,
  signal: AbortSignal,
): Promise<Buffer> {
  for (let failures = 1; ; failures++) {
    const timeout = AbortSignal.timeout(settings.timeoutMs);
    try {
      return await follow(address, settings, AbortSignal.any([signal, timeout]));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal || failures > settings.retries)
        throw new Error(timeout.aborted ? 'no whole answer within REQ_TIMEOUT' : reasonOf(error), {
          cause: error,
        });
      await sleep(pauseMs(settings, failures), undefined, { signal });
    }
  }
}

async function follow(address: string, settings: DownloadSettings, signal: AbortSignal): Promise<Buffer> {
  let url = URL.parse(address.trim());
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const it = hops ? 'it redirects to' : 'it names';
    if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal(`${it} no http:// or https:// URL`);
    if (!isAllowed(url, settings.hosts))
      throw new Refusal(`${it} a host that URL_ALLOWED_HOSTS does not list`);
    const response = await send(url, { insecure: settings.insecure, signal });
    if (isSuccess(response)) return readBody(response, settings.maxBytes);
    response.destroy();
    const { statusCode = 0, headers } = response;
    if (statusCode >= 400 || !headers.location)
      throw new (statusCode >= 500 ? Error : Refusal)(`the answer has status ${statusCode}`);
    url = URL.parse(headers.location, url.href);
  }
  throw new Refusal(`it redirects more than ${MAX_REDIRECTS} times`);
}

function isAllowed({ hostname, port, protocol }: URL, hosts: readonly AllowedHost[]): boolean {
  const actualPort = Number(port || (protocol === 'https:' ? 443 : 80));
  return hosts.some(
    ({ name, port: allowedPort = actualPort }) =>
      allowedPort === actualPort &&
      (name.startsWith('*.') ? hostname.endsWith(name.slice(1)) : hostname === name),
  );
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  try {
    return await getStreamAsBuffer(response, { maxBuffer: maxBytes });
  } catch (error) {
    if (error instanceof MaxBufferError) throw new Refusal(`it is larger than URL_MAX_BYTES (${maxBytes})`);
    // get-stream attaches what it had read, which may be a secret, and errors are logged.
    throw new Error(reasonOf(error));
  }
}
