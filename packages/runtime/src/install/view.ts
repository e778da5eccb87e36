// What a plan shows of an object. People print and log plans, so no Secret value may get past this file.
import { parse, parseWithBigInts, stringify } from '../util/exact-json.ts';
import { deepFreeze, field, sameJson } from '../util/json.ts';
import { LAST_APPLIED, withoutServerSet } from '../model/objects.ts';
import { isRecord } from '../util/options.ts';
import type { Fields } from '../client/patches.ts';

export type View = Readonly<Record<string, unknown>>;

const PUBLIC_IN_SECRET = new Set(['apiVersion', 'kind', 'type', 'immutable']);
const PUBLIC_IN_METADATA = new Set(['name', 'namespace', 'labels', 'finalizers', 'ownerReferences']);

/**
 * Drops the metadata that the server sets, such as the uid and `managedFields`, and kubectl's last-applied annotation.
 */
export function withoutBookkeeping(object: Fields): Fields {
  const metadata = withoutServerSet(object.metadata);
  if (isRecord(metadata['annotations'])) {
    const { [LAST_APPLIED]: _, ...annotations } = metadata['annotations'];
    metadata['annotations'] = Object.keys(annotations).length > 0 ? annotations : undefined;
  }
  return { ...object, metadata };
}

/** `other` is the opposite side of the diff, so that a hidden value can still show that it changes. */
export function viewOf(object: Fields, side: 'old' | 'new', other?: Fields): View {
  const plain = withoutBookkeeping(object);
  const isSecret = object['apiVersion'] === 'v1' && object['kind'] === 'Secret';
  return deepFreeze(parse(stringify(isSecret ? hideSecret(plain, side, other) : plain, object)) as View);
}

/** The view with its integers above 2^53 as bigints. As numbers, 9007199254740992 and 9007199254740993 are equal. */
export function withBigInts(view: View): View {
  const text = stringify(view);
  return /\d{16}/.test(text) ? (parseWithBigInts(text) as View) : view;
}

/** Hides by default, so that the values under a misspelt `stringdata` are hidden too. */
function hideSecret(secret: Fields, side: string, other: Fields | undefined): View {
  const hide = (value: unknown, counterpart: unknown) =>
    counterpart === undefined || sameJson(value, counterpart) ? '(hidden)' : `(hidden, ${side} value)`;
  const hideIn = (values: unknown, others: unknown) =>
    isRecord(values)
      ? mapValues(values, (value, key) => hide(value, field(others, key)))
      : values && hide(values, others);

  return mapValues(secret, (value, key) => {
    if (PUBLIC_IN_SECRET.has(key)) return value;
    if (key === 'data') return hideIn(value, other?.['data']);
    if (key !== 'metadata') return hide(value, undefined);
    return mapValues(secret.metadata, (part, name) => {
      // Other tools keep tokens, and copies of the manifest, in annotations of their own.
      if (name === 'annotations') return hideIn(part, other?.metadata[name]);
      return PUBLIC_IN_METADATA.has(name) ? part : hide(part, undefined);
    });
  });
}

function mapValues(record: View, map: (value: unknown, key: string) => unknown): View {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
