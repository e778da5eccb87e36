import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { getStreamAsBuffer, MaxBufferError } from 'get-stream';
import { basicAuth, type Credentials } from './credentials.ts';
import { isRefusal, isSuccess, pauseMs, reasonOf, send, type HttpSettings } from './http.ts';
import type { Logins } from './logins.ts';

export interface AllowedHost {
  /** `*.example.com` stands for every name below that one. */
  readonly name: string;
  /** Unset for any. */
  readonly port: number | undefined;
  /** It was listed with `http://`, so credentials may go to it unencrypted. */
  readonly plain: boolean;
}

export interface DownloadSettings extends HttpSettings {
  readonly hosts: readonly AllowedHost[];
  /** Those that get the credentials. They are among `hosts`. */
  readonly authHosts: readonly AllowedHost[];
  readonly credentials: Credentials;
  readonly maxBytes: number;
}

const MAX_REDIRECTS = 5;

/** Asking again at once would not help. */
export class Refusal extends Error {}

export function parseHost(entry: string): AllowedHost | undefined {
  const [, host, port] =
    /^(?:https?:\/\/)?((?:\*\.)?[^\s/:@*?#[\]]+|\[[\da-f:]+\])(?::(\d+))?\/?$/i.exec(entry) ?? [];
  const name = host && URL.parse(`http://${host}`)?.hostname;
  return name ? { name, port: port ? Number(port) : undefined, plain: /^http:/i.test(entry) } : undefined;
}

/** The whole body of a 2xx answer, or an error that shows no part of the address. */
export async function download(
  address: string,
  settings: DownloadSettings,
  logins: Logins,
  signal: AbortSignal,
): Promise<Buffer> {
  for (let failures = 1; ; failures++) {
    const timeout = AbortSignal.timeout(settings.timeoutMs);
    try {
      return await follow(address, settings, logins, AbortSignal.any([signal, timeout]));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal) throw error;
      if (failures > settings.retries)
        throw new Error(timeout.aborted ? 'no whole answer within REQ_TIMEOUT' : reasonOf(error), {
          cause: error,
        });
      await sleep(pauseMs(settings, failures), undefined, { signal });
    }
  }
}

async function follow(
  address: string,
  settings: DownloadSettings,
  logins: Logins,
  signal: AbortSignal,
): Promise<Buffer> {
  let url = URL.parse(address.trim());
  const origin = url?.origin;
  /** Once a redirect has led to another server, that one chooses what is asked for, so no credentials go along. */
  let hasLeft = false;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const it = hops ? 'it redirects to' : 'it names';
    if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal(`${it} no http:// or https:// URL`);
    if (!isAllowed(url, settings.hosts))
      throw new Refusal(`${it} a host that URL_ALLOWED_HOSTS does not list`);
    hasLeft ||= url.origin !== origin;
    const response = await get(url, !hasLeft && getsCredentials(url, settings), settings, logins, signal);
    if (isSuccess(response)) return readBody(response, settings.maxBytes);
    response.destroy();
    const { statusCode = 0, headers } = response;
    if (statusCode === 401)
      throw new Refusal(`the answer has status 401. ${whyAnonymous(url, hasLeft, settings)}`);
    if (statusCode >= 400 || !headers.location) {
      // A server that asks for fewer requests gets none of the quick retries either.
      const waits = isRefusal(response) || statusCode === 429;
      throw new (waits ? Refusal : Error)(`the answer has status ${statusCode}`);
    }
    url = URL.parse(headers.location, url.href);
  }
  throw new Refusal(`it redirects more than ${MAX_REDIRECTS} times`);
}

async function get(
  url: URL,
  logsIn: boolean,
  settings: DownloadSettings,
  logins: Logins,
  signal: AbortSignal,
) {
  const authorization = logsIn ? await basicAuth(settings.credentials) : undefined;
  const request = () =>
    send(url, { insecure: settings.insecure, signal, headers: authorization ? { authorization } : {} });
  if (!authorization && !hasOwnCredentials(url)) return request();
  const response = await logins.attempt(
    [url.origin, url.username, url.password, authorization].join(' '),
    request,
  );
  if (response) return response;
  throw new Refusal(
    'its server answered 401 to these credentials. They are tried again in some minutes, or when they change',
  );
}

/** Node sends those as basic auth. */
const hasOwnCredentials = ({ username, password }: URL) => Boolean(username || password);

/** Whoever writes a ConfigMap chooses the scheme, and must not be able to have the password sent in the clear. */
function getsCredentials(url: URL, { authHosts }: DownloadSettings): boolean {
  const hosts = authHosts.filter(({ plain }) => plain || url.protocol === 'https:');
  return !hasOwnCredentials(url) && isAllowed(url, hosts);
}

function whyAnonymous(url: URL, hasLeft: boolean, settings: DownloadSettings): string {
  if (hasLeft) return 'Credentials do not follow a redirect to another server, so name the final URL';
  if (getsCredentials(url, settings)) return 'The file with the username or the password is empty';
  return isAllowed(url, settings.authHosts)
    ? 'To send credentials over plain HTTP, list the host in URL_AUTH_HOSTS with http://'
    : 'To send credentials, list the host in URL_AUTH_HOSTS';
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
