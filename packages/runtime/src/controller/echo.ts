import type { Change } from '../cache/informer.ts';
import { changedKeys, field, merged, sameJson } from '../util/json.ts';
import type { KubeObject } from '../model/objects.ts';
import { isRecord } from '../util/options.ts';
import { appliedFields } from '../client/patches.ts';
import type { Intent, Write } from '../client/write-record.ts';

const BOOKKEEPING = new Set(['resourceVersion', 'managedFields', 'generation']);

/** The one of our writes that made this change, if that is certain. */
export async function causeOf(change: Change, isOwn: (write: Write) => boolean): Promise<Write | undefined> {
  const { suspects = [], object } = change;
  const results = await Promise.all(suspects.map(({ result }) => result));
  const claims = suspects.filter((_, i) => {
    const result = results[i]!;
    return (
      result.type === 'stored' && result.object.metadata.resourceVersion === object.metadata.resourceVersion
    );
  });
  // Runs for other objects share our field manager, so the server's stamp cannot tell their write from ours.
  const contested = !claims.every(isOwn);
  return claims.find((write) => isOwn(write) && caused(write, change, contested));
}

/**
 * Whether `write` is what made this change. Equal versions are not enough: a patch that changes nothing is answered
 * with the current version, which may be another writer's. When in doubt the answer is no, which costs one run.
 */
function caused(write: Write, { object, previous }: Change, contested: boolean): boolean {
  const { resourceVersion, deletionTimestamp } = object.metadata;
  if (write.base?.metadata.resourceVersion === resourceVersion) return false;
  if (deletionTimestamp !== previous?.metadata.deletionTimestamp) return false;
  // A create, or a write locked on the version before.
  if (!write.intent) return true;
  if (!previous) return false;
  return (
    explains(write.intent, write.intent.fields, previous, object, []) ||
    (!contested && serverCredits(write, previous, object))
  );
}

/** Whether all that differs between `before` and `after` was asked for. */
function explains(intent: Intent, sent: unknown, before: unknown, after: unknown, path: string[]): boolean {
  if (path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(path[1]!)) return true;
  if (intent.anything?.some((root) => isBelow(path, root, Array.isArray(after ?? before)))) return true;
  if (sent === null) return after === undefined;
  if (Array.isArray(after)) {
    // The stored list has our items, and if it is no longer than ours it has no others.
    if (!Array.isArray(sent) || sent.length !== after.length) return false;
    if (!Array.isArray(before) || before.length !== after.length || sameJson(sent, after)) return true;
    const items: unknown[] = sent;
    return after.every(
      (item, i) =>
        sameJson(before[i], item) || explains(intent, items[i], before[i], item, [...path, String(i)]),
    );
  }
  // The reply came after our write, so a field that we sent holds our value, however the server spells it.
  if (!isRecord(after ?? before)) return sent !== undefined;
  // A Secret's stringData is stored in its data.
  if (path.length === 0 && field(sent, 'stringData'))
    sent = merged({ data: field(sent, 'stringData') }, sent);
  return changedKeys(isRecord(before) ? before : {}, after ?? {}).every((key) =>
    explains(intent, field(sent, key), field(before, key), field(after, key), [...path, key]),
  );
}

/** Lists are compared whole, so a path into one stands for all of it. */
function isBelow(path: readonly string[], root: readonly string[], isList: boolean): boolean {
  return (
    (isList || path.length >= root.length) && path.every((key, i) => i >= root.length || key === root[i])
  );
}

/** Defaults and webhooks change more than was asked for. The server stamps the writer's entry in managedFields. */
function serverCredits({ fieldManager, intent }: Write, before: KubeObject, after: KubeObject): boolean {
  const stamps = ({ metadata }: KubeObject) =>
    (metadata.managedFields ?? [])
      .filter(({ manager }) => manager === fieldManager)
      .map(({ operation, subresource, time }) => `${operation} ${subresource} ${time}`);
  const old = stamps(before);
  if (stamps(after).some((stamp) => !old.includes(stamp))) return true;
  // Stamps are in whole seconds, but no other manager's write adds to or reshapes what we have applied.
  return (
    Boolean(intent?.applied) &&
    !sameJson(appliedFields(before, fieldManager), appliedFields(after, fieldManager))
  );
}
