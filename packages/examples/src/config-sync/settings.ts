import { resolve } from 'node:path';
import type { Credentials } from './credentials.ts';
import { parseHost, type DownloadSettings } from './download.ts';
import { Environment } from './environment.ts';
import { readFlags } from './flags.ts';
import type { LogSettings } from './log.ts';
import type { ReloadSettings } from './reload.ts';
import { readSelections } from './selection.ts';

export type Settings = ReturnType<typeof readSettings>;

/** Grafana locks an account after five failed logins within this time. */
const REFUSAL_MS = 5 * 60_000;

const OWN_RETRIES = 'failures are retried with backoff';
const OWN_TIMEOUTS = 'a dead watch is noticed within 40 seconds';
const UNNEEDED = {
  WATCH_SERVER_TIMEOUT: OWN_TIMEOUTS,
  WATCH_CLIENT_TIMEOUT: OWN_TIMEOUTS,
  ERROR_THROTTLE_SLEEP: OWN_RETRIES,
  REQ_RETRY_CONNECT: OWN_RETRIES,
  REQ_RETRY_READ: OWN_RETRIES,
  ENABLE_5XX: 'an error page never replaces a file, and never counts as a reload',
  SKIP_TLS_VERIFY:
    "to skip the check of the API server's certificate, set insecure-skip-tls-verify in a KUBECONFIG",
  DISABLE_X509_STRICT_VERIFICATION: 'the strict checks that it turns off are not made',
  REQUESTS_CA_BUNDLE: 'name the file in NODE_EXTRA_CA_CERTS',
  CURL_CA_BUNDLE: 'name the file in NODE_EXTRA_CA_CERTS',
  NETRC: 'use URL_AUTH_HOSTS, URL_USERNAME and URL_PASSWORD',
  ALL_PROXY: 'use HTTP_PROXY and HTTPS_PROXY, with NODE_USE_ENV_PROXY=1',
  LOG_CONFIG: 'use LOG_LEVEL, LOG_FORMAT and LOG_TZ',
};

const ONLY_WHILE_RUNNING = [
  'HEALTH_PORT',
  'HEALTH_HOST',
  'SLEEP_TIME',
  'IGNORE_ALREADY_PROCESSED',
  'RELOAD_DELAY',
];
const CREDENTIALS = ['USERNAME', 'USERNAME_FILE', 'PASSWORD', 'PASSWORD_FILE'];
const PROXIES = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'];

/** Turns the environment and the arguments into plain settings, or throws a `TypeError` that names the variable. It opens no file. */
export function readSettings(variables: NodeJS.ProcessEnv, args: readonly string[] = []) {
  const flags = readFlags(args);
  const env = new Environment({ ...variables, ...flags.variables });
  const method = env.choice('METHOD', { watch: 'watch', list: 'list', sleep: 'sleep' }, 'watch');
  const once = method === 'list';
  const { selections, notes } = readSelections(env);
  const folder = resolve(env.required('FOLDER', 'the folder to write the files to'));
  const http = {
    timeoutMs: env.duration('REQ_TIMEOUT', 10),
    insecure: env.flag('REQ_SKIP_TLS_VERIFY'),
    backoffMs: env.duration('REQ_RETRY_BACKOFF_FACTOR', 1.1, 0),
    refusalMs: REFUSAL_MS,
  };
  const retries = env.integer('REQ_RETRY_TOTAL', 5);

  const reload = readReload(env);
  const downloadAuth = readDownloadAuth(env);

  notes.push(...flags.notes, ...settingsWithoutEffect(env, once, reload.method));
  if (method === 'sleep') notes.push('METHOD=SLEEP works as METHOD=WATCH, so changes arrive at once.');

  return {
    once,
    selections,
    folder,
    allowedFolders: env.list('ALLOWED_FOLDERS').map((path) => resolve(path)),
    stateFolder: resolve(env.text('STATE_FOLDER') ?? folder),
    folderAnnotation: env.text('FOLDER_ANNOTATION') ?? 'k8s-sidecar-target-directory',
    uniqueNames: env.flag('UNIQUE_FILENAMES'),
    fileMode: readMode(env),
    recheckMs: env.duration('SLEEP_TIME', 60),
    recheckSettled: !env.flag('IGNORE_ALREADY_PROCESSED'),
    download: {
      ...http,
      ...downloadAuth,
      hosts: [...readHosts(env, 'URL_ALLOWED_HOSTS'), ...downloadAuth.authHosts],
      maxBytes: env.integer('URL_MAX_BYTES', 10 * 2 ** 20),
      retries: once ? retries : 0,
    } satisfies DownloadSettings,
    reload: {
      ...http,
      ...reload,
      masked: [reload.credentials, downloadAuth.credentials],
      retries: once ? retries : Infinity,
    } satisfies ReloadSettings,
    health: {
      host: env.text('HEALTH_HOST')?.replace(/^\[(.*)\]$/, '$1'),
      port: env.integer('HEALTH_PORT', 8080, 65_535),
      portIsDefault: !env.text('HEALTH_PORT'),
    },
    log: readLog(env),
    /** One line for each setting that was given and is not needed. */
    notes,
  };
}

function settingsWithoutEffect(env: Environment, once: boolean, method: string): string[] {
  const reasons: Record<string, string> = { ...UNNEEDED };
  const because = (why: string, names: string[]) => names.forEach((name) => (reasons[name] = why));
  const credentials = (prefix: string) => CREDENTIALS.map((name) => `${prefix}_${name}`);

  if (once) because('METHOD=LIST syncs once and exits', ONLY_WHILE_RUNNING);
  else because('only METHOD=LIST ever gives up', ['REQ_RETRY_TOTAL']);
  if (method === 'GET') because('it is sent only with REQ_METHOD=POST', ['REQ_PAYLOAD']);
  if (env.text('NODE_USE_ENV_PROXY') !== '1')
    because('downloads and reloads use a proxy only with NODE_USE_ENV_PROXY=1', PROXIES);
  for (const name of ['REQ_USERNAME', 'REQ_PASSWORD', 'URL_USERNAME', 'URL_PASSWORD'])
    if (env.text(`${name}_FILE`)) because(`${name}_FILE replaces it`, [name]);
  if (!isComplete(readCredentials(env, 'REQ')))
    because('basic auth needs both a username and a password', credentials('REQ'));
  if (!env.text('URL_AUTH_HOSTS')) because('URL_AUTH_HOSTS lists no host to send it to', credentials('URL'));
  if (!env.text('REQ_URL')) {
    const why = 'it is for the request to REQ_URL, which is not set';
    because(why, ['REQ_METHOD', 'REQ_PAYLOAD', 'REQ_SKIP_INIT']);
    because(`${why}. For .url keys, use URL_AUTH_HOSTS, URL_USERNAME and URL_PASSWORD`, credentials('REQ'));
    if (!env.text('URL_AUTH_HOSTS')) because(why, ['REQ_BASIC_AUTH_ENCODING']);
  }
  return Object.entries(reasons).flatMap(([name, why]) =>
    env.text(name) ? `${name} has no effect: ${why}.` : [],
  );
}

function readCredentials(env: Environment, prefix: 'REQ' | 'URL'): Credentials {
  const encodings = {
    latin1: 'latin1',
    'latin-1': 'latin1',
    'iso-8859-1': 'latin1',
    ascii: 'latin1',
    utf8: 'utf8',
    'utf-8': 'utf8',
  } as const;
  const read = (name: string) => ({ value: env.verbatim(name), file: env.text(`${name}_FILE`) });
  return {
    username: read(`${prefix}_USERNAME`),
    password: read(`${prefix}_PASSWORD`),
    encoding: env.choice<BufferEncoding>('REQ_BASIC_AUTH_ENCODING', encodings, 'latin1'),
  };
}

function isComplete({ username, password }: Credentials): boolean {
  return [username, password].every(({ value, file }) => file ?? value);
}

/** Downloads never borrow the reload's credentials: in a chart, those are the application's administrator's. */
function readDownloadAuth(env: Environment) {
  const authHosts = readHosts(env, 'URL_AUTH_HOSTS');
  const credentials = readCredentials(env, 'URL');
  if (authHosts.length > 0 && !isComplete(credentials))
    throw new TypeError('URL_AUTH_HOSTS needs URL_USERNAME and URL_PASSWORD, or their _FILE forms.');
  return { authHosts, credentials };
}

function readMode(env: Environment): number | undefined {
  const text = env.text('DEFAULT_FILE_MODE');
  if (text === undefined) return undefined;
  const digits = /^(?:0o|0)?([4-7][0-7]{2})$/i.exec(text)?.[1];
  if (!digits)
    env.refuse('DEFAULT_FILE_MODE', "an octal mode that the owner can read, in quotes, such as '0440'");
  return parseInt(digits, 8);
}

function readReload(env: Environment) {
  const url = env.text('REQ_URL');
  // The value is not shown: a URL may hold a password.
  if (url && !/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new TypeError('REQ_URL must be a URL that starts with http:// or https://.');
  const script = env.text('SCRIPT');
  return {
    url,
    method: env.choice('REQ_METHOD', { get: 'GET', post: 'POST' }, 'GET'),
    payload: asJson(env.text('REQ_PAYLOAD')),
    credentials: readCredentials(env, 'REQ'),
    script: script && resolve(script),
    skipFirstRequest: env.flag('REQ_SKIP_INIT'),
    quietMs: env.duration('RELOAD_DELAY', 1, 0),
  };
}

/** Text that is not JSON is sent as a JSON string. */
function asJson(text: string | undefined): string | undefined {
  try {
    if (text) JSON.parse(text);
    return text;
  } catch {
    return JSON.stringify(text);
  }
}

function readLog(env: Environment): LogSettings {
  const levels = {
    trace: 'trace',
    debug: 'debug',
    info: 'info',
    warn: 'warn',
    warning: 'warn',
    error: 'error',
    critical: 'fatal',
    fatal: 'fatal',
  };
  return {
    level: env.choice('LOG_LEVEL', levels, 'info'),
    logfmt: env.choice('LOG_FORMAT', { json: false, logfmt: true }, false),
    utc: env.choice('LOG_TZ', { local: false, utc: true }, false),
  };
}

function readHosts(env: Environment, name: string) {
  return env.list(name).map((entry) => {
    const host = parseHost(entry);
    // The entry is not shown: it may be a URL with a password.
    if (!host)
      throw new TypeError(`${name} must be a list of hosts, such as grafana.com,*.example.com,files:8080.`);
    return host;
  });
}
