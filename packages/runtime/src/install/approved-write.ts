// The write of an existing object, which may take and remove only what the plan showed.
//
// Force is all or nothing, and so is a takeover. Without a lock, this could happen:
//   1. The plan shows that `.spec.replicas` is taken from an autoscaler, and a person approves it.
//   2. Someone sets the image by hand, or adds a variable with `kubectl apply`.
//   3. The forced apply reverts the image, and the takeover removes the variable. Nobody was shown either.
// So such a write is locked on a version of the object that has been checked against the plan. If another writer comes
// first, the newer version is checked.
import type { Pin } from '../client/pin.ts';
import { ApiError, hasStatus, type StatusCause } from '../model/errors.ts';
import { removedByApply } from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { sameJson } from '../util/json.ts';
import { labelOf, type Target } from './bundle.ts';
import { changesBetween, fieldName, type Change } from './changes.ts';
import {
  applyManifest,
  contentOf,
  differOnlyInStatus,
  preview,
  sameContent,
  type Preview,
} from './preview.ts';
import { takeoverWarnings } from './takeover.ts';

const CONFLICT = 'FieldManagerConflict';

/** `schemaChanged` says that the kind's CRD was written after the plan, which can change what conflicts. */
export async function writeApproved(
  pin: Pin,
  target: Target,
  approved: Preview,
  schemaChanged: boolean,
): Promise<void> {
  const { manifest } = target;
  const { fieldManager } = pin.caller;
  const { takes, takesFieldsFrom } = approved;

  // Without force the server itself refuses a conflict. That needs no lock, so a busy object cannot hold it up.
  if (takes.length === 0 && takesFieldsFrom.length === 0 && !approved.guard) {
    refuseNewRemovals(pin.object, target, approved, fieldManager);
    try {
      await applyManifest(pin, manifest, {});
      return;
    } catch (error) {
      if (!hasStatus(error, 409) || !error.causes.some(({ reason }) => reason === CONFLICT)) throw error;
    }
  }

  let checked = approved.validated && !schemaChanged ? approved.before : undefined;
  // The approved diff is exact only if the server made it, under the present schema, and no takeover warning says that
  // it may miss fields. Only an exact diff is compared with the new one.
  const isExact = checked !== undefined && takeoverWarnings(approved.before, takesFieldsFrom).length === 0;
  async function judge(live: KubeObject): Promise<boolean> {
    refuseNewRemovals(live, target, approved, fieldManager);
    await approved.guard?.(live);
    if (checked && differOnlyInStatus(checked, live, [fieldManager, ...takesFieldsFrom])) return true;
    const now = await preview(pin, manifest, () => takesFieldsFrom);
    refuseNewConflicts(now, target, approved);
    if (isExact) refuseNewRemovalsInDiff(now, target, approved);
    checked = now.before;
    return true;
  }
  await applyManifest(pin, manifest, { force: true, judge, takeFieldsFrom: takesFieldsFrom });
}

export function refuseNewRemovals(
  live: KubeObject,
  target: Target,
  approved: Preview,
  fieldManager: string,
): void {
  const shown = new Set(approved.deletes);
  const fresh = removedByApply(live, target.manifest, { fieldManager, from: approved.takesFieldsFrom })
    .map(({ name }) => name)
    .filter((name) => !shown.has(name));
  if (fresh.length > 0) refuse(target, `remove ${fresh.map((name) => `.${name}`).join(', ')}`, []);
}

/**
 * The server counts an atomic list, such as a Role's rules, as one field. So an item that its owner adds after the plan
 * is neither a new conflict nor a new field, and only the diff shows that the apply would remove it.
 */
function refuseNewRemovalsInDiff(now: Preview, target: Target, approved: Preview): void {
  const removals = ({ before, after }: Preview) =>
    changesBetween(contentOf(before), contentOf(after))
      .filter(({ type }) => type === 'remove')
      .map(({ path }) => path);
  // The diff names a whole map when its last entry goes, and so a path may have become longer or shorter.
  const overlap = (a: Change['path'], b: Change['path']) =>
    sameJson(a.slice(0, b.length), b.slice(0, a.length));
  const shown = removals(approved);
  const fresh = removals(now).filter((path) => !shown.some((other) => overlap(path, other)));
  if (fresh.length > 0) refuse(target, `remove ${fresh.map(fieldName).join(', ')}`, []);
}

function refuseNewConflicts(now: Preview, target: Target, approved: Preview): void {
  // A plan that the server could not try lists no conflicts, but it did show the takeover and the values that change.
  const covered = sameContent(approved.before, now.before) ? approved.takesFieldsFrom : [];
  const fresh = now.takes.filter(
    ({ field, manager }) =>
      !covered.includes(manager) &&
      !approved.takes.some((take) => take.field === field && take.manager === manager),
  );
  if (fresh.length === 0) return;
  refuse(
    target,
    `take ${fresh.map(({ field, manager }) => `${field} from "${manager}"`).join(', ')}`,
    fresh.map(({ field, manager }) => ({ reason: CONFLICT, field, message: `conflict with "${manager}"` })),
  );
}

function refuse(target: Target, deed: string, causes: StatusCause[]): never {
  throw new ApiError(
    `Refused to install ${labelOf(target.kind.kind, target)}: that would now ${deed}, which the plan did not show.`,
    { statusCode: 409, reason: 'Conflict', causes },
  );
}
