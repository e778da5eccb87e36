import { filter, firstValueFrom, merge, mergeMap, startWith, throwError, type Subscription } from 'rxjs';
import { singleObject, type Caches, type Watch } from '../../cache/caches.ts';
import { byNamespace, type Indexer } from '../../cache/indexes.ts';
import { Informer, type Change, type Query, type Subset } from '../../cache/informer.ts';
import { hasStatus } from '../../model/errors.ts';
import type { Kind } from '../../model/kind.ts';
import { getOrCreate, MultiMap } from '../../util/maps.ts';
import { keyOf, type KubeObject, type ObjectName } from '../../model/objects.ts';
import { abortable } from '../../util/wait.ts';
import type { Run } from './run.ts';
import { versionsIn } from '../sources.ts';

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
  readonly watch: Watch;
  readonly subscription: Subscription;
  readonly reads: Map<Indexer, MultiMap<string, Read>>;
  size: number;
}

/** One controller's cached reads: finds or starts the informer for each, and wakes the reader when it changes. */
export class Reads {
  readonly #caches: Caches;
  readonly #wake: (key: string, change?: Change) => void;
  readonly #byReader = new Map<string, Read[]>();
  readonly #audiences = new Map<Informer, Audience>();

  constructor(caches: Caches, wake: (key: string, change?: Change) => void) {
    this.#caches = caches;
    this.#wake = wake;
  }

  async get(run: Run, kind: Kind, name: ObjectName) {
    const key = keyOf(name);
    // An informer with a selector can say that an object exists, but not that it does not.
    const wide = this.#caches.covering(kind, name.namespace).find((each) => !each.selective || each.get(key));
    const read = this.#read(run, wide ?? singleObject(kind, name), byKey, key, undefined);
    if (!read.informer.isCertain(key)) await this.#ascertain(run, read.informer, key);
    return { read, object: read.informer.get(key) };
  }

  async list(run: Run, kind: Kind, query: Query): Promise<KubeObject[]> {
    const { namespace, selector, where } = query;
    const wide = this.#caches
      .covering(kind, namespace)
      .find(
        ({ selective, subset }) =>
          !selective || (!subset.fieldSelector && subset.labelSelector === selector.text),
      );
    const source = wide ?? { kind, namespace, labelSelector: selector.text };
    const indexer = where?.indexer ?? (namespace ? byNamespace : everything);
    const { informer } = this.#read(run, source, indexer, where?.value ?? namespace ?? '', query);
    await this.#ascertain(run, informer, undefined);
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

  #read(
    run: Run,
    source: Informer | Subset,
    indexer: Indexer,
    value: string,
    query: Query | undefined,
  ): Read {
    if (run.ended)
      throw new TypeError('This run has ended, so its ctx cannot read the cache. Is an await missing?');
    const reader = run.author.turn.key;
    const informer = source instanceof Informer ? source : this.#caches.informerOf(source);
    const audience = getOrCreate(this.#audiences, informer, () => ({
      subscription: informer.changes.subscribe((change) => this.#notify(informer, change)),
      watch: this.#caches.acquire(informer.subset),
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
    if (!read) {
      reads.push((read = { reader, informer, indexer, value, query, renewed: true }));
      alike.add(value, read);
      audience.size++;
    }
    read.renewed = true;
    return read;
  }

  /** If a new watch fails, say with a 403, the handler fails with that error. It runs again once the watch works. */
  async #ascertain(run: Run, informer: Informer, key: string | undefined): Promise<void> {
    if (!informer.synced) {
      const failure = this.#audiences.get(informer)!.watch.failures.pipe(
        startWith(informer.reflector.lastError),
        filter((error) => error !== undefined && !hasStatus(error, 429)),
        mergeMap((error) => throwError(() => error)),
      );
      await abortable(firstValueFrom(merge(informer.whenSynced, failure)), run.cutOff).catch(
        (error: unknown) => {
          const { key } = run.author.turn;
          void informer.whenSynced.then(() => this.#wake(key));
          throw error;
        },
      );
    }
    await informer.resolveDoubts(key, run.cutOff);
  }

  #drop(read: Read): void {
    const audience = this.#audiences.get(read.informer)!;
    audience.reads.get(read.indexer)?.delete(read.value, read);
    if (--audience.size === 0) {
      audience.subscription.unsubscribe();
      this.#audiences.delete(read.informer);
      this.#caches.release(read.informer);
    }
  }

  #notify(informer: Informer, change: Change): void {
    if (change.type === 'listed') return;
    const readers = new Set<string>();
    for (const object of versionsIn(change)) {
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
