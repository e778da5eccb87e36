// Finds the live objects that a change of their CRD would harm. Values are looked at, and never kept or shown.
import { listObjects } from '../api/objects.ts';
import { signalOf, type Caller } from '../client/caller.ts';
import { identityOf } from '../crd/change/checks.ts';
import { compareCrds } from '../crd/change/compare.ts';
import type { Change, CrdSpec, Key, Test } from '../crd/change/contract.ts';
import { ApiError } from '../model/errors.ts';
import { isOwned } from '../model/managed-fields.ts';
import { referenceTo, type KubeObject, type Reference } from '../model/objects.ts';
import { field, sameJson } from '../util/json.ts';
import { isRecord } from '../util/options.ts';
import type { CrdNarrowing } from './crd-narrowing.ts';
import { isEstablished, type Crd } from './established.ts';

type Path = readonly (string | number)[];

/** The search for the objects that one change affects. */
interface Search {
  readonly change: Change;
  readonly objects: Reference[];
  caveat: string | undefined;
  isUnlisted: boolean;
}

/** How long after a CRD changes some API server may still be storing objects under its previous schema. */
const SCHEMA_LAG_MS = 60_000;

/** The narrowings from the live CRD to `next`, each with the objects that it affects now. */
export async function findNarrowings(caller: Caller, live: Crd, next: Crd): Promise<CrdNarrowing[]> {
  const searches = compareCrds(live.spec as CrdSpec, next.spec as CrdSpec, live.status?.storedVersions)
    .filter(({ effect }) => effect)
    .map((change): Search => ({ change, objects: [], caveat: undefined, isUnlisted: false }));
  // A CRD that was never established has no objects.
  const probed = isEstablished(live) ? searches.filter(({ change }) => change.probe) : [];
  for (const [version, some] of Map.groupBy(probed, ({ change }) => change.probe!.version))
    await searchVersion(caller, live, version, some);

  return searches.flatMap(({ change: { version, path, description, effect, isDetail }, ...found }) => {
    const { objects, caveat, isUnlisted } = found;
    const losesData =
      (effect === 'data-lost' || effect === 'value-changed') && (isUnlisted || objects.length > 0);
    if (isDetail && objects.length === 0 && !losesData) return [];
    return { version, path, description, effect: effect!, objects, caveat, losesData };
  });
}

/** One pass over the objects serves all the searches, and holds one page at a time. */
async function searchVersion(caller: Caller, crd: Crd, version: string, searches: Search[]): Promise<void> {
  const needsValidator = searches.some(({ change }) => change.probe!.test.is === 'failing');
  const compile = needsValidator ? (await import('./crd-validator.ts')).createValidator() : undefined;
  const matchers = searches.map(({ change }) => matcherFor(change.probe!.test, crd, compile));

  function visit(object: KubeObject): void {
    const reference = referenceTo(object.metadata);
    for (const [index, search] of searches.entries()) {
      const { matches, caveat } = matchers[index]!;
      const found = [...valuesAt(object, search.change.probe!.keys, [])];
      if (!found.some(([value, path]) => matches(value, path, object))) continue;
      search.objects.push(reference);
      search.caveat = caveat;
    }
  }

  const { group, names, scope } = crd.spec;
  const kind = { ...names, apiVersion: `${group}/${version}`, namespaced: scope === 'Namespaced' };
  try {
    await listObjects(caller.connection, { kind }, signalOf(caller), visit);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Not the server's message: that of a failed conversion can quote an object.
    const caveat = `${names.plural}.${version}.${group} cannot be listed in all namespaces (${error.statusCode} ${error.reason})`;
    for (const search of searches) Object.assign(search, { caveat, isUnlisted: true });
  }
}

function* valuesAt(value: unknown, keys: readonly Key[], path: Path): Generator<[unknown, Path]> {
  const key = keys[path.length];
  if (value === undefined) return;
  if (key === undefined) yield [value, path];
  else if (typeof key === 'string') yield* valuesAt(field(value, key), keys, [...path, key]);
  else if ('items' in key) {
    for (const [index, item] of Array.isArray(value) ? value.entries() : [])
      yield* valuesAt(item, keys, [...path, index]);
  } else {
    for (const [name, entry] of isRecord(value) ? Object.entries(value) : [])
      if (!key.except.has(name)) yield* valuesAt(entry, keys, [...path, name]);
  }
}

interface Matcher {
  readonly matches: (value: unknown, path: Path, object: KubeObject) => boolean;
  /** Why an object that matches may not be affected after all. */
  readonly caveat?: string;
}

function matcherFor(test: Test, crd: Crd, compile?: (check: object) => (value: unknown) => boolean): Matcher {
  switch (test.is) {
    case 'present':
      return { matches: () => true };
    case 'null':
      return { matches: (value) => value === null };
    case 'lacking':
      return { matches: (value) => isRecord(value) && !Object.hasOwn(value, test.name) };
    case 'repeating':
      return { matches: (value) => Array.isArray(value) && hasRepeats(value, test.fields) };
    case 'unknown':
      return { matches: (value) => value !== null, caveat: test.because };
    case 'defaulted':
      return {
        matches: (value, path, object) =>
          sameJson(value, test.value) && !isOwned(object, path) && !hasDefaultsStored(object, crd),
        caveat: 'the API does not tell a stored value from a default',
      };
    case 'failing': {
      if (/"format":"/.test(JSON.stringify(test.check)))
        return matcherFor({ is: 'unknown', because: 'only the server can check a format' }, crd);
      // Compiling takes a while, and in a large schema most fields are in no object at all.
      let passes: ((value: unknown) => boolean) | undefined;
      return { matches: (value) => value !== null && !(passes ??= compile!(test.check))(value) };
    }
  }
}

function hasRepeats(items: readonly unknown[], fields: readonly string[]): boolean {
  const keys = items.map((item) =>
    identityOf(fields.length > 0 ? fields.map((name) => field(item, name)) : item),
  );
  return new Set(keys).size < items.length;
}

/**
 * Whether the object's defaults are stored in etcd, and not merely filled in as it is read. Each write stores the
 * defaults that the CRD has at that time, so they are stored if the CRD has not changed since the last write.
 */
function hasDefaultsStored(object: KubeObject, crd: Crd): boolean {
  if (crd.metadata.generation === 1 && crd.spec.versions.length === 1) return true;
  return lastWriteOf(object) > lastWriteOf(crd) + SCHEMA_LAG_MS;
}

/** NaN if the object has no record of its writes. */
function lastWriteOf({ metadata: { managedFields = [] } }: KubeObject): number {
  const times = managedFields.map(({ time }) => Date.parse(String(time)));
  return times.length > 0 ? Math.max(...times) : NaN;
}
