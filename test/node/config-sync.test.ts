import { kinds } from '@belay/runtime';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { application, containerOf, get, isReady, nodeNamespace, onLoopback } from './cluster.ts';

const SIDECAR_PORT = 9441;
const APP_PORT = 8081;

/** Like many servers, it reads its files when it starts, and again when it is told to. */
const SCRIPT = `
  const load = () => Object.fromEntries(
    fs.readdirSync('/config').filter((file) => file[0] !== '.').map((file) => [file, fs.readFileSync('/config/' + file, 'utf8')]),
  );
  const state = { atStart: load() };
  http.createServer((request, response) => {
    if (request.url === '/reload') state.reloaded = load();
    response.end(JSON.stringify(state));
  }).listen(${APP_PORT}, '127.0.0.1');`;

let n;
beforeAll(async () => void (n = await nodeNamespace('config-sync')));
beforeEach(() => n.explainFailure());
afterAll(() => n.client.close());

const pod = async () => (await n.pods())[0];
const appState = async () => JSON.parse((await get(APP_PORT, '/')).text);
const create = (name, data) =>
  n.client.create(kinds.ConfigMap, {
    metadata: { namespace: n.namespace, name, labels: { 'config-sync': 'true' } },
    data,
  });

test('the application starts only once its files exist, and then sees each change', async () => {
  const settings = await create('settings', { 'settings.ini': 'level = 1\n' });
  const volumeMounts = [{ name: 'config-sync', mountPath: '/config', readOnly: true }];
  const rendered = await n.render(
    'config-sync',
    application('Deployment', 'config-sync', SCRIPT, { volumeMounts }),
  );
  const manifests = rendered.map((each) =>
    onLoopback(each, { env: { REQ_URL: `http://127.0.0.1:${APP_PORT}/reload` } }),
  );

  // Without its binding the sidecar runs and cannot sync, which shows what holds the application back.
  await n.install(manifests.filter(({ kind }) => kind !== 'RoleBinding'));
  await expect.poll(() => get(SIDECAR_PORT, '/readyz')).toMatchObject({ status: 503 });
  const failedProbes = async () =>
    (await n.client.list(kinds.Event, { namespace: n.namespace }))
      .filter(({ object }) => object.message.startsWith('Startup probe failed'))
      .reduce((sum, { object }) => sum + object.count, 0);
  await expect.poll(failedProbes).toBeGreaterThan(3);
  await expect.poll(async () => containerOf(await pod(), 'config-sync')).toHaveProperty('state.running');
  expect(containerOf(await pod(), 'app').state).toEqual({ waiting: { reason: 'PodInitializing' } });

  await n.install(manifests.filter(({ kind }) => kind === 'RoleBinding'));
  await expect.poll(async () => isReady(await pod())).toBe(true);
  await expect.poll(appState).toHaveProperty('atStart', { 'settings.ini': 'level = 1\n' });

  await settings.patch({ data: { 'settings.ini': 'level = 2\n' } });
  await expect.poll(appState).toHaveProperty('reloaded', { 'settings.ini': 'level = 2\n' });
  await create('extra', { 'extra.ini': 'on' });
  await settings.delete();
  await expect.poll(appState).toHaveProperty('reloaded', { 'extra.ini': 'on' });

  expect(await get(SIDECAR_PORT, '/healthz')).toMatchObject({ status: 200 });
  expect(containerOf(await pod(), 'config-sync')).toMatchObject({ restartCount: 0 });
});
