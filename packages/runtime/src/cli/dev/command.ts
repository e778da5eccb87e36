import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import getPort from 'get-port';
import { DEFAULT_PORT } from '../../manager/options.ts';
import { repeated } from '../flags.ts';
import { localCluster, realCluster, type DevCluster } from './cluster.ts';
import { say } from './log.ts';
import { DevRun } from './run.ts';
import { assertModuleExists } from '../load-module.ts';

interface Flags {
  readonly port?: number;
  readonly crds?: string[];
  readonly kubeconfig?: string;
  readonly context?: string;
}

const POLL_MS = 200;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function define(command: Command): void {
  command
    .description(
      "Starts a local etcd and kube-apiserver, installs the module's CRDs and runs its controllers and webhooks. When a file " +
        'that the module imports changes, the controllers restart and the objects stay. The log says why each reconcile ran. ' +
        'It touches a real cluster only with --context or --kubeconfig.',
    )
    .argument('<module>', "a .ts or .js file whose default export is the manager's options")
    .option('--port <number>', `for metrics and belay status (default: ${DEFAULT_PORT} if free)`, toPort)
    .addOption(
      new Option(
        '--crds <path>',
        'also install the CRDs in this file or directory, on the local cluster; may be repeated',
      )
        .argParser(repeated(notEmpty))
        // On a real cluster they are someone else's, and belay install shows a plan first.
        .conflicts(['context', 'kubeconfig']),
    )
    .option('--context <name>', 'use this real cluster, from $KUBECONFIG or ~/.kube/config', notEmpty)
    .option('--kubeconfig <path>', 'use the real cluster in this file', notEmpty)
    .addHelpText(
      'after',
      `
Examples:
  belay dev src/main.ts
  belay dev src/main.ts --crds crds/
  LOG_LEVEL=info belay dev src/main.ts --port 9500
  belay dev src/main.ts --context kind-kind`,
    )
    .action(dev);
}

async function dev(path: string, flags: Flags): Promise<void> {
  assertModuleExists(path);
  // Chosen once, so that the address outlasts restarts.
  const port = await getPort({ host: '127.0.0.1', port: flags.port ?? DEFAULT_PORT });
  if (flags.port && port !== flags.port)
    throw new Error(
      `Cannot listen on port ${flags.port}: it is taken or reserved. Choose another with --port.`,
    );
  await using cluster = await (flags.context || flags.kubeconfig
    ? realCluster(flags)
    : localCluster(flags.crds));
  say(`To use the cluster:   ${cluster.kubectl} get crds`);
  say(`To see what is stuck: npx belay status localhost:${port}`);

  // Under npm, one Ctrl-C arrives twice: from the terminal, and passed on by npm. So these handlers are never removed,
  // or the second would kill us before the clean-up. Stopping has its own time limit.
  const stop = new AbortController();
  for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort());
  await supervise(path, port, cluster, stop.signal);
}

async function supervise(path: string, port: number, cluster: DevCluster, stop: AbortSignal): Promise<void> {
  const webhookPort = await getPort({ host: '127.0.0.1' });
  let sidecar = false;
  while (!stop.aborted) {
    const env: NodeJS.ProcessEnv = { ...cluster.env, ...(sidecar && (await cluster.standInPod?.())) };
    await using run = new DevRun({ path, port, webhookPort, local: cluster.local }, env);
    let changed: string | undefined;
    while (!stop.aborted && !run.needsPod && !(changed = run.changedFile())) await sleep(POLL_MS);
    sidecar ||= run.needsPod;
    if (changed) say(`${changed} changed. Restarting.`);
  }
}

function toPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number up to 65535; 0 picks a free port.');
}

/** `--context "$UNSET"` gives an empty name, which must not fall back to whichever cluster is current. */
function notEmpty(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It must not be empty.');
}
