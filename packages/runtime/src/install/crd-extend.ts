// How a manager installs its CRDs: it adds what its release needs, and takes nothing away.
//
// A manager cannot tell an upgrade from a rollback. If it applied its CRD as it is, this could happen:
//   1. Release 2 adds `policy`, with the default `Delete`. Someone sets it to `Retain`.
//   2. Release 1 starts again and applies a CRD without `policy`. Its next write of the object prunes the field.
//   3. Release 2 comes back. The object now reads `Delete`.
// So it applies the join of its CRD with the live one, locked on the version that was joined.
import type { Logger } from 'pino';
import { apply } from '../client/apply.ts';
import { readLive, signalOf, type Caller } from '../client/caller.ts';
import { createObject } from '../client/create.ts';
import { handleOf } from '../client/handle.ts';
import { toFields, type Fields } from '../client/patches.ts';
import { Pin } from '../client/pin.ts';
import { compareCrds, narrowingsOf } from '../crd/change/compare.ts';
import { describeChange, type CrdSpec } from '../crd/change/contract.ts';
import { isSameEndpoint, joinCrds } from '../crd/change/join.ts';
import { hasWebhook, storageOf } from '../crd/change/shape.ts';
import { hasStatus, IncarnationMismatchError, isTransient, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { appliedFields, droppedFields } from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { field } from '../util/json.ts';
import { retrying } from '../util/wait.ts';
import { waitForEstablished } from './established.ts';

export interface ExtendOptions {
  /** Leaves a CRD as it is if it already serves each version that the wanted one does. */
  readonly onlyMissing: boolean;
  /**
   * Leaves the stored version as it is. Once it has moved, every request needs conversion, an old leader's too. So only
   * a leader moves it, when its webhook is trusted and its caches have synced.
   */
  readonly keepsStorage?: boolean;
  readonly log: Logger;
  /** Says what to apply over a live CRD. Default: their join. */
  readonly combine?: typeof joinCrds;
  /** Is given a CRD that has no join with the live one. Default: the live one stays, and an error is logged. */
  readonly onConflict?: (manifest: object) => Promise<void>;
}

/** How far the cluster's CRD is from the wanted one, afterwards. */
export interface Extended {
  readonly kind: string;
  /** The narrowings that were not applied. */
  readonly kept: readonly string[];
  /** Why nothing was applied. */
  readonly conflicts: readonly string[];
}

/** Replicas and shards start together, and the server writes a new CRD's status several times. */
const MAX_LOST_RACES = 10;
const MAX_LOGGED = 20;
const CRD = kinds.CustomResourceDefinition;
const FIX = 'To apply the CRD as it is, run `belay manifests MODULE --only crds | belay install -f -`.';

/** Resolves once each CRD is served. A CRD that `onlyMissing` passes over has no entry in the result. */
export async function extendCrds(
  caller: Caller,
  manifests: readonly object[],
  options: ExtendOptions,
): Promise<Extended[]> {
  return persistently(caller, options.log, async () => {
    const written = [];
    for (const manifest of manifests) written.push(await extend(caller, toFields('crds', manifest), options));
    // The server establishes them side by side, so the waiting comes after all the writes.
    for (const { pin } of written) await waitForEstablished(handleOf(pin));
    return written.flatMap(({ extended }) => extended ?? []);
  });
}

async function extend(
  caller: Caller,
  manifest: Fields,
  options: ExtendOptions,
): Promise<{ pin: Pin; extended?: Extended }> {
  const wanted = specOf(manifest);
  const { kind } = wanted.names;
  const live = await readLive(caller, CRD, { name: manifest.metadata['name'] as string });
  if (!live) {
    const created = await createObject(caller, CRD, manifest, { toBeApplied: true });
    return { pin: new Pin(caller, CRD, created), extended: { kind, kept: [], conflicts: [] } };
  }

  const pin = new Pin(caller, CRD, live);
  // A CRD that is being deleted is not written. `waitForEstablished` then fails, and says why.
  if ((options.onlyMissing && isEnough(specOf(live), wanted)) || live.metadata.deletionTimestamp)
    return { pin };

  const extended = { kind, kept: [], conflicts: [], ...(await applyJoin(pin, manifest, options)) };
  if (extended.conflicts.length > 0) {
    if (options.onConflict) await options.onConflict(manifest);
    else reportConflicts(options.log, live.metadata.name, extended.conflicts);
  }
  return { pin, extended };
}

/** Whether a standby's caches can sync: its versions are served, and converted where it expects them to be. */
function isEnough(live: CrdSpec, wanted: CrdSpec): boolean {
  const served = live.versions.flatMap(({ name, served }) => (served ? name : []));
  const isConverted = !hasWebhook(wanted) || (hasWebhook(live) && isSameEndpoint(live, wanted));
  return isConverted && wanted.versions.every((version) => !version.served || served.includes(version.name));
}

function withStorageOf(live: CrdSpec, wanted: CrdSpec): CrdSpec {
  const { name } = storageOf(live);
  if (!wanted.versions.some((each) => each.name === name)) return wanted;
  return { ...wanted, versions: wanted.versions.map((each) => ({ ...each, storage: each.name === name })) };
}

async function applyJoin(
  pin: Pin,
  manifest: Fields,
  { log, keepsStorage, combine = joinCrds }: ExtendOptions,
): Promise<Pick<Extended, 'kept'> | Pick<Extended, 'conflicts'>> {
  const { name, resourceVersion } = pin.object.metadata;
  const live = specOf(pin.object);
  const wanted = keepsStorage ? withStorageOf(live, specOf(manifest)) : specOf(manifest);
  const joined = combine(live, wanted);
  if ('conflicts' in joined) return joined;

  const notable = narrowingsOf(compareCrds(live, joined.spec)).map(describeChange);
  if (notable.length > 0) log.warn({ crd: name }, `Changing the CRD ${name}: ${listed(notable)}`);
  const kept = narrowingsOf(compareCrds(joined.spec, wanted)).map(describeChange);
  if (kept.length > 0) {
    const message = `Keeping what the CRD ${name} has in the cluster, and not applying these changes: ${listed(kept)}`;
    log.warn({ crd: name }, `${message} After a rollback, that is as it should be. ${FIX}`);
  }

  const spec = withoutOthersConversion(pin, joined.spec, manifest);
  const locked = { ...manifest, metadata: { ...manifest.metadata, resourceVersion }, spec };
  try {
    // The list of versions is one field, which kubectl or `belay install` may own. The join holds all that they put there.
    await apply(pin, locked, { method: 'install', force: true, finalizers: 'add' });
  } catch (error) {
    // Two valid CRDs can have an invalid join: a kept CEL rule may cost too much under the other side's bounds.
    // If nothing was kept, it is the wanted CRD that is invalid, and that must stop the start.
    if (!hasStatus(error, 422) || kept.length === 0) throw error;
    return { conflicts: [`the server refuses their join (${error.message})`] };
  }
  return { kept };
}

/**
 * Leaves the live conversion settings out of the apply, unless this release sets them or has applied them before. The
 * server keeps them anyway while another manager owns them. Applying them would make us a second owner, and that
 * manager's next change of the CA would be a conflict.
 */
function withoutOthersConversion({ object, caller }: Pin, joined: CrdSpec, manifest: Fields): CrdSpec {
  const dropped = droppedFields(appliedFields(object, caller.fieldManager), manifest);
  const isOurs = specOf(manifest).conversion || field(field(dropped, 'spec'), 'conversion') !== undefined;
  return isOurs ? joined : { ...joined, conversion: undefined };
}

function reportConflicts(log: Logger, crd: string, conflicts: readonly string[]): void {
  log.error(
    { crd },
    `Left the CRD ${crd} as it is, because it cannot be joined with this release's: ${listed(conflicts)} ` +
      `The manager runs on, but the server drops any field that only this release has. ${FIX}`,
  );
}

function listed(lines: readonly string[]): string {
  const more = lines.length > MAX_LOGGED ? [`and ${lines.length - MAX_LOGGED} more`] : [];
  return `${[...lines.slice(0, MAX_LOGGED), ...more].join('; ')}.`;
}

function specOf(crd: Fields | KubeObject): CrdSpec {
  return field(crd, 'spec') as CrdSpec;
}

/** An outage is waited out, for as long as the manager's start may take. After a lost race, all is read and joined anew. */
function persistently<T>(caller: Caller, log: Logger, work: () => Promise<T>): Promise<T> {
  let lostRaces = 0;
  function shouldRetry(error: unknown): boolean {
    const lostRace = error instanceof IncarnationMismatchError || hasStatus(error, 409);
    if (lostRace ? ++lostRaces > MAX_LOST_RACES : !isTransient(error)) return false;
    log[lostRace ? 'debug' : 'warn'](
      `Installing the CRDs failed, and will be tried again. ${messageOf(error)}`,
    );
    return true;
  }
  return retrying(work, { baseMs: 100, maxMs: 5000, signal: signalOf(caller), shouldRetry });
}
