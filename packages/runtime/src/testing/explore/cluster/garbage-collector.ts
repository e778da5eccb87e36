import type { KubeObject } from '../../../model/objects.ts';
import type { Ledger } from '../run/ledger.ts';
import type { ExternalActor } from './external-actor.ts';

/**
 * Deletes dependents whose owners are all gone, as a test server has no collector. Returns what it deleted.
 *
 * While a watch lags, a reconcile can go on creating children for an owner that it does not know to be gone. Those are
 * left until the lag ends, or the two would take turns for ever.
 */
export async function collectGarbage(
  actor: ExternalActor,
  ledger: Ledger,
  lagging: boolean,
): Promise<KubeObject[]> {
  await actor.refreshLedger();
  const garbage = ledger
    .live()
    .filter(
      ({ object }) => ledger.owns(object) && ledger.isOrphan(object) && !object.metadata.deletionTimestamp,
    )
    .filter(({ bornOrphan }) => !(lagging && bornOrphan));
  for (const { kind, object } of garbage) await actor.delete(kind, object);
  return garbage.map(({ object }) => object);
}
