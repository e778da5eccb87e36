import type { Logger } from 'pino';
import type { Observable } from 'rxjs';
import type { RbacVerb } from '../api/request.ts';
import type { Where } from '../cache/indexes.ts';
import type { Kind } from '../model/kind.ts';
import type { kinds } from '../model/kinds.ts';
import type { KubeObject, Manifest, ObjectName } from '../model/objects.ts';
import type { HandlerResult } from '../model/results.ts';
import type { LabelSelector } from '../model/selector.ts';
import type { Client, Handle, HandleOf } from '../client/contract.ts';
import type { Backoff } from '../queue/contract.ts';

export interface CacheQuery<T> {
  /** One, or `'*'` for all. Default: the controller's own namespaces. */
  readonly namespace?: string | undefined;
  readonly labelSelector?: LabelSelector | undefined;
  /** A look-up in an index from `defineIndex`. */
  readonly where?: Where<T> | undefined;
}

/** What `applyChild` may do to an object that exists already. All are off by default. */
export interface ChildOptions<T = unknown> {
  /** Takes an object of the child's name that has no controller. A function is asked about the very version that is taken. */
  readonly adopt?: boolean | ((object: KubeObject<T>) => boolean) | undefined;
  /** The fields of these field managers, such as `'helm'`, become ours, so those that the manifest lacks are removed. */
  readonly takeFieldsFrom?: readonly string[] | undefined;
  /**
   * When a field that cannot be changed differs, deletes the child and creates it again, provided that a dry run accepts
   * the new one. It never deletes a claim, a volume, a Namespace or a CRD.
   */
  readonly recreate?: boolean | undefined;
  /** JSON pointers, such as `'/spec/replicas'`, to fields that are set on creation and then left at their live value. */
  readonly initialOnly?: readonly string[] | undefined;
}

/** What one reconcile has to work with. */
export interface Context {
  /** Epoch milliseconds, read once for the reconcile. Compare deadlines with this, not with `Date.now()`. */
  readonly now: number;
  /** 1, plus the failures in a row before this reconcile. */
  readonly attempt: number;
  /** Aborts when the object is deleted or replaced, the reconcile times out, the lease is lost, or draining takes too long. */
  readonly signal: AbortSignal;
  /** Bound to the controller, the object and its uid. */
  readonly log: Logger;
  /** Reads live. It and its handles refuse writes once `signal` has aborted. */
  readonly client: Client;
  /** The Pod that this process runs in. Needs sidecar mode. */
  readonly pod: HandleOf<typeof kinds.Pod>;

  /**
   * Reads from the cache, by default in the object's namespace. The object is reconciled again when that one changes, appears
   * or goes. If no watch covers it, one is started for that name alone.
   */
  get<T>(this: void, kind: Kind<T, unknown>, name: ObjectName): Promise<Handle<T> | undefined>;
  /** Reads from the cache, sorted by name. The object is reconciled again when the result changes. */
  list<T>(this: void, kind: Kind<T, unknown>, query?: CacheQuery<NoInfer<T>>): Promise<Handle<T>[]>;
  /**
   * Whether the cluster serves a kind that `owns` or `watches` marks as `optional`. The object is reconciled again
   * when that changes.
   */
  isServed(this: void, kind: Kind): boolean;
  /**
   * Whether this replica is the leader and has caught up. The object is reconciled again when that changes. Once this
   * has returned true, losing the Lease aborts the reconcile. Always true without `leaderElection`.
   */
  isLeader(this: void): boolean;
  /** Creates or repairs an object that this one owns, and writes nothing if it is right. Fails if the name belongs to an object that is not its child. */
  applyChild<T, Input>(
    this: void,
    kind: Kind<T, Input>,
    manifest: Manifest<NoInfer<Input>>,
    options?: ChildOptions<NoInfer<T>>,
  ): Promise<Handle<T>>;
  /** Deletes each child, of the kinds in `owns`, that this controller wrote and this reconcile has not applied. */
  pruneChildren(this: void): Promise<void>;
  /** Records a Kubernetes Event in the background. Repeats are merged and rate-limited; delivery is best effort. */
  event(this: void, type: 'Normal' | 'Warning', reason: string, message: string): void;
}

export interface RemovedContext extends Context {
  /** `'unselected'`: the object still exists, but it or its namespace no longer matches the controller's selectors. */
  readonly cause: 'deleted' | 'replaced' | 'unselected';
}

export type Handler<Subject, C = Context, Reply = never> = (
  subject: Subject,
  ctx: C,
) => HandlerResult | Promise<HandlerResult | Reply>;

/** Says whether a change is worth a reconcile. `previous` is unset for a new object. It is not asked about deletions. */
export type Filter<T = unknown> = (object: KubeObject<T>, previous: KubeObject<T> | undefined) => boolean;

export interface Selecting {
  /** One, several, or `'*'` for all. */
  readonly namespace?: string | readonly string[] | undefined;
  /** In place of `namespace`: the namespaces whose labels match, followed as they come, go and are relabelled. */
  readonly namespaceSelector?: LabelSelector | undefined;
  readonly labelSelector?: LabelSelector | undefined;
  readonly fieldSelector?: string | undefined;
  /** The kind's CRD may be absent, or come and go. While it is absent, there simply are no such objects. */
  readonly optional?: boolean | undefined;
}

/** Another kind to keep in the cache, by default in the controller's namespaces. */
export type Watched<Other = unknown, T = unknown> = Selecting & { readonly kind: Kind<Other, unknown> } & (
    | (Mapping<Other, T> & { readonly metadataOnly?: false })
    | (Mapping<Pick<Other, 'metadata' & keyof Other>, T> & {
        /** Keeps nothing but each object's metadata, for `filter` and `map`. Cached reads do not use such a watch. */
        readonly metadataOnly: true;
      })
  );

interface Mapping<Other, T> {
  readonly filter?: Filter<NoInfer<Other>>;
  /** Names the controller's objects to reconcile when `object` changes. `list` finds them in the cache. */
  readonly map?: (
    object: KubeObject<NoInfer<Other>>,
    list: (query?: CacheQuery<T>) => KubeObject<T>[],
  ) => readonly (ObjectName | KubeObject<T>)[];
}

/** An RBAC rule that the handlers need. The runtime ignores it; `belay manifests` prints it. */
export interface Permission {
  readonly kind: Kind;
  readonly verbs: readonly RbacVerb[];
  readonly subresource?: string;
  /** Default: the controller's namespaces. */
  readonly namespace?: Selecting['namespace'];
}

export interface ControllerOptions<
  T = unknown,
  Others extends readonly unknown[] = readonly unknown[],
> extends Selecting {
  /** Names the controller in logs and metrics. */
  readonly name: string;
  readonly for: Kind<T, unknown>;
  /** Brings the world in line with one object. Return nothing, `requeueAfter` or `requeueAt`; throw to retry. */
  readonly reconcile: Handler<Handle<NoInfer<T>>>;

  /** Such as `'example.com/cleanup'`. It is on the object before the first `reconcile`. */
  readonly finalizer?: string;
  /** Called in place of `reconcile` once the object is being deleted. The finalizer goes when this returns nothing. */
  readonly finalize?: Handler<Handle<NoInfer<T>>>;
  /** Called after an object has left, and must succeed before a successor starts. A restart forgets it. */
  readonly removed?: Handler<KubeObject<NoInfer<T>>, RemovedContext>;

  readonly filter?: Filter<NoInfer<T>>;
  /** Kinds of children. A change to one reconciles its owner. A selector keeps other objects of the kind out of the cache. */
  readonly owns?: readonly (
    Kind | ({ readonly kind: Kind } & Pick<Selecting, 'labelSelector' | 'optional'>)
  )[];
  readonly watches?: { readonly [I in keyof Others]: Watched<Others[I], NoInfer<T>> };
  /** Names of objects to reconcile, from outside Kubernetes. One with a `uid` never reaches a successor. */
  readonly triggers?: Observable<ObjectName & { readonly uid?: string }>;

  /** With `false`, every replica reconciles every object, whoever holds the Lease. Default true. */
  readonly needsLeaderElection?: boolean;
  /** How many objects are reconciled at once. Default 4. */
  readonly concurrency?: number;
  /** Default 5 minutes. */
  readonly timeoutMs?: number;
  readonly backoff?: Backoff;
  /** Default: `name`. */
  readonly fieldManager?: string;
  readonly permissions?: readonly Permission[];
}

/** What a write other than a deletion resolves to. A deletion resolves to a boolean. */
type WriteReply = KubeObject | Pick<Handle, 'uid' | 'object'>;

/**
 * What `defineController` takes. A handler may also return the promise of its last write, which counts as returning
 * nothing. `ControllerOptions` does not say so, because programs call and wrap the handlers that it describes.
 */
export interface ControllerDefinition<
  T = unknown,
  Others extends readonly unknown[] = readonly unknown[],
> extends Omit<ControllerOptions<T, Others>, 'reconcile' | 'finalize' | 'removed'> {
  /** Brings the world in line with one object. Return nothing, `requeueAfter` or `requeueAt`; throw to retry. */
  readonly reconcile: Handler<Handle<NoInfer<T>>, Context, WriteReply | boolean>;
  /**
   * Called in place of `reconcile` once the object is being deleted. The finalizer goes when this returns nothing.
   * A boolean is refused, since it could mean "not yet": await a deletion, and do not return it.
   */
  readonly finalize?: Handler<Handle<NoInfer<T>>, Context, WriteReply>;
  /** Called after an object has left, and must succeed before a successor starts. A restart forgets it. */
  readonly removed?: Handler<KubeObject<NoInfer<T>>, RemovedContext, WriteReply | boolean>;
}

/** A checked definition. It holds no state, so any number of managers can run it. */
export type Controller = ControllerOptions;
