import { TerminalError } from '../model/errors.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { stringify } from '../util/exact-json.ts';
import { changedKeys, isTooDeep, MAX_DEPTH } from '../util/json.ts';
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
    refuseTooDeep(method, object);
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

/** Terminal, since no retry can help until someone changes the object. */
function refuseTooDeep(method: string, object: KubeObject): void {
  if (!isTooDeep(object)) return;
  throw new TerminalError(
    `Cannot ${method} ${object.kind} ${keyOf(object.metadata)}: it is nested deeper than the limit of ${MAX_DEPTH} levels. ` +
      'Remove the deep field with a patch. Until then no finalizer can be added or removed.',
  );
}
