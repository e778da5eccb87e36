// What becomes of a child that no update can bring in line with its manifest.
//
// The server has no one way to say "immutable": a Job says so, a StatefulSet forbids "updates to spec", a RoleBinding
// "cannot change roleRef", and a custom kind says what its author likes. But a field is immutable exactly when the
// server refuses the manifest as an update and accepts it as a new object, and a dry run shows that.
import { createHash } from 'node:crypto';
import { fieldOf, summaryOf } from '../../../api/causes.ts';
import { handleOf } from '../../../client/handle.ts';
import type { Fields } from '../../../client/patches.ts';
import { sendWrite } from '../../../client/write.ts';
import { ApiError, isTaken } from '../../../model/errors.ts';
import { groupResourceOf, type Kind } from '../../../model/kind.ts';
import { kinds } from '../../../model/kinds.ts';
import { isApplied, removedByApply } from '../../../model/managed-fields.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { stringify } from '../../../util/exact-json.ts';
import { valueAt, without, type Path } from '../../../util/json.ts';
import type { Dependency } from '../../reads.ts';
import { describeChild, type Child, type DeadEnd } from './child.ts';
import { assertControlled } from './ownership.ts';
import { assertOwnerLives, type Teardown } from './teardown.ts';

const HOLD_DATA = new Set([
  '/persistentvolumeclaims',
  '/persistentvolumes',
  '/namespaces',
  'apiextensions.k8s.io/customresourcedefinitions',
]);

/** For each child that this process created under `recreate`: its uid, and a hash of the manifest. */
const creations = new WeakMap<Dependency, string>();

/**
 * Admission can add to a new object what no update may take away, as a RuntimeClass adds to a Pod's nodeSelector.
 * No update could then repair the new child either, so one that differed from this very manifest from the start is not
 * recreated. One that was right at first has been changed by someone since, and is.
 */
export function rememberCreation(child: Child): void {
  const { options, dependency, pin, fields } = child;
  if (options.recreate && !isApplied(fields, pin.object, pin.caller.fieldManager))
    creations.set(dependency, creationOf(child));
}

function creationOf({ pin, fields }: Child): string {
  return createHash('sha256')
    .update(`${pin.reference.uid} ${stringify(fields)}`)
    .digest('base64');
}

/** Deletes the child so that it can be created again, or throws the error that says why not. */
export async function deleteForRecreation(child: Child, deadEnd: DeadEnd, teardown: Teardown): Promise<void> {
  const { pin, options, reconcile } = child;
  const { refusal, causes } = deadEnd;
  // A webhook or a policy names no field. Deleting the child would be a way around it.
  if (!causes.every(({ field }) => field)) throw refusal;
  const fields = [...new Set(causes.map((cause) => fieldOf(cause) ?? 'a field'))].join(', ');
  const failure = (fix: string) => {
    const { statusCode, reason, about } = refusal;
    const message = `Cannot change ${fields} of ${describeChild(child)}. ${omissionIn(child, deadEnd)}${fix} The server says: ${summaryOf(causes)}.`;
    return new ApiError(message, { statusCode, reason, about, causes });
  };

  try {
    // A live value that clashes with the rest of the manifest is no immutable field, so that form is tried too.
    for (const manifest of options.initialOnly?.length ? [deadEnd.manifest, child.fields] : [child.fields])
      await teardown.guard(pin.kind, pin.reference, () => createInDryRun(child, manifest));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // With a 422 the manifest itself is at fault, and the first refusal says how.
    if (!options.recreate || (error.statusCode === 422 && isSame(error, deadEnd))) throw refusal;
    throw failure(`It is not recreated, as the new one would be refused. ${error.message}`);
  }

  const assertExpendable = (live: KubeObject) => {
    if (!holdsData(pin.kind, live)) return;
    throw failure(
      'Deleting it would delete data, so recreate never does. Keep the old value, or give the child another name.',
    );
  };
  assertExpendable(pin.object);
  if (!options.recreate)
    throw failure(
      'It is immutable: pass { recreate: true } to applyChild to have the child replaced, or give it another name.',
    );
  if (creations.get(child.dependency) === creationOf(child))
    throw failure(
      'It was created from this very manifest, so recreate cannot help. Put in the manifest what admission adds, or use initialOnly.',
    );

  // If the owner has just been deleted so as to orphan its children, this child is meant to outlive it.
  await assertOwnerLives(reconcile);
  const deleted = await handleOf(pin).deleteIf(async (live) => {
    await assertControlled(child, live);
    assertExpendable(live);
    return !live.metadata.deletionTimestamp;
  });
  if (deleted)
    reconcile.log.info(`Deleted ${describeChild(child)} to create it again, as ${fields} cannot be changed.`);
}

/** A field can stand in the way by being left out, as after a takeover. The server then blames only what holds it. */
function omissionIn({ pin: { object, caller }, fields }: Child, { causes }: DeadEnd): string {
  const isBlamed = (name: string) => causes.some(({ field = '' }) => `${name}.`.startsWith(`${field}.`));
  const names = removedByApply(object, fields, { fieldManager: caller.fieldManager, from: [] })
    .map(({ name }) => name)
    .filter(isBlamed);
  if (names.length === 0) return '';
  return `The manifest would remove ${names.slice(0, 5).join(', ')}; to keep the child, state the live values there. `;
}

function isSame(error: ApiError, { causes }: DeadEnd): boolean {
  return summaryOf(error.causes) === summaryOf(causes);
}

function holdsData(kind: Kind, live: KubeObject): boolean {
  const claimPolicy = valueAt(live, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted']);
  return HOLD_DATA.has(groupResourceOf(kind)) || claimPolicy === 'Delete';
}

/** The server finds that the name is taken only after validation and admission, so that refusal means yes. */
async function createInDryRun({ pin }: Child, fields: Fields): Promise<void> {
  const { caller, kind, reference, object } = pin;
  const held =
    groupResourceOf(kind) === groupResourceOf(kinds.Service) ? allocationsHeldBy(object, fields) : [];
  const identity = [
    ['metadata', 'uid'],
    ['metadata', 'resourceVersion'],
  ];
  const body = stringify(without(fields, [...identity, ...held]), fields);
  try {
    await sendWrite(caller, {
      verb: 'create',
      method: 'create',
      kind,
      target: reference,
      body,
      dryRun: true,
    });
  } catch (error) {
    if (!isTaken(error)) throw error;
  }
}

/** The addresses and node ports in a Service's manifest that the old Service has, and that its deletion will free. */
function allocationsHeldBy(service: KubeObject, manifest: Fields): Path[] {
  const pathsIn = (object: unknown): Path[] => [
    ['spec', 'clusterIP'],
    ['spec', 'clusterIPs'],
    ['spec', 'healthCheckNodePort'],
    ...((valueAt(object, ['spec', 'ports']) ?? []) as unknown[]).map((_, i) => [
      'spec',
      'ports',
      i,
      'nodePort',
    ]),
  ];
  const held = new Set(pathsIn(service).map((path) => String(valueAt(service, path))));
  return pathsIn(manifest).filter((path) => held.has(String(valueAt(manifest, path))));
}
