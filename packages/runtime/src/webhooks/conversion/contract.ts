import type { Resource, ResourceOptions } from '../../crd/resource.ts';
import { isRecord, type Rule } from '../../util/options.ts';

/** Any field may be missing, at any depth, whatever its schema requires. */
type DeepPartial<T> = T extends string | number | boolean
  ? T
  : T extends readonly (infer Item)[]
    ? DeepPartial<Item>[]
    : T extends object
      ? { [K in keyof T]?: DeepPartial<T[K]> | undefined }
      : T;

/**
 * What a converter takes and returns: the `spec` and `status` of an object, in which any field may be missing. During
 * a server-side apply, the API server converts objects from which it has cut one manager's fields.
 */
type PartialObject<T> = DeepPartial<Pick<T, keyof T & ('spec' | 'status')>>;

export interface VersionOptions<Hub, Own, Spec, Status> extends Pick<
  ResourceOptions<Spec, Status>,
  'description' | 'printerColumns' | 'scale' | 'validations'
> {
  /** Such as `'v2'`. */
  readonly version: string;
  /** Default: the hub's. */
  readonly spec?: Spec;
  /** Default: the hub's. */
  readonly status?: Status;
  /** Stores objects in this version in place of the hub. The leader migrates those that are stored in another. */
  readonly storage?: boolean;
  /** `false` retires the version, as the step before its removal. */
  readonly served?: boolean;
  /** A part that the result leaves out, such as `status`, is passed on as it is. Not needed if the schemas are alike. */
  readonly toHub?: (object: PartialObject<Own>) => PartialObject<Hub>;
  readonly fromHub?: (object: PartialObject<Hub>) => PartialObject<Own>;
}

export const PARTS = ['spec', 'status'] as const;
export type Parts = { readonly spec?: unknown; readonly status?: unknown };
export type Converter = (object: Parts) => Parts;

/** Another version of a resource, and a kind in its own right. Its `crd` has the hub and this version. */
export interface Version<T = unknown, Input = T> extends Resource<T, Input> {
  readonly hub: Resource;
  /** @internal This version as if the kind had no other. */
  readonly alone: Resource;
  /** As it was given: `false` says that objects may once have been stored in this version. */
  readonly storage: boolean | undefined;
  readonly served: boolean;
  /** @internal Unset if it differs from the hub only in name. */
  readonly converters: { readonly toHub: Converter; readonly fromHub: Converter } | undefined;
}

export const aVersion: Rule = {
  test: (value) => isRecord(value) && 'hub' in value,
  expected: 'a version from defineVersion',
};
