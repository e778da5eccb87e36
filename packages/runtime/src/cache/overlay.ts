// Reading your own writes: the replies to this manager's writes, laid over a cache until its watch has caught up.
//
// The race. A cache lags behind the server, and a reconcile can follow the last one faster than that:
//
//   1. A reconcile creates a volume outside the cluster, and stores its id in the status. The reply has version 11.
//   2. It is retried, or something else queues the object. The watch has only delivered version 10.
//   3. The next reconcile finds no id in version 10, and creates a second volume.
//
// With the overlay, step 3 reads version 11 from the reply. A deletion is kept in the same way, or the cache would
// show an object that we know is gone. An entry is dropped once the watch has passed its version, and not when "its"
// event arrives: with a selector, or after a relist, that event may never come.
//
// Sometimes there is no usable reply: it was lost, or it has the shape of another API version than the cache holds.
// Then the key is unconfirmed, and whoever reads it next must first read it live.
//
// Not promised: anything about other processes' writes, or about a write of ours that is still in flight.
import type { Write, WriteResult } from '../client/write-record.ts';
import { isNewer, keyOf, type KubeObject } from '../model/objects.ts';
import { getOrCreate } from '../util/maps.ts';

/** What this manager knows of an object. */
export interface Known {
  readonly object: KubeObject;
  /** If so, `object` is a version from before the removal. */
  readonly removed: boolean;
}

interface UnconfirmedWrite {
  readonly write: Write;
  /** The version that it got, if we know. Once the watch has passed that, no read is needed. */
  readonly version?: string;
}

interface Entry {
  known?: Known | undefined;
  unconfirmed?: UnconfirmedWrite | undefined;
  /** Orders the entry's last change against the start of a list. */
  sequence: number;
}

/** How far the watch has come. */
export interface WatchProgress {
  /** The same for every key, unless each namespace has a watch of its own. */
  versionOf(key: string): string;
  delivered(key: string): KubeObject | undefined;
}

export class Overlay {
  readonly #entries = new Map<string, Entry>();
  readonly #watch: WatchProgress;
  readonly #apiVersion: string;
  #sequence = 0;

  constructor(watch: WatchProgress, apiVersion: string) {
    this.#watch = watch;
    this.#apiVersion = apiVersion;
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  /** What we know of the key, if that is newer than what the watch has delivered. */
  ahead(key: string): Known | undefined {
    const known = this.#entries.get(key)?.known;
    return known && !this.#hasCaughtUp(key, known) ? known : undefined;
  }

  unconfirmed(key: string): UnconfirmedWrite | undefined {
    return this.#entries.get(key)?.unconfirmed;
  }

  record(write: Write, result: WriteResult): void {
    if (result.type === 'refused') return;
    this.#change(keyOf(write), (entry) => {
      if (result.type === 'unknown') entry.unconfirmed = { write };
      else if (result.type === 'removed' || write.kind.apiVersion === this.#apiVersion)
        entry.known = newerOf(entry.known, { object: result.object, removed: result.type === 'removed' });
      else entry.unconfirmed = { write, ...laterVersion(entry.unconfirmed, result.object) };
    });
  }

  /** `live` is the result of a read that began after this write had ended. */
  confirm(unconfirmed: UnconfirmedWrite, live: KubeObject | undefined): void {
    const key = keyOf(unconfirmed.write);
    if (!this.#entries.has(key)) return;
    this.#change(key, (entry) => {
      // If the name is free, the writer's own copy is the one that we know to be older than the read.
      const object = live ?? unconfirmed.write.base;
      if (object) entry.known = newerOf(entry.known, { object, removed: !live });
      // Another write may have failed during the read, and needs a read of its own.
      if (entry.unconfirmed === unconfirmed) entry.unconfirmed = undefined;
    });
  }

  /** Call after each event. Besides that key, it drops the oldest entries that the watch has passed. */
  onEvent(key: string, removedUid?: string): void {
    const entry = this.#entries.get(key);
    // Whatever the write did, it was pinned to an object that is now gone.
    if (removedUid && entry?.unconfirmed?.write.base?.metadata.uid === removedUid)
      entry.unconfirmed = undefined;
    if (entry) this.#dropPassed(key, entry);
    for (const [oldest, itsEntry] of this.#entries) if (!this.#dropPassed(oldest, itsEntry)) break;
  }

  /** Drops all that the watch has passed. */
  sweep(): void {
    for (const [key, entry] of this.#entries) this.#dropPassed(key, entry);
  }

  /**
   * Returns what to call once the list is in. A consistent list shows every write that ended before it began, so
   * those entries go whatever their versions say: versions go back when a cluster is restored from a backup.
   * `prefix` starts the keys that the list is for.
   */
  beginList(prefix = ''): () => void {
    const began = this.#sequence;
    return () => {
      for (const [key, { sequence }] of this.#entries)
        if (sequence <= began && key.startsWith(prefix)) this.#entries.delete(key);
      this.sweep();
    };
  }

  #change(key: string, edit: (entry: Entry) => void): void {
    const entry = getOrCreate(this.#entries, key, () => ({ sequence: 0 }));
    edit(entry);
    entry.sequence = ++this.#sequence;
    this.#dropPassed(key, entry);
  }

  #hasCaughtUp(key: string, { object: { metadata }, removed }: Known): boolean {
    if (isNewer(metadata.resourceVersion, this.#watch.versionOf(key))) return false;
    // The reply to a deletion may carry no new version, so wait until the watch has dropped that uid.
    return !removed || this.#watch.delivered(key)?.metadata.uid !== metadata.uid;
  }

  /** Returns whether the whole entry has gone. */
  #dropPassed(key: string, entry: Entry): boolean {
    if (entry.known && this.#hasCaughtUp(key, entry.known)) entry.known = undefined;
    const version = entry.unconfirmed?.version;
    if (version && !isNewer(version, this.#watch.versionOf(key))) entry.unconfirmed = undefined;
    return !entry.known && !entry.unconfirmed && this.#entries.delete(key);
  }
}

/** Replies arrive in any order. The higher version wins, but once a uid is removed, no late reply brings it back. */
function newerOf(old: Known | undefined, news: Known): Known {
  if (!old) return news;
  const { metadata } = news.object;
  const winner = isNewer(metadata.resourceVersion, old.object.metadata.resourceVersion) ? news : old;
  return old.object.metadata.uid === metadata.uid
    ? { ...winner, removed: old.removed || news.removed }
    : winner;
}

/** The version that covers both writes. There is none if the earlier one's reply was lost. */
function laterVersion(earlier: UnconfirmedWrite | undefined, { metadata }: KubeObject): { version?: string } {
  if (!earlier) return { version: metadata.resourceVersion };
  if (!earlier.version) return {};
  return {
    version: isNewer(earlier.version, metadata.resourceVersion) ? earlier.version : metadata.resourceVersion,
  };
}
