// The two applies of an install: the dry run that makes a plan, and the write that keeps to it.
import { apply, type ApplyPolicy } from '../client/apply.ts';
import type { Pin } from '../client/pin.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import type { KubeObject } from '../model/objects.ts';
import { labelOf, type Target } from './bundle.ts';

/** A field that another manager owns, and that the manifest sets to another value. */
export interface Takeover {
  /** Such as `'.spec.replicas'`. */
  readonly field: string;
  readonly manager: string;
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

  // Force is all or nothing. So the conflicts are listed after a version has been read, and the forced apply is
  // locked on that version: if it is still the latest, no conflict has come since.
  const judge = async () => {
    await send(pin, target, { dryRun: true }).catch(refuseUnapproved);
    return true;
  };
  await send(pin, target, {}).catch(async (error: unknown) => {
    refuseUnapproved(error);
    await send(pin, target, { force: true, judge });
  });
}

function send(pin: Pin, { manifest }: Target, policy: Partial<ApplyPolicy>): Promise<KubeObject> {
  return apply(pin, manifest, { method: 'install', finalizers: 'add', origin: manifest, ...policy });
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
