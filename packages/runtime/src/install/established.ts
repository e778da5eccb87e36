import { servedResources } from '../api/discovery.ts';
import { BelayError, hasCode, hasStatus, isTransient, messageOf } from '../model/errors.ts';
import { sameJson } from '../util/json.ts';
import type { ObjectOf } from '../model/kind.ts';
import type { kinds } from '../model/kinds.ts';
import { abortSignal, checkOptions, milliseconds } from '../util/options.ts';
import type { HandleOf } from '../client/contract.ts';
import { pinOf } from '../client/handle.ts';
import { signalOf, type Caller } from '../client/caller.ts';
import type { WaitOptions } from '../client/wait-for.ts';

type CrdKind = typeof kinds.CustomResourceDefinition;
export type Crd = ObjectOf<CrdKind>;

export const DEFAULT_TIMEOUT_MS = 60_000;
/** How long the server is given to judge a CRD's names again after a change. */
const NAMING_LAG_MS = 3000;
/** For each reason of `NamesAccepted=False`, the name that it is about. */
const CLASHING_NAME: Record<string, keyof Crd['spec']['names']> = {
  PluralConflict: 'plural',
  SingularConflict: 'singular',
  ShortNamesConflict: 'shortNames',
  KindConflict: 'kind',
  ListKindConflict: 'listKind',
};

/**
 * Waits until the server serves a CRD's kind, by default for a minute. A CRD that has no conditions yet is waited for.
 * Rejects at once on a name clash, a deletion or a mismatch, and otherwise with `BELAY_TIMEOUT` and what it last saw.
 */
export async function waitForEstablished(crd: HandleOf<CrdKind>, options: WaitOptions = {}): Promise<Crd> {
  const pin = pinOf(crd);
  if (pin?.kind.kind !== 'CustomResourceDefinition')
    throw new TypeError('waitForEstablished takes the handle of a CustomResourceDefinition.');
  checkOptions('waitForEstablished', options, { timeoutMs: milliseconds, signal: abortSignal });
  const { timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const probing = AbortSignal.any(
    [AbortSignal.timeout(Math.ceil(timeoutMs)), signal, signalOf(pin.caller)].filter((s) => s !== undefined),
  );

  let lastSeen = 'nothing';
  const isCurrent = verdictCheck(crd.object);
  const isUsable = async (object: Crd) => {
    refuseDeleted(object);
    if (hasNameClash(object) && isCurrent(object)) refuseNameClash(object);
    lastSeen = describeConditions(object);
    if (!isEstablished(object)) return false;
    // A CRD stays Established while it is renamed, so only the accepted names show that the new ones are served.
    if (!sameJson(object.spec.names, object.status?.acceptedNames)) return false;
    const missing = await whatIsNotServed(pin.caller, object, probing);
    lastSeen += `, but ${missing}`;
    return missing === undefined;
  };
  try {
    return await crd.waitFor(isUsable, { timeoutMs, signal });
  } catch (error) {
    if (!hasCode(error, 'BELAY_TIMEOUT') || signal?.aborted) throw error;
    const { message, cause } = error as Error;
    throw new BelayError('BELAY_TIMEOUT', `${message} Last seen: ${lastSeen}.`, { cause });
  }
}

/**
 * Whether a CRD that was established before a write is served after it under the same names and versions. Then there is
 * nothing to wait for, and the server is spared a list, for which it would have to compile the new schema.
 */
export async function isStillServed(caller: Caller, before: Crd, after: Crd): Promise<boolean> {
  const served = ({ spec }: Crd) => spec.versions.filter((version) => version.served).map(({ name }) => name);
  const { group, names } = after.spec;
  if (!isEstablished(before) || !sameJson(served(before), served(after))) return false;
  if (!sameJson(names, before.status?.acceptedNames)) return false;
  // Another installer may have created it a moment ago, and discovery lags. A failure is left for the wait to judge.
  for (const version of served(after)) {
    const resources = await servedResources(caller.connection, `${group}/${version}`, signalOf(caller)).catch(
      () => [],
    );
    if (!resources.some(({ name }) => name === names.plural)) return false;
  }
  return true;
}

export function isEstablished(crd: Crd): boolean {
  return conditionOf(crd, 'Established')?.status === 'True';
}

function conditionOf(crd: Crd, type: string) {
  return crd.status?.conditions?.find((condition) => condition.type === type);
}

function describeConditions(crd: Crd): string {
  const all = crd.status?.conditions?.map(({ type, status, reason }) => `${type}=${status} (${reason})`);
  return all?.join(', ') || 'no conditions';
}

function refuseDeleted({ metadata: { name, deletionTimestamp } }: Crd): void {
  if (!deletionTimestamp) return;
  const message = `CustomResourceDefinition ${name} is being deleted. Install it again once it is gone.`;
  throw new BelayError('BELAY_INSTALL', message);
}

/** `NamesAccepted=False` is out of date if the name that it is about now equals the accepted one. */
function hasNameClash(crd: Crd): boolean {
  const { status, reason = '' } = conditionOf(crd, 'NamesAccepted') ?? {};
  const name = CLASHING_NAME[reason];
  return status === 'False' && !(name && sameJson(crd.spec.names[name], crd.status?.acceptedNames?.[name]));
}

/**
 * The NamesAccepted condition does not say which generation it is about. Just after a clash is cured by a rename, it
 * still reports the clash. So it is believed if the spec has never changed, if it was written after `first` was read, or
 * if the server has had time to correct it.
 */
function verdictCheck(first: Crd): (crd: Crd) => boolean {
  const trustedFrom = performance.now() + NAMING_LAG_MS;
  return (crd) =>
    crd.metadata.generation === 1 ||
    !sameJson(conditionOf(crd, 'NamesAccepted'), conditionOf(first, 'NamesAccepted')) ||
    performance.now() >= trustedFrom;
}

function refuseNameClash(crd: Crd): never {
  const { reason, message } = conditionOf(crd, 'NamesAccepted')!;
  throw new BelayError(
    'BELAY_INSTALL',
    `The names of CustomResourceDefinition ${crd.metadata.name} were not accepted: ${reason}: ${message}. ` +
      `Rename it, or delete the other CRD in ${crd.spec.group} that has the name.`,
  );
}

/** Discovery lags behind the condition, and with several API servers so does the resource itself. */
async function whatIsNotServed(
  { connection }: Caller,
  { spec: { group, names, scope, versions, conversion }, status }: Crd,
  signal: AbortSignal,
): Promise<string | undefined> {
  const mayNeedWebhook = conversion?.strategy === 'Webhook' && status?.storedVersions?.length !== 1;
  for (const version of versions.filter(({ served }) => served)) {
    const apiVersion = `${group}/${version.name}`;
    const kind = { apiVersion, kind: names.kind, plural: names.plural, namespaced: scope === 'Namespaced' };
    try {
      const served = await servedResources(connection, apiVersion, signal);
      if (!served.some(({ name }) => name === kind.plural))
        return `discovery does not list ${kind.plural} in ${apiVersion}`;
      // Other versions, and objects stored in them, may need a conversion webhook that is yet to be installed.
      if (version.storage && !mayNeedWebhook)
        await connection.send({ verb: 'list', kind, query: { limit: 1 }, signal });
    } catch (error) {
      // Whoever may install a CRD need not be allowed to list its objects.
      if (hasStatus(error, 403)) continue;
      if (signal.aborted) return `${apiVersion} was not yet served`;
      if (hasStatus(error, 404) || isTransient(error)) return messageOf(error).replace(/\.$/, '');
      throw error;
    }
  }
  return undefined;
}
