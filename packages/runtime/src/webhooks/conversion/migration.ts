// Rewrites the objects of a kind after its stored version has changed, so that the old version can be removed one day.
//
// The API server converts an object only when it is written, and `status.storedVersions` names every version that some
// object may still be stored in. So the leader:
//
//   1. waits a moment, since a request that began before the CRD changed still stores the old version;
//   2. patches each object, locked on its uid and resourceVersion. The patch restates `managedFields` in the new
//      version, because one entry of a removed version would fail every later apply;
//   3. trims `storedVersions`, unless the CRD has changed since step 1.
//
// `storedVersions` is the only record, so the next leader resumes by starting again. The server does not write an
// object that is migrated already.
import type { Logger } from 'pino';
import { listObjects } from '../../api/objects.ts';
import { readLive, signalOf, until, type Caller } from '../../client/caller.ts';
import { pinned } from '../../client/patches.ts';
import { Pin, versionConflict } from '../../client/pin.ts';
import { fieldOf, itemsOf } from '../../crd/change/shape.ts';
import { LIST_KEYS, LIST_TYPE, MAP_TYPE, type Structural } from '../../crd/schema.ts';
import { mapConcurrently } from '../../util/concurrently.ts';
import type { Crd } from '../../install/established.ts';
import type { Runnable } from '../../manager/runnable.ts';
import { hasStatus, IncarnationMismatchError, messageOf } from '../../model/errors.ts';
import { kinds } from '../../model/kinds.ts';
import { translateEntries, type Layout } from '../../model/managed-fields/versions.ts';
import { keyOf, referenceTo, type KubeObject, type Reference } from '../../model/objects.ts';
import { sameJson } from '../../util/json.ts';
import { setTimer } from '../../util/clock.ts';
import { abortable, retrying } from '../../util/wait.ts';
import { convert } from './convert.ts';
import { withBigInts } from './route.ts';
import { schemaOf, storageOf, versionOf, type VersionedKind } from './versioned-kind.ts';

/** As long as the API server itself gives the requests that began under a CRD's previous definition. */
const SETTLE_MS = 5000;
const CRD = kinds.CustomResourceDefinition;

/** It runs beside the controllers, and does not hold up their start. */
export function migration(versioned: readonly VersionedKind[], leader: Caller, logger: Logger): Runnable {
  return {
    needsLease: true,
    start(signal) {
      for (const kind of versioned) {
        const log = logger.child({ crd: kind.hub.crd.metadata.name });
        function shouldRetry(error: unknown): boolean {
          if (signal.aborted) return false;
          const fix = hasStatus(error, 403)
            ? " To get the rights, state 'storage' on a version and run `belay manifests` again."
            : '';
          log.warn(
            `Migrating the stored ${kind.hub.plural} failed, and will be tried again. ${messageOf(error)}${fix}`,
          );
          return true;
        }
        const options = { baseMs: 1000, maxMs: 300_000, signal, shouldRetry };
        // It rejects only once the term is over.
        retrying(() => migrate(kind, until(leader, signal), log), options).catch(() => {});
      }
    },
  };
}

/** Whether the release needs the rights to migrate. Versions that differ only in name get them by stating `storage`. */
export function mayMigrate({ versions }: VersionedKind): boolean {
  return versions.some((each) => each.converters || each.storage !== undefined || !each.served);
}

async function migrate(kind: VersionedKind, caller: Caller, log: Logger): Promise<void> {
  const storage = storageOf(kind);
  const version = versionOf(storage);
  const crd = (await readLive(caller, CRD, kind.hub.crd.metadata)) as Crd | undefined;
  const known = [kind.hub, ...kind.versions].map(versionOf);
  const stored = crd?.status?.storedVersions ?? [];
  // After a rollback, the cluster may store versions that only the newer release can convert.
  const isOurs =
    crd?.spec.versions.find((each) => each.storage)?.name === version &&
    stored.every((name) => known.includes(name));
  const isTrimmed = sameJson(stored, [version]);
  // A version that is about to be removed may still be named in `managedFields`, though nothing is stored in it.
  if (!crd || !isOurs || (isTrimmed && kind.versions.every((each) => each.served))) return;

  const settled = Promise.withResolvers<void>();
  const cancel = setTimer(caller.clock, settled.resolve, SETTLE_MS);
  await abortable(settled.promise, signalOf(caller)).finally(cancel);

  // The objects are listed in an old version if one is served. Listing them in the new one would fail altogether if a
  // single object had fields that it cannot hold and that are too large for annotations.
  const isOld = (name: string) =>
    name !== version &&
    stored.includes(name) &&
    crd.spec.versions.some((each) => each.name === name && each.served);
  const old = [kind.hub, ...kind.versions].find((each) => isOld(versionOf(each)));
  const selection = { kind: old ?? storage, metadataOnly: true };
  const { items } = await listObjects(caller.connection, selection, signalOf(caller), ({ metadata }) =>
    referenceTo(metadata),
  );
  log.info(
    { objects: items.length, storedVersions: stored },
    `Migrating the stored ${storage.plural} to ${version}`,
  );
  // One object that cannot be written, as when a validator refuses it, must not keep the others from being migrated.
  const failures: string[] = [];
  await mapConcurrently(items, (reference) =>
    migrateObject(kind, caller, reference).catch((error: unknown) => {
      signalOf(caller).throwIfAborted();
      if (!(error instanceof IncarnationMismatchError))
        failures.push(`${keyOf(reference)}: ${messageOf(error)}`);
    }),
  );
  if (failures.length > 0)
    throw new Error(
      `${failures.length} of ${items.length} could not be written, such as ${failures.sort()[0]}`,
    );

  const pin = new Pin(caller, CRD, crd);
  await pin.write('migrate', ({ metadata: { generation, resourceVersion } }) => {
    // If the CRD has changed, another version may have been the stored one for a while, and some objects written in it.
    if (generation !== crd.metadata.generation) throw new Error('The CRD has changed meanwhile.');
    const body = JSON.stringify(
      pinned({ metadata: { resourceVersion }, status: { storedVersions: [version] } }, pin.reference),
    );
    return {
      write: { verb: 'patch', format: 'merge', subresource: 'status', body },
      lostRace: versionConflict,
    };
  });
  log.info({ objects: items.length }, `Migrated the stored ${storage.plural} to ${version}`);
}

/** If the object has gone there is nothing to do, and its successor was stored in the new version from the start. */
async function migrateObject(kind: VersionedKind, caller: Caller, reference: Reference): Promise<void> {
  const live = await readLive(caller, storageOf(kind), reference);
  if (live?.metadata.uid !== reference.uid) return;
  await new Pin(caller, storageOf(kind), live).write('migrate', (object) => {
    const metadata = {
      resourceVersion: object.metadata.resourceVersion,
      managedFields: entriesInStorage(kind, object),
    };
    const body = JSON.stringify(pinned({ metadata }, reference));
    return { write: { verb: 'patch', format: 'merge', body }, lostRace: versionConflict };
  });
}

function entriesInStorage(kind: VersionedKind, stored: KubeObject): object[] | undefined {
  const object = withBigInts(stored as never);
  const isKnown = (apiVersion: string) =>
    [kind.hub, ...kind.versions].some((each) => each.apiVersion === apiVersion);
  return translateEntries(object as KubeObject, {
    objectIn: (apiVersion) => (isKnown(apiVersion) ? convert(kind, object, apiVersion) : undefined),
    convert: (part, apiVersion) =>
      convert(kind, { ...part, apiVersion, kind: object.kind }, object.apiVersion),
    layout: layoutOf(schemaOf(storageOf(kind))),
  });
}

function layoutOf(schema: Structural = {}): Layout {
  const isAtomicList = schema.type === 'array' && (schema[LIST_TYPE] ?? 'atomic') === 'atomic';
  return {
    isAtomic: isAtomicList || schema[MAP_TYPE] === 'atomic',
    keys: schema[LIST_KEYS] as string[] | undefined,
    of: (step) => layoutOf(typeof step === 'number' ? itemsOf(schema) : fieldOf(schema, step)),
  };
}
