import type { Logger } from 'pino';
import { until, type Caller } from '../client/caller.ts';
import { LiveClient } from '../client/client.ts';
import { prepareInstall } from '../install/plan.ts';
import { hasStatus, IncarnationMismatchError, isTransient, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import type { Manifest } from '../model/objects.ts';
import { retrying } from '../util/wait.ts';
import type { ManagerOptions } from './options.ts';
import type { Runnable } from './runnable.ts';

/** Replicas start together, so a plan can go stale a few times. */
const MAX_LOST_RACES = 5;

interface CrdOptions {
  /** Leaves each CRD that exists as it is. */
  readonly onlyMissing: boolean;
  readonly log: Logger;
}

export function crdInstaller(
  caller: Caller,
  resources: ManagerOptions['crds'],
  options: CrdOptions,
): Runnable {
  return { start: (signal) => installCrds(caller, resources, { ...options, signal }) };
}

export async function installCrds(
  caller: Caller,
  resources: ManagerOptions['crds'] = [],
  { onlyMissing, signal, log }: CrdOptions & { readonly signal: AbortSignal },
): Promise<void> {
  const client = new LiveClient(until(caller, signal));
  async function install(): Promise<void> {
    const manifests = [];
    for (const { crd } of resources as readonly { crd: Manifest }[]) {
      const name = crd.metadata?.name ?? '';
      if (!onlyMissing || !(await client.get(kinds.CustomResourceDefinition, { name }))) manifests.push(crd);
    }
    if (manifests.length > 0) await (await prepareInstall(client, manifests)).apply();
  }

  let lostRaces = 0;
  function shouldRetry(error: unknown): boolean {
    const causes = [error, (error as Error).cause];
    const lostRace = causes.some(
      (cause) => cause instanceof IncarnationMismatchError || hasStatus(cause, 409),
    );
    if (lostRace ? ++lostRaces > MAX_LOST_RACES : !causes.some(isTransient)) return false;
    log[lostRace ? 'debug' : 'warn'](
      `Installing the CRDs failed, and will be tried again. ${messageOf(error)}`,
    );
    return true;
  }
  await retrying(install, { baseMs: 100, maxMs: 5000, signal, shouldRetry });
}
