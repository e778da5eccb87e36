import type { V1ObjectMeta } from '@kubernetes/client-node';
import { copyOf } from '../util/exact-json.ts';

type Dashed<S> = S extends `${infer Head}_${infer Tail}` ? `${Head}-${Dashed<Tail>}` : S;
type WireName<K> = K extends `_${infer Reserved}` ? Reserved : K extends `x_${string}` ? Dashed<K> : K;

/**
 * A client-node model as the server sends it: real field names (`from`, not `_from`), and timestamps as strings.
 * Declare a helper with `Wire<V1Deployment>` where it had `V1Deployment`.
 */
export type Wire<T> = T extends Date
  ? string
  : T extends (infer Item)[]
    ? Wire<Item>[]
    : T extends object
      ? { [K in keyof T as WireName<K>]: K extends TemplateMetaKey<T> ? TemplateMeta<T[K]> : Wire<T[K]> }
      : T;

/** A template has `metadata` but no `kind`. */
type TemplateMetaKey<T> = 'kind' extends keyof T ? never : 'metadata';

/**
 * The only timestamps in a `V1PodSpec` or a `V1JobSpec` are in the metadata of its templates, where nothing sets them.
 * Were they strings here and Dates in client-node, no such spec could pass between the two, so they are left untyped.
 */
type TemplateMeta<T> = T extends object
  ? // oxlint-disable-next-line typescript/no-explicit-any
    { [K in keyof T]: K extends `${string}Timestamp` | 'managedFields' ? any : Wire<T[K]> }
  : T;

/** A branded string is an object to the compiler, so these are let through first. */
type Scalar = string | number | boolean;

export type Frozen<T> = T extends Scalar
  ? T
  : T extends readonly (infer Item)[]
    ? readonly Frozen<Item>[]
    : T extends object
      ? { readonly [K in keyof T]: Frozen<T[K]> }
      : T;

type Thawed<T> = T extends Scalar ? T : T extends object ? { -readonly [K in keyof T]: Thawed<T[K]> } : T;

/** An editable copy of any part of a stored object, such as a list that is to go into a draft. */
export function thaw<T>(frozen: T): Thawed<T> {
  return copyOf(frozen) as Thawed<T>;
}

export type ObjectMeta = Wire<V1ObjectMeta>;

/** The annotation in which `kubectl apply` keeps a copy of the whole manifest, a Secret's values included. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** What the server sets on everything that it stores. */
interface Envelope {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta & { name: string; uid: string; resourceVersion: string; creationTimestamp: string };
}

/** Part of the type of each namespaced kind. */
export interface Namespaced {
  metadata: { namespace: string };
}

/** A private, editable copy of a stored object. */
export type Draft<T = unknown> = T & Envelope;

/** A stored object, as plain, deeply frozen JSON. */
export type KubeObject<T = unknown> = Frozen<Draft<T>>;

/** An object to be written. `apiVersion` and `kind` come from the `Kind`. */
export type Manifest<T = unknown> = Frozen<T & { apiVersion?: string; kind?: string; metadata?: ObjectMeta }>;

type Sparse<T> = T extends Scalar | readonly unknown[]
  ? Frozen<T>
  : T extends object
    ? { readonly [K in keyof T]?: Sparse<T[K]> | null }
    : T;

/** Some of an object's fields. In a merge patch, `null` removes a field and a list replaces the whole list. */
export type Patch<T = unknown> = Sparse<Draft<T>>;

/** Names whichever object has this name now. */
export interface ObjectName {
  readonly namespace?: string | undefined;
  readonly name: string;
}

/** Names one incarnation: never a later object of the same name. */
export interface Reference extends ObjectName {
  readonly uid: string;
}

/** The reference to store in an object that is derived from this one; `client.pin` follows it. */
export function referenceTo({ namespace, name, uid }: Reference): Reference {
  return namespace ? { namespace, name, uid } : { name, uid };
}

export function keyOf({ namespace, name }: ObjectName): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function nameOf(key: string): ObjectName {
  const slash = key.indexOf('/');
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** Whether resourceVersion `a` comes after `b`. Both must be from one resource: others may have an etcd of their own. */
export function isNewer(a: string, b: string): boolean {
  return a.length === b.length ? a > b : a.length > b.length;
}

const SERVER_SET = new Set(
  'uid resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds managedFields selfLink'.split(
    ' ',
  ),
);

/** Metadata without the fields that describe one stored copy, and that only the server sets. */
export function withoutServerSet(metadata: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(metadata).filter(([key]) => !SERVER_SET.has(key)));
}

export function controllerOf(object: KubeObject) {
  return object.metadata.ownerReferences?.find((owner) => owner.controller);
}
