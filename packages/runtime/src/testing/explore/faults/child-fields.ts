// Chooses which field of a child to edit, and tells whether the controllers evidently keep that field.
import { hasStatus } from '../../../model/errors.ts';
import { isKind } from '../../../model/kind.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { field, sameJson, toPointer, valueAt } from '../../../util/json.ts';
import { ignoredBy, isIgnored, LONG_RUNNING } from '../checks/tolerance.ts';
import { childrenOf } from '../run/children.ts';
import type { Entry } from '../run/ledger.ts';
import { bodyOf } from '../run/recording.ts';
import { storedBy } from '../run/requests.ts';
import type { Trial } from '../run/trial.ts';

/** These are often made once, and rightly never looked at again. */
const MADE_ONCE = new Set(['ControllerRevision', 'Job', 'Pod', 'Secret']);
/** Fields that a controller sets, unlike the many that the server fills in. */
const USUALLY_SET = new Set(['data', 'image', 'replicas', 'selector']);
const MAX_REFUSED_EDITS = 5;

interface Scalar {
  readonly path: readonly string[];
  readonly value: string | number;
}

interface Leaf extends Scalar {
  /**
   * Why the controllers evidently keep it, or should: they changed it after creating the child, or it is in the owner's
   * spec, or it was until an edit that has not reached the child.
   */
  readonly evidence: 'updated' | 'specified' | 'outdated' | undefined;
  /** It may be the key of its list item, as a port is. A server-side apply then takes the edited item for another's. */
  readonly mayBeKey: boolean;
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

/** Whether the controllers have asked to hear of changes to such a child. Watching it as their own kind is not that. */
export function isWatched({ kind: { plural } }: Entry, { controllers, recording }: Trial): boolean {
  const named = controllers.flatMap(({ owns = [], watches = [] }) => [...owns, ...watches]);
  return (
    named.some((each) => (isKind(each) ? each : each.kind).plural === plural) ||
    (recording.watched.has(plural) && controllers.every((controller) => controller.for.plural !== plural))
  );
}

/** Whether another child refers to it, as a Deployment does to a Secret that it mounts. */
export function isInUse({ object: { kind, metadata } }: Entry, trial: Trial): boolean {
  return [...childrenOf(trial).values()]
    .flatMap(({ object }) => (object.kind === kind ? [] : [...scalars(bodyOf(object), [])]))
    .some(
      ({ path, value }) =>
        value === metadata.name && toPointer(path).toLowerCase().includes(kind.toLowerCase()),
    );
}

/** Tries the fields that the controllers most plainly care about first. Many cannot be changed, which the server knows. */
export async function editSomeField(trial: Trial, child: Entry): Promise<Leaf | undefined> {
  const rank = ({ evidence, path, value, mayBeKey }: Leaf) => {
    if (evidence === 'outdated') return -1;
    if (evidence === 'updated') return 0;
    if (evidence) return mayBeKey ? 3 : typeof value === 'number' ? 2 : 1;
    return path.some((key) => USUALLY_SET.has(key)) ? 4 : 5;
  };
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

export function leavesOf(child: Entry, { ledger, initialOnly, points, setting }: Trial): Leaf[] {
  const { object, first, editedByScenario } = child;
  const owners = object.metadata.ownerReferences!.map(({ uid }) => uid);
  const specified = specifiedBy(owners.flatMap((uid) => ledger.entries.get(uid)?.object ?? []));
  const onceSpecified = specifiedBy(ledger.versions.filter(({ metadata }) => owners.includes(metadata.uid)));
  const sent = [...points.all.values()].flatMap(({ type, request }) =>
    type === 'write' && storedBy(request!)?.metadata.uid === object.metadata.uid ? [request!.body] : [],
  );
  const leafOf = (scalar: Scalar): Leaf => {
    const { path, value } = scalar;
    const mayBeKey = path.some((key) => /^\d+$/.test(key)) && !/^(image|value)$/.test(path.at(-1)!);
    const leaf = { ...scalar, mayBeKey, evidence: undefined };
    if (isMadeOnce(child) || field(object, 'immutable')) return leaf;
    // Items may have moved, so a key that differs from the first version's shows nothing.
    if (valueAt(first, path) !== value)
      return editedByScenario || mayBeKey ? leaf : { ...leaf, evidence: 'updated' };
    // The server copies some values, such as a Service's port to its targetPort, and nobody keeps the copy.
    if (!sent.some((body) => valueAt(body, path) === value)) return leaf;
    if (specified.some((each) => comesFrom(scalar, each))) return { ...leaf, evidence: 'specified' };
    return onceSpecified.some((each) => comesFrom(scalar, each)) ? { ...leaf, evidence: 'outdated' } : leaf;
  };
  // An index in `initialOnly` counts in the manifest, and the live list may be in another order.
  const anyItem = (pointer: string) => `${pointer}/`.replace(/\/\d+(?=\/)/g, '/*');
  const isLeftToOthers = (path: readonly string[]) =>
    isIgnored(
      { path: ['objects', object.kind, '', ...withItemNames(object, path)] },
      ignoredBy(setting.options),
    ) || [...initialOnly].some((each) => anyItem(object.kind + toPointer(path)).startsWith(anyItem(each)));
  return [...scalars(bodyOf(object), [])]
    .filter(({ path }) => !path.includes('metadata') && !isLeftToOthers(path))
    .map(leafOf)
    .filter(({ mayBeKey, evidence, path }) => !mayBeKey || (evidence && path.at(-1) !== 'name'));
}

function specifiedBy(owners: readonly KubeObject[]): Scalar[] {
  return owners.flatMap((owner) =>
    [...scalars(bodyOf(owner), [])].filter(({ value }) => value !== owner.metadata.name),
  );
}

/** A number as small as a count of replicas is often equal by chance, so its field must have the same name too. */
function comesFrom({ path, value }: Scalar, source: Scalar): boolean {
  if (typeof source.value === 'string')
    return source.value.length > 1 && String(value).includes(source.value);
  return String(value) === String(source.value) && (source.value > 9 || path.at(-1) === source.path.at(-1));
}

/** In `compare.ignore`, an item of a list goes by its name. */
function withItemNames(object: object, path: readonly string[]): string[] {
  return path.map((key, i) => {
    const name = /^\d+$/.test(key) && valueAt(object, [...path.slice(0, i + 1), 'name']);
    return typeof name === 'string' ? name : key;
  });
}

function* scalars(value: unknown, path: readonly string[]): Generator<Scalar> {
  if (typeof value === 'string' || typeof value === 'number') yield { path, value };
  else if (typeof value === 'object' && value !== null)
    for (const [key, child] of Object.entries(value)) yield* scalars(child, [...path, key]);
}
