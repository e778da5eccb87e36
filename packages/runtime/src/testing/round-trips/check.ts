import { withDefaults, problemWith } from '../../crd/defaults.ts';
import { optionsOf, type Resource } from '../../crd/resource.ts';
import { jsonSchemaOf } from '../../crd/source.ts';
import { messageOf } from '../../model/errors.ts';
import { isContainer } from '../../util/json.ts';
import * as is from '../../util/options.ts';
import { fromAnnotations } from '../../webhooks/conversion/annotations.ts';
import { aVersion, PARTS, type Parts, type Version } from '../../webhooks/conversion/contract.ts';
import { convert } from '../../webhooks/conversion/convert.ts';
import { describePath, differencesBetween, withoutMapKeys } from '../../webhooks/conversion/differences.ts';
import { schemaOf, versionOf } from '../../webhooks/conversion/versioned-kind.ts';

export interface RoundTripOptions {
  /** Default 1, so that a test gives the same result each time. */
  readonly seed?: number;
  /** How many objects to generate in each of the two versions. Default 100. */
  readonly runs?: number;
  /** Passes over generated objects that a CEL rule or a validator would refuse, since neither is run here. */
  readonly filter?: (object: {
    readonly apiVersion: string;
    readonly spec: unknown;
    readonly status?: unknown;
  }) => boolean;
}

/**
 * Tries a version's converters on objects that are generated from its schemas and the hub's, with no cluster. Rejects
 * with the smallest object that shows a mistake. Resolves to the fields that had to be kept in annotations, such as
 * `'v2 .spec.retries'`: compare those with what you expect, since a field that a converter forgets is among them.
 */
export async function checkRoundTrips(
  version: Version,
  options: RoundTripOptions = {},
): Promise<{ kept: string[] }> {
  if (!aVersion.test(version)) throw new TypeError(`checkRoundTrips takes ${aVersion.expected}.`);
  const rules = { seed: is.integer(-(2 ** 31), 2 ** 31), runs: is.integer(1), filter: is.func };
  is.checkOptions('checkRoundTrips', options, rules);
  const { seed = 1, runs = 100, filter = () => true } = options;
  const [fc, { arbitraryOf }] = await Promise.all([import('fast-check'), import('./arbitrary.ts')]);

  const skipUnless: (condition: boolean) => void = fc.pre;
  // These decide which fields a partial object lacks: about one in four.
  const dice = fc.array(fc.nat(3), { minLength: 31, maxLength: 31 });
  const kept = new Set<string>();
  for (const [from, to] of [
    [version.hub, version.alone],
    [version.alone, version.hub],
  ] as const) {
    const { spec, status } = optionsOf(from)!;
    const generated = fc.record({
      spec: arbitraryOf(jsonSchemaOf(spec, 'spec')),
      status: status
        ? fc.option(arbitraryOf(jsonSchemaOf(status, 'status')), { nil: undefined })
        : fc.constant(undefined),
    });
    const asStored = (parts: Parts) =>
      withDefaults(JSON.parse(JSON.stringify(parts)), schemaOf(from)) as { spec: unknown };
    /** fast-check goes on to ever smaller objects, so the last that failed is the smallest. */
    let failure: string | undefined;
    const property = fc.property(generated.map(asStored), dice, (parts, throws) => {
      skipUnless(!problemIn(parts, from) && filter({ apiVersion: from.apiVersion, ...parts }));
      let count = 0;
      try {
        for (const path of checkObject(version, from, to, parts)) kept.add(`${versionOf(from)} ${path}`);
        checkPartial(version, from, to, thinned(parts, () => throws[count++ % throws.length] === 3) as Parts);
      } catch (error) {
        failure = `${messageOf(error)}\nThe object, with seed ${seed}: ${JSON.stringify(parts)}`;
        throw error;
      }
    });
    await fc.assert(property, { seed, numRuns: runs }).catch((cause: unknown) => {
      const problem = failure ?? `too few generated objects are valid and pass 'filter'. ${messageOf(cause)}`;
      throw new Error(`checkRoundTrips: ${from.kind} ${versionOf(from)} to ${versionOf(to)}: ${problem}`, {
        cause,
      });
    });
  }
  return { kept: [...kept].sort() };
}

/** Returns the paths that went into annotations. */
function checkObject(version: Version, from: Resource, to: Resource, parts: Parts): string[] {
  const kind = { hub: version.hub, versions: [version] };
  const withoutKept = ({ apiVersion }: Resource, { spec, status }: Parts) => ({
    apiVersion,
    kind: from.kind,
    metadata: { name: 'generated' },
    spec,
    status,
  });
  const firstDifference = (a: Parts, b: Parts, resource: Resource) => {
    const [first] = differencesBetween(
      { spec: a.spec, status: a.status },
      { spec: b.spec, status: b.status },
      schemaOf(resource),
    );
    return first && describePath(first.path);
  };

  const there = convert(kind, withoutKept(from, parts), to.apiVersion);
  const problem = problemIn(there, to);
  if (problem) throw new Error(`the result is not valid: ${problem}.`);
  const lost = firstDifference(parts, convert(kind, there, from.apiVersion), from);
  if (lost) throw new Error(`${lost} does not survive the round trip.`);

  // This trip drops the annotations. They would restore the original values, and so hide two converters that disagree,
  // say about a unit, until someone edits the field.
  const back = convert(kind, withoutKept(to, there), from.apiVersion);
  const drifted = firstDifference(there, convert(kind, withoutKept(from, back), to.apiVersion), to);
  if (drifted)
    throw new Error(
      `toHub and fromHub disagree: ${drifted} changes when the result is converted back and forth.`,
    );
  return fromAnnotations(versionOf(from), there.metadata?.annotations ?? {}).differences.map(({ path }) =>
    describePath(withoutMapKeys(path, schemaOf(from))),
  );
}

function checkPartial(version: Version, from: Resource, to: Resource, parts: Parts): void {
  try {
    convert(
      { hub: version.hub, versions: [version] },
      { apiVersion: from.apiVersion, kind: from.kind, ...parts },
      to.apiVersion,
    );
  } catch (cause) {
    throw new Error(`a converter fails on the partial object ${JSON.stringify(parts)}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

function problemIn(object: Parts, resource: Resource): string | undefined {
  const { properties = {} } = schemaOf(resource);
  const problems = PARTS.map((part) => {
    if (object[part] === undefined) return part === 'spec' ? 'it has no spec' : undefined;
    return problemWith(object[part], properties[part]!, part);
  });
  return problems.find(Boolean);
}

function thinned(value: unknown, drops: () => boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => thinned(item, drops));
  if (!isContainer(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) => (drops() ? [] : [[key, thinned(child, drops)]])),
  );
}
