// Brings an existing child in line with its manifest:
//
//   1. Adopt it if need be, and apply the manifest with force. That is nearly always all.
//   2. The server merges an apply with what others wrote, and the result can be invalid though the manifest is not:
//      a probe with two handlers, or `type: Recreate` beside a defaulted `rollingUpdate`. So if it refuses, find by dry
//      runs what stands in the way (client/obstacles.ts), remove that (repair.ts), and apply again.
//   3. If removing things does not help, that is a dead end, and recreate.ts takes over.
import { createHash } from 'node:crypto';
import { apply } from '../../../client/apply.ts';
import type { Fields } from '../../../client/patches.ts';
import { withAccountCleared } from '../../../client/service-account.ts';
import { hasStatus } from '../../../model/errors.ts';
import { createdWithoutApply, hasFieldsOf, isApplied, type Takeover } from '../../../model/managed-fields.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { stringify } from '../../../util/exact-json.ts';
import { withLiveValues } from './adapt.ts';
import { INTERIM_MANAGER, logDroppedFields, logRemoved, type Child, type DeadEnd } from './child.ts';
import { adoptIfWanted, assertControlled } from './ownership.ts';
import { rememberCreation } from './recreate.ts';
import { repair } from './repair.ts';
import { sign, withSignature } from './signature.ts';

export async function converge(child: Child): Promise<DeadEnd | undefined> {
  await adoptIfWanted(child);
  try {
    await applyManifest(child);
  } catch (error) {
    // Validation and policies refuse with 422, and a webhook by default with 400.
    if (!hasStatus(error, 400, 422)) throw error;
    const deadEnd = await repair(child, error, (live) =>
      withSignature(child.reconcile, withLiveValues(live, child.fields, child.options.initialOnly), live),
    );
    if (deadEnd) return deadEnd;
    await applyManifest(child);
  }
  await sign(child);
  return undefined;
}

/** In place of `converge`, for a child that has just been created from the manifest. */
export function noteCreation(child: Child): undefined {
  rememberCreation(child);
  rememberIfRespelled(child, withSignature(child.reconcile, child.fields));
  return undefined;
}

async function applyManifest(child: Child): Promise<void> {
  const { pin, dependency, options, reconcile } = child;
  const takeover = takeoverFor(child);

  // Each write is locked on the version that is judged here. Unlocked, its force would take back a child that has
  // just been given to another owner.
  const judge = async (live: KubeObject, body: Fields) => {
    await assertControlled(child, live);
    // A terminating child cannot be saved. Its removal will reconcile the owner again.
    if (live.metadata.deletionTimestamp) return false;
    if (hasFieldsOf(live, takeover)) return true;
    return !isApplied(body, live, takeover.fieldManager) && dependency.appliedHash !== hashOf(live, body);
  };
  await apply(pin, child.fields, {
    method: 'apply',
    force: true,
    finalizers: 'follow',
    takeFieldsFrom: takeover.from,
    adapt(live, manifest) {
      const fields = withLiveValues(live, manifest, options.initialOnly, takeover);
      return withSignature(reconcile, withAccountCleared(live, fields, takeover), live);
    },
    judge,
    onApplied(before, body) {
      rememberIfRespelled(child, body);
      logDroppedFields(child, before);
    },
    onFinalizersRemoved(names) {
      const removed = names.map((name) => `metadata.finalizers[${name}]`);
      logRemoved(child, 'info', removed, 'the manifest lacks that');
    },
  });
}

function takeoverFor({ pin, options, reconcile }: Child): Takeover {
  const { fieldManager } = pin.caller;
  const earlierSelf = createdWithoutApply(pin.object, fieldManager, reconcile.uid) ? [fieldManager] : [];
  return { fieldManager, from: [...(options.takeFieldsFrom ?? []), ...earlierSelf, INTERIM_MANAGER] };
}

/** If the server has respelled a value, `isApplied` would never hold. Remember that this version is right anyway. */
function rememberIfRespelled({ pin, dependency }: Child, sent: Fields): void {
  if (!isApplied(sent, pin.object, pin.caller.fieldManager))
    dependency.appliedHash = hashOf(pin.object, sent);
}

function hashOf({ metadata }: KubeObject, fields: Fields): string {
  return createHash('sha256')
    .update(`${metadata.resourceVersion} ${stringify(fields)}`)
    .digest('base64');
}
