import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { createClient } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import { parse, stringify } from 'yaml';
import { bundle } from '../../packages/examples/bundle.mjs';

const here = import.meta.dirname;
const IN_CLUSTER = '/var/run/secrets/kubernetes.io/serviceaccount';

const dockerfile = readFileSync(`${here}/../../packages/runtime/templates/common/Dockerfile`, 'utf8');
const { NODE_COMPILE_CACHE: _, ...imageEnv } = Object.fromEntries(
  Array.from(dockerfile.matchAll(/^ENV (\w+)=(\S+)/gm), (match) => match.slice(1)),
);
/** How the image of a project from `belay init` runs Node, its compile cache aside. */
export const image = {
  flags: JSON.parse(/^ENTRYPOINT (.*)/m.exec(dockerfile)[1]).slice(1, -1),
  env: imageEnv,
};

/** The Dockerfile's command that fills the compile cache, for this bundle. */
function compileAhead(path) {
  return JSON.parse(/^RUN (\[.*)/m.exec(dockerfile)[1]).map((arg) => arg.replace('/app/main.mjs', path));
}

/** A real control plane, behind a TCP relay that counts the contestants' connections. */
export async function openArena() {
  const controlPlane = await startControlPlane();
  const folder = mkdtempSync(`${tmpdir()}/belay-bench-`);
  const children = new Set();
  process.on('exit', () => {
    for (const child of children) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  });

  let connections = 0;
  const relay = createServer({ noDelay: true }, (near) => {
    connections++;
    const far = connect({ port: new URL(controlPlane.url).port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      from
        .on('error', () => {})
        .on('close', () => to.destroy())
        .pipe(to);
  }).unref();
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { port } = relay.address();

  const config = parse(readFileSync(controlPlane.kubeconfig, 'utf8'));
  const [{ cluster }, { user }] = [config.clusters[0], config.users[0]];
  cluster.server = `https://127.0.0.1:${port}`;
  writeFileSync(`${folder}/kubeconfig`, stringify(config));
  writeFileSync(`${folder}/token`, user.token);
  writeFileSync(`${folder}/ca.crt`, Buffer.from(cluster['certificate-authority-data'], 'base64'));
  const programs = ['belay', 'bare', 'client-node'].flatMap((name) => [name, `${name}-operator`]);
  const entries = programs.map((name) => [name, `${here}/contestants/${name}.ts`]);
  await bundle({ ...Object.fromEntries(entries), probe: `${here}/probe.ts` }, folder, '.mjs');
  // It finds a kind by the name of its class.
  await bundle({ fluent: `${here}/contestants/fluent.ts` }, folder, '.mjs', { keepNames: true });

  // A private mount namespace puts the token where a Pod has it, and leaves the machine's /run alone.
  const mount = `mount -t tmpfs none /var/run && mkdir -p ${IN_CLUSTER} && mount --bind "$ACCOUNT_DIR" ${IN_CLUSTER} && exec "$@"`;
  const inPod = ['unshare', '--map-root-user', '--mount', 'sh', '-c', mount, 'sh'];
  const env = {
    PATH: process.env.PATH,
    ACCOUNT_DIR: folder,
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: port,
    NODE_COMPILE_CACHE: `${folder}/compile-cache`,
  };
  const inCluster = spawnSync(inPod[0], [...inPod.slice(1), 'true'], { env }).status === 0;
  const withKubeconfig = { ...env, KUBECONFIG: `${folder}/kubeconfig` };

  // Everyone starts that way, so that its cost is not Belay's alone.
  const wrapped = (command) => [...(inCluster ? inPod : []), ...command];
  // Any Node program can have a compile cache, so all get one. It is kept by uid, which the wrapper may change.
  for (const name of [...programs, 'fluent']) {
    const [command, ...args] = wrapped(compileAhead(`${folder}/${name}.mjs`));
    execFileSync(command, args, { env });
  }

  const node =
    (name, environment, flags = []) =>
    (job) => [
      wrapped(['node', ...flags, `${folder}/${[name, job].filter(Boolean).join('-')}.mjs`]),
      environment,
    ];
  const belay = ({ flags, env: tuning }) =>
    node('belay', { ...(inCluster ? env : withKubeconfig), ...tuning }, flags);
  const go = [
    '--controllers=serviceaccount-controller',
    '--leader-elect=false',
    '--secure-port=0',
    '--kube-api-qps=100000',
    '--kube-api-burst=100000',
    '--v=1',
  ];
  const commands = {
    Belay: belay(image),
    'Belay, untuned': belay({ env: { NODE_COMPILE_CACHE: undefined } }),
    bare: node('bare', env),
    'client-node': node('client-node', withKubeconfig),
    'client-node, as shipped': node('client-node', { ...withKubeconfig, AS_SHIPPED: '1' }),
    fluent: node('fluent', withKubeconfig),
    Go: () => [wrapped(['kube-controller-manager', `--kubeconfig=${folder}/kubeconfig`, ...go]), env],
  };

  function launch([command, ...args], environment) {
    const child = spawn(command, args, { env: environment, stdio: ['ignore', 'pipe', 'pipe'] });
    children.add(child.on('exit', () => children.delete(child)));
    return child;
  }

  return {
    kubeconfig: controlPlane.kubeconfig,
    inCluster,
    contestants: Object.keys(commands),
    client: createClient({ kubeconfig: controlPlane.kubeconfig }),
    connections: () => connections,
    serverMetrics: () =>
      execFileSync('kubectl', [`--kubeconfig=${controlPlane.kubeconfig}`, 'get', '--raw', '/metrics'], {
        encoding: 'utf8',
        maxBuffer: Infinity,
      }),
    /** Without `job`, the contestant keeps a ServiceAccount in each Namespace. */
    start(name, overrides, job) {
      const [command, environment] = commands[name](job);
      return whenReady(name, () => launch(command, { ...environment, ...overrides }));
    },
    /** Runs one measurement of probe.ts in a process of its own. */
    async probe(name, options, { flags = [], env: tuning } = {}) {
      const child = launch(
        ['node', '--expose-gc', ...flags, `${folder}/probe.mjs`, name, JSON.stringify(options)],
        { ...process.env, ...tuning },
      );
      child.stderr.pipe(process.stderr);
      return JSON.parse(Buffer.concat(await child.stdout.toArray()).toString());
    },
    stop: () => controlPlane.stop(),
  };
}

async function whenReady(name, launch) {
  const began = performance.now();
  const child = launch();
  const lines = [];
  const { promise, resolve, reject } = Promise.withResolvers();
  for (const stream of [child.stdout, child.stderr]) {
    createInterface(stream).on('line', (line) => {
      lines.push(line);
      if (/^ready$|Caches are synced.*service account/.test(line)) resolve(performance.now() - began);
    });
  }
  const exited = once(child, 'exit');
  void exited.then(() => reject(new Error(`${name} exited:\n${lines.slice(-20).join('\n')}`)));
  const status = (field) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) /
    1024;
  const threadNs = (id) =>
    Number(readFileSync(`/proc/${child.pid}/task/${id}/schedstat`, 'utf8').split(' ')[0]);
  return {
    readyMs: await promise,
    lines,
    rssMb: () => status('VmRSS'),
    peakMb: () => status('VmHWM'),
    /** Of all threads, so that garbage collection and compilation count. */
    cpuMs: () => readdirSync(`/proc/${child.pid}/task`).reduce((sum, id) => sum + threadNs(id) / 1e6, 0),
    async [Symbol.asyncDispose]() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
