import { servedResources } from '../api/discovery.ts';
import { hasStatus } from '../model/errors.ts';
import { groupOf, type Kind } from '../model/kind.ts';
import { signalOf, type Caller } from './caller.ts';

/**
 * Whether a creation failed because the kind's CRD is being deleted, or has just gone. The refusal looks like any other
 * of its code, and few controllers may read CRDs. But anyone may read discovery, which then stops listing `create`.
 */
export async function isWithdrawn(caller: Caller, kind: Kind, error: unknown): Promise<boolean> {
  // The group of a CRD always has a dot.
  if (!hasStatus(error, 403, 404, 405) || !groupOf(kind).includes('.')) return false;
  return servedResources(caller.connection, kind.apiVersion, signalOf(caller)).then(
    (served) => !served.some(({ name, verbs }) => name === kind.plural && verbs?.includes('create')),
    () => false,
  );
}
