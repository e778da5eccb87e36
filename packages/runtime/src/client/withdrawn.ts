import { servedResources } from '../api/discovery.ts';
import { hasStatus } from '../model/errors.ts';
import { isBuiltIn, type Kind } from '../model/kind.ts';
import { signalOf, type Caller } from './caller.ts';

/**
 * Whether a creation failed because the kind's CRD is being deleted, or has just gone. The refusal looks like any other
 * of its code, and few controllers may read CRDs. But anyone may read discovery, which then stops listing `create`.
 */
export async function isWithdrawn(caller: Caller, kind: Kind, error: unknown): Promise<boolean> {
  if (!hasStatus(error, 403, 404, 405) || isBuiltIn(kind)) return false;
  return !(await servesCreate(caller, kind).catch(() => true));
}

export async function servesCreate(caller: Caller, kind: Kind): Promise<boolean> {
  const served = await servedResources(caller.connection, kind.apiVersion, signalOf(caller));
  return served.some(({ name, verbs }) => name === kind.plural && verbs?.includes('create'));
}
