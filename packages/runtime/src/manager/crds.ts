import type { Logger } from 'pino';
import { IncarnationMismatchError, hasStatus, isTransient, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import type { Manifest } from '../model/objects.ts';
import { backoffMs, sleep } from '../util/wait.ts';
import { ScopedClient } from '../client/client.ts';
import type { Scope } from '../client/scope.ts';
import { prepareInstall } from '../install/plan.ts';
import type { ManagerOptions } from './options.ts';

/** Replicas start together, so a plan can go stale a few times. */
const MAX_LOST_RACES = 5;

/** With `onlyMissing`, for a replica that may be an old version and must not take a newer schema back. */
export async function installCrds(
  scope: Scope,
  resources: ManagerOptions['crds'] = [],
  { onlyMissing, signal, log }: { onlyMissing: boolean; signal: AbortSignal; log: Logger },
): Promise<void> {
  const client = new ScopedClient({ ...scope, signal, cutOff: signal });
  for (let attempts = 1, lostRaces = 0; resources.length > 0; attempts++) {
    try {
      const manifests = [];
      for (const { crd } of resources as readonly { crd: Manifest }[]) {
        const name = crd.metadata?.name ?? '';
        if (!onlyMissing || !(await client.get(kinds.CustomResourceDefinition, { name })))
          manifests.push(crd);
      }
      if (manifests.length > 0) await (await prepareInstall(client, manifests)).apply();
      return;
    } catch (error) {
      const causes = [error, (error as Error).cause];
      const lostRace = causes.some(
        (cause) => cause instanceof IncarnationMismatchError || hasStatus(cause, 409),
      );
      if (lostRace ? ++lostRaces > MAX_LOST_RACES : !causes.some(isTransient)) throw error;
      log[lostRace ? 'debug' : 'warn'](
        `Installing the CRDs failed, and will be tried again. ${messageOf(error)}`,
      );
      await sleep(backoffMs(attempts, 100, 5000), signal);
    }
  }
}
