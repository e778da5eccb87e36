// The pinned applies of an install: the dry run that makes a plan, and the write that keeps to it.
import { ApiError, hasStatus } from '../model/errors.ts';
import { stringify } from '../util/exact-json.ts';
import type { KubeObject } from '../model/objects.ts';
import { handleOf } from '../client/handle.ts';
import { appliedFinalizers, pinned } from '../client/patches.ts';
import { versionConflict, type Pin, type PinnedWrite } from '../client/pin.ts';
import { labelOf, type Target } from './bundle.ts';

/** A field that another manager owns, and that the manifest sets to another value. */
export interface Takeover {
  /** Such as `'.spec.replicas'`. */
  readonly field: string;
  readonly manager: string;
}

interface Mode {
  readonly dryRun?: boolean;
  readonly force?: boolean;
  readonly resourceVersion?: string;
}

/** What an apply would store, and what it would have to take from others. */
export async function preview(pin: Pin, target: Target): Promise<{ after: KubeObject; takes: Takeover[] }> {
  try {
    return { after: await send(pin, target, { dryRun: true }), takes: [] };
  } catch (error) {
    const takes = conflictsIn(error);
    return { after: await send(pin, target, { dryRun: true, force: true }), takes };
  }
}

/** Applies the manifest, and takes no field from another manager but those in `approved`. */
export async function applyApproved(pin: Pin, target: Target, approved: readonly Takeover[]): Promise<void> {
  const refuseUnapproved = (error: unknown) => {
    const fresh = conflictsIn(error).filter(
      ({ field, manager }) => !approved.some((take) => take.field === field && take.manager === manager),
    );
    if (fresh.length > 0) throw newConflict(target, fresh, error as ApiError);
  };

  await send(pin, target, {}).catch(async (error: unknown) => {
    refuseUnapproved(error);
    // Force is all or nothing. So it is locked on a version that was read before the conflicts were listed:
    // if that version is still the latest, no conflict has come since.
    await pin.write('install', async (object) => {
      await send(pin, target, { dryRun: true }).catch(refuseUnapproved);
      const { resourceVersion } = object.metadata;
      return { write: request(pin, target, { force: true, resourceVersion }), lostRace: versionConflict };
    });
  });
  for (const name of finalizersOf(target)) {
    if (!pin.object.metadata.finalizers?.includes(name)) await handleOf(pin).addFinalizer(name);
  }
}

async function send(pin: Pin, target: Target, mode: Mode): Promise<KubeObject> {
  return (await pin.write('install', () => ({ write: request(pin, target, mode) })))!;
}

function request(pin: Pin, target: Target, { dryRun, force, resourceVersion }: Mode): PinnedWrite {
  // A PATCH that removes the last finalizer can delete a later object of the same name. So an apply repeats
  // exactly those that it owns, and new ones are added by PUT, where no later apply can drop them.
  const owned = ownedFinalizers(pin);
  const all = dryRun ? [...new Set([...owned, ...finalizersOf(target)])] : owned;
  const metadata = { ...target.manifest.metadata, resourceVersion, finalizers: all.length ? all : undefined };
  const fields = pinned({ ...target.manifest, metadata }, pin.reference);
  const body = stringify(fields, target.manifest);
  return {
    verb: 'patch',
    format: 'apply',
    query: { force },
    body,
    dryRun,
    intent: { fields, applied: true },
  };
}

function finalizersOf({ manifest }: Target): string[] {
  return (manifest.metadata['finalizers'] ?? []) as string[];
}

function ownedFinalizers({ object, scope }: Pin): string[] {
  const applied = appliedFinalizers(object, scope.fieldManager);
  return object.metadata.finalizers?.filter((name) => applied.includes(name)) ?? [];
}

/** Throws `error` again if it is anything but a conflict between field managers. */
function conflictsIn(error: unknown): Takeover[] {
  const causes = hasStatus(error, 409) ? error.causes : [];
  const conflicts = causes.filter(({ reason }) => reason === 'FieldManagerConflict');
  if (conflicts.length === 0) throw error;
  // The manager is given only in the message, which goes on with a time that changes with each of its writes.
  return conflicts.map(({ field = '', message = '' }) => ({
    field,
    manager: /"((?:\\.|[^"\\])*)"/.exec(message)?.[1] ?? message,
  }));
}

function newConflict(target: Target, fresh: Takeover[], cause: ApiError): ApiError {
  const fields = fresh.map(({ field, manager }) => `${field} from "${manager}"`).join(', ');
  return new ApiError(
    `Refused to install ${labelOf(target.kind.kind, target)}: that would now take ${fields}, which the plan did not show.`,
    { statusCode: 409, reason: 'Conflict', causes: cause.causes, cause },
  );
}
