// What applying a manifest to an existing object would do. Everything here is a read or a dry run.
import { apply, type ApplyPolicy } from '../client/apply.ts';
import { testUid, type Fields } from '../client/patches.ts';
import type { Pin } from '../client/pin.ts';
import { staleAccountCopy, withAccountCleared } from '../client/service-account.ts';
import { hasStatus } from '../model/errors.ts';
import {
  mergeLocally,
  removedByApply,
  takenFields,
  type Takeover,
  type TakenField,
} from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { stringify } from '../util/exact-json.ts';
import { changedKeys, field, merged, sameJson, toPointer, without, type Path } from '../util/json.ts';
import { managersToTakeOver } from './takeover.ts';
import { withoutBookkeeping } from './view.ts';

export interface Preview {
  /** The version of the live object on which this preview is based. */
  readonly before: KubeObject;
  readonly after: KubeObject;
  readonly takes: readonly TakenField[];
  readonly takesFieldsFrom: readonly string[];
  /** The names of the fields that would be deleted, including those that the server then fills with a default. */
  readonly deletes: readonly string[];
  /** Whether `after` comes from the server. */
  readonly validated: boolean;
  /**
   * A further check of the live object, which throws to refuse the write. The write is locked on the resourceVersion
   * that passed the check.
   */
  readonly guard?: (live: KubeObject) => Promise<void>;
}

/** Chooses the managers to take over from. */
export type Managers = (object: KubeObject) => readonly string[];

const ATTEMPTS = 5;

export function applyManifest(pin: Pin, manifest: Fields, policy: Partial<ApplyPolicy>): Promise<KubeObject> {
  // The takeover is written before the apply, so at this point no other manager's fields are left to take.
  const ours = { fieldManager: pin.caller.fieldManager, from: [] };
  const adapt = (live: KubeObject, fields: Fields) => withAccountCleared(live, fields, ours);
  return apply(pin, manifest, { method: 'install', finalizers: 'add', origin: manifest, adapt, ...policy });
}

export function kubectlAnd(asked: readonly string[], fieldManager: string): Managers {
  return (object) => managersToTakeOver(object, fieldManager, asked);
}

/** Someone's write between the read and the dry run would show in the plan as if it were ours, so then both are repeated. */
export async function preview(pin: Pin, manifest: Fields, managers: Managers): Promise<Preview> {
  for (let attempts = 1; ; attempts++) {
    const result = await previewOnce(pin, manifest, managers);
    const { before, after } = result;
    if (after.metadata.resourceVersion === before.metadata.resourceVersion) return result;
    if (differOnlyInStatus(before, await pin.read('install')) || attempts === ATTEMPTS) return result;
  }
}

async function previewOnce(pin: Pin, manifest: Fields, managers: Managers): Promise<Preview> {
  const { fieldManager } = pin.caller;
  const before = pin.object;
  const guess = () => estimate(before, manifest, fieldManager, managers);
  let applied: KubeObject;
  try {
    applied = await applyManifest(pin, manifest, { dryRun: true, force: true });
  } catch (error) {
    // The manifest may be invalid only beside a field that the takeover removes, as `valueFrom` is beside `value`.
    if (!hasStatus(error, 422) || managers(before).length === 0) throw error;
    const estimated = guess();
    const after = await dryRunReplace(pin, before, estimated.after);
    return { ...estimated, after, takes: takenFields(before, after, fieldManager), validated: true };
  }

  // A takeover is a write of its own, so that dry run lacks it. What it would remove is removed here, and a second dry
  // run lets the server put back the defaults: whoever creates an object owns those too.
  // An object without managedFields gets them with its first apply, so the managers are looked for in both.
  const takesFieldsFrom = [...new Set([...managers(before), ...managers(applied)])];
  const takeover = { fieldManager, from: takesFieldsFrom };
  const leftovers = takesFieldsFrom.length > 0 ? removedByApply(applied, manifest, takeover) : [];
  const stripped = leftovers.length > 0 ? withoutDropped(applied, manifest, takeover, leftovers) : applied;
  const after = sameContent(applied, stripped) ? applied : await dryRunReplace(pin, before, stripped);
  const deletes = [...removedByApply(before, manifest, takeover), ...leftovers].map(({ name }) => name);
  const takes = takenFields(before, applied, fieldManager);
  return { before, after, takes, takesFieldsFrom, deletes, validated: true };
}

/** What an apply would store before defaults and admission, for when the server cannot be asked. */
export function estimate(
  before: KubeObject,
  manifest: Fields,
  fieldManager: string,
  managers: Managers,
): Preview {
  const takesFieldsFrom = managers(before);
  const takeover = { fieldManager, from: takesFieldsFrom };
  const { after, dropped } = mergedLocally(before, manifest, takeover);
  const deletes = dropped.map(({ name }) => name);
  return { before, after, takes: [], takesFieldsFrom, deletes, validated: false };
}

/** The object after the takeover and the apply, what they drop, and the parts about which the manifest says nothing. */
export function mergedLocally(before: KubeObject, manifest: Fields, takeover: Takeover) {
  const wanted = (manifest.metadata['finalizers'] ?? []) as string[];
  const finalizers = [...new Set([...(before.metadata.finalizers ?? []), ...wanted])];
  const metadata = { ...manifest.metadata, finalizers: finalizers.length > 0 ? finalizers : undefined };
  const dropped = removedByApply(before, manifest, takeover);
  const local = mergeLocally(
    withoutDropped(before, manifest, takeover, dropped),
    { ...manifest, metadata },
    takeover.fieldManager,
  );
  // Merging it into an empty object, as a merge patch, drops the manifest's nulls.
  return { after: merged({}, local.merged) as KubeObject, dropped, unstated: local.unstated };
}

/** What the server would make of `wanted`. This is a patch and not a PUT, so that planning needs no `update` verb. */
export async function dryRunReplace(pin: Pin, live: KubeObject, wanted: KubeObject): Promise<KubeObject> {
  const replace = (parent: string[], from: object, to: object, except: string[]) =>
    changedKeys(from, to)
      .filter((key) => !except.includes(key))
      .map((key) => {
        const value = field(to, key);
        return { op: value === undefined ? 'remove' : 'add', path: toPointer([...parent, key]), value };
      });
  // The resourceVersion is left as the server has it, so that a controller's status write cannot fail the plan.
  const operations = [
    ...replace([], live, wanted, ['metadata']),
    ...replace(['metadata'], live.metadata, wanted.metadata, ['resourceVersion', 'managedFields']),
  ];
  const body = stringify([testUid(pin.reference.uid), ...operations], wanted);
  const query = { fieldValidation: 'Strict' };
  const write = { verb: 'patch', format: 'jsonPatch', query, body, dryRun: true } as const;
  return (await pin.write('install', () => ({ write })))!;
}

function withoutDropped(
  object: KubeObject,
  manifest: Fields,
  takeover: Takeover,
  dropped: readonly { readonly path: Path }[],
): KubeObject {
  const paths = dropped.map(({ path }) => path);
  const copy = staleAccountCopy(object, manifest, takeover);
  return without(object, copy ? [...paths, copy] : paths) as KubeObject;
}

/** An object without its status and the server's bookkeeping. */
export function contentOf(object: KubeObject): Fields {
  return { ...withoutBookkeeping(object), status: undefined };
}

export function sameContent(a: KubeObject, b: KubeObject): boolean {
  return a === b || sameJson(contentOf(a), contentOf(b));
}

/** Whether the dry run left the object as it was, down to who owns its fields, and `live` is still that version. */
export function changesNothing(
  { before, after, takesFieldsFrom, validated }: Preview,
  live: KubeObject,
): boolean {
  return (
    validated && takesFieldsFrom.length === 0 && live === before && stringify(before) === stringify(after)
  );
}

/**
 * Whether two versions have the same content and the same field owners, so that an apply does the same to both.
 * What the managers in `ignoring` own is not compared.
 */
export function differOnlyInStatus(a: KubeObject, b: KubeObject, ignoring: readonly string[] = []): boolean {
  const owners = ({ metadata: { managedFields = [] } }: KubeObject) =>
    managedFields.filter(
      ({ manager = '', subresource }) => subresource !== 'status' && !ignoring.includes(manager),
    );
  return sameContent(a, b) && sameJson(owners(a), owners(b));
}
