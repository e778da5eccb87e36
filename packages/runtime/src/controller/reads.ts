import { filter, firstValueFrom, merge, mergeMap, startWith, throwError, type Subscription } from 'rxjs';
import { outsideTrace } from '../api/tracing.ts';
import type { Indexer } from '../cache/indexes.ts';
import type { Change, Informer, Query } from '../cache/informer.ts';
import type { Informers, Watch } from '../cache/informers.ts';
import { isSelective, singleObject, type WatchSpec } from '../cache/watch-spec.ts';
import type { Permit } from '../client/permit.ts';
import { hasStatus } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import { keyOf, type KubeObject, type ObjectName } from '../model/objects.ts';
import { getOrCreate, MultiMap } from '../util/maps.ts';
import { abortable } from '../util/wait.ts';
import type { LeadershipReaders } from './leadership.ts';
import { versionsIn } from './sources.ts';

const byKey: Indexer = (object) => keyOf(object.metadata);
const everything: Indexer = () => '';
/** Stands for whether the kind is served, which no object's change affects. */
const beingServed: Indexer = () => undefined;
/** Stands for whether an informer with a `namespaceSelector` holds the namespace, so that the read can move to another. */
const beingHeld: Indexer = () => undefined;

/** An object whose handler reads from the caches. */
export interface Reader {
  readonly key: string;
  dependencies: Dependency[];
}

/** One thing that a reader has read: the objects for which `indexer` gives `value`, and that match `query`. */
export interface Dependency {
  readonly readerKey: string;
  readonly informer: Informer;
  readonly indexer: Indexer;
  readonly value: string;
  readonly query: Query | undefined;
  /** Whether the reconcile in progress has read it. */
  renewed: boolean;
  /** For `applyChild`: a hash of the manifest and the version that the server's last reply showed to be in place. */
  appliedHash?: string;
}

/** The dependencies on one informer, indexed so that a change finds its readers without a scan. */
interface Dependents {
  readonly watch: Watch;
  readonly subscription: Subscription;
  readonly byIndex: Map<Indexer, MultiMap<string, Dependency>>;
  size: number;
  /** The reads that failed because the first list had not succeeded yet. */
  readonly failed: Set<Dependency>;
}

function holdsAll({ spec }: Informer, { selector }: Query): boolean {
  return !spec.fieldSelector && selector.isWithin(spec.labelSelector);
}

/** `ctx.get` and `ctx.list`: finds or starts an informer for each read, and wakes the reader when the result changes. */
export class CachedReads {
  /** Unset without an election. */
  leadership: LeadershipReaders | undefined;
  readonly #informers: Informers;
  readonly #wake: (key: string, change?: Change) => void;
  readonly #dependents = new Map<Informer, Dependents>();

  constructor(informers: Informers, wake: (key: string, change?: Change) => void) {
    this.#informers = informers;
    this.#wake = wake;
  }

  /** It takes the permit and not its signal, since a signal is costly to make and most reads never wait. */
  async get(reader: Reader, kind: Kind, name: ObjectName, permit: Permit) {
    const key = keyOf(name);
    // An informer with a selector can say that an object exists, but not that it does not.
    const wide = this.#informers
      .covering(kind, name.namespace)
      .find((each) => !isSelective(each.spec) || each.get(key));
    const dependency = this.#depend(reader, wide?.spec ?? singleObject(kind, name), byKey, key, undefined);
    const { informer } = dependency;
    if (informer.namespaces) this.#depend(reader, informer.spec, beingHeld, name.namespace!, undefined);
    if (!informer.isCertain(key)) await this.#untilCertain(dependency, key, permit.abortedSignal);
    return { dependency, object: informer.get(key) };
  }

  async list(reader: Reader, kind: Kind, query: Query, signal: AbortSignal): Promise<KubeObject[]> {
    const { namespace, selector } = query;
    const wide = this.#informers.covering(kind, namespace).find((each) => holdsAll(each, query));
    if (wide?.namespaces) this.#depend(reader, wide.spec, beingHeld, namespace!, undefined);
    const spec = wide?.spec ?? { kind, namespace, labelSelector: selector.text };
    return (await this.#prepareList(reader, spec, query, signal)).list(query);
  }

  /**
   * A list across the namespaces that match a selector. It always includes `home`, the namespace of the object that is
   * being reconciled: if that has just left or stalled, the handler must not conclude that its objects are gone.
   */
  async listSelected(
    reader: Reader,
    { kind, namespaceSelector, home }: { kind: Kind; namespaceSelector: string; home: string | undefined },
    query: Query,
    signal: AbortSignal,
  ): Promise<KubeObject[]> {
    const wide = this.#informers.following(kind, namespaceSelector).find((each) => holdsAll(each, query));
    // Without the query's labels, so that all such reads share one set of watches.
    const informer = await this.#prepareList(
      reader,
      wide?.spec ?? { kind, namespaceSelector },
      query,
      signal,
    );
    if (!home || informer.covers(home)) return informer.list(query);
    const own = await this.list(reader, kind, { ...query, namespace: home }, signal);
    const others = informer.list(query).filter(({ metadata }) => metadata.namespace !== home);
    return [...own, ...others].sort((a, b) => (keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1));
  }

  /** Makes the reader depend on the query's result, and resolves to the informer once that can be trusted. */
  async #prepareList(reader: Reader, spec: WatchSpec, query: Query, signal: AbortSignal): Promise<Informer> {
    const { watch, byIndex } = this.#dependentsOf(spec);
    // The read is filed under the index value that is chosen here, and each change to an object with that value is
    // tested against every read filed there. So a value that many readers share is as costly as one with many objects.
    const readersOf = (indexer: Indexer, value: string) => byIndex.get(indexer)?.get(value).size ?? 0;
    const { indexer = everything, values } = watch.informer.lookupFor(query, readersOf);
    const [dependency] = values.map((value) => this.#depend(reader, spec, indexer, value, query));
    await this.#untilCertain(dependency!, undefined, signal);
    return watch.informer;
  }

  /** Whether the server serves the kind of these declared watches. The reader is woken when that changes. */
  isServed(reader: Reader, specs: readonly WatchSpec[]): boolean {
    return specs
      .map((spec) => this.#depend(reader, spec, beingServed, '', undefined).informer.served)
      .some(Boolean);
  }

  /** Call after a reconcile, to drop the reader's other dependencies. A watch stops when its last reader has gone. */
  retain(reader: Reader, which: 'renewed' | 'all' | 'none'): void {
    // In place, since nearly every reconcile reads what the last one read.
    const { dependencies } = reader;
    let kept = 0;
    for (const dependency of dependencies) {
      if (which === 'all' || (which === 'renewed' && dependency.renewed)) dependencies[kept++] = dependency;
      else this.#drop(dependency);
      dependency.renewed = false;
    }
    dependencies.length = kept;
    this.leadership?.release(reader.key, which === 'none');
  }

  #depend(
    reader: Reader,
    spec: WatchSpec,
    indexer: Indexer,
    value: string,
    query: Query | undefined,
  ): Dependency {
    const dependents = this.#dependentsOf(spec);
    const { informer } = dependents.watch;
    const index = getOrCreate(dependents.byIndex, indexer, () => new MultiMap<string, Dependency>());
    // One object may read thousands, and thousands may read one, so look for an earlier read in the shorter list.
    const onValue = index.get(value);
    let dependency = (onValue.size < reader.dependencies.length ? [...onValue] : reader.dependencies).find(
      (other) =>
        other.readerKey === reader.key &&
        other.value === value &&
        other.informer === informer &&
        other.indexer === indexer &&
        other.query?.namespace === query?.namespace &&
        other.query?.selector.text === query?.selector.text,
    );
    if (!dependency) {
      dependency = { readerKey: reader.key, informer, indexer, value, query, renewed: true };
      reader.dependencies.push(dependency);
      index.add(value, dependency);
      dependents.size++;
    }
    dependency.renewed = true;
    return dependency;
  }

  #dependentsOf(spec: WatchSpec): Dependents {
    const running = this.#informers.find(spec);
    const existing = running && this.#dependents.get(running);
    if (existing) return existing;
    const watch = this.#acquire(spec);
    const { informer } = watch;
    const subscription = informer.changes.subscribe((change) => this.#wakeReaders(dependents, change));
    const dependents: Dependents = { watch, subscription, byIndex: new Map(), size: 0, failed: new Set() };
    this.#dependents.set(informer, dependents);
    const wakeAll = (indexer: Indexer, value: string) => {
      for (const { readerKey } of dependents.byIndex.get(indexer)?.get(value) ?? []) this.#wake(readerKey);
    };
    subscription.add(informer.servedChanges.subscribe(() => wakeAll(beingServed, '')));
    subscription.add(informer.namespaces?.changes.subscribe((namespace) => wakeAll(beingHeld, namespace)));
    void informer.whenSynced.then(() => {
      for (const { readerKey } of dependents.failed) this.#wake(readerKey);
      dependents.failed.clear();
    });
    return dependents;
  }

  /** The watch outlives the reconcile that starts it, and serves others too. */
  #acquire(spec: WatchSpec): Watch {
    return outsideTrace(() => this.#informers.acquire(spec));
  }

  /** If a new watch fails, say with a 403, the handler fails with that error, and is woken once the watch works. */
  async #untilCertain(dependency: Dependency, key: string | undefined, signal: AbortSignal): Promise<void> {
    const { informer } = dependency;
    if (!informer.synced) {
      const { watch, failed } = this.#dependents.get(informer)!;
      const failure = watch.failures.pipe(
        startWith(watch.feed.health.lastError),
        // A new CRD's first watch often gets a 429, which is over within a second.
        filter((error) => error !== undefined && !hasStatus(error, 429)),
        mergeMap((error) => throwError(() => error)),
      );
      // The failure comes first: if there is one already, nothing is hung on a promise that may never resolve.
      await abortable(firstValueFrom(merge(failure, informer.whenSynced)), signal).catch((error: unknown) => {
        failed.add(dependency);
        throw error;
      });
    }
    if (informer.staleBecause) throw informer.staleBecause;
    await informer.confirmWrites(key, signal);
  }

  #drop(dependency: Dependency): void {
    const { informer, indexer, value } = dependency;
    const dependents = this.#dependents.get(informer)!;
    dependents.byIndex.get(indexer)?.delete(value, dependency);
    dependents.failed.delete(dependency);
    if (--dependents.size > 0) return;
    dependents.subscription.unsubscribe();
    this.#dependents.delete(informer);
    this.#informers.release(informer);
  }

  #wakeReaders({ watch: { informer }, byIndex }: Dependents, change: Change): void {
    // The reader that started the watch is waiting for the first list, and will see all of it.
    if (change.type === 'listed') return;
    const readers = new Set<string>();
    for (const object of versionsIn(change)) {
      for (const [indexer, index] of byIndex) {
        for (const value of informer.store.valuesOf(indexer, object)) {
          for (const { readerKey, query } of index.get(value)) {
            if (!query || informer.matches(query, object)) readers.add(readerKey);
          }
        }
      }
    }
    for (const key of readers) this.#wake(key, change);
  }
}
