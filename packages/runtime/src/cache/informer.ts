import { Subject, type Observable } from 'rxjs';
import { listObjects, readObject, type WatchEvent } from '../api/objects.ts';
import type { Write } from '../client/write-record.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { parseSelector, type Selector } from '../model/selector.ts';
import { sameJson } from '../util/json.ts';
import { CandidateWrites } from './candidate-writes.ts';
import { byNamespace, type Where } from './indexes.ts';
import { Overlay } from './overlay.ts';
import { Reflector, type ReflectorOptions, type ReflectorSink } from './reflector.ts';
import { Store } from './store.ts';
import { selectsByField, type WatchSpec } from './watch-spec.ts';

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

/** The cache of the objects that one `WatchSpec` selects. It is never behind this manager's own writes. */
export class Informer implements ReflectorSink {
  readonly spec: WatchSpec;
  readonly reflector: Reflector;
  readonly store: Store;
  synced = false;
  /** The resourceVersion of the last list or event. */
  version = '';
  readonly #options: ReflectorOptions;
  readonly #selector: Selector;
  readonly #overlay: Overlay;
  readonly #candidates = new CandidateWrites(this);
  readonly #changes = new Subject<Change>();
  readonly #firstList = Promise.withResolvers<void>();

  constructor(spec: WatchSpec, options: ReflectorOptions) {
    this.spec = spec;
    this.store = new Store(options.log);
    this.reflector = new Reflector(spec, this, options);
    this.#options = options;
    this.#selector = parseSelector(spec.labelSelector);
    this.#overlay = new Overlay(this, spec.kind.apiVersion);
  }

  /** Emitted in order, each after the store has taken it in. */
  get changes(): Observable<Change> {
    return this.#changes;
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
    if (removed || !this.#keeps(object) || !this.#selector.matches(object.metadata.labels)) return undefined;
    // Only the server can evaluate a field selector, so assume that our write moved the object neither in nor out.
    return !selectsByField(this.spec) || this.delivered(key)?.metadata.uid === object.metadata.uid
      ? object
      : undefined;
  }

  list(query: Query): KubeObject[] {
    const where =
      query.where ?? (query.namespace ? { indexer: byNamespace, value: query.namespace } : undefined);
    const delivered = where ? this.store.keysWith(where.indexer, where.value) : this.store.objects.keys();
    return [...new Set([...delivered, ...this.#overlay.keys()])]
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

  async relist(signal: AbortSignal, compareContents: boolean): Promise<string> {
    const whenListed = [this.#overlay.beginList(), this.#candidates.beginList()];
    const listed = new Map<string, KubeObject>();
    const version = await listObjects(this.#options.connection, this.spec, signal, (object) => {
      if (!this.#keeps(object)) return;
      const key = keyOf(object.metadata);
      const old = this.delivered(key);
      // Keeping the old copy lets each page be collected at once, so a relist does not double the heap.
      const same = old && sameVersion(old, object) && (!compareContents || sameJson(old, object));
      listed.set(key, same ? old : object);
    });

    for (const [key, old] of this.store.objects) if (!listed.has(key)) this.#remove(key, old);
    for (const [key, object] of listed) if (this.delivered(key) !== object) this.#put(key, object, []);
    this.version = version;
    for (const done of whenListed) done();
    this.synced = true;
    this.#firstList.resolve();
    return version;
  }

  onEvent({ type, object }: WatchEvent): void {
    this.version = object.metadata.resourceVersion;
    if (type === 'BOOKMARK') {
      this.#overlay.sweep();
      return this.#candidates.sweep();
    }
    const key = keyOf(object.metadata);
    const old = this.delivered(key);
    if (type === 'DELETED' || !this.#keeps(object)) {
      if (old?.metadata.uid === object.metadata.uid) this.#remove(key, object);
    } else if (!old || !sameVersion(old, object))
      this.#put(key, object, this.#candidates.of(key, this.version));
    this.#overlay.onEvent(key, type === 'DELETED' ? object.metadata.uid : undefined);
    this.#candidates.onEvent(key);
  }

  #keeps(object: KubeObject): boolean {
    return !this.spec.terminatingOnly || object.metadata.deletionTimestamp !== undefined;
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

function sameVersion({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean {
  return a.uid === b.uid && a.resourceVersion === b.resourceVersion;
}
