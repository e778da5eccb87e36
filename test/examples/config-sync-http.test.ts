import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { gate } from '../support/cluster.ts';
import { inFolder, syncStage } from '../support/config-sync.ts';
import { application, temporaryFolder } from '../support/sidecar.ts';

const basic = (pair, encoding = 'latin1') => `Basic ${Buffer.from(pair, encoding).toString('base64')}`;
const reloads = (sync, result, step = 'request') =>
  expect.poll(() => sync.metric('reloads_total', { step, result }));

test('300 objects: ready with the application down, then one reload, and none for a relist or a restart', async () => {
  const s = await syncStage();
  for (let batch = 0; batch < 10; batch++)
    await Promise.all(
      Array.from({ length: 30 }, (_, i) => s.map(`m-${batch}-${i}`, { [`${batch}-${i}`]: 'x' })),
    );
  const app = await application();
  await app.down();
  const sync = await s.start({ REQ_URL: app.url });
  expect([await sync.health(), Object.keys(s.files()).length]).toEqual([200, 300]);
  await reloads(sync, 'error').toBeGreaterThan(1);
  await app.up();
  await reloads(sync, 'success').toBe(1);

  await s.behindItsBack(async () => (await s.map('empty')).patch({ metadata: { labels: { a: 'b' } } }));
  await sync.idle();
  await sync.stop();
  // A run of METHOD=LIST has made any reload that is owed by the time that it ends.
  await (
    await s.launch({ REQ_URL: app.url, METHOD: 'LIST' })
  ).attended;
  expect(app.requests).toHaveLength(1);
});

test('30 new objects cause one reload, which sees them all', async () => {
  const s = await syncStage();
  const seen = [];
  const app = await application(() => [200, String(seen.push(Object.keys(s.files()).length))]);
  const sync = await s.start({ REQ_URL: app.url, RELOAD_DELAY: '1' });
  await s.behindItsBack(() =>
    Promise.all(Array.from({ length: 30 }, (_, i) => s.map(`m-${i}`, { [i]: '' }))),
  );
  await reloads(sync, 'success').toBe(1);
  expect(seen).toEqual([30]);
});

test('a change during a reload gets one of its own', async () => {
  const s = await syncStage();
  const held = gate();
  const app = await application(() => held.pass().then(() => [204]));
  const map = await s.map('a', { a: '1' });
  const sync = await s.start({ REQ_URL: app.url });
  await held.reached;
  await map.patch({ data: { a: '2' } });
  await s.holds({ a: '2' });
  held.open();
  await reloads(sync, 'success').toBe(2);
});

test('a reload is retried until a 2xx, also after a restart, with credentials read afresh', async () => {
  const s = await syncStage();
  const file = join(temporaryFolder(), 'password');
  writeFileSync(file, 'stale\n');
  const refusals = [undefined, [429], [500], [302, '', { location: '/login' }]];
  const app = await application(({ headers }) =>
    refusals.length > 0 ? refusals.shift() : [headers.authorization === basic('admin:frésh') ? 200 : 401],
  );
  const request = { REQ_URL: `${app.url}/reload?token=hush`, REQ_METHOD: 'post', REQ_PAYLOAD: '{"a": 1}' };
  const env = { ...request, REQ_USERNAME: 'admin', REQ_PASSWORD_FILE: file };
  await s.map('a', { a: '' });
  const first = await s.start({ ...env, REQ_TIMEOUT: '0.3', REQ_RETRY_TOTAL: '1' });
  await reloads(first, 'error').toBe(4);
  await first.stop();
  const second = await s.start(env);
  await reloads(second, 'error').toBeGreaterThan(0);
  writeFileSync(file, '\uFEFFfrésh\r\n');
  await reloads(second, 'success').toBe(1);
  expect(new Set(app.requests.map(({ path }) => path))).toEqual(new Set(['/reload?token=hush']));
  expect(app.requests.at(-1)).toMatchObject({
    method: 'POST',
    body: '{"a": 1}',
    headers: { 'content-type': 'application/json' },
  });
  expect(JSON.stringify([first.lines, second.lines])).not.toMatch(/hush|stale|frésh/);
});

test('a certificate is checked unless REQ_SKIP_TLS_VERIFY says otherwise, and METHOD=LIST gives up', async () => {
  const s = await syncStage();
  const app = await application(undefined, { tls: true });
  await s.map('a', { a: '' });
  const env = { METHOD: 'LIST', REQ_URL: app.url, REQ_RETRY_TOTAL: '2' };
  const strict = await s.launch(env);
  await strict.attended;
  expect([strict.said('SELF_SIGNED'), app.requests.length]).toEqual([3, 0]);
  const credentials = { REQ_USERNAME: 'я', REQ_PASSWORD: ' p ', REQ_BASIC_AUTH_ENCODING: 'UTF-8' };
  await (
    await s.launch({ ...env, ...credentials, REQ_SKIP_TLS_VERIFY: 'TRUE' })
  ).attended;
  expect(app.requests).toMatchObject([{ method: 'GET', headers: { authorization: basic('я: p ', 'utf8') } }]);
});

test('SCRIPT runs once a batch, before the request, and REQ_SKIP_INIT skips only the first request', async () => {
  const s = await syncStage();
  const SCRIPT = join(temporaryFolder(), 'a script; $HOME');
  writeFileSync(SCRIPT, '#!/bin/sh\nprintf x >> "$0.runs"\n', { mode: 0o755 });
  const runs = [];
  const app = await application(() => [runs.push(readFileSync(`${SCRIPT}.runs`, 'utf8')) === 1 ? 503 : 200]);
  const map = await s.map('a', { a: '1' });
  const sync = await s.start({ SCRIPT, REQ_URL: app.url, REQ_SKIP_INIT: 'true' });
  await reloads(sync, 'success', 'script').toBe(1);
  await map.patch({ data: { a: '2' } });
  await reloads(sync, 'success').toBe(1);
  expect(runs).toEqual(['xx', 'xx']);
});

test('SCRIPT is not a shell command, and its failure does not hold back the request', async () => {
  const s = await syncStage();
  const app = await application();
  const marker = join(temporaryFolder(), 'marker');
  await s.map('a', { a: '' });
  const sync = await s.start({ SCRIPT: `/usr/bin/touch ${marker}`, REQ_URL: app.url });
  await reloads(sync, 'success').toBe(1);
  expect([existsSync(marker), sync.problems()]).toEqual([
    false,
    [expect.stringContaining('with no arguments')],
  ]);
});

test('a .url key is downloaded without the reload credentials, and keeps its last good content', async () => {
  const s = await syncStage();
  const bytes = Buffer.from([0, 255, 13, 10]);
  const source = await application(({ path }) =>
    path === '/moved' ? [200, bytes] : [302, '', { location: '/moved' }],
  );
  const app = await application();
  const env = {
    URL_ALLOWED_HOSTS: source.host,
    SLEEP_TIME: '0.05',
    REQ_URL: app.url,
    REQ_USERNAME: 'u',
    REQ_PASSWORD: 'p',
  };
  await s.map('a', { 'a.json.url': `${source.url}/a\n` });
  const content = () => readFileSync(join(s.folder, 'a.json'));
  const first = await s.start(env);
  expect(content()).toEqual(bytes);
  await reloads(first, 'success').toBe(1);

  const cutShort = (_, response) =>
    void response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy());
  for (const answer of [() => [404, 'not found'], () => [500, 'oops'], cutShort]) {
    source.answer = answer;
    await expect.poll(() => source.requests.length).toBeGreaterThan(source.requests.length + 1);
    expect(content()).toEqual(bytes);
  }
  await first.stop();
  const second = await s.start(env);
  expect([content(), app.requests.length, await second.metric('problems')]).toEqual([bytes, 1, 1]);
  source.answer = () => [200, 'new'];
  await s.holds({ 'a.json': 'new' });
  expect(source.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('a download from an unlisted host, too large, or too slow is reported, and holds up nothing', async () => {
  const s = await syncStage(() => ({ RESOURCE: 'both' }));
  const unlisted = await application();
  const answers = {
    '/away': [302, '', { location: unlisted.url }],
    '/loop': [302, '', { location: '/loop' }],
    '/large': [200, 'x'.repeat(11)],
    '/fits': [200, 'x'.repeat(10)],
  };
  const source = await application(({ path }, response) => answers[path] ?? void response.write('x'));
  const keys = ['away', 'loop', 'large', 'fits', 'slow'].map((name) => [
    `${name}.url`,
    `${source.url}/${name}`,
  ]);
  await s.map('a', { ...Object.fromEntries(keys), 'file.url': `file://${import.meta.filename}`, plain: '' });
  await s.labelled(kinds.Secret, 'a', {
    stringData: { 'secret.url': `http://${source.host}@${unlisted.host}/hush` },
  });
  const sync = await s.start({
    RESOURCE: 'both',
    URL_ALLOWED_HOSTS: source.host,
    URL_MAX_BYTES: '10',
    REQ_TIMEOUT: '1',
  });
  await s.holds({ fits: 'x'.repeat(10), plain: '' });
  const reasons = [
    /away.*ALLOWED_HOSTS/,
    /loop.*redirects more/,
    /large.*MAX_BYTES/,
    /slow.*REQ_TIMEOUT/,
    /file.url.*no http/,
    /secret.*ALLOWED_HOSTS/,
  ];
  for (const reason of reasons)
    await expect.poll(sync.problems).toContainEqual(expect.stringMatching(reason));
  expect(unlisted.requests).toEqual([]);
  expect(sync.problems().join()).not.toMatch(/hush|127\.0/);
});

test('with no host listed, nothing is downloaded', async () => {
  const s = await syncStage();
  const source = await application();
  await s.map('a', { 'a.url': source.url });
  const sync = await s.start();
  expect([s.files(), source.requests, sync.said('URL_ALLOWED_HOSTS')]).toEqual([{}, [], 1]);
});

test('the last good download outlasts a change of folder, but does not pass to a successor', async () => {
  const s = await syncStage();
  const source = await application(() => [200, 'good']);
  const data = { 'a.url': source.url };
  const map = await s.map('a', data, 'old');
  const sync = await s.start({ URL_ALLOWED_HOSTS: source.host });
  source.answer = () => [503, ''];
  await map.patch(inFolder('new'));
  await expect.poll(() => source.requests.length).toBeGreaterThan(3);
  expect(s.files()).toEqual({ 'old/a': 'good' });

  await sync.stop();
  await map.delete();
  await s.map('a', data, 'old');
  await s.start({ URL_ALLOWED_HOSTS: source.host });
  await s.holds({});
});
