import { pino } from 'pino';
import { createClient, LiveClient } from '../../client/client.ts';
import type { CrdSpec } from '../../crd/change/contract.ts';
import { installCrds } from '../../manager/crds.ts';
import { checkOneCrdEach, type ManagerOptions } from '../../manager/options.ts';

/**
 * A manager only adds to a CRD. On the command's own control plane there is no data to protect, and an edited schema
 * should simply take effect, so the CRDs are applied as they are before the manager starts.
 */
export async function replaceCrds({ crds = [], name }: ManagerOptions): Promise<void> {
  checkOneCrdEach('belay dev', crds);
  const log = pino({ level: 'silent' });
  const client = createClient({ fieldManager: name, logger: log });
  try {
    await installCrds(LiveClient.callerOf(client), crds, { onlyMissing: false, log, combine: replace });
  } finally {
    client.close();
  }
}

/**
 * The API server refuses to remove a version in which objects may be stored. So when an edit renames a version, the old
 * one stays in the CRD, and is no longer served.
 */
function replace(live: CrdSpec, wanted: CrdSpec): { spec: CrdSpec } {
  const retired = live.versions
    .filter((old) => !wanted.versions.some(({ name }) => name === old.name))
    .map((old) => ({ ...old, served: false, storage: false }));
  return { spec: { ...wanted, versions: [...wanted.versions, ...retired] } };
}
