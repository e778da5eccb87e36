// Converts one object between two versions, by way of the hub, and keeps the fields that the target version cannot
// hold.
//
// Each step converts the result back again. Whatever then differs from the source is what the target cannot hold, and
// goes into annotations. The opposite step puts those values back, unless an edit has overtaken them:
//
//   1. v2 says `every: { minutes: 2 }`, which v1 shows as `seconds: 120`. `minutes` is kept, as v1 would give it back
//      as `every: { seconds: 120 }`.
//   2. Someone sets `seconds: 30` through v1.
//   3. Putting `minutes` back would make it 150 seconds, and undo that edit. So a value is put back only if the result
//      still converts to what was written.
//
// A field that this release does not declare is kept as well. The API server has pruned the object by the cluster's CRD,
// so such a field is a newer release's, met in a rolling update or after a rollback.
import { withDefaults } from '../../crd/defaults.ts';
import type { Resource } from '../../crd/resource.ts';
import { lacksAppliedFields } from '../../model/managed-fields/versions.ts';
import type { ObjectMeta } from '../../model/objects.ts';
import { field, isContainer, sameJson } from '../../util/json.ts';
import { fitsLimit, fromAnnotations, toAnnotations, tooLargeLabel, type Annotations } from './annotations.ts';
import type { Converter, Parts } from './contract.ts';
import { fittedParts, runConverter } from './converter.ts';
import { differencesBetween, groupedAt, isDeclared, restored, type Difference } from './differences.ts';
import { schemaOf, storageOf, versionOf, type VersionedKind } from './versioned-kind.ts';

/** Its integers above 2^53 are bigints. A partial object may even lack its metadata. */
export interface Convertible extends Parts {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata?: ObjectMeta | null | undefined;
}

interface Step {
  readonly from: Resource;
  readonly to: Resource;
  readonly forth: Converter;
  readonly back: Converter;
  /** Whether the result may be on its way into etcd. */
  readonly isStored: boolean;
  readonly onUnreadable: ((annotation: string) => void) | undefined;
}

export class UnknownVersionError extends Error {}

const unchanged = { toHub: (object: Parts) => object, fromHub: (object: Parts) => object };

export function convert(
  kind: VersionedKind,
  object: Convertible,
  apiVersion: string,
  onUnreadable?: Step['onUnreadable'],
): Convertible {
  const { hub } = kind;
  const [from, to] = [object.apiVersion, apiVersion].map((wanted) => {
    const version = kind.versions.find((each) => each.apiVersion === wanted);
    if (!version && wanted !== hub.apiVersion)
      throw new UnknownVersionError(
        `This replica does not know ${hub.kind} ${wanted}. It may be of an older release`,
      );
    return version && { version, ...(version.converters ?? unchanged) };
  });
  if (object.apiVersion === apiVersion) return object;
  const shared = { isStored: storageOf(kind).apiVersion === apiVersion, onUnreadable };
  const atHub = from
    ? step(object, { ...shared, from: from.version, to: hub, forth: from.toHub, back: from.fromHub })
    : object;
  return to
    ? step(atHub, { ...shared, from: hub, to: to.version, forth: to.fromHub, back: to.toHub })
    : atHub;
}

function step(object: Convertible, { from, to, forth, back, isStored, onUnreadable }: Step): Convertible {
  const metadata = object.metadata ?? {};
  // The label marks an object that was read without some fields, which did not fit into annotations. Storing it would
  // lose them. A read must not fail, though: anyone can set the label, and one such object would fail the whole list.
  if (isStored && metadata.labels?.[tooLargeLabel(versionOf(to))])
    throw new Error(
      `It has fields that ${from.apiVersion} cannot hold and that are too large for annotations, so a write through ` +
        `that version would lose them. Update or patch it through ${to.apiVersion}`,
    );
  const [fromSchema, toSchema] = [schemaOf(from), schemaOf(to)];
  const given = fittedParts(object, fromSchema, { keepsUndeclared: true });
  const source = fittedParts(given, fromSchema);
  const plain = runConverter(forth, source, toSchema);
  const convertBack = (parts: Parts) => runConverter(back, fittedParts(parts, toSchema), fromSchema);
  // Undeclared fields are copied to the same place in the result, since the newer release that added them may have
  // added them to both versions. If it has not, the server prunes them.
  const passedOn = differencesBetween(given, source, fromSchema).filter(
    ({ path }) => !isDeclared(path, toSchema),
  );

  const { differences, others, unreadable } = fromAnnotations(versionOf(to), metadata.annotations ?? {});
  for (const annotation of unreadable) onUnreadable?.(annotation);
  const withKept = (kept: readonly Difference[]) =>
    fittedParts(restored(plain, [...passedOn, ...kept], toSchema) as Parts, toSchema, {
      keepsUndeclared: true,
    });
  let parts = passedOn.length > 0 ? withKept([]) : plain;
  if (differences.length > 0) {
    const [written, baseline] = [source, convertBack(plain)].map((each) => withDefaults(each, fromSchema));
    // Converted back, each value must be as it was written, or as it would be with nothing restored.
    const keepsEdit = (kept: readonly Difference[]) => {
      try {
        return isEither(withDefaults(convertBack(withKept(kept)), fromSchema), written, baseline);
      } catch {
        // Nothing validates an annotation, so it may hold a value that the converter was never meant to get.
        return false;
      }
    };
    parts = withKept(mostThatPass(differences, keepsEdit));
  }

  const envelope = { apiVersion: to.apiVersion, kind: to.kind };
  // The server fills in defaults only for the version that it stores, and handlers count on them in any version. But a
  // default in the place of a field that an apply has cut out would tell the server that the field is to stay.
  const defaulted = withDefaults(parts, toSchema) as Parts;
  const isPartial = () =>
    !(metadata.name ?? metadata.generateName) ||
    lacksAppliedFields(object) ||
    lacksAppliedFields({ ...envelope, metadata, ...parts });
  if (!sameJson(defaulted, parts) && !isPartial()) parts = defaulted;

  const roundTrip = convertBack(parts);
  const rest = fromAnnotations(versionOf(from), others).others;
  const resultWith = (annotations: Annotations, labels = metadata.labels) => ({
    ...envelope,
    metadata: {
      ...metadata,
      labels,
      annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    } as ObjectMeta,
    ...parts,
  });
  // If one annotation for each field is too much, try one for each object or list that is missing as a whole.
  for (const whole of [false, true]) {
    const lost = differencesBetween(given, roundTrip, fromSchema, whole);
    const annotations = { ...rest, ...toAnnotations(versionOf(from), lost) };
    if (fitsLimit(annotations)) return resultWith(annotations);
  }
  if (isStored)
    throw new Error(
      `The fields that ${to.apiVersion} cannot hold do not fit into the 256 KiB that annotations may have. ` +
        `Make them smaller, or store the kind as ${from.apiVersion}`,
    );
  // To fail here would fail every list and watch of this version, over one object.
  return resultWith(rest, { ...metadata.labels, [tooLargeLabel(versionOf(from))]: 'true' });
}

/** Whether each value in `candidate` is the one that `a` or `b` has in that place. */
function isEither(candidate: unknown, a: unknown, b: unknown): boolean {
  if (sameJson(candidate, a) || sameJson(candidate, b)) return true;
  if (!isContainer(candidate)) return false;
  const lengthOf = (value: unknown) => (Array.isArray(value) ? value.length : undefined);
  if (![a, b].some((each) => isContainer(each) && lengthOf(each) === lengthOf(candidate))) return false;
  const at = (value: unknown, key: string) => (Array.isArray(value) ? value[Number(key)] : field(value, key));
  const keys = new Set([candidate, a, b].flatMap((each) => (isContainer(each) ? Object.keys(each) : [])));
  return [...keys].every((key) => isEither(at(candidate, key), at(a, key), at(b, key)));
}

/**
 * A large subset that passes, found by halving each set that fails. Values that only make sense together are usually
 * neighbours, so the halves follow the object's tree.
 */
function mostThatPass(all: Difference[], passes: (kept: readonly Difference[]) => boolean): Difference[] {
  let accepted: Difference[] = [];
  function attempt(candidates: Difference[], level: number): void {
    if (passes([...accepted, ...candidates])) return void (accepted = [...accepted, ...candidates]);
    let groups = [...groupedAt(candidates, level).values()];
    while (groups.length === 1 && candidates.some(({ path }) => path.length > level))
      groups = [...groupedAt(candidates, ++level).values()];
    if (groups.length === 1) return;
    const half = Math.ceil(groups.length / 2);
    attempt(groups.slice(0, half).flat(), level);
    attempt(groups.slice(half).flat(), level);
  }
  attempt(all, 0);
  return accepted;
}
