import { Subject, type Observable } from 'rxjs';
import type { Logger } from 'pino';
import type { Connection } from '../api/connection.ts';
import { readObject, type WatchEvent } from '../api/objects.ts';
import type { Write } from '../client/write-record.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import { CandidateWrites } from './candidate-writes.ts';
import { byLabel, byNamespace, type Indexer, type Where } from './indexes.ts';
import { listFor, sameVersion, type ListMode } from './list.ts';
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
}

export interface Query {
  readonly namespace?: string | undefined;
  readonly selector: Selector;
  readonly where?: Where | undefined;
}

/** The objects for which `indexer` gives one of the values. Without one, all objects. */
export interface Lookup {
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
  synced = false;
  /** False while an optional kind's CRD is absent. */
  served = true;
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
    return this.synced && !this.#overlay.unconfirmed(key);
  }

  /** Reads live what our writes may have changed without a usable reply: for that key, or else for all. */
  async confirmWrites(key: string | undefined, signal: AbortSignal): Promise<void> {
    const keys = key ? [key] : [...this.#overlay.keys()];
    const reads = keys
      .flatMap((each) => this.#overlay.unconfirmed(each) ?? [])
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
    void write.result.then((result) => {
      this.#overlay.record(write, result);
      this.#candidates.record(write, result);
    });
  }

  /** Whether an event for this key could matter even if the object does not match: it has left, or we wrote it. */
  knows(key: string): boolean {
    return this.store.objects.has(key) || this.#overlay.has(key) || this.#candidates.has(key);
  }

  async relist(signal: AbortSignal, mode: ListMode): Promise<string> {
    const whenListed = [this.#overlay.beginList(), this.#candidates.beginList()];
    const { version, items } = await listFor(this.#options.connection, this, mode, signal);
    this.#replaceContents(items);
    this.version = version;
    for (const done of whenListed) done();
    this.#setServed(true);
    return version;
  }

  get isEmpty(): boolean {
    return this.store.objects.size === 0;
  }

  /** The server says that there is no such kind. */
  onNotServed(): void {
    for (const done of [this.#overlay.beginList(), this.#candidates.beginList()]) done();
    this.#replaceContents([]);
    this.#setServed(false);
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

  #replaceContents(objects: readonly KubeObject[]): void {
    const listed = new Map(objects.map((object) => [keyOf(object.metadata), object]));
    for (const [key, old] of this.store.objects) if (!listed.has(key)) this.#remove(key, old);
    for (const [key, object] of listed) if (this.delivered(key) !== object) this.#put(key, object, []);
  }

  #setServed(served: boolean): void {
    const changed = this.synced && served !== this.served;
    this.served = served;
    this.synced = true;
    this.#firstList.resolve();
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

  #remove(key: string, object: KubeObject): void {
    const previous = this.delivered(key);
    this.store.set(key, undefined);
    this.#changes.next({ type: 'removed', source: this.spec, key, object, previous, candidateWrites: [] });
  }
}
