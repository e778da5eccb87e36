import type { Connection } from '../api/connection.ts';
import { servedResources } from '../api/discovery.ts';
import { changedKeys, merged } from '../util/json.ts';
import { kindId, type Kind } from '../model/kind.ts';
import type { KubeObject } from '../model/objects.ts';
import { signalOf, type Caller } from './caller.ts';
import type { Fields } from './patches.ts';

const RECHECK_MS = 60_000;

/** The kinds that have no status subresource, and until when we believe that: a CRD can gain one. */
const inlineStatus = new WeakMap<Connection, Map<string, number>>();

/** If a kind has a status subresource, the server silently drops a status that is written to the main resource. */
export async function refuseDroppedStatus(caller: Caller, kind: Kind, method: string): Promise<void> {
  const { connection } = caller;
  const known = inlineStatus.get(connection) ?? new Map<string, number>();
  if (performance.now() < (known.get(kindId(kind)) ?? 0)) return;
  const served = await servedResources(connection, kind.apiVersion, signalOf(caller));
  if (served.some(({ name }) => name === `${kind.plural}/status`)) {
    throw new TypeError(
      `${method} cannot change a ${kind.kind}'s status: the server would drop it. ` +
        'Nothing was written. Write the status separately, with patchStatus or updateStatus.',
    );
  }
  inlineStatus.set(connection, known.set(kindId(kind), performance.now() + RECHECK_MS));
}

/** Likewise, a write to /status silently drops changes to everything else. */
export function refuseDroppedFields(method: string, changed: readonly string[]): void {
  const other = changed.find((key) => key !== 'status');
  if (other === undefined) return;
  throw new TypeError(
    `${method} writes only 'status', so the server would drop '${other}'. Nothing was written. ` +
      'Put status fields inside { status: … }, and write the rest with patch or update.',
  );
}

/** Identity and locks may stand beside the status, and so may anything that is already true of the object. */
export function refuseAllButStatus(method: string, object: KubeObject, patch: Fields): void {
  const { uid, name, namespace, resourceVersion } = object.metadata;
  const metadata = { ...patch.metadata, uid, name, namespace, resourceVersion };
  refuseDroppedFields(method, changedKeys(object, merged(object, { ...patch, metadata }) as object));
}
