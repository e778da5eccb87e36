import { deepFreeze } from '../util/json.ts';
import * as is from '../util/options.ts';
import { LiveClient } from '../client/client.ts';
import type { Client } from '../client/contract.ts';
import { until, type Caller } from '../client/caller.ts';
import type { ApplyPlanOptions } from './apply.ts';
import type { InstallStep } from './steps.ts';

export interface InstallOptions {
  /** For manifests that name none. Default: the kubeconfig context's or the Pod's, else `'default'`. */
  readonly namespace?: string | undefined;
  /** Where each manifest came from, such as `'app.yaml:12'`, for errors. */
  readonly origins?: readonly string[] | undefined;
  /**
   * Field managers to take over from, such as `['helm']`. Their fields become the client's, so those that a manifest
   * lacks are removed. `kubectl apply` is always taken over from.
   */
  readonly takeFieldsFrom?: readonly string[] | undefined;
  /** Called when the planning starts, and as each object is planned. */
  readonly onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
  /** Aborts the planning. `apply` takes its own. */
  readonly signal?: AbortSignal | undefined;
}

export interface InstallPlan {
  /** In the order of work: Namespaces, CRDs, and then the rest as given. */
  readonly steps: readonly InstallStep[];
  /**
   * Does what the steps say, to the very objects that they were planned for, and waits until the CRDs are usable.
   * It stops at the first failure and undoes nothing: the error is an `InstallProgress`, and a new plan finishes the job.
   */
  apply(options?: ApplyPlanOptions): Promise<void>;
}

export const aNamespace = is.matching(is.DNS_LABEL, "such as 'my-namespace'");
const planRules = {
  namespace: aNamespace,
  origins: is.listOf(is.string),
  takeFieldsFrom: is.listOf(is.text),
  onProgress: is.func,
  signal: is.abortSignal,
};
const applyRules = {
  wait: is.boolean,
  allowDataLoss: is.boolean,
  timeoutMs: is.milliseconds,
  signal: is.abortSignal,
  onStep: is.func,
  onWait: is.func,
};

/** Plans a server-side apply of manifests of any kinds, under the client's field manager. Stores nothing. */
export async function prepareInstall(
  client: Client,
  manifests: readonly object[],
  options: InstallOptions = {},
): Promise<InstallPlan> {
  const caller = LiveClient.callerOf(client);
  if (!Array.isArray(manifests)) throw new TypeError('prepareInstall takes an array of manifests.');
  is.checkOptions('prepareInstall', options, planRules);
  return planInstall(caller, manifests, options);
}

/** The package's entry point imports this file, so the installer itself is loaded only here, when it is used. */
export async function planInstall(
  caller: Caller,
  manifests: readonly object[],
  options: InstallOptions = {},
): Promise<InstallPlan> {
  const [{ toTargets }, { planSteps }, { applySteps }] = await Promise.all([
    import('./bundle.ts'),
    import('./steps.ts'),
    import('./apply.ts'),
  ]);
  const namespace = options.namespace ?? (caller.connection.cluster.namespace || 'default');
  const planning = until(caller, options.signal);
  const targets = await toTargets(planning, manifests, namespace, options.origins);
  const plan = await planSteps(planning, targets, options);
  return {
    steps: deepFreeze(plan.map(({ step }) => step)),
    async apply(applyOptions = {}) {
      is.checkOptions('apply', applyOptions, applyRules);
      await applySteps(until(caller, applyOptions.signal), plan, applyOptions);
    },
  };
}
