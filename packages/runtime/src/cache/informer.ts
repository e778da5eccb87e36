import { Subject, type Observable } from 'rxjs';
import { listObjects, readObject, type Selection, type WatchEvent } from '../api/objects.ts';
import { sameJson } from '../util/json.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import type { Write } from '../client/write-record.ts';
import { byNamespace, type Where } from './indexes.ts';
import { OwnWrites } from './own-writes.ts';
import { Reflector, type Mirror, type ReflectorOptions } from './reflector.ts';
import { Store } from './store.ts';

/** One step in the life of one uid. A replacement is two: a removal, and then an addition. */
export interface Change {
  readonly type: 'listed' | 'added' | 'updated' | 'removed';
  readonly key: string;
  readonly object: KubeObject;
  readonly previous?: KubeObject | undefined;
  /** This manager's writes that may have caused it. */
  readonly suspects?: readonly Write[] | undefined;
}

export interface Subset extends Selection {
  /** Set for the informer of a single object, whose field selector says the same. */
  readonly name?: string | undefined;
  /** Keeps only the objects that are being deleted. */
  readonly terminatingOnly?: boolean;
}

export interface Query {
  readonly namespace?: string | undefined;
  readonly selector: Selector;
  readonly where?: Where | undefined;
}

/** A mirror of some objects of one kind, which is never behind this manager's own writes. */
export class Informer implements Mirror {
  readonly subset: Subset;
  readonly reflector: Reflector;
  readonly store: Store;
  synced = false;
  version = '';
  readonly #options: ReflectorOptions;
  readonly #selector: Selector;
  readonly #own = new OwnWrites(this);
  readonly #changes = new Subject<Change>();
  readonly #firstList = Promise.withResolvers<void>();

  constructor(subset: Subset, options: ReflectorOptions) {
    this.subset = subset;
    this.store = new Store(options.log);
    this.reflector = new Reflector(subset, this, options);
    this.#options = options;
    this.#selector = parseSelector(subset.labelSelector);
  }

  /** Emitted in order, each after the store has taken it in. `listed` marks the contents of the first list. */
  get changes(): Observable<Change> {
    return this.#changes;
  }

  get whenSynced(): Promise<void> {
    return this.#firstList.promise;
  }

  /** Whether the watch can lose an object that still exists. */
  get selective(): boolean {
    return Boolean(this.subset.labelSelector) || this.#selectsByField;
  }

  get #selectsByField(): boolean {
    return Boolean(this.subset.fieldSelector) && !this.subset.name;
  }

  /** What the watch last delivered. */
  delivered(key: string): KubeObject | undefined {
    return this.store.objects.get(key);
  }

  /** The newest that we know, from the watch or from our own writes. Await `resolveDoubts` first. */
  get(key: string): KubeObject | undefined {
    const known = this.#own.ahead(key);
    if (!known) return this.delivered(key);
    const { object, removed } = known;
    // Only the server can evaluate a field selector, so assume that the write did not change its verdict.
    const selected = !this.#selectsByField || this.delivered(key)?.metadata.uid === object.metadata.uid;
    return !removed && selected && this.#keeps(object) && this.#selector.matches(object.metadata.labels)
      ? object
      : undefined;
  }

  list(query: Query): KubeObject[] {
    const where =
      query.where ?? (query.namespace ? { indexer: byNamespace, value: query.namespace } : undefined);
    const delivered = where ? this.store.keysWith(where.indexer, where.value) : this.store.objects.keys();
    return [...new Set([...delivered, ...this.#own.keys()])]
      .sort()
      .map((key) => this.get(key))
      .filter((object) => object !== undefined)
      .filter((object) => this.matches(query, object));
  }

  matches({ namespace, selector, where }: Query, object: KubeObject): boolean {
    if (namespace && object.metadata.namespace !== namespace) return false;
    if (where && !this.store.valuesOf(where.indexer, object).includes(where.value)) return false;
    return selector.matches(object.metadata.labels);
  }

  /** Whether `get` can be trusted for this key right now. */
  isCertain(key: string): boolean {
    return this.synced && !this.#own.doubt(key);
  }

  /** Reads live whatever a write with a lost reply may have changed: that key, or any. */
  resolveDoubts(key: string | undefined, signal: AbortSignal): Promise<unknown> {
    const doubts = [...(key ? [key] : this.#own.keys())].flatMap((each) => this.#own.doubt(each) ?? []);
    return Promise.all(
      doubts.map(async (doubt) => {
        const { kind, namespace, name } = doubt;
        this.#own.resolve(
          doubt,
          await readObject(this.#options.connection, { kind, namespace, name, signal }),
        );
      }),
    );
  }

  track(write: Write): void {
    const { namespace, name, metadataOnly } = this.subset;
    // Telling a patch's echo from another writer's change takes the whole object.
    if (metadataOnly && write.intent) return;
    if ((!namespace || namespace === write.namespace) && (!name || name === write.name))
      this.#own.track(write);
  }

  async relist(signal: AbortSignal, distrustVersions: boolean): Promise<string> {
    const endList = this.#own.beginList();
    const listed = new Map<string, KubeObject>();
    const version = await listObjects(this.#options.connection, this.subset, signal, (object) => {
      if (!this.#keeps(object)) return;
      const key = keyOf(object.metadata);
      const old = this.delivered(key);
      // Keeping the old copy lets each page be collected at once, so a relist does not double the heap.
      const same = old && sameVersion(old, object) && (!distrustVersions || sameJson(old, object));
      listed.set(key, same ? old : object);
    });

    for (const [key, old] of this.store.objects) if (!listed.has(key)) this.#remove(key, old);
    for (const [key, object] of listed) if (this.delivered(key) !== object) this.#put(key, object);
    this.version = version;
    endList();
    this.synced = true;
    this.#firstList.resolve();
    return version;
  }

  apply({ type, object }: WatchEvent): void {
    this.version = object.metadata.resourceVersion;
    if (type === 'BOOKMARK') return this.#own.sweep();
    const key = keyOf(object.metadata);
    const old = this.delivered(key);
    if (type === 'DELETED' || !this.#keeps(object)) {
      if (old?.metadata.uid === object.metadata.uid) this.#remove(key, object);
    } else if (!old || !sameVersion(old, object))
      this.#put(key, object, this.#own.suspects(key, this.version));
    this.#own.advance(key, type === 'DELETED' ? object.metadata.uid : undefined);
  }

  #keeps(object: KubeObject): boolean {
    return !this.subset.terminatingOnly || object.metadata.deletionTimestamp !== undefined;
  }

  #put(key: string, object: KubeObject, suspects?: Write[]): void {
    const old = this.delivered(key);
    const previous = old?.metadata.uid === object.metadata.uid ? old : undefined;
    if (old && !previous) this.#remove(key, old);
    this.store.set(key, object);
    this.#changes.next({
      type: previous ? 'updated' : this.synced ? 'added' : 'listed',
      key,
      object,
      previous,
      suspects,
    });
  }

  #remove(key: string, object: KubeObject): void {
    const previous = this.delivered(key);
    this.store.set(key, undefined);
    this.#changes.next({ type: 'removed', key, object, previous });
  }
}

function sameVersion({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean {
  return a.uid === b.uid && a.resourceVersion === b.resourceVersion;
}
