import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runScript } from '../../packages/examples/src/config-sync/script.ts';
import { syncStage } from '../support/config-sync.ts';
import { application, temporaryFolder } from '../support/sidecar.ts';

const basic = (pair) => `Basic ${btoa(pair)}`;
const soon = (read) => expect.poll(read, { interval: 10 });
const reloads = (sync, result, step = 'request') =>
  soon(() => sync.metric('reloads_total', { step, result }));

function fileWith(text, mode) {
  const path = join(temporaryFolder(), 'file');
  writeFileSync(path, text, { mode });
  return path;
}

test('after a 401, changes run the script, but no request is sent until the password changes', async () => {
  const s = await syncStage();
  const app = await application(({ headers }) => [headers.authorization === basic('admin:new') ? 200 : 401]);
  const password = fileWith('old');
  const map = await s.map('a', { a: '1' });
  const sync = await s.start({
    REQ_URL: app.url,
    REQ_USERNAME: 'admin',
    REQ_PASSWORD_FILE: password,
    SCRIPT: fileWith(''),
  });
  await reloads(sync, 'error').toBe(1);
  for (const batch of [2, 3, 4]) {
    await map.patch({ data: { a: String(batch) } });
    await reloads(sync, 'success', 'script').toBe(batch);
  }
  expect([app.requests.length, await sync.metric('last_reload_failed')]).toEqual([1, 1]);
  expect(sync.problems()).toEqual([expect.stringMatching(/401.*credentials.* in ([5-9]|10) minutes/)]);

  writeFileSync(password, 'new');
  await reloads(sync, 'success').toBe(1);
  expect([app.requests.length, await sync.metric('last_reload_failed')]).toEqual([2, 0]);
});

test('a refusal of the files waits for other files', async () => {
  const s = await syncStage();
  const app = await application(() => [s.files().a === 'good' ? 200 : 400]);
  const map = await s.map('a', { a: 'bad' });
  const sync = await s.start({ REQ_URL: app.url });
  await reloads(sync, 'error').toBe(1);
  expect(sync.problems()).toEqual([expect.stringMatching(/400.* minutes, or when a file changes/)]);
  await map.patch({ data: { a: 'good' } });
  await reloads(sync, 'success').toBe(1);
  expect(app.requests).toHaveLength(2);
});

test('a refusal is tried again after the long pause, and Retry-After lengthens a short one', async () => {
  const s = await syncStage();
  const answers = [[403], [503, '', { 'retry-after': '1' }], [200]];
  const times = [];
  const app = await application(() => answers[times.push(performance.now()) - 1]);
  await s.map('a', { a: '' });
  const sync = await s.start({ REQ_URL: app.url }, ({ reload }) => (reload.refusalMs = 250));
  await reloads(sync, 'success').toBe(1);
  expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(250);
});

test('METHOD=LIST sends a refused reload once', async () => {
  const s = await syncStage();
  const app = await application(() => [401]);
  await s.map('a', { a: '' });
  const sync = await s.launch({ METHOD: 'LIST', REQ_URL: app.url });
  await sync.attended;
  expect([app.requests.length, sync.said('Gave up')]).toEqual([1, 1]);
});

test('METHOD=LIST, which holds up its Pod, does not wait for a long Retry-After', async () => {
  const s = await syncStage();
  const app = await application(() => [503, '', { 'retry-after': '3600' }]);
  await s.map('a', { a: '' });
  const sync = await s.launch({ METHOD: 'LIST', REQ_URL: app.url });
  await soon(() => sync.said('Gave up')).toBe(1);
  expect(app.requests).toHaveLength(1);
});

test('download credentials go to listed hosts alone, through no redirect to another server, and in the clear only if so listed', async () => {
  const s = await syncStage();
  const guarded = ({ headers }) => (headers.authorization ? [200, headers.authorization] : [401]);
  const [allowed, httpsOnly] = await Promise.all([application(guarded), application(guarded)]);
  const secure = await application(guarded, { tls: true });
  const moved = { '/away': secure.url, '/latest': '/v2' };
  const listed = await application((request) =>
    moved[request.path] ? [302, '', { location: moved[request.path] }] : guarded(request),
  );
  await s.map('a', {
    'listed.url': listed.url,
    'secure.url': secure.url,
    'own.url': `http://me:mine@${listed.host}`,
    'away.url': `${listed.url}/away`,
    'latest.url': `${listed.url}/latest`,
    'allowed.url': allowed.url,
    'percent.url': `http://me:mine%@${listed.host}`,
    'clear.url': httpsOnly.url,
  });
  const sync = await s.start({
    URL_ALLOWED_HOSTS: allowed.host,
    URL_AUTH_HOSTS: [listed.url, secure.host, httpsOnly.host].join(),
    URL_USERNAME: 'reader',
    URL_PASSWORD: 'hush',
    REQ_SKIP_TLS_VERIFY: 'true',
  });
  expect(s.files()).toEqual({
    listed: basic('reader:hush'),
    latest: basic('reader:hush'),
    secure: basic('reader:hush'),
    own: basic('me:mine'),
  });
  expect(sync.problems().sort((a, b) => a.localeCompare(b))).toEqual([
    expect.stringMatching(/allowed.url.*401.*list the host in URL_AUTH_HOSTS\.$/),
    expect.stringMatching(/away.url.*401.*redirect/),
    expect.stringMatching(/clear.url.*401.*with http:/),
    expect.stringMatching(/percent.url.*as %25/),
  ]);
  expect(JSON.stringify(sync.lines)).not.toMatch(/hush|mine|Basic/);
});

test('twenty downloads with an outdated password are one failed login, until the password changes', async () => {
  const s = await syncStage();
  const source = await application(({ headers }) =>
    headers.authorization === basic('u:new') ? [200, 'x'] : [401],
  );
  const other = await application();
  const password = fileWith('old');
  const keys = Array.from({ length: 20 }, (_, i) => [`${i}.url`, `${source.url}/${i}`]);
  await s.map('a', { ...Object.fromEntries(keys), 'other.url': other.url });
  await s.start({
    URL_ALLOWED_HOSTS: other.host,
    URL_AUTH_HOSTS: source.url,
    URL_USERNAME: 'u',
    URL_PASSWORD_FILE: password,
    SLEEP_TIME: '0.02',
  });
  await soon(() => other.requests.length).toBeGreaterThan(3);
  expect(source.requests).toHaveLength(1);
  writeFileSync(password, 'new');
  await soon(() => Object.keys(s.files())).toHaveLength(21);
});

test('a download that is refused waits for SLEEP_TIME, while one that fails is retried at once', async () => {
  const s = await syncStage();
  const [missing, broken] = await Promise.all([404, 500].map((status) => application(() => [status])));
  await s.map('missing', { 'a.url': missing.url });
  await s.map('broken', { 'b.url': broken.url });
  await s.start({ URL_ALLOWED_HOSTS: `${missing.host},${broken.host}` });
  await soon(() => broken.requests.length).toBeGreaterThan(2);
  expect(missing.requests).toHaveLength(1);
});

test('the log names the source of each file, and holds the end of what the script printed, without passwords', async () => {
  const s = await syncStage();
  // It is not executable, so this also shows that a shell runs such a file.
  const SCRIPT = fileWith('seq 200000; echo hush is quiet, s%40fe >&2; exit 3', 0o644);
  const map = await s.map('dashboards', { a: '' });
  const REQ_URL = (await application()).url.replace('//', '//admin:s%40fe@');
  // A Secret that was made with `echo` ends in a newline, which a shell drops.
  const sync = await s.start({ SCRIPT, REQ_URL, REQ_PASSWORD: 'hush\n', URL_PASSWORD: 'quiet' });
  await reloads(sync, 'error', 'script').toBe(1);
  const { msg, stdout, stderr } = sync.lines.find((line) => line.stdout);
  expect([msg, stderr]).toEqual([
    'The reload script failed: it ended with status 3.',
    '**** is *****, ******',
  ]);
  expect(stdout).toMatch(/^\[cut\][\d\n]{4000,4096}\n200000$/);

  await map.delete();
  const source = `configmap/${s.namespace}/dashboards`;
  await soon(() => sync.lines.filter(({ path }) => path)).toMatchObject([
    { msg: `Wrote ${s.folder}/a from ${source}`, source, uid: map.uid },
    { msg: `Removed ${s.folder}/a, which came from ${source}`, source, uid: map.uid },
  ]);
});

test('a script that is stopped takes the programs that it started with it', async () => {
  const beats = fileWith('');
  const script = fileWith(
    `sh -c 'trap "" PIPE; for i in $(seq 500); do echo $$ >${beats}; sleep 0.02; done'; true`,
  );
  const stop = new AbortController();
  const result = runScript(script, [], stop.signal);
  await soon(() => readFileSync(beats, 'utf8')).not.toBe('');
  stop.abort();
  await result;
  writeFileSync(beats, 'last');
  await runScript(fileWith('sleep 0.1'), [], new AbortController().signal);
  expect(readFileSync(beats, 'utf8')).toBe('last');
});
