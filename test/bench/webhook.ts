// What a mutator and a validator add to the creation of a Pod: Belay's against a bare HTTPS handler's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds } from '@belay/runtime';
import { bundle } from '../../packages/examples/bundle.mjs';
import { loopbackCertificate } from '../../packages/runtime/src/testing/control-plane/certificate.ts';
import { freePort } from '../support/free-port.ts';
import { image } from './arena.ts';

const WRITES = 2000;
const here = import.meta.dirname;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const container = (name, containerPort) => ({
  name,
  image: `example.com/${name}:1`,
  env: ['A', 'B', 'C', 'D'].map((name) => ({ name, value: 'value' })),
  ports: [{ containerPort }],
  resources: { requests: { cpu: '100m', memory: '64Mi' } },
});
const pod = (hook) => ({
  metadata: { namespace: 'default', name: 'hooked', labels: { hook } },
  spec: { containers: [container('app', 8080), container('proxy', 8443)] },
});

export function buildHooks() {
  const entries = {
    'hook-Belay': `${here}/contestants/hook-belay.ts`,
    'hook-bare': `${here}/contestants/hook-bare.ts`,
  };
  return bundle(entries, `${here}/dist`, '.mjs');
}

/** The writes are dry runs, so etcd adds no noise. The three kinds take turns, so each meets the same machine. */
export async function webhook({ client, kubeconfig }) {
  const { cert, key } = await loopbackCertificate();
  await using belay = await start('Belay', { KUBECONFIG: kubeconfig });
  await using bare = await start('bare', { HOOK_CERT: cert, HOOK_KEY: key });
  const configurations = await registerBare(client, bare.port, cert);
  const create = (hook) => client.create(kinds.Pod, pod(hook), { dryRun: true });
  while (!(await create('bare')).object.metadata.annotations) await sleep(20);

  async function writeInTurns() {
    const times = { none: [], Belay: [], bare: [] };
    const names = Object.keys(times);
    for (let i = 0; i < WRITES * names.length; i++) {
      const name = names[(i + Math.floor(i / names.length)) % names.length];
      const began = performance.now();
      const { object } = await create(name);
      times[name].push(performance.now() - began);
      if (Boolean(object.metadata.annotations) === (name === 'none'))
        throw new Error(`${name} was not called.`);
    }
    return times;
  }
  // The first pass warms the compiler up.
  await writeInTurns();
  const before = { Belay: belay.cpuMs(), bare: bare.cpuMs() };
  const times = await writeInTurns();
  const figures = Object.entries({ Belay: belay, bare }).map(([name, { cpuMs }]) => [
    name,
    { hookCpuMs: (cpuMs() - before[name]) / WRITES, hookAddedMs: median(times[name]) - median(times.none) },
  ]);
  for (const configuration of configurations) await configuration.delete();
  return Object.fromEntries(figures);
}

/** Resolves to all four configurations. The bare handler's have Belay's rules and conditions, so the server does the same for both. */
async function registerBare(client, port, cert) {
  const phases = {
    validate: kinds.ValidatingWebhookConfiguration,
    mutate: kinds.MutatingWebhookConfiguration,
  };
  const all = [];
  for (const [phase, kind] of Object.entries(phases)) {
    const belay = await client.get(kind, { name: 'hook-belay' });
    const webhook = {
      name: 'bare.example.com',
      clientConfig: {
        url: `https://127.0.0.1:${port}/${phase}`,
        caBundle: Buffer.from(cert).toString('base64'),
      },
      rules: belay.object.webhooks[0].rules,
      matchConditions: belay.object.webhooks[0].matchConditions,
      objectSelector: { matchLabels: { hook: 'bare' } },
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
    };
    all.push(belay, await client.create(kind, { metadata: { name: 'hook-bare' }, webhooks: [webhook] }));
  }
  return all;
}

/** Both run as the image runs Node. */
async function start(name, env) {
  const port = await freePort();
  const child = spawn(process.execPath, [...image.flags, `${here}/dist/hook-${name}.mjs`], {
    env: { ...image.env, ...env, HOOK_PORT: port },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  const exited = once(child, 'exit');
  await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => line === 'ready' && resolve());
    void exited.then(() => reject(new Error(`The webhook of ${name} exited.`)));
  });
  const tasks = `/proc/${child.pid}/task`;
  const threadMs = (id) => readFileSync(`${tasks}/${id}/schedstat`, 'utf8').split(' ')[0] / 1e6;
  return {
    port,
    cpuMs: () => readdirSync(tasks).reduce((sum, id) => sum + threadMs(id), 0),
    [Symbol.asyncDispose]: () => (kill(), exited),
  };
}
