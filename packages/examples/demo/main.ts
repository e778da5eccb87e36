import { once } from 'node:events';
import { parseArgs, styleText } from 'node:util';
import {
  createClient,
  createManager,
  kinds,
  prepareInstall,
  type Manager,
  type ManagerOptions,
} from '@belay/runtime';
import { startControlPlane, startFaultProxy } from '@belay/runtime/testing';
import { KubeConfig } from '@kubernetes/client-node';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { expiry, LABEL, TTL } from '../src/expiry/controller.ts';
import { Binding } from '../src/shared-account/controller.ts';
import { races } from './races.ts';
import type { Race, Result, Scene } from './scene.ts';

const { values, positionals } = parseArgs({ options: { stay: { type: 'boolean' } }, strict: false });
if (positionals.length > 0 || Object.keys(values).some((flag) => flag !== 'stay')) {
  console.error('Usage: npm run demo [-- --stay]');
  process.exit(2);
}

console.log('Starting etcd and kube-apiserver on loopback…\n');
await using controlPlane = await startControlPlane();
const { kubeconfig } = controlPlane;
using world = createClient({ kubeconfig, fieldManager: 'someone-else' });
await (await prepareInstall(world, [Binding.crd])).apply();

const registry = new Registry();
const quiet = { registry, logger: pino({ level: 'silent' }) };
const common = { name: 'demo', host: '127.0.0.1', port: 0, ...quiet } satisfies Partial<ManagerOptions>;

const rows: [string, Result, Result][] = [];
for (const [index, race] of races.entries()) {
  console.log(`${index + 1}. ${styleText('bold', race.name)}. ${race.story}`);
  rows.push([race.name, await play(race, 'plain', index), await play(race, 'belay', index)]);
}

const cell = ({ right, saw }: Result) =>
  styleText(right ? 'green' : 'red', `${right ? '✓' : '✗'} ${saw}`.padEnd(32));
console.log(`\nWhat happened on the server:\n\n  ${''.padEnd(20)}${'plain client-node'.padEnd(32)}Belay`);
for (const [name, plain, belay] of rows) console.log(`  ${name.padEnd(20)}${cell(plain)}${cell(belay)}`);
if (rows.some(([, , belay]) => !belay.right)) process.exitCode = 1;

const logger = values.stay ? pino({ base: null, level: 'info' }) : quiet.logger;
const manager = createManager({
  ...common,
  logger,
  kubeconfig,
  controllers: [expiry(kinds.ConfigMap, 'default')],
});
await manager.start();
const url = `http://127.0.0.1:${manager.port}/metrics`;
const scrape = await (await fetch(url)).text();
console.log(`\nFrom a scrape of ${url}:\n`);
for (const line of scrape.match(/^belay_(incarnation|reconcile|conflict|requeue)\w+\{.*\} [1-9]\d*$/gm) ?? [])
  console.log(`  ${line}`);

if (values.stay) {
  const kubectl = `${process.env['KUBEBUILDER_ASSETS']}/kubectl`;
  console.log(`
The expiry controller is still running. In another terminal:

  alias k='"${kubectl}" --kubeconfig "${kubeconfig}"'
  k create configmap hello && k annotate configmap hello ${TTL}=20s && k label configmap hello ${LABEL}=true
  k get configmaps --watch
  curl -s ${url} | grep belay_

Press Ctrl-C to stop.`);
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
}
await manager.stop();

async function play(race: Race, way: 'plain' | 'belay', index: number): Promise<Result> {
  const { name: namespace } = await world.create(kinds.Namespace, {
    metadata: { name: `${way}-${index + 1}` },
  });
  await using proxy = await startFaultProxy({ kubeconfig });
  using client = createClient({ ...quiet, kubeconfig: proxy.kubeconfig });
  const plain = new KubeConfig();
  plain.loadFromFile(proxy.kubeconfig);
  let manager: Manager | undefined;
  const run: Scene['run'] = async (controller, clock) => {
    manager = createManager({ ...common, kubeconfig: proxy.kubeconfig, controllers: [controller], clock });
    await manager.start();
    return manager;
  };
  try {
    return await race.play({ namespace, world, proxy, plain, client, run }, way);
  } finally {
    await manager?.stop();
  }
}
