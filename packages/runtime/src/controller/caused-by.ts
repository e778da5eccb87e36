// Whether one of our writes is what made a change. This is the judgement behind self-events.ts.
//
// Equal resourceVersions are not enough:
//
//   1. Someone edits the spec, which makes version 11.
//   2. Our handler, still looking at version 10, sends a patch that changes nothing.
//   3. The server answers it with the current version, 11.
//   4. The event for version 11 arrives. It matches our reply, but ignoring it would lose the edit.
//
// So for a patch, the change itself is compared with what was sent. In doubt the answer is no, which costs one
// needless reconcile and never a missed one.
import type { Change } from '../cache/informer.ts';
import { changedPointers, type JsonPatchOperation } from '../client/patches.ts';
import type { Write } from '../client/write-record.ts';
import { appliedFields, timestampsOf } from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { changedKeys, field, fromPointer, merged, sameJson } from '../util/json.ts';
import { isRecord } from '../util/options.ts';

const BOOKKEEPING = new Set(['resourceVersion', 'managedFields', 'generation']);

/**
 * The one of the change's candidate writes that made it, if that is certain and `isOwn` holds for it. Otherwise
 * `with-our-write` if such a patch got this very version, with changes that it did not ask for, as a webhook makes.
 */
export async function causeOf(
  change: Change,
  isOwn: (write: Write) => boolean,
): Promise<Write | 'with-our-write' | 'foreign'> {
  const { candidateWrites, object } = change;
  const results = await Promise.all(candidateWrites.map(({ result }) => result));
  const sameVersion = candidateWrites.filter((_, i) => {
    const result = results[i]!;
    return (
      result.type === 'stored' && result.object.metadata.resourceVersion === object.metadata.resourceVersion
    );
  });
  // Reconciles of other objects share our field manager, so managedFields cannot tell their write from ours.
  const aloneInManager = sameVersion.every(isOwn);
  const ours = sameVersion.filter(
    (write) => isOwn(write) && write.base?.metadata.resourceVersion !== object.metadata.resourceVersion,
  );
  const cause = ours.find((write) => caused(write, change, aloneInManager));
  return cause ?? (ours.some(({ patch }) => patch) ? 'with-our-write' : 'foreign');
}

function caused(write: Write, { object, previous, source }: Change, aloneInManager: boolean): boolean {
  const { deletionTimestamp } = object.metadata;
  // The start of a deletion always gets a reconcile, since `finalize` has to be called.
  if (write.action === 'delete' || deletionTimestamp !== previous?.metadata.deletionTimestamp) return false;
  // A create, or a PUT that was locked on the version before: nobody else can have made this version.
  if (!write.patch) return true;
  if (!previous || source.metadataOnly) return false;
  const sent: unknown = JSON.parse(write.patch.body);
  const explained =
    write.patch.format === 'jsonPatch'
      ? isCovered(changedPointers(sent as JsonPatchOperation[]).map(fromPointer), previous, object, [])
      : isAskedFor(withSecretData(sent), previous, object, []);
  return explained || (aloneInManager && serverCredits(write, previous, object));
}

export function isBookkeeping(path: readonly string[]): boolean {
  return path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(path[1]!);
}

function everyChangedField(before: unknown, after: unknown, test: (key: string) => boolean): boolean {
  return changedKeys(isRecord(before) ? before : {}, after ?? {}).every(test);
}

/** For a JSON patch: whether all that differs lies below the paths of its operations. */
function isCovered(roots: string[][], before: unknown, after: unknown, path: string[]): boolean {
  if (isBookkeeping(path)) return true;
  const onTheWay = roots.filter((root) => path.every((key, i) => i >= root.length || key === root[i]));
  // An operation can shift the items of a list, so a path into one stands for all of it.
  if (onTheWay.some((root) => root.length <= path.length || Array.isArray(after ?? before))) return true;
  return (
    isRecord(after ?? before) &&
    everyChangedField(before, after, (key) =>
      isCovered(onTheWay, field(before, key), field(after, key), [...path, key]),
    )
  );
}

/** For a patch that is shaped like the object: whether all that differs is in `sent`. */
function isAskedFor(sent: unknown, before: unknown, after: unknown, path: string[]): boolean {
  if (isBookkeeping(path)) return true;
  if (sent === null) return after === undefined;
  if (Array.isArray(after)) {
    // The stored list has our items, so if it is no longer than ours, it has nobody else's.
    if (!Array.isArray(sent) || sent.length !== after.length) return false;
    if (!Array.isArray(before) || before.length !== after.length || sameJson(sent, after)) return true;
    return after.every(
      (item, i) => sameJson(before[i], item) || isAskedFor(sent[i], before[i], item, [...path, String(i)]),
    );
  }
  // The reply came after our write, so a field that we sent holds our value, however the server spells it.
  if (!isRecord(after ?? before)) return sent !== undefined;
  return everyChangedField(before, after, (key) =>
    isAskedFor(field(sent, key), field(before, key), field(after, key), [...path, key]),
  );
}

/** A Secret's stringData is stored in its data. */
function withSecretData(sent: unknown): unknown {
  return field(sent, 'stringData') ? merged({ data: field(sent, 'stringData') }, sent) : sent;
}

/** Defaults change more than was asked for. But the server notes in managedFields whose write changed something. */
function serverCredits({ fieldManager, patch }: Write, before: KubeObject, after: KubeObject): boolean {
  const old = timestampsOf(before, fieldManager);
  if (timestampsOf(after, fieldManager).some((timestamp) => !old.includes(timestamp))) return true;
  // Those times are whole seconds, so a second write within one leaves them alone. An apply that changed which fields
  // it owns still shows.
  return (
    patch?.format === 'apply' &&
    !sameJson(appliedFields(before, fieldManager), appliedFields(after, fieldManager))
  );
}
