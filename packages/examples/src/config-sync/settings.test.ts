import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';

const read = (env, args) => readSettings({ LABEL: 'sync', FOLDER: '/data', ...env }, args);

test("the defaults are the other sidecar's", () => {
  expect(read({})).toMatchObject({
    once: false,
    selections: [{ resource: 'configmap', namespace: undefined, labelSelector: 'sync' }],
    folderAnnotation: 'k8s-sidecar-target-directory',
    uniqueNames: false,
    fileMode: undefined,
    recheckMs: 60_000,
    recheckSettled: true,
    reload: {
      method: 'GET',
      timeoutMs: 10_000,
      backoffMs: 1100,
      credentials: { encoding: 'latin1' },
      insecure: false,
      skipFirstRequest: false,
    },
    health: { port: 8080 },
    log: { level: 'info', logfmt: false },
    notes: [],
  });
});

/** Each of the other sidecar's settings, with a value that is not its default. KUBECONFIG is the runtime's. */
const THEIRS = `LABEL=a LABEL_VALUE=b RESOURCE=secret NAMESPACE=ALL RESOURCE_NAME=a METHOD=SLEEP SLEEP_TIME=1
  WATCH_SERVER_TIMEOUT=1 WATCH_CLIENT_TIMEOUT=1 ERROR_THROTTLE_SLEEP=1 IGNORE_ALREADY_PROCESSED=true FOLDER=/a
  FOLDER_ANNOTATION=a UNIQUE_FILENAMES=true DEFAULT_FILE_MODE=440 REQ_URL=http://b REQ_METHOD=POST REQ_PAYLOAD={}
  REQ_TIMEOUT=1 REQ_SKIP_INIT=true REQ_RETRY_TOTAL=1 REQ_RETRY_CONNECT=1 REQ_RETRY_READ=1 REQ_RETRY_BACKOFF_FACTOR=2
  ENABLE_5XX=true SCRIPT=/a REQ_USERNAME=a REQ_PASSWORD=a REQ_USERNAME_FILE=/a REQ_PASSWORD_FILE=/a
  REQ_BASIC_AUTH_ENCODING=utf-8 SKIP_TLS_VERIFY=true REQ_SKIP_TLS_VERIFY=true DISABLE_X509_STRICT_VERIFICATION=true
  HEALTH_PORT=1 HEALTH_HOST=:: LOG_LEVEL=ERROR LOG_FORMAT=LOGFMT LOG_TZ=UTC LOG_CONFIG=/a
  REQUESTS_CA_BUNDLE=/a CURL_CA_BUNDLE=/a NETRC=/a HTTP_PROXY=a https_proxy=a ALL_PROXY=a`
  .split(/\s+/)
  .map((pair) => pair.split('='));

test('each of their settings has an effect, or else is named once', () => {
  const base = { REQ_URL: 'http://a' };
  const { notes: _, ...plain } = read(base);
  for (const [name, value] of THEIRS) {
    const { notes, ...settings } = read({ ...base, [name]: value });
    const named = notes.filter((note) => note.startsWith(name)).length;
    const changed = JSON.stringify(settings) !== JSON.stringify(plain);
    expect(named === 1 || (named === 0 && changed), name).toBe(true);
  }
});

test('an empty variable, as a chart renders one, is unset', () => {
  const empty = THEIRS.filter(([name]) => !/^(LABEL|FOLDER)$/.test(name));
  expect(read(Object.fromEntries(empty.map(([name]) => [name, ''])))).toEqual(read({}));
});

test.for([
  [{ UNIQUE_FILENAMES: ' TRUE\n' }, { uniqueNames: true }],
  [{ UNIQUE_FILENAMES: 'False' }, { uniqueNames: false }],
  [{ UNIQUE_FILENAMES: '1' }, { uniqueNames: true }],
  [{ LOG_LEVEL: 'Warning', LOG_TZ: 'utc' }, { log: { level: 'warn', utc: true } }],
  [{ LOG_LEVEL: 'CRITICAL' }, { log: { level: 'fatal' } }],
  [{ METHOD: 'List' }, { once: true, reload: { retries: 5 }, download: { retries: 5 } }],
  [{ DEFAULT_FILE_MODE: '0640' }, { fileMode: 0o640 }],
  [{ DEFAULT_FILE_MODE: '0o640' }, { fileMode: 0o640 }],
  [
    { SLEEP_TIME: '30s', REQ_TIMEOUT: '0.5' },
    { recheckMs: 30_000, reload: { timeoutMs: 500 } },
  ],
  [{ URL_MAX_BYTES: '1.048576e+06' }, { download: { maxBytes: 2 ** 20 } }],
  [
    { FOLDER: '/data/', HEALTH_HOST: '[::]' },
    { folder: '/data', health: { host: '::' } },
  ],
  [{ NAMESPACE: 'ALL' }, { selections: [{ namespace: '*' }] }],
  [
    { NAMESPACE: 'all' },
    { selections: [{ namespace: 'all' }], notes: [expect.stringContaining('write ALL')] },
  ],
  [{ NAMESPACE: 'b, a,,b' }, { selections: [{ namespace: 'a' }, { namespace: 'b' }] }],
  [
    { LABEL: '', RESOURCE_NAME: 'a, ConfigMap/a' },
    { selections: [{ name: 'a' }], notes: [] },
  ],
  [
    { RESOURCE_NAME: 'secret/a' },
    { selections: [{ labelSelector: 'sync' }], notes: [expect.stringContaining('secret/a')] },
  ],
  [{ REQ_PAYLOAD: 'not json' }, { reload: { payload: '"not json"' } }],
  [
    { URL_ALLOWED_HOSTS: '*.Example.com, [::1]:80 https://grafana.com/' },
    {
      download: { hosts: [{ name: '*.example.com' }, { name: '[::1]', port: 80 }, { name: 'grafana.com' }] },
    },
  ],
])('%j reads as it was meant', ([env, settings]) => {
  expect(read(env)).toMatchObject(settings);
});

test.for([
  ['LABEL', ' '],
  ['LABEL_VALUE', 'a,b=c'],
  ['RESOURCE', 'constructor'],
  ['NAMESPACE', 'a/b'],
  ['RESOURCE_NAME', 'pod/a'],
  ['RESOURCE_NAME', 'a=b'],
  ['METHOD', 'POLL'],
  ['UNIQUE_FILENAMES', 'ture'],
  ['DEFAULT_FILE_MODE', '288'],
  ['SLEEP_TIME', '0'],
  ['REQ_TIMEOUT', '1m'],
  ['HEALTH_PORT', '70000'],
  ['URL_ALLOWED_HOSTS', '*'],
  ['URL_AUTH_HOSTS', '*'],
  ['URL_AUTH_HOSTS', 'without-a-password.example.com'],
  ['URL_ALLOWED_HOSTS', 'https://example.com/only/this'],
])('%s=%j is refused by name', ([name, value]) => {
  expect(() => read({ [name]: value })).toThrow(name);
});

test('a bad REQ_URL is not quoted, since it may hold a password', () => {
  expect(() => read({ REQ_URL: 'admin:hush@localhost' })).toThrow(/^REQ_URL(?!.*hush)/);
});

test('the flags win over the variables, in either spelling', () => {
  const env = { REQ_URL: 'http://a', REQ_PASSWORD_FILE: '/old' };
  expect(read(env, ['--req-username-file', '/user', '--req-password-file=/new'])).toMatchObject({
    reload: { credentials: { username: { file: '/user' }, password: { file: '/new' } } },
    notes: [],
  });
  for (const args of [['--req-password-file'], ['--req-password-file', '--req-username-file=/user']])
    expect(() => read(env, args)).toThrow('--req-password-file must be followed');
});

test('any other argument is noted, without its value', () => {
  const { notes } = read({}, ['--req-password=hush', '--token', 'hush', '-phush']);
  expect(notes.map((note) => note.split(' has no effect')[0])).toEqual([
    '--req-password',
    '--token',
    'An argument that is not a flag',
    'A short flag',
  ]);
  expect(notes.join()).not.toContain('hush');
});

test.for([
  [{ REQ_URL: 'http://a', REQ_USERNAME: 'a' }, /^REQ_USERNAME .*both/],
  [
    { REQ_URL: 'http://a', REQ_USERNAME: 'a', REQ_PASSWORD: 'b', REQ_PASSWORD_FILE: '/b' },
    /^REQ_PASSWORD .*_FILE/,
  ],
  [{ REQ_PASSWORD: 'b' }, /^REQ_PASSWORD .*URL_AUTH_HOSTS/],
  [{ URL_PASSWORD: 'b' }, /^URL_PASSWORD .*URL_AUTH_HOSTS/],
])('credentials that would never be sent are noted: %j', ([env, note]) => {
  expect(read(env).notes).toEqual([expect.stringMatching(note)]);
});
