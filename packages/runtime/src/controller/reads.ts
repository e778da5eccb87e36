import { filter, firstValueFrom, map, merge, type Subscription } from 'rxjs';
import { singleObject, type Caches } from '../cache/caches.ts';
import { byNamespace, type Indexer } from '../cache/indexes.ts';
import type { Change, Informer, Query, Subset } from '../cache/informer.ts';
import { hasStatus } from '../core/errors.ts';
import type { Kind } from '../core/kind.ts';
import { getOrCreate, MultiMap } from '../core/maps.ts';
import { keyOf, type KubeObject, type ObjectName } from '../core/objects.ts';
import { abortable } from '../core/wait.ts';

const byKey: Indexer = (object) => keyOf(object.metadata);
const everything: Indexer = () => '';

/** One thing that an object's handler read, and so must run again for. */
export interface Read {
  readonly reader: string;
  readonly informer: Informer;
  readonly indexer: Indexer;
  readonly value: string;
  readonly query: Query | undefined;
  /** Whether the run in progress has read it. */
  renewed: boolean;
  /** For `applyChild`: the manifest that the server last found to be in place, at that version. */
  settled?: string;
}

interface Audience {
  readonly subscription: Subscription;
  readonly reads: Map<Indexer, MultiMap<string, Read>>;
  size: number;
}

/** One controller's cached reads: finds or starts the informer for each, and wakes the reader when it changes. */
export class Reads {
  readonly #caches: Caches;
  readonly #wake: (key: string, change: Change) => void;
  readonly #byReader = new Map<string, Read[]>();
  readonly #audiences = new Map<Informer, Audience>();

  constructor(caches: Caches, wake: (key: string, change: Change) => void) {
    this.#caches = caches;
    this.#wake = wake;
  }

  async get(reader: string, kind: Kind, name: ObjectName, signal: AbortSignal) {
    const key = keyOf(name);
    // An informer with a selector can say that an object exists, but not that it does not.
    const wide = this.#caches.covering(kind, name.namespace).find((each) => !each.selective || each.get(key));
    const read = await this.#read(
      reader,
      wide?.subset ?? singleObject(kind, name),
      byKey,
      key,
      undefined,
      signal,
    );
    await read.informer.resolveDoubts(key, signal);
    return { read, object: read.informer.get(key) };
  }

  async list(reader: string, kind: Kind, query: Query, signal: AbortSignal): Promise<KubeObject[]> {
    const { namespace, selector, where } = query;
    const wide = this.#caches
      .covering(kind, namespace)
      .find(
        ({ selective, subset }) =>
          !selective || (!subset.fieldSelector && subset.labelSelector === selector.text),
      );
    const subset = wide?.subset ?? { kind, namespace, labelSelector: selector.text };
    const indexer = where?.indexer ?? (namespace ? byNamespace : everything);
    const { informer } = await this.#read(
      reader,
      subset,
      indexer,
      where?.value ?? namespace ?? '',
      query,
      signal,
    );
    await informer.resolveDoubts(undefined, signal);
    return informer.list(query);
  }

  /** After a run. One that failed may not have reached all that it depends on, so it keeps the older reads too. */
  settle(reader: string, keep: 'renewed' | 'all' | 'none'): void {
    const reads = this.#byReader.get(reader);
    if (!reads) return;
    const kept = reads.filter((read) => {
      const stays = keep === 'all' || (keep === 'renewed' && read.renewed);
      read.renewed = false;
      if (!stays) this.#drop(read);
      return stays;
    });
    if (kept.length) this.#byReader.set(reader, kept);
    else this.#byReader.delete(reader);
  }

  async #read(
    reader: string,
    subset: Subset,
    indexer: Indexer,
    value: string,
    query: Query | undefined,
    signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    const { informer, failures } = this.#caches.acquire(subset);
    const audience = getOrCreate(this.#audiences, informer, () => ({
      subscription: informer.changes.subscribe((change) => this.#notify(informer, change)),
      reads: new Map(),
      size: 0,
    }));
    const alike = getOrCreate(audience.reads, indexer, () => new MultiMap<string, Read>());
    const reads = getOrCreate(this.#byReader, reader, () => []);
    // One object may read thousands, and thousands may read one, so look among the fewer.
    const others = alike.get(value);
    let read = (others.size < reads.length ? [...others] : reads).find(
      (other) =>
        other.reader === reader &&
        other.value === value &&
        other.informer === informer &&
        other.indexer === indexer &&
        other.query?.namespace === query?.namespace &&
        other.query?.selector.text === query?.selector.text,
    );
    if (read) this.#caches.release(informer);
    else {
      reads.push((read = { reader, informer, indexer, value, query, renewed: true }));
      alike.add(value, read);
      audience.size++;
    }
    read.renewed = true;

    if (!informer.synced) {
      // The handler fails with the watch's error, such as a 403, and is retried. The watch keeps trying meanwhile.
      const known = informer.reflector.lastError;
      if (known && !hasStatus(known, 429)) throw known;
      const failed = failures.pipe(
        filter((error) => !hasStatus(error, 429)),
        map((error) => ({ error })),
      );
      const failure = await abortable(firstValueFrom(merge(informer.whenSynced, failed)), signal);
      if (failure) throw failure.error;
    }
    return read;
  }

  #drop(read: Read): void {
    const audience = this.#audiences.get(read.informer)!;
    audience.reads.get(read.indexer)?.delete(read.value, read);
    if (--audience.size === 0) {
      audience.subscription.unsubscribe();
      this.#audiences.delete(read.informer);
    }
    this.#caches.release(read.informer);
  }

  #notify(informer: Informer, change: Change): void {
    if (change.type === 'listed') return;
    const readers = new Set<string>();
    for (const object of change.previous ? [change.object, change.previous] : [change.object]) {
      for (const [indexer, reads] of this.#audiences.get(informer)?.reads ?? []) {
        for (const value of informer.store.valuesOf(indexer, object)) {
          for (const { reader, query } of reads.get(value)) {
            if (!query || informer.matches(query, object)) readers.add(reader);
          }
        }
      }
    }
    for (const reader of readers) this.#wake(reader, change);
  }
}
