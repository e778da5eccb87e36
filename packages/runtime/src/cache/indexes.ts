import { assertKind, type Kind } from '../model/kind.ts';
import { controllerOf, type KubeObject } from '../model/objects.ts';
import { labelTerms } from '../model/selector.ts';

/** Gives the values under which an object is found. */
export type Indexer = (object: KubeObject) => readonly (string | undefined)[] | string | undefined;

/** A look-up in an index, for the `where` option of a cached `list`. */
export interface Where<T = unknown> {
  readonly kind?: Kind<T, unknown>;
  readonly indexer: Indexer;
  readonly value: string;
}

/**
 * Finds cached objects by a value without a scan. Define it once, outside any handler: the cache builds the index
 * on first use and keeps it from then on.
 */
export function defineIndex<T>(
  kind: Kind<T, unknown>,
  valuesOf: (object: KubeObject<T>) => ReturnType<Indexer>,
): (value: string) => Where<T> {
  assertKind(kind);
  if (typeof valuesOf !== 'function')
    throw new TypeError('defineIndex takes a kind, and a function that gives values.');
  return (value) => ({ kind, indexer: valuesOf as unknown as Indexer, value });
}

export const byNamespace: Indexer = (object) => object.metadata.namespace;
export const byLabel: Indexer = (object) => labelTerms(object.metadata.labels);
export const byController: Indexer = (object) => controllerOf(object)?.uid;
