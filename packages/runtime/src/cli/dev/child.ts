// The process in which `belay dev` runs a module. It tells its parent which files to watch.
import { createRequire, findPackageJSON, registerHooks } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { hookRequests } from '../../api/hooks.ts';
import { planOf } from '../../controller/plan.ts';
import { BelayError, messageOf } from '../../model/errors.ts';
import { kindId } from '../../model/kind.ts';
import { createManager } from '../../manager/manager.ts';
import { electionOf, type ManagerOptions } from '../../manager/options.ts';
import { replaceCrds } from './replace-crds.ts';
import { stampOf } from './stamp.ts';
import { localWebhooks, withAllVersions } from './webhooks.ts';
import type { LiveWebhookServer } from '../../webhooks/webhook-server.ts';
import { loadModule, ModuleLoadError, START_ADVICE } from '../load-module.ts';

export interface Job {
  readonly path: string;
  readonly port: number;
  readonly webhookPort: number;
  /** Whether the cluster is the command's own. */
  readonly local: boolean;
}

export type News =
  { readonly type: 'file'; readonly path: string; readonly stamp: string } | { readonly type: 'needs-pod' };

const DRAIN_TIMEOUT_MS = 2000;
const SLOW_LOAD_MS = 10_000;
const RUNTIME = new URL('../..', import.meta.url).href;

const { path, port, webhookPort, local } = JSON.parse(process.argv.splice(2)[0]!) as Job;
const tell = (news: News) => process.send!(news);

try {
  confineTo(process.env['BELAY_DEV_SERVER']);
  reportImports();
  const hint = `${path} has not finished loading. ${START_ADVICE}`;
  const slow = setTimeout(() => console.error(hint), SLOW_LOAD_MS).unref();
  const options = await loadModule(path);
  clearTimeout(slow);
  if (options.sidecar && local && !process.env['POD_UID']) tell({ type: 'needs-pod' });
  else {
    // A real cluster cannot reach this machine, and its calls belong to the deployed replicas.
    if (options.webhooks && !local) console.error('Webhooks are served only on the local control plane.');
    const webhooks = local ? await localWebhooks(options, webhookPort) : undefined;
    const adapted = forDevelopment(options, webhooks);
    if (local) await replaceCrds(adapted);
    await (await projectRuntime()).createManager(adapted).run();
  }
} catch (error) {
  console.error(explain(error));
  process.exitCode = 1;
}
// The module's timers and servers must not keep alive a process that runs no controllers.
process.stdout.write('', () => process.exit());

/** No option in a module under development, such as a kubeconfig of its own, may lead to a real cluster. */
function confineTo(localServer: string | undefined): void {
  hookRequests(({ origin, host }) => {
    if (!localServer || origin === localServer) return undefined;
    const message = `${host} is not the local control plane. To use a real cluster, give belay dev --context or --kubeconfig.`;
    throw new BelayError('BELAY_CONFIG', message);
  });
}

function reportImports(): void {
  const report = (url: string) => {
    if (!url.startsWith('file:') || url.includes('/node_modules/') || url.startsWith(RUNTIME)) return;
    const file = fileURLToPath(url);
    tell({ type: 'file', path: file, stamp: stampOf(file) });
  };
  // package.json is watched too, so that installing a package that was missing restarts the module.
  const manifest = findPackageJSON(pathToFileURL(path));
  if (manifest) report(pathToFileURL(manifest).href);
  registerHooks({
    resolve(specifier, context, next) {
      // Reported before it is resolved: if the file is missing, resolving throws, and creating it must cause a restart.
      if (specifier.startsWith('.')) report(URL.parse(specifier, context.parentURL)?.href ?? '');
      const resolved = next(specifier, context);
      report(resolved.url);
      return resolved;
    },
  });
}

/**
 * The runtime that the module itself imports. The command may come from another copy of the package, and that copy's
 * manager would not recognise the module's `TerminalError`.
 */
async function projectRuntime(): Promise<{ createManager: typeof createManager }> {
  try {
    return await import(pathToFileURL(createRequire(resolve(path)).resolve('@belay/runtime')).href);
  } catch {
    return { createManager };
  }
}

function forDevelopment(options: ManagerOptions, webhooks: LiveWebhookServer | undefined): ManagerOptions {
  const used = options.controllers.flatMap((controller) => {
    const { managed, others } = planOf(controller).kinds;
    // On a real cluster, a kind that is only read may be someone else's to install.
    return local ? [...managed, ...others] : managed;
  });
  const resources = withAllVersions(options, webhooks, [...used, ...(options.crds ?? [])]).filter(
    (kind) => 'crd' in kind,
  );
  return {
    ...options,
    // Without these two options, the manager uses KUBECONFIG, which `belay dev` has pointed at the chosen cluster.
    kubeconfig: undefined,
    context: undefined,
    crds: [...new Map(resources.map((kind) => [kindId(kind), kind])).values()] as ManagerOptions['crds'],
    // On a real cluster, the Lease keeps this process from reconciling while a deployed replica does. Buckets are
    // turned off, or this process would be given a share of the deployed replicas' objects.
    leaderElection: local
      ? undefined
      : options.leaderElection && { ...electionOf(options), buckets: undefined },
    webhooks,
    host: '127.0.0.1',
    port,
    debug: true,
    drainTimeoutMs: DRAIN_TIMEOUT_MS,
  };
}

/** When the module throws as it loads, the message does not say where, so the frames in the user's code are kept. */
function explain(error: unknown): string {
  const cause = error instanceof ModuleLoadError && error.cause;
  if (!(cause instanceof Error) || !cause.stack) return messageOf(error);
  const isForeign = (line: string) => /^\s+at /.test(line) && (/node:/.test(line) || line.includes(RUNTIME));
  const lines = cause.stack.split('\n').filter((line) => !isForeign(line));
  return [`Cannot load ${path}:`, ...lines].join('\n');
}
