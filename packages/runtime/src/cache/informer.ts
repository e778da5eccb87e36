import { Subject, type Observable } from 'rxjs';
import type { Logger } from 'pino';
import type { Connection } from '../api/connection.ts';
import { readObject, type WatchEvent } from '../api/objects.ts';
import type { Write } from '../client/write-record.ts';
import { keyOf, nameOf, type KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import { CandidateWrites } from './candidate-writes.ts';
import { byLabel, byNamespace, type Indexer, type Where } from './indexes.ts';
import { listFor, sameVersion, type ListMode } from './list.ts';
import { HeldNamespaces, type Part } from './namespaces/held.ts';
import { Overlay } from './overlay.ts';
import type { ReflectorSink } from './reflector.ts';
import { Store } from './store.ts';
import { keeps, selectsByField, type WatchSpec } from './watch-spec.ts';

/** One step in the life of one uid. A replacement is two: a removal, and then an addition. */
export interface Change {
  /** `listed` is an addition by the first list. */
  readonly type: 'listed' | 'added' | 'updated' | 'removed';
  readonly source: WatchSpec;
  readonly key: string;
  readonly object: KubeObject;
  readonly previous: KubeObject | undefined;
  /** This manager's writes that may have caused it. */
  readonly candidateWrites: readonly Write[];
  /** Set on a removal that says nothing of the object itself, because its whole namespace has left. */
  readonly namespaceWas?: 'deleted' | 'unselected' | undefined;
}

export interface Query {
  readonly namespace?: string | undefined;
  readonly selector: Selector;
  readonly where?: Where | undefined;
}

/** The objects for which `indexer` gives one of the values. Without one, all objects. */
interface Lookup {
  readonly indexer: Indexer | undefined;
  readonly values: readonly string[];
}

interface InformerOptions {
  readonly connection: Connection;
  readonly log: Logger;
}

/**
 * The cache of the objects that one `WatchSpec` selects. It is never behind this manager's own writes. Everyone
 * else's reach it through its `Feed`.
 */
export class Informer implements ReflectorSink {
  readonly spec: WatchSpec;
  readonly store: Store;
  /** Set with a `namespaceSelector`. Its feed keeps it up to date. */
  readonly namespaces: HeldNamespaces | undefined;
  synced = false;
  /** False while an optional kind's CRD is absent. */
  served = true;
  /** Set while it has failed to catch up, so that it may lack another replica's writes. Reads then throw this. */
  staleBecause: unknown;
  /** It has no watch, and is only listed now and then. */
  isPolled = false;
  /** The resourceVersion of the last list or event. */
  version = '';
  readonly #options: InformerOptions;
  readonly #selector: Selector;
  readonly #overlay: Overlay;
  readonly #candidates = new CandidateWrites(this);
  readonly #changes = new Subject<Change>();
  readonly #servedChanges = new Subject<void>();
  readonly #firstList = Promise.withResolvers<void>();

  constructor(spec: WatchSpec, options: InformerOptions) {
    this.spec = spec;
    this.store = new Store(options.log);
    this.namespaces = spec.namespaceSelector ? new HeldNamespaces() : undefined;
    this.#options = options;
    this.#selector = parseSelector(spec.labelSelector);
    this.#overlay = new Overlay(this, spec.kind.apiVersion);
  }

  /** Emitted in order, each after the store has taken it in. */
  get changes(): Observable<Change> {
    return this.#changes;
  }

  get servedChanges(): Observable<void> {
    return this.#servedChanges;
  }

  get whenSynced(): Promise<void> {
    return this.#firstList.promise;
  }

  /** With a `namespaceSelector`, whether it is current in that namespace. It never covers the whole cluster then. */
  covers(namespace = ''): boolean {
    return !this.namespaces || this.namespaces.get(namespace)?.status === 'current';
  }

  /** The resourceVersion that the watch of this key has come to. */
  versionOf(key: string): string {
    return this.namespaces ? (this.namespaces.get(nameOf(key).namespace!)?.version ?? '') : this.version;
  }

  /** What the watch last delivered, without the overlay. */
  delivered(key: string): KubeObject | undefined {
    return this.store.objects.get(key);
  }

  /** The newest that we know, from the watch or from our own writes. Await `confirmWrites` first. */
  get(key: string): KubeObject | undefined {
    const known = this.#overlay.ahead(key);
    if (!known) return this.delivered(key);
    const { object, removed } = known;
    if (removed || !keeps(this.spec, object) || !this.#selector.matches(object.metadata.labels))
      return undefined;
    // Only the server can evaluate a field selector, so assume that our write moved the object neither in nor out.
    return !selectsByField(this.spec) || this.delivered(key)?.metadata.uid === object.metadata.uid
      ? object
      : undefined;
  }

  list(query: Query): KubeObject[] {
    const { indexer, values } = this.lookupFor(query);
    const delivered = indexer
      ? values.flatMap((value) => [...this.store.keysWith(indexer, value)])
      : this.store.objects.keys();
    return [...new Set([...delivered, ...this.#overlay.keys()])]
      .sort()
      .map((key) => this.get(key))
      .filter((object) => object !== undefined)
      .filter((object) => this.matches(query, object));
  }

  /**
   * The index look-up that finds all that the query matches, and the least else. `surcharge` adds to the cost of a
   * value, which is otherwise the number of objects that have it.
   */
  lookupFor(
    { namespace, selector, where }: Query,
    surcharge = (_indexer: Indexer, _value: string) => 0,
  ): Lookup {
    if (where) return { indexer: where.indexer, values: [where.value] };
    const candidates = selector.terms.map((values) => ({ indexer: byLabel, values }));
    if (namespace) candidates.push({ indexer: byNamespace, values: [namespace] });
    const cost = ({ indexer, values }: (typeof candidates)[number]) =>
      values.reduce(
        (sum, value) => sum + this.store.keysWith(indexer, value).size + surcharge(indexer, value),
        0,
      );
    return candidates.sort((a, b) => cost(a) - cost(b))[0] ?? { indexer: undefined, values: [''] };
  }

  matches({ namespace, selector, where }: Query, object: KubeObject): boolean {
    if (namespace && object.metadata.namespace !== namespace) return false;
    if (where && !this.store.valuesOf(where.indexer, object).includes(where.value)) return false;
    return selector.matches(object.metadata.labels);
  }

  /** Whether `get` can be trusted for this key right now, with nothing to wait for. */
  isCertain(key: string): boolean {
    return this.synced && !this.staleBecause && !this.#overlay.unconfirmed(key);
  }

  /** Reads live what our writes may have changed without a usable reply: for that key, or else for all. */
  async confirmWrites(key: string | undefined, signal: AbortSignal): Promise<void> {
    const keys = key ? [key] : [...this.#overlay.keys()];
    const reads = keys
      .flatMap((each) => this.#overlay.unconfirmed(each) ?? [])
      // A read in a stalled namespace would fail, and with it a list across all the others.
      .filter(({ write }) => this.covers(write.namespace))
      .map(async (unconfirmed) => {
        const { namespace, name } = unconfirmed.write;
        const request = { kind: this.spec.kind, namespace, name, signal };
        this.#overlay.confirm(unconfirmed, await readObject(this.#options.connection, request));
      });
    await Promise.all(reads);
  }

  /** Call as a write to this informer's resource starts. */
  onWrite(write: Write): void {
    const { namespace, name } = this.spec;
    if ((namespace && namespace !== write.namespace) || (name && name !== write.name)) return;
    this.#candidates.add(write);
    void write.result.then((reply) => {
      // No watch would ever pass a write to a namespace that is not held. If it joins later, its list shows the write.
      const result =
        this.namespaces?.has(write.namespace!) === false ? ({ type: 'refused' } as const) : reply;
      this.#overlay.record(write, result);
      this.#candidates.record(write, result);
    });
  }

  /** Whether an event for this key could matter even if the object does not match: it has left, or we wrote it. */
  knows(key: string): boolean {
    return this.store.objects.has(key) || this.#overlay.has(key) || this.#candidates.has(key);
  }

  /** `part` is given with a `namespaceSelector`, and its feed then says when the informer is synced. */
  async relist(signal: AbortSignal, mode: ListMode, part?: Part): Promise<string> {
    const whenListed = this.#beginList(part?.namespace);
    // A namespace may leave, or be replaced, while the list is in progress.
    const wants = ({ metadata }: KubeObject) => {
      const held = this.namespaces?.get(metadata.namespace!);
      return !part || (held !== undefined && part.held.has(held));
    };
    const spec = part?.namespace ? { ...this.spec, namespace: part.namespace } : this.spec;
    const cache = { spec, store: this.store, wants };
    const { version, items } = await listFor(this.#options.connection, cache, mode, signal);
    if (part) signal.throwIfAborted();
    this.#replaceContents(items.filter(wants), part?.namespace);
    for (const listed of part?.held ?? [this]) listed.version = version;
    whenListed();
    this.#setServed(true);
    if (part) part.onStored?.();
    else this.markSynced();
    return version;
  }

  markSynced(): void {
    this.synced = true;
    this.#firstList.resolve();
  }

  dropNamespace(namespace: string, cause: Change['namespaceWas']): void {
    this.namespaces!.delete(namespace);
    this.#beginList(namespace)();
    for (const key of Array.from(this.store.keysWith(byNamespace, namespace)))
      this.#remove(key, this.delivered(key)!, cause);
    this.namespaces!.changes.next(namespace);
  }

  get isEmpty(): boolean {
    return this.store.objects.size === 0;
  }

  /** The server says that there is no such kind. */
  onNotServed(part?: Part): void {
    this.#beginList(part?.namespace)();
    this.#replaceContents([], part?.namespace);
    this.#setServed(false);
    if (!part) this.markSynced();
  }

  onEvent({ type, object }: WatchEvent): void {
    this.version = object.metadata.resourceVersion;
    if (type === 'BOOKMARK') {
      this.#overlay.sweep();
      return this.#candidates.sweep();
    }
    const key = keyOf(object.metadata);
    const old = this.delivered(key);
    if (type === 'DELETED' || !keeps(this.spec, object)) {
      if (old?.metadata.uid === object.metadata.uid) this.#remove(key, object);
    } else if (!old || !sameVersion(old, object))
      this.#put(key, object, this.#candidates.of(key, this.version));
    this.#overlay.onEvent(key, type === 'DELETED' ? object.metadata.uid : undefined);
    this.#candidates.onEvent(key);
  }

  /** Returns what to call once the list, of that namespace or of everything, is in. */
  #beginList(namespace: string | undefined): () => void {
    const prefix = namespace && `${namespace}/`;
    const whenListed = [this.#overlay.beginList(prefix), this.#candidates.beginList(prefix)];
    return () => whenListed.forEach((done) => done());
  }

  #replaceContents(objects: readonly KubeObject[], namespace: string | undefined): void {
    const listed = new Map(objects.map((object) => [keyOf(object.metadata), object]));
    const before = namespace ? this.store.keysWith(byNamespace, namespace) : this.store.objects.keys();
    for (const key of before) if (!listed.has(key)) this.#remove(key, this.delivered(key)!);
    for (const [key, object] of listed) if (this.delivered(key) !== object) this.#put(key, object, []);
  }

  #setServed(served: boolean): void {
    const changed = this.synced && served !== this.served;
    this.served = served;
    if (changed) this.#servedChanges.next();
  }

  #put(key: string, object: KubeObject, candidateWrites: readonly Write[]): void {
    const old = this.delivered(key);
    const previous = old?.metadata.uid === object.metadata.uid ? old : undefined;
    // A relist shows a replacement as one name with another uid. Nobody downstream may take that for an update.
    if (old && !previous) this.#remove(key, old);
    this.store.set(key, object);
    const type = previous ? 'updated' : this.synced ? 'added' : 'listed';
    this.#changes.next({ type, source: this.spec, key, object, previous, candidateWrites });
  }

  #remove(key: string, object: KubeObject, namespaceWas?: Change['namespaceWas']): void {
    const previous = this.delivered(key);
    this.store.set(key, undefined);
    this.#changes.next({
      type: 'removed',
      source: this.spec,
      key,
      object,
      previous,
      candidateWrites: [],
      namespaceWas,
    });
  }
}
