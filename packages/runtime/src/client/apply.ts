// Server-side apply, for `handle.apply`, `applyChild` and the installer. They differ only in their `ApplyPolicy`.
import type { Kind } from '../model/kind.ts';
import { appliedFinalizers, finalizersOf, hasFieldsOf, takeOver } from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { stringify } from '../util/exact-json.ts';
import { sameJson } from '../util/json.ts';
import { isRecord, show } from '../util/options.ts';
import { jsonAsYaml } from './json-as-yaml.ts';
import { lockOf, pinned, refuseFinalizers, toFields, type Fields } from './patches.ts';
import { versionConflict, type Pin } from './pin.ts';
import { update } from './update.ts';

export interface ApplyPolicy {
  /** The method that the user called, for errors and metrics. */
  readonly method: string;
  readonly dryRun?: boolean | undefined;
  readonly force?: boolean | undefined;
  readonly subresource?: 'status' | undefined;
  /** The parsed JSON that knows the exact digits of the manifest's big integers. Default: the live object. */
  readonly origin?: unknown;
  /**
   * An apply that leaves out a finalizer removes it, and a PATCH that removes the last one can delete a later object
   * of the same name. So an apply always repeats exactly the finalizers that it owns. If the manifest has others:
   * - `refuse` throws;
   * - `add` adds the missing ones by a PUT after the apply;
   * - `follow` also removes the owned ones that the manifest has dropped. Its PUT comes first, so that a manifest which
   *   the server refuses does not hold up the object's deletion.
   */
  readonly finalizers: 'refuse' | 'add' | 'follow';
  /** Fits the manifest to the version that is about to be judged. */
  readonly adapt?: (live: KubeObject, manifest: Fields) => Fields;
  /**
   * Looks at the live object and says whether to send `body`, or throws. The apply is then locked on the version that
   * was judged, and if another writer comes first, the newer version is judged. A yes does not mean that `body` is
   * sent, since the takeover and the PUT ask too; `onApplied` tells that.
   */
  readonly judge?: (live: KubeObject, body: Fields) => boolean | Promise<boolean>;
  /**
   * These managers' fields become ours before the apply, so that it removes those that the manifest lacks. That takes a
   * write of its own, which `judge` is asked about too: it should say yes while `hasFieldsOf` does. Their finalizers go
   * only under `follow`. A dry run cannot show a takeover, so it leaves it out; `removedByApply` says what would go.
   */
  readonly takeFieldsFrom?: readonly string[] | undefined;
  /** Called after each apply that the server accepted, with the version that it started from. */
  readonly onApplied?: (before: KubeObject, body: Fields) => void;
  readonly onFinalizersRemoved?: (names: string[]) => void;
}

/** A takeover needs a round for each API version that its managers wrote in. More means that one is still writing. */
const TAKEOVER_ROUNDS = 5;

/** Applies a manifest from `applicable` to one incarnation. Resolves to the object as the apply left it. */
export async function apply(pin: Pin, manifest: Fields, policy: ApplyPolicy): Promise<KubeObject> {
  const { method, dryRun, subresource, takeFieldsFrom = [] } = policy;
  if (policy.finalizers === 'refuse' && !subresource) await refuseFinalizerChange(pin, manifest, method);
  const takeover = { fieldManager: pin.caller.fieldManager, from: dryRun ? [] : takeFieldsFrom };

  if (policy.finalizers === 'follow' && !dryRun) await putFinalizers(pin, manifest, policy);

  let stored: KubeObject | undefined;
  for (let round = 0; round < TAKEOVER_ROUNDS; round++) {
    if (hasFieldsOf(pin.object, takeover)) await takeFields(pin, manifest, policy, stored !== undefined);
    stored = await sendApply(pin, manifest, policy);
    if (!stored || !hasFieldsOf(stored, takeover)) break;
  }
  if (policy.finalizers !== 'add' || dryRun) return stored ?? pin.object;
  await putFinalizers(pin, manifest, policy);
  return pin.object;
}

/**
 * Rewrites `managedFields` and nothing else. The lock keeps it from erasing the record of a write that came between.
 * If the process dies before the apply, the fields are ours already, so the next apply removes them.
 */
async function takeFields(pin: Pin, manifest: Fields, policy: ApplyPolicy, justApplied: boolean) {
  const takeover = { fieldManager: pin.caller.fieldManager, from: policy.takeFieldsFrom ?? [] };
  await pin.write(policy.method, async (live) => {
    const managedFields = takeOver(live, takeover, justApplied);
    if (!managedFields) return undefined;
    if (policy.judge && !(await policy.judge(live, withOwnedFinalizers(pin, manifest, false))))
      return undefined;
    const { resourceVersion } = live.metadata;
    const body = stringify(pinned({ metadata: { managedFields, resourceVersion } }, pin.reference));
    return { write: { verb: 'patch', format: 'merge', body }, lostRace: versionConflict };
  });
}

/** Resolves to `undefined` if the judge says that there is nothing to send. */
async function sendApply(pin: Pin, manifest: Fields, policy: ApplyPolicy): Promise<KubeObject | undefined> {
  const { method, dryRun, force, subresource, judge } = policy;
  const usersLock = lockOf(manifest);
  let sent: [before: KubeObject, body: Fields] | undefined;
  const stored = await pin.write(method, async (live) => {
    const adapted = policy.adapt?.(live, manifest) ?? manifest;
    const fields = policy.finalizers === 'refuse' ? adapted : withOwnedFinalizers(pin, adapted, dryRun);
    if (judge && !(await judge(live, fields))) return undefined;
    const { resourceVersion } = live.metadata;
    // A custom resource's /status ignores the uid in an apply. Only a version that is known to be this uid's pins it.
    if (subresource && (usersLock ?? resourceVersion) !== resourceVersion)
      throw new TypeError(
        "apply on status can lock only on this handle's own resourceVersion; leave it out.",
      );
    const locks = Boolean(judge) || (subresource && !usersLock);
    const metadata = locks ? { ...fields.metadata, resourceVersion } : fields.metadata;
    const body = pinned({ ...fields, metadata }, pin.reference);
    const write = { ...applyRequest(body, policy.origin ?? live, force), subresource, dryRun };
    sent = [live, fields];
    return locks ? { write, lostRace: versionConflict } : { write };
  });
  if (stored && sent) policy.onApplied?.(...sent);
  return stored;
}

/** `origin` is where the big integers in `fields` were read from. */
export function applyRequest(fields: Fields, origin: unknown, force?: boolean) {
  return {
    verb: 'patch',
    format: 'apply',
    query: { force },
    body: jsonAsYaml(stringify(fields, origin)),
  } as const;
}

/** A manifest in the form that server-side apply wants. */
export function applicable(method: string, kind: Kind, manifest: unknown): Fields {
  const fields = toFields(method, manifest);
  for (const key of ['apiVersion', 'kind'] as const) {
    if (fields[key] !== undefined && fields[key] !== kind[key]) {
      throw new TypeError(
        `${method}: the manifest's ${key} is ${show(fields[key])}, but the kind's is '${kind[key]}'.`,
      );
    }
  }
  const { managedFields: _, ...metadata } = fields.metadata;
  const body = { ...fields, apiVersion: kind.apiVersion, kind: kind.kind, metadata };
  return kind.apiVersion === 'v1' && kind.kind === 'Secret' ? withEncodedData(body) : body;
}

/** The server would record `stringData` as ours and `data` as nobody's, so a dropped key would stay for ever. */
function withEncodedData({ stringData, ...secret }: Fields): Fields {
  if (!isRecord(stringData)) return secret;
  const encoded = Object.entries(stringData).map(([key, value]) => {
    if (typeof value !== 'string')
      throw new TypeError(`A Secret's stringData.${key} must be a string; quote it.`);
    return [key, Buffer.from(value).toString('base64')];
  });
  return { ...secret, data: { ...(secret['data'] as object), ...Object.fromEntries(encoded) } };
}

function finalizersIn({ metadata }: Fields): string[] {
  return (metadata['finalizers'] ?? []) as string[];
}

/** A dry run stores nothing, so it may show the finalizers that the PUT would add. */
function withOwnedFinalizers({ object, caller }: Pin, manifest: Fields, dryRun: boolean | undefined): Fields {
  const owned = appliedFinalizers(object, caller.fieldManager);
  const all = dryRun ? [...new Set([...owned, ...finalizersIn(manifest)])] : owned;
  return { ...manifest, metadata: { ...manifest.metadata, finalizers: all.length > 0 ? all : undefined } };
}

/**
 * Only the apply that creates an object ever adds a finalizer, so the set that a manager owns can only shrink. A stale
 * copy therefore never hides a removal, but it may show one that is none, so a live read comes before the refusal.
 */
async function refuseFinalizerChange(pin: Pin, manifest: Fields, method: string): Promise<void> {
  const changes = (object: KubeObject) =>
    !sameJson(appliedFinalizers(object, pin.caller.fieldManager).sort(), finalizersIn(manifest).toSorted());
  if (changes(pin.object) && changes(await pin.read(method))) refuseFinalizers(method);
}

async function putFinalizers(pin: Pin, manifest: Fields, policy: ApplyPolicy): Promise<void> {
  const wanted = finalizersIn(manifest);
  const next = (object: KubeObject) => {
    const { finalizers = [], deletionTimestamp } = object.metadata;
    const { fieldManager } = pin.caller;
    // Our own manager's other entry holds the finalizers from `addFinalizer`, which are not the manifest's to drop.
    const others = policy.takeFieldsFrom?.filter((manager) => manager !== fieldManager) ?? [];
    const owned = [...appliedFinalizers(object, fieldManager), ...finalizersOf(object, others)];
    const removable = policy.finalizers === 'follow' ? owned : [];
    const kept = finalizers.filter((name) => wanted.includes(name) || !removable.includes(name));
    // The server lets nobody add a finalizer to a terminating object.
    return [...new Set([...kept, ...(deletionTimestamp ? [] : wanted)])];
  };
  if (sameJson(next(pin.object), pin.object.metadata.finalizers ?? [])) return;
  let removed: string[] = [];
  await update(pin, policy.method, async (object) => {
    // `judge` is called only because it throws if the object is not ours to change. Its result is about the apply.
    await policy.judge?.(object, manifest);
    const finalizers = next(object);
    removed = object.metadata.finalizers?.filter((name) => !finalizers.includes(name)) ?? [];
    return { ...object, metadata: { ...object.metadata, finalizers } };
  });
  if (removed.length > 0) policy.onFinalizersRemoved?.(removed);
}
