// An apply removes a field only if its manager's last apply owned it. So to remove what another manager left behind,
// that manager's entry is first merged into our Apply entry, as if we had applied its fields ourselves.
import type { KubeObject } from '../objects.ts';
import {
  applyEntryOf,
  below,
  entriesOf,
  finalizersIn,
  membersOf,
  ownsNode,
  ROOT,
  storedAt,
  union,
  wantedAt,
  type Entry,
  type FieldAt,
  type FieldSet,
} from './field-set.ts';

export interface Takeover {
  readonly fieldManager: string;
  /** Whose entries to take. Naming `fieldManager` itself takes what it wrote by other means than an apply. */
  readonly from: readonly string[];
}

/** Whether these managers still own anything that `takeOver` would take. */
export function hasFieldsOf(object: KubeObject, takeover: Takeover): boolean {
  return entriesToTake(object, takeover).length > 0;
}

/** The object's finalizers that these managers own. A takeover leaves them where they are. */
export function finalizersOf(object: KubeObject, managers: readonly string[]): string[] {
  return entriesOf(object)
    .filter(({ manager }) => managers.includes(manager))
    .flatMap(({ fieldsV1 }) => finalizersIn(fieldsV1, object));
}

/**
 * The object's `managedFields` after one round of a takeover, or `undefined` if this round has nothing to take.
 *
 * An entry names fields in the shape of one API version, and only the server can convert it. So a round takes the
 * entries of one version, and an apply must follow each round. To take those of another version than its own, our entry
 * has to make room for them. That loses nothing only if the manifest was `justApplied`: the next apply claims it again.
 */
export function takeOver(object: KubeObject, takeover: Takeover, justApplied: boolean): Entry[] | undefined {
  const ours = applyEntryOf(object, takeover.fieldManager);
  const pending = entriesToTake(object, takeover);
  const inOurVersion = pending.find((entry) => entry.apiVersion === (ours ?? object).apiVersion);
  const first = inOurVersion ?? (!ours || justApplied ? pending[0] : undefined);
  if (!first) return undefined;

  const taken = pending.filter(({ apiVersion }) => apiVersion === first.apiVersion);
  const sets = taken.map((entry) => splitFinalizers(entry).rest);
  // Metadata has the same shape in all versions.
  const metadata = below(ours?.fieldsV1, 'metadata');
  if (ours?.fieldsV1 && inOurVersion) sets.push(ours.fieldsV1);
  else if (metadata) sets.push({ 'f:metadata': metadata });

  const others = entriesOf(object).flatMap((entry) => {
    if (!taken.includes(entry)) return entry === ours ? [] : [entry];
    const { finalizers } = splitFinalizers(entry);
    return finalizers ? [{ ...entry, fieldsV1: finalizers }] : [];
  });
  return [...others, { ...first, manager: takeover.fieldManager, operation: 'Apply', fieldsV1: union(sets) }];
}

/**
 * The fields that the takeover and then an apply of `manifest` would remove from `live`, finalizers aside.
 * A manager that created the object also owns its defaults. Those are listed, though the server fills them in again.
 * Of an entry in another API version, only the fields that have the same path in the version of `live` are found.
 */
export function removedByApply(live: KubeObject, manifest: object, takeover: Takeover): FieldAt[] {
  const applied = applyEntryOf(live, takeover.fieldManager);
  const ours = [...entriesToTake(live, takeover), ...(applied ? [applied] : [])];
  const theirs = entriesOf(live).flatMap((entry) => (ours.includes(entry) ? [] : (entry.fieldsV1 ?? [])));
  return removedBelow(union(ours.map((entry) => splitFinalizers(entry).rest)), theirs, manifest, live, ROOT);
}

function removedBelow(
  ours: FieldSet,
  theirs: readonly FieldSet[],
  wanted: unknown,
  live: unknown,
  parent: FieldAt,
): FieldAt[] {
  return membersOf(ours).flatMap((member) => {
    const stored = storedAt(member, live, parent);
    if (!stored) return [];
    const shared = theirs.flatMap((set) => set[member] ?? []);
    const wantedHere = wantedAt(member, wanted);
    // A field stays for as long as anyone owns something in it. A list item stays only if someone owns the item itself.
    const isHeld = member.startsWith('f:') ? shared.length > 0 : shared.some(ownsNode);
    if (wantedHere === undefined && !isHeld) return [stored.at];
    return removedBelow(ours[member]!, shared, wantedHere, stored.value, stored.at);
  });
}

function entriesToTake(object: KubeObject, { fieldManager, from }: Takeover): Entry[] {
  const ours = applyEntryOf(object, fieldManager);
  return entriesOf(object).filter(
    (entry) =>
      from.includes(entry.manager) &&
      !entry.subresource &&
      entry !== ours &&
      membersOf(splitFinalizers(entry).rest).length > 0,
  );
}

/** Finalizers never move to our entry, since the apply would then remove them, and no PATCH may do that. */
function splitFinalizers({ fieldsV1 = {} }: Entry): { finalizers?: FieldSet; rest: FieldSet } {
  const { 'f:metadata': metadata = {}, ...outside } = fieldsV1;
  const { 'f:finalizers': finalizers, ...inside } = metadata;
  const rest = membersOf(inside).length > 0 ? { ...outside, 'f:metadata': inside } : outside;
  return finalizers ? { finalizers: { 'f:metadata': { 'f:finalizers': finalizers } }, rest } : { rest };
}
