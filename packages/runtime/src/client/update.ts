import type { KubeObject } from '../model/objects.ts';
import { stringify } from '../util/exact-json.ts';
import { changedKeys } from '../util/json.ts';
import { toFields } from './patches.ts';
import { versionConflict, type Pin } from './pin.ts';
import { refuseDroppedFields, refuseDroppedStatus } from './status.ts';

interface UpdateOptions {
  readonly dryRun?: boolean | undefined;
  readonly subresource?: 'status' | undefined;
}

/**
 * Replaces the object by what `next` makes of it, with a PUT that is locked on the uid and the resourceVersion.
 * If another writer comes first, `next` is asked again about the newer version. No change, no write.
 */
export async function update(
  pin: Pin,
  method: string,
  next: (object: KubeObject) => unknown,
  { dryRun, subresource }: UpdateOptions = {},
): Promise<KubeObject> {
  const stored = await pin.write(method, async (object) => {
    const draft = toFields(method, await next(object));
    const { resourceVersion } = object.metadata;
    const whole = { ...draft, metadata: { ...draft.metadata, ...pin.reference, resourceVersion } };
    const changed = changedKeys(object, whole);
    if (changed.length === 0) return undefined;
    if (subresource) refuseDroppedFields(method, changed);
    else if (changed.includes('status')) await refuseDroppedStatus(pin.caller, pin.kind, method);
    const body = stringify(whole, object);
    return { write: { verb: 'update', subresource, dryRun, body }, lostRace: versionConflict };
  });
  return stored ?? pin.object;
}
