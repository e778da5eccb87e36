// Chooses which field of a child to edit, and tells whether the controllers evidently keep that field.
import { hasStatus } from '../../../model/errors.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { field, sameJson, toPointer } from '../../../util/json.ts';
import { LONG_RUNNING } from '../checks/tolerance.ts';
import type { Entry } from '../run/ledger.ts';
import { bodyOf } from '../run/recording.ts';
import type { Trial } from '../run/trial.ts';

/** These are often made once, and rightly never looked at again. */
const MADE_ONCE = new Set(['ControllerRevision', 'Job', 'Pod', 'Secret']);
/** Fields that a controller sets, unlike the many that the server fills in. */
const USUALLY_SET = new Set(['data', 'image', 'replicas', 'selector']);
const MAX_REFUSED_EDITS = 5;

interface Leaf {
  readonly path: readonly string[];
  readonly value: string | number;
  /** Why the controllers evidently keep it: they changed it after creating the child, or it is in the owner's spec. */
  readonly evidence: 'updated' | 'specified' | undefined;
}

export function isMadeOnce(child: Entry): boolean {
  return MADE_ONCE.has(child.object.kind) || isRecordOfThePast(child);
}

/** Such as the ConfigMap `shop-revision-2`. Nobody could write it again once the spec that it recorded is gone. */
export function isRecordOfThePast({ object, first }: Entry): boolean {
  const { name, generateName, ownerReferences = [] } = object.metadata;
  const ownPart = ownerReferences.reduce((rest, owner) => rest.replace(owner.name, ''), name);
  const isOneOfASeries = generateName !== undefined || /[-.][a-z]?[\da-f]*\d[\da-f]*$/.test(ownPart);
  return isOneOfASeries && !LONG_RUNNING.has(object.kind) && sameJson(bodyOf(first), bodyOf(object));
}

/** Tries the fields that the controllers most plainly care about first. Many cannot be changed, which the server knows. */
export async function editSomeField(trial: Trial, child: Entry): Promise<Leaf | undefined> {
  const rank = ({ evidence, path }: Leaf) =>
    evidence === 'updated' ? 0 : evidence ? 1 : path.some((key) => USUALLY_SET.has(key)) ? 2 : 3;
  const leaves = leavesOf(child, trial).sort((a, b) => rank(a) - rank(b));
  for (const leaf of leaves.slice(0, MAX_REFUSED_EDITS)) {
    // Downwards, since a controller may rightly refuse to scale back down.
    const changed = typeof leaf.value === 'number' ? Math.abs(leaf.value - 1) : `${leaf.value}-edited`;
    const value = child.object.kind === 'Secret' && leaf.path[0] === 'data' ? btoa('edited') : changed;
    const body = JSON.stringify([{ op: 'replace', path: toPointer(leaf.path), value }]);
    try {
      await trial.actor.write(child.kind, child.object, { verb: 'patch', format: 'jsonPatch', body });
      return { ...leaf, value };
    } catch (error) {
      if (!hasStatus(error, 400, 403, 422)) throw error;
    }
  }
  return undefined;
}

export function leavesOf(child: Entry, { ledger, initialOnly }: Trial): Leaf[] {
  const { object, first, editedByScenario } = child;
  const owners = object.metadata.ownerReferences!.flatMap(({ uid }) => ledger.entries.get(uid)?.object ?? []);
  const specified = owners
    .flatMap((owner) => [...scalars(bodyOf(owner), [])].filter(({ value }) => value !== owner.metadata.name))
    .flatMap(({ value }) => (typeof value === 'string' && value.length > 1 ? [value] : []));
  const evidenceFor = (path: readonly string[], value: string | number): Leaf['evidence'] => {
    if (isMadeOnce(child) || field(object, 'immutable')) return undefined;
    if (valueAt(first, path) !== value) return editedByScenario ? undefined : 'updated';
    return specified.some((each) => String(value).includes(each)) ? 'specified' : undefined;
  };
  // In a list, most fields identify their item. Changing one adds an item, which an apply rightly leaves alone.
  const isEditable = (path: readonly string[]) =>
    !path.includes('metadata') &&
    (!path.some((key) => /^\d+$/.test(key)) || /^(image|value)$/.test(path.at(-1)!));
  // An index in `initialOnly` counts in the manifest, and the live list may be in another order.
  const anyItem = (pointer: string) => `${pointer}/`.replace(/\/\d+(?=\/)/g, '/*');
  const isLeftToOthers = (path: readonly string[]) =>
    [...initialOnly].some((each) => anyItem(object.kind + toPointer(path)).startsWith(anyItem(each)));
  return [...scalars(bodyOf(object), [])]
    .filter(({ path }) => isEditable(path) && !isLeftToOthers(path))
    .map(({ path, value }) => ({ path, value, evidence: evidenceFor(path, value) }));
}

function* scalars(value: unknown, path: readonly string[]): Generator<Omit<Leaf, 'evidence'>> {
  if (typeof value === 'string' || typeof value === 'number') yield { path, value };
  else if (typeof value === 'object' && value !== null)
    for (const [key, child] of Object.entries(value)) yield* scalars(child, [...path, key]);
}

export function valueAt(object: KubeObject, path: readonly string[]): unknown {
  return path.reduce<unknown>(
    (node, key) => (Array.isArray(node) ? node[Number(key)] : field(node, key)),
    object,
  );
}
