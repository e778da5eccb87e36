import { resolve } from 'node:path';
import { parseHost, type DownloadSettings } from './download.ts';
import { Environment } from './environment.ts';
import type { LogSettings } from './log.ts';
import type { ReloadSettings } from './reload.ts';
import { readSelections } from './selection.ts';

export type Settings = ReturnType<typeof readSettings>;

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
  LOG_CONFIG: 'use LOG_LEVEL, LOG_FORMAT and LOG_TZ',
};

const ONLY_WHILE_RUNNING = [
  'HEALTH_PORT',
  'HEALTH_HOST',
  'SLEEP_TIME',
  'IGNORE_ALREADY_PROCESSED',
  'RELOAD_DELAY',
];
const ONLY_WITH_URL = [
  'METHOD',
  'PAYLOAD',
  'SKIP_INIT',
  'USERNAME',
  'USERNAME_FILE',
  'PASSWORD',
  'PASSWORD_FILE',
  'BASIC_AUTH_ENCODING',
].map((name) => `REQ_${name}`);

/** Turns the environment into plain settings, or throws a `TypeError` that names the variable. It opens no file. */
export function readSettings(variables: NodeJS.ProcessEnv) {
  const env = new Environment(variables);
  const method = env.choice('METHOD', { watch: 'watch', list: 'list', sleep: 'sleep' }, 'watch');
  const once = method === 'list';
  const { selections, notes } = readSelections(env);
  const folder = resolve(env.required('FOLDER', 'the folder to write the files to'));
  const http = {
    timeoutMs: env.duration('REQ_TIMEOUT', 10),
    insecure: env.flag('REQ_SKIP_TLS_VERIFY'),
    backoffMs: env.duration('REQ_RETRY_BACKOFF_FACTOR', 1.1, 0),
  };
  const retries = env.integer('REQ_RETRY_TOTAL', 5);

  const reload = readReload(env, variables);

  const unneeded: Record<string, string> = { ...UNNEEDED };
  if (once) for (const name of ONLY_WHILE_RUNNING) unneeded[name] = 'METHOD=LIST syncs once and exits';
  else unneeded['REQ_RETRY_TOTAL'] = 'only METHOD=LIST ever gives up';
  if (reload.method === 'GET') unneeded['REQ_PAYLOAD'] = 'it is sent only with REQ_METHOD=POST';
  if (!reload.url)
    for (const name of ONLY_WITH_URL) unneeded[name] = 'it is for the request to REQ_URL, which is not set';
  for (const [name, why] of Object.entries(unneeded))
    if (env.text(name)) notes.push(`${name} has no effect: ${why}.`);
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
      hosts: env.list('URL_ALLOWED_HOSTS').map((entry) => parseHost(entry) ?? refuseHost()),
      maxBytes: env.integer('URL_MAX_BYTES', 10 * 2 ** 20),
      retries: once ? retries : 0,
    } satisfies DownloadSettings,
    reload: {
      ...http,
      ...reload,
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

function readMode(env: Environment): number | undefined {
  const text = env.text('DEFAULT_FILE_MODE');
  if (text === undefined) return undefined;
  const digits = /^(?:0o|0)?([4-7][0-7]{2})$/i.exec(text)?.[1];
  if (!digits)
    env.refuse('DEFAULT_FILE_MODE', "an octal mode that the owner can read, in quotes, such as '0440'");
  return parseInt(digits, 8);
}

function readReload(env: Environment, variables: NodeJS.ProcessEnv) {
  const url = env.text('REQ_URL');
  // The value is not shown: a URL may hold a password.
  if (url && !/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new TypeError('REQ_URL must be a URL that starts with http:// or https://.');
  const script = env.text('SCRIPT');
  const encodings = {
    latin1: 'latin1',
    'latin-1': 'latin1',
    'iso-8859-1': 'latin1',
    ascii: 'latin1',
    utf8: 'utf8',
    'utf-8': 'utf8',
  } as const;
  return {
    url,
    method: env.choice('REQ_METHOD', { get: 'GET', post: 'POST' }, 'GET'),
    payload: asJson(env.text('REQ_PAYLOAD')),
    // Spaces may be part of a password.
    username: { value: variables['REQ_USERNAME'], file: env.text('REQ_USERNAME_FILE') },
    password: { value: variables['REQ_PASSWORD'], file: env.text('REQ_PASSWORD_FILE') },
    encoding: env.choice<BufferEncoding>('REQ_BASIC_AUTH_ENCODING', encodings, 'latin1'),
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

function refuseHost(): never {
  throw new TypeError(
    'URL_ALLOWED_HOSTS must be a list of hosts, such as grafana.com,*.example.com,files:8080.',
  );
}
