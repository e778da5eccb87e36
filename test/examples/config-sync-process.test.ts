import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { forwardIfFree } from '../../packages/examples/src/config-sync/port.ts';
import { podSpec } from '../support/cluster.ts';
import { syncStage } from '../support/config-sync.ts';
import {
  application,
  downwardApi,
  grant,
  launch,
  podKubeconfig,
  probe,
  temporaryFolder,
} from '../support/sidecar.ts';

const MAIN = `${import.meta.dirname}/../../packages/examples/src/config-sync/main.ts`;

test("as a chart runs it: a chart's RBAC, /healthz 503 until the files exist, metrics, and SIGTERM", async () => {
  const s = await syncStage();
  await grant(s, { configmaps: ['get', 'list', 'watch'], secrets: ['get', 'list', 'watch'] });
  const pod = await s.create(kinds.Pod, 'grafana', { spec: { ...podSpec, serviceAccountName: 'default' } });
  await s.labelled(kinds.Secret, 'a', { stringData: { 'a.yaml': 'hush' } });
  const grafana = await application(() => undefined);
  const free = await application();
  await free.down();
  const list = s.proxy.hold({ verb: 'list', resource: 'secrets' });
  const sidecar = launch(MAIN, {
    ...s.defaults,
    ...downwardApi(pod),
    KUBECONFIG: await podKubeconfig(s, pod),
    HEALTH_PORT: String(free.port),
    METHOD: 'WATCH',
    RESOURCE: 'both',
    LOG_LEVEL: 'DEBUG',
    REQ_URL: grafana.url,
    WATCH_SERVER_TIMEOUT: '3600',
  });
  await list.arrived;
  expect((await probe(free.port, '/healthz')).status).toBe(503);
  list.release();
  await expect.poll(() => probe(free.port, '/healthz')).toMatchObject({ status: 200 });
  expect(s.files()).toEqual({ 'a.yaml': 'hush' });
  expect((await probe(free.port, '/readyz')).status).toBe(200);
  const metrics = (await probe(free.port, '/metrics')).text;
  expect(metrics).toContain('config_sync_file_changes_total{action="write"} 1');
  expect(metrics).toContain('controller_runtime_reconcile_total');

  await expect.poll(() => grafana.requests.length).toBe(1);
  sidecar.child.kill('SIGTERM');
  expect(await sidecar.exited).toBe(0);
  const lines = sidecar
    .output()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ level }) => !/debug|info/.test(level))).toMatchObject([
    { msg: expect.stringContaining('WATCH_SERVER_TIMEOUT has no effect') },
  ]);
  expect(sidecar.output()).not.toMatch(/hush|aHVzaA/);
});

test('a setting without effect is named at every LOG_LEVEL', async () => {
  const s = await syncStage();
  const env = { METHOD: 'LIST', NAMESPACE: s.namespace, LOG_LEVEL: 'error', WATCH_SERVER_TIMEOUT: '5' };
  const init = launch(MAIN, { ...s.defaults, ...env, KUBECONFIG: s.proxy.kubeconfig });
  expect(await init.exited).toBe(0);
  expect(init.output()).toContain('WATCH_SERVER_TIMEOUT has no effect');
  expect(init.output()).not.toContain('"level":"info"');
});

test('METHOD=LIST syncs, reloads and exits with 0, outside a Pod, with flags and with the list verb alone', async () => {
  const s = await syncStage();
  await s.map('a', { a: '1' });
  const app = await application();
  s.proxy.intercept(
    ({ verb }) => verb !== 'list',
    (exchange) => exchange.respond({ status: 403 }),
  );
  const env = {
    METHOD: 'list',
    NAMESPACE: s.namespace,
    REQ_URL: app.url,
    LOG_FORMAT: 'logfmt',
    TZ: 'Asia/Kolkata',
  };
  const flags = Object.entries({ username: 'admin', password: 'hush' }).map(([name, value]) => {
    const file = join(temporaryFolder(), name);
    writeFileSync(file, value);
    return `--req-${name}-file=${file}`;
  });
  const init = launch(MAIN, { ...s.defaults, ...env, KUBECONFIG: s.proxy.kubeconfig }, [], flags);
  expect(await init.exited).toBe(0);
  expect(s.files()).toEqual({ a: '1' });
  expect(app.requests).toMatchObject([{ headers: { authorization: `Basic ${btoa('admin:hush')}` } }]);
  expect(init.output()).toMatch(/^level=info time=\S+\+05:30 msg="The first sync has finished"$/m);
});

test('of two instances that start together without HEALTH_PORT, both live', async () => {
  const s = await syncStage();
  const env = { ...s.defaults, HEALTH_PORT: '', NAMESPACE: s.namespace, KUBECONFIG: s.proxy.kubeconfig };
  const both = ['a', 'b'].map((LABEL) => launch(MAIN, { ...env, LABEL }));
  for (const each of both) {
    await each.says(/first sync has finished/);
    expect((await probe(await each.port(), '/healthz')).status).toBe(200);
  }
  // Some other program on this machine may have the port, and then neither gets it.
  expect(both.map((each) => each.output()).join()).toContain('Port 8080 is taken');
  for (const each of both) each.child.kill('SIGTERM');
  expect(await Promise.all(both.map((each) => each.exited))).toEqual([0, 0]);
});

test('of those that ask for a port at the same instant, one gets it, and is reached through it', async () => {
  const free = await application();
  await free.down();
  const apps = await Promise.all(['a', 'b'].map((name) => application(() => [200, name])));
  const won = await Promise.all(
    apps.map((app) => forwardIfFree({ port: free.port, host: '127.0.0.1' }, () => app.port)),
  );
  expect(won).toEqual([true, false]);
  expect(await probe(free.port, '/healthz')).toEqual({ status: 200, text: 'a' });
  await apps[0].down();
  await expect(probe(free.port, '/healthz')).rejects.toThrow('fetch failed');
});

test('a bad setting ends it with one line', async () => {
  const sidecar = launch(MAIN, { LABEL: 'a' });
  expect(await sidecar.exited).toBe(1);
  expect(sidecar.output()).toBe('config-sync: Set FOLDER to the folder to write the files to.\n');
});
