import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { findCluster } from '../../api/config/cluster.ts';
import { kinds } from '../../model/kinds.ts';
import { createClient } from '../../client/client.ts';
import { findBinary } from '../../testing/control-plane/binaries.ts';
import { startControlPlane } from '../../testing/control-plane/control-plane.ts';
import { Sandbox } from '../../testing/control-plane/sandbox.ts';
import { say } from './log.ts';
import { shellWord } from '../terminal.ts';

/** The cluster that `belay dev` runs a module against. */
export interface DevCluster extends AsyncDisposable {
  readonly local: boolean;
  /**
   * The module's environment. Any client that it creates, and any kubectl that it runs, uses this cluster by default.
   */
  readonly env: NodeJS.ProcessEnv;
  /** The start of a kubectl command line. */
  readonly kubectl: string;
  /** Creates a Pod for a sidecar to treat as its own, unless it exists. Returns the variables that name that Pod. */
  standInPod?(): Promise<NodeJS.ProcessEnv>;
}

export async function localCluster(crds: readonly string[] = []): Promise<DevCluster> {
  // Not every source of binaries has it; setup-envtest does not.
  const controllerManager = binary('kube-controller-manager') !== undefined;
  say('Starting a local control plane. It has no node, and its objects go when this command ends.');
  const controlPlane = await startControlPlane({ controllerManager, crds });
  if (!controllerManager)
    say('kube-controller-manager was not found, so children will outlive their owners.');
  const { kubeconfig, url } = controlPlane;
  const { KUBERNETES_SERVICE_HOST, KUBERNETES_SERVICE_PORT, POD_NAME, POD_NAMESPACE, POD_UID, ...inherited } =
    process.env;
  return {
    local: true,
    env: { ...inherited, KUBECONFIG: kubeconfig, BELAY_DEV_SERVER: url },
    kubectl: kubectlLine({ kubeconfig }),
    standInPod: () => standInPod(kubeconfig),
    [Symbol.asyncDispose]: () => controlPlane.stop(),
  };
}

export async function realCluster(flags: { kubeconfig?: string; context?: string }): Promise<DevCluster> {
  const { context } = flags;
  const kubeconfig = flags.kubeconfig && resolve(flags.kubeconfig);
  const files = kubeconfig ?? (process.env['KUBECONFIG'] || join(homedir(), '.kube', 'config'));
  say(`Using the real cluster at ${findCluster(files, context).server.host}.`);
  // Kubeconfig files are merged, and the first to name a current context wins.
  const sandbox = new Sandbox();
  const choice = JSON.stringify({ apiVersion: 'v1', kind: 'Config', 'current-context': context });
  return {
    local: false,
    env: { ...process.env, KUBECONFIG: [sandbox.write('context', choice), files].join(delimiter) },
    kubectl: kubectlLine({ kubeconfig, context }),
    [Symbol.asyncDispose]: () => sandbox.close(),
  };
}

async function standInPod(kubeconfig: string): Promise<NodeJS.ProcessEnv> {
  using client = createClient({ kubeconfig, fieldManager: 'belay-dev' });
  const { namespace, name, uid } = await client.ensure(kinds.Pod, {
    metadata: { namespace: 'default', name: 'belay-dev' },
    spec: { containers: [{ name: 'app', image: 'stand-in' }] },
  });
  say(`This is a sidecar. The Pod ${namespace}/${name} stands in for its own.`);
  return { POD_NAMESPACE: namespace, POD_NAME: name, POD_UID: uid };
}

function kubectlLine(flags: Record<string, string | undefined>): string {
  const found = binary('kubectl');
  const onPath = !found || process.env['PATH']?.split(delimiter).includes(dirname(found));
  const words = Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  return [onPath ? 'kubectl' : found, ...words].map(shellWord).join(' ');
}

function binary(name: string): string | undefined {
  try {
    return findBinary(name);
  } catch {
    return undefined;
  }
}
