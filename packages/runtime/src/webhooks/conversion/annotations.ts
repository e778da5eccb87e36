// The annotations that keep the fields which a version cannot hold. Objects in etcd carry them, so later releases must
// go on reading this format.
//
//   v2.conversion.belay.dev/spec.retries-3f2a9c01b7de: '{"format":1,"path":["spec","retries"],"value":3,"depth":1}'
//
// Each field has an annotation of its own because of server-side apply. To learn whether a field that a manager has
// dropped may go, the API server converts the object with and without it, and compares which keys the two have, never
// their values. With one annotation for all, both would have that key, and the field could never be removed.
import { parseWithBigInts, stringify } from '../../util/exact-json.ts';
import { isTooDeep, MAX_DEPTH } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import { describePath, digestOf, keyOfStep, type Difference } from './differences.ts';

export type Annotations = Readonly<Record<string, string>>;

const FORMAT = 1;
/** The API server's limit for the keys and values of all of an object's annotations. */
const MAX_BYTES = 256 * 1024;

const prefixOf = (version: string) => `${version}.conversion.belay.dev/`;

/** On an object that lacks fields of this version, because they did not fit. A label, since labels have no such limit. */
export const tooLargeLabel = (version: string) => `${prefixOf(version)}too-large`;

export function toAnnotations(version: string, differences: readonly Difference[]): Annotations {
  return Object.fromEntries(
    differences.map((difference) => {
      const { path } = difference;
      const name = describePath(path)
        .replace(/[^\w.]/g, '')
        .slice(1, 50);
      const key = `${prefixOf(version)}${name}-${digestOf(path.map(keyOfStep))}`;
      return [key, stringify({ format: FORMAT, ...difference })];
    }),
  );
}

/** An annotation that cannot be read, being garbled or of a later format, stays among the `others` as it is. */
export function fromAnnotations(version: string, annotations: Annotations) {
  const differences: Difference[] = [];
  const others: [string, string][] = [];
  const unreadable: string[] = [];
  for (const [key, text] of Object.entries(annotations)) {
    const isOurs = key.startsWith(prefixOf(version));
    const difference = isOurs && readDifference(text);
    if (difference) differences.push(difference);
    else others.push([key, text]);
    if (isOurs && !difference) unreadable.push(key);
  }
  return { differences, others: Object.fromEntries(others), unreadable };
}

function readDifference(text: string): Difference | undefined {
  let value: unknown;
  try {
    value = parseWithBigInts(text);
  } catch {
    return undefined;
  }
  if (!isRecord(value) || value['format'] !== FORMAT || isTooDeep(value)) return undefined;
  const { path, depth } = value;
  const isStep = (step: unknown) =>
    typeof step === 'string' ||
    (Array.isArray(step) && typeof step[0] === 'string' && Number.isInteger(step[1]));
  const isPath = Array.isArray(path) && path.length > 0 && path.length < MAX_DEPTH && path.every(isStep);
  return isPath && Number.isInteger(depth) ? (value as unknown as Difference) : undefined;
}

export function fitsLimit(annotations: Annotations): boolean {
  return Buffer.byteLength(Object.entries(annotations).flat().join('')) <= MAX_BYTES;
}
