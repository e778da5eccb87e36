import type { Readable } from 'node:stream';
import type { KubeConfig, V1ObjectMeta, V1Pod, V1ServiceAccount } from '@kubernetes/client-node';
import type { ConditionInput } from '../model/conditions.ts';
import type { Kind } from '../model/kind.ts';
import type { Body, ReviewKind } from '../model/kinds.ts';
import type {
  Draft,
  Frozen,
  KubeObject,
  Manifest,
  Namespaced,
  ObjectName,
  Patch,
  Reference,
  Wire,
} from '../model/objects.ts';
import type { LabelSelector } from '../model/selector.ts';
import type { JsonPatchOperation } from './patches.ts';
import type { WaitOptions } from './wait-for.ts';

export interface CallOptions {
  /** Ends the call, which rejects with the signal's reason. A write that has left already may still land. */
  readonly signal?: AbortSignal | undefined;
}

export interface WriteOptions extends CallOptions {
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

export interface LogOptions extends CallOptions {
  /** Needed if the Pod has more than one. */
  readonly container?: string | undefined;
  /** Keeps the stream open, and passes on new output until the container ends. */
  readonly follow?: boolean | undefined;
  /** The log from before the container's last restart. */
  readonly previous?: boolean | undefined;
  readonly tailLines?: number | undefined;
  readonly sinceSeconds?: number | undefined;
  /** In place of `sinceSeconds`. A string must be in RFC 3339 form, as an object's timestamps are. */
  readonly sinceTime?: Date | string | undefined;
  /** Starts each line with its time. */
  readonly timestamps?: boolean | undefined;
  readonly limitBytes?: number | undefined;
}

export interface TokenOptions extends CallOptions {
  /** Who should accept the token. Default: the API server. */
  readonly audiences?: readonly string[] | undefined;
  /** At least 600. Default one hour. The server may grant less. */
  readonly expirationSeconds?: number | undefined;
  /** The handle of a Pod, a Secret or a Node. The token stops working when that incarnation is gone. */
  readonly boundTo?: Handle | undefined;
}

/** As the type of `this`, it lets a method be called only on a handle whose objects have the fields of `Model`. */
type OnlyFor<T, Model, Name> =
  Required<T> extends Required<Body<Model>> ? Reference : Reference & { readonly onlyFor: Name };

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
  get(options?: CallOptions): Promise<KubeObject<T>>;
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
    options?: CallOptions,
  ): Promise<KubeObject<T>>;
  addFinalizer(name: string, options?: WriteOptions): Promise<KubeObject<T>>;
  removeFinalizer(name: string, options?: WriteOptions): Promise<KubeObject<T>>;
  /** Sets the number of replicas, through the scale subresource. */
  scale(replicas: number, options?: WriteOptions): Promise<void>;

  /** `true` if this asked for the deletion, `false` if the name is already free. A replacement is a mismatch. */
  delete(options?: DeleteOptions): Promise<boolean>;
  /** Deletes only the very version that satisfied `predicate`, and asks it again if the object has changed. */
  deleteIf(predicate: (object: KubeObject<T>) => unknown, options?: DeleteOptions): Promise<boolean>;
  /** As `delete`, for a Pod, if its disruption budget allows; otherwise an `ApiError` with status 429. */
  evict(options?: DeleteOptions): Promise<boolean>;

  /**
   * A Pod's log, as a stream of bytes that is fetched only as fast as it is read. It has no deadline once it has
   * begun: read it to its end, destroy it, or abort the signal. It never holds the log of a later Pod of this name.
   */
  logs(this: OnlyFor<T, V1Pod, 'Pod'>, options?: LogOptions): Promise<Readable>;
  /** A new token for a ServiceAccount, and never for a later account of this name. */
  createToken(
    this: OnlyFor<T, V1ServiceAccount, 'ServiceAccount'>,
    options?: TokenOptions,
  ): Promise<{ readonly token: string; readonly expirationTimestamp: string }>;
}

/** The type of a kind's handles, for a helper's parameter: `HandleOf<typeof kinds.Pod>`. */
export type HandleOf<K extends Kind> = K extends Kind<infer T, unknown> ? Handle<T> : never;

export interface ListOptions extends CallOptions {
  /** Default: every namespace, as with `'*'`. */
  readonly namespace?: string | undefined;
  readonly labelSelector?: LabelSelector | undefined;
  readonly fieldSelector?: string | undefined;
  /** At most this many objects, the first in the server's order. Default: all of them. */
  readonly limit?: number | undefined;
}

/** A frozen object that may have no uid. */
export type RawObject<T> = Frozen<T & { apiVersion: string; kind: string; metadata: Wire<V1ObjectMeta> }>;

/** The part of client-node's `KubeConfig` that `kubeConfig` fills, so that another version of it fits too. */
export type FillableKubeConfig = Pick<KubeConfig, 'loadFromOptions' | 'addAuthenticator'>;

/** Finds and creates objects, straight from the server. It has no write by name: changes go through a `Handle`. */
export interface Client {
  /** A handle pinned to whatever has the name now. */
  get<T>(kind: Kind<T, unknown>, name: ObjectName, options?: CallOptions): Promise<Handle<T> | undefined>;
  /** A handle for an incarnation that was chosen earlier, or an `IncarnationMismatchError`. */
  pin<T>(kind: Kind<T, unknown>, reference: Reference, options?: CallOptions): Promise<Handle<T>>;
  list<T>(kind: Kind<T, unknown>, options?: ListOptions): Promise<Handle<T>[]>;
  /** Fails with reason `'AlreadyExists'` if the name is taken. */
  create<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<NoInfer<Input>>,
    options?: WriteOptions,
  ): Promise<Handle<T>>;
  /** The object of that name, untouched, or else a new one. */
  ensure<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<NoInfer<Input>>,
    options?: CallOptions,
  ): Promise<Handle<T>>;

  /**
   * Asks the server whose a token is, or what a user may do. The answer is in the reply's `status`: a "no" is not an
   * error. Nothing is stored, so a webhook or a standby may ask too.
   */
  review<T>(
    kind: ReviewKind<T>,
    question?: Manifest<Omit<NoInfer<T>, 'status'>>,
    options?: CallOptions,
  ): Promise<RawObject<Required<T>>>;
  /** As `list`, but gives plain objects, so it also works for a kind without uids, such as PodMetrics. */
  listRaw<T>(kind: Kind<T, unknown>, options?: ListOptions): Promise<RawObject<T>[]>;
  /** Asks the server for a kind's plural and scope. Resolves to `undefined` if the kind is not served now. */
  discover<T = Record<string, unknown>>(
    names: { readonly apiVersion: string; readonly kind: string },
    options?: CallOptions,
  ): Promise<Kind<T> | undefined>;
  /**
   * A client-node `KubeConfig` with this client's server and its current credentials, for `Exec` or `PortForward`.
   * Requests made with it go by name, and are not pinned. A bundle cannot load client-node on demand, so there pass
   * `new KubeConfig()` to have it filled.
   */
  kubeConfig<Config extends FillableKubeConfig = KubeConfig>(empty?: Config): Promise<Config>;
}
