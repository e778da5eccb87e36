import type { ConditionInput } from '../model/conditions.ts';
import type { Kind } from '../model/kind.ts';
import type {
  Draft,
  KubeObject,
  Manifest,
  Namespaced,
  ObjectName,
  Patch,
  Reference,
} from '../model/objects.ts';
import type { LabelSelector } from '../model/selector.ts';
import type { JsonPatchOperation } from './patches.ts';
import type { WaitOptions } from './wait-for.ts';

export interface WriteOptions {
  /** Has the server check and answer the write, and store nothing. */
  readonly dryRun?: boolean;
}

export interface PatchOptions extends WriteOptions {
  readonly subresource?: 'status' | 'resize' | 'ephemeralcontainers';
}

export interface ApplyOptions extends WriteOptions {
  /** Takes over fields that another manager owns, which otherwise fail the apply. */
  readonly force?: boolean;
  readonly subresource?: 'status';
}

export interface DeleteOptions extends WriteOptions {
  /** What happens to dependents. Default `'Background'`, as in kubectl. */
  readonly propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  readonly gracePeriodSeconds?: number;
}

export type StatusPatch<T> = T extends { status?: unknown }
  ? Pick<Patch<T>, 'status' & keyof Patch<T>>
  : { readonly status?: unknown };

/**
 * One incarnation of an object. The server checks the uid in the same request as each write, so no call can reach
 * a later object of the same name: it rejects with an `IncarnationMismatchError` instead.
 */
export interface Handle<T = unknown> extends Reference {
  readonly namespace: T extends Namespaced ? string : string | undefined;
  /** The newest version that this handle has seen. Frozen. */
  readonly object: KubeObject<T>;

  /** Reads from the server. */
  get(): Promise<KubeObject<T>>;
  /** Polls until `predicate` holds. Rejects on a mismatch, an abort, or with `BELAY_TIMEOUT`. */
  waitFor(predicate: (object: KubeObject<T>) => unknown, options?: WaitOptions): Promise<KubeObject<T>>;

  /** A merge patch. It takes no lock, so use `update` when the new value depends on the old one. */
  patch(patch: Patch<T>, options?: WriteOptions): Promise<KubeObject<T>>;
  /** A merge patch of the form `{ status: … }`. */
  patchStatus(patch: StatusPatch<T>, options?: WriteOptions): Promise<KubeObject<T>>;
  jsonPatch(operations: readonly JsonPatchOperation[], options?: PatchOptions): Promise<KubeObject<T>>;
  /** Built-in kinds only. */
  strategicPatch(
    patch: Patch<T> | Readonly<Record<string, unknown>>,
    options?: PatchOptions,
  ): Promise<KubeObject<T>>;
  /** Server-side apply. It never re-creates the object. */
  apply(manifest: Patch<T>, options?: ApplyOptions): Promise<KubeObject<T>>;

  /**
   * Lets `edit` change a draft, and writes it only if nobody else has written since; otherwise `edit` runs again
   * on a fresh copy. No change, no write.
   */
  update(edit: (draft: Draft<T>) => unknown, options?: WriteOptions): Promise<KubeObject<T>>;
  updateStatus(edit: (draft: Draft<T>) => unknown, options?: WriteOptions): Promise<KubeObject<T>>;
  /** Sets one of `status.conditions`, and merges `status` in the same write. No change, no write. */
  setCondition(
    condition: ConditionInput,
    status?: 'status' extends keyof Patch<T> ? NonNullable<Patch<T>['status']> : never,
  ): Promise<KubeObject<T>>;
  addFinalizer(name: string): Promise<KubeObject<T>>;
  removeFinalizer(name: string): Promise<KubeObject<T>>;
  /** Sets the number of replicas, through the scale subresource. */
  scale(replicas: number, options?: WriteOptions): Promise<void>;

  /** `true` if this asked for the deletion, `false` if the name is already free. A replacement is a mismatch. */
  delete(options?: DeleteOptions): Promise<boolean>;
  /** Deletes only the very version that satisfied `predicate`, and asks it again if the object has changed. */
  deleteIf(predicate: (object: KubeObject<T>) => unknown, options?: DeleteOptions): Promise<boolean>;
  /** As `delete`, for a Pod, if its disruption budget allows; otherwise an `ApiError` with status 429. */
  evict(options?: DeleteOptions): Promise<boolean>;
}

/** The type of a kind's handles, for a helper's parameter: `HandleOf<typeof kinds.Pod>`. */
export type HandleOf<K extends Kind> = K extends Kind<infer T, unknown> ? Handle<T> : never;

export interface ListOptions {
  /** Default: every namespace, as with `'*'`. */
  readonly namespace?: string | undefined;
  readonly labelSelector?: LabelSelector | undefined;
  readonly fieldSelector?: string | undefined;
}

/** Finds and creates objects, straight from the server. It has no write by name: changes go through a `Handle`. */
export interface Client {
  /** A handle pinned to whatever has the name now. */
  get<T>(kind: Kind<T, unknown>, name: ObjectName): Promise<Handle<T> | undefined>;
  /** A handle for an incarnation that was chosen earlier, or an `IncarnationMismatchError`. */
  pin<T>(kind: Kind<T, unknown>, reference: Reference): Promise<Handle<T>>;
  list<T>(kind: Kind<T, unknown>, options?: ListOptions): Promise<Handle<T>[]>;
  /** Fails with reason `'AlreadyExists'` if the name is taken. */
  create<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<NoInfer<Input>>,
    options?: WriteOptions,
  ): Promise<Handle<T>>;
  /** The object of that name, untouched, or else a new one. */
  ensure<T, Input>(kind: Kind<T, Input>, manifest: Manifest<NoInfer<Input>>): Promise<Handle<T>>;
}
