import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createClient, createManager, defineController, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { defineWebhook, webhookServer } from '@belay/runtime/webhooks';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { Report } from '../../packages/examples/src/config-sync/report.ts';
import { Binding, sharedAccount } from '../../packages/examples/src/shared-account/controller.ts';
import { installCrds, stage } from '../support/cluster.ts';
import { freePort } from '../support/free-port.ts';
import { application } from '../support/sidecar.ts';
import { get, run } from './cluster.ts';

const PORT = 9090;
const ALERTS = resolve('deploy/monitoring/alerts.yaml');
const rules = parse(readFileSync(ALERTS, 'utf8')).groups.flatMap((group) => group.rules);
const dashboard = JSON.parse(readFileSync('deploy/monitoring/dashboard.json', 'utf8'));

test("the alerts pass promtool's unit tests", async () => {
  expect(await run('promtool', 'test', 'rules', 'deploy/monitoring/alerts.test.yaml')).toContain('SUCCESS');
});

test('when Prometheus scrapes an example, every query returns series, and the dashboard shows a lone client', async () => {
  const manager = await exampleThatHasRaced();
  new Report(pino({ level: 'silent' })).showIn(manager.registry);
  startPrometheus({ ops: manager.port, api: await serverWithLoneClient() });

  await expect.poll(async () => (await variablesFor('ops')).instance).toContain(String(manager.port));
  const values = await variablesFor('ops');
  const queries = [
    // A healthy example trips no alert, so each is asked without its threshold.
    ...rules.map(({ expr }) => /^(.*) [<>] [\d.]+$/s.exec(expr)[1]),
    ...dashboard.panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expand(expr, values))),
  ];
  expect(queries.length).toBeGreaterThan(dashboard.panels.length);

  async function empty() {
    const results = await Promise.all(queries.map(seriesOf));
    return queries.filter((_, i) => results[i].length === 0);
  }
  await expect.poll(empty, { interval: 1000 }).toEqual([]);
  const loaded = async () => (await api('rules')).groups.flatMap((group) => group.rules);
  await expect
    .poll(loaded)
    .toMatchObject(rules.map(({ alert }) => ({ name: alert, health: 'ok', state: 'inactive' })));

  // A lone client has no controller and none of a manager's metrics, and its one mismatch is all that its counter has seen.
  await expect.poll(() => valuesOf('namespace', {})).toEqual(['api', 'ops']);
  const [{ expr }] = dashboard.panels.find(({ title }) => title === 'Incarnation mismatches').targets;
  for (const namespace of ['api', '.*']) {
    expect(await seriesOf(expand(expr, await variablesFor(namespace)))).toContainEqual({
      metric: { controller: '(client)', kind: 'ConfigMap', reason: 'gone' },
      value: [expect.any(Number), '1'],
    });
  }
});

const seriesOf = async (query) => (await api(`query?query=${encodeURIComponent(query)}`)).result;

const expand = (query, values) =>
  query
    .replaceAll('$__rate_interval', '1m')
    .replace(/\$(namespace|controller|instance)/g, (_, name) => values[name]);

/** The choices that Grafana offers for a variable. */
async function valuesOf(name, chosen) {
  const { query } = dashboard.templating.list.find((variable) => variable.name === name);
  const [, selector, label] = /^label_values\((.*), (\w+)\)$/.exec(query);
  return api(`label/${label}/values?match[]=${encodeURIComponent(expand(selector, chosen))}`);
}

/** With one namespace chosen, and All for the rest, which Grafana expands to the values that it found. */
async function variablesFor(namespace) {
  const chosen = { namespace };
  for (const name of ['controller', 'instance'])
    chosen[name] = `(${(await valuesOf(name, chosen)).join('|')})`;
  return chosen;
}

async function serverWithLoneClient() {
  const registry = new Registry();
  using client = createClient({ kubeconfig: process.env.KUBECONFIG, registry });
  const map = await client.create(kinds.ConfigMap, { metadata: { namespace: 'default', name: 'lone' } });
  await map.delete();
  await expect(map.patch({ data: { a: '' } })).rejects.toThrow('is gone');
  const metrics = await registry.metrics();
  return (await application(() => [200, metrics, { 'content-type': registry.contentType }])).port;
}

/** The counters of conflicts and mismatches have no series until there has been one of each. */
async function exampleThatHasRaced() {
  const kubeconfig = process.env.KUBECONFIG;
  await installCrds([Binding], kubeconfig);
  const s = await stage(kubeconfig, { example: 'shared-account', env: { LEADER_ELECTION: 'true' } });
  const manager = await s.manage([sharedAccount(s.namespace)], {
    name: 'shared-account',
    leaderElection: true,
    registry: undefined,
  });
  // The example's own RBAC does not cover buckets, webhooks or Namespaces. This one shares its registry.
  const bucketed = createManager({
    name: 'bucketed',
    controllers: [
      defineController({
        name: 'tenants',
        for: kinds.ConfigMap,
        namespaceSelector: 'tenant',
        reconcile() {},
      }),
    ],
    kubeconfig,
    port: 0,
    registry: manager.registry,
    leaderElection: { namespace: s.namespace, buckets: 2 },
    webhooks: webhookServer({
      hooks: [defineWebhook({ name: 'a.example.com', for: kinds.ConfigMap, validate() {} })],
      namespace: s.namespace,
      host: '127.0.0.1',
      port: await freePort(),
      shutdownDelayMs: 0,
    }),
  });
  onTestFinished(() => bucketed.stop());
  await bucketed.start();
  await bucketed.firstPass();
  const enrol = (name) => s.create(Binding, name, { spec: { account: 'shared' } });
  await enrol('first');
  await expect.poll(() => s.read(kinds.ServiceAccount, 'shared')).toBeDefined();
  await idle(manager);
  const account = await s.admin.get(kinds.ServiceAccount, { namespace: s.namespace, name: 'shared' });

  const [first, second] = [1, 2].map(() => s.proxy.hold({ verb: 'update', resource: 'serviceaccounts' }));
  await enrol('second');
  await first.arrived;
  await account.patch({ metadata: { labels: { other: 'writer' } } });
  first.release();
  await second.arrived;
  await account.delete();
  second.release();
  return manager;
}

function startPrometheus(portsByNamespace) {
  const config = join(process.env.DIR, 'prometheus.yaml');
  // A PodMonitor's targets have this label.
  const targets = Object.entries(portsByNamespace).map(([namespace, port]) => ({
    targets: [`127.0.0.1:${String(port)}`],
    labels: { namespace },
  }));
  writeFileSync(
    config,
    stringify({
      global: { scrape_interval: '2s', evaluation_interval: '2s' },
      rule_files: [ALERTS],
      scrape_configs: [{ job_name: 'belay', static_configs: targets }],
    }),
  );
  const flags = [
    `--config.file=${config}`,
    `--storage.tsdb.path=${join(process.env.DIR, 'prometheus')}`,
    `--web.listen-address=127.0.0.1:${PORT}`,
    '--log.level=warn',
  ];
  const prometheus = spawn('prometheus', flags, { stdio: ['ignore', 'ignore', 'inherit'] });
  onTestFinished(() => void prometheus.kill('SIGKILL'));
}

async function api(path) {
  const { status, text } = await get(PORT, `/api/v1/${path}`);
  if (status !== 200) throw new Error(`${decodeURIComponent(path)}: ${text}`);
  return JSON.parse(text).data;
}
