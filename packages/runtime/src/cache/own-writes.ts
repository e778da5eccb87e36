import { getOrCreate } from '../util/maps.ts';
import { isNewer, keyOf, type KubeObject } from '../model/objects.ts';
import type { Write } from '../client/write-record.ts';

/** For one object, while its watch delivers nothing. The echo of an older write counts as an ordinary change. */
const MAX_AWAITED = 64;

/** What this manager knows of an object that the watch may not have delivered yet. */
export interface Known {
  readonly object: KubeObject;
  /** If so, `object` is a version from before the removal. */
  readonly removed: boolean;
}

interface Entry {
  known?: Known | undefined;
  /** A write whose effect is unknown. Only a live read can tell what the object is now. */
  doubt?: Write | undefined;
  /** Each write whose event may still come, with the version that it got; none while it is in flight. */
  readonly awaited: Map<Write, string | undefined>;
  /** When this last learnt something, as a count of such moments. */
  learntAt: number;
}

/** How far the watch has come. */
interface Progress {
  readonly version: string;
  delivered(key: string): KubeObject | undefined;
}

/** The replies to this manager's writes, each kept until one watch has caught up with it. */
export class OwnWrites {
  readonly #entries = new Map<string, Entry>();
  readonly #watch: Progress;
  #moments = 0;

  constructor(watch: Progress) {
    this.#watch = watch;
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  /** Defined only while it is ahead of the watch. */
  ahead(key: string): Known | undefined {
    const known = this.#entries.get(key)?.known;
    return known && !this.#overtaken(key, known) ? known : undefined;
  }

  doubt(key: string): Write | undefined {
    return this.#entries.get(key)?.doubt;
  }

  /** The writes that may have produced this version. An event can overtake the reply to its own write. */
  suspects(key: string, version: string): Write[] {
    const found: Write[] = [];
    this.#entries.get(key)?.awaited.forEach((got = version, write) => got === version && found.push(write));
    return found;
  }

  track(write: Write): void {
    const key = keyOf(write);
    const entry = getOrCreate(this.#entries, key, (): Entry => ({ awaited: new Map(), learntAt: 0 }));
    entry.awaited.set(write, undefined);
    if (entry.awaited.size > MAX_AWAITED) entry.awaited.delete(entry.awaited.keys().next().value!);
    void write.result.then((result) => {
      if (result.type === 'stored') entry.awaited.set(write, result.object.metadata.resourceVersion);
      else entry.awaited.delete(write);
      if (result.type === 'unknown') entry.doubt = write;
      else if (result.type !== 'refused')
        learn(entry, { object: result.object, removed: result.type === 'removed' });
      entry.learntAt = ++this.#moments;
      this.#retire(key, entry);
    });
  }

  /** `live` is the result of a read that began after `doubt` had failed. */
  resolve(doubt: Write, live: KubeObject | undefined): void {
    const key = keyOf(doubt);
    const entry = this.#entries.get(key);
    if (!entry) return;
    // If the name is free, the writer's own copy is the one that we know to be older than the read.
    const object = live ?? doubt.base;
    if (object) learn(entry, { object, removed: !live });
    if (entry.doubt === doubt) entry.doubt = undefined;
    entry.learntAt = ++this.#moments;
    this.#retire(key, entry);
  }

  /** After an event: forgets what it has overtaken for its own key, and for the oldest others. */
  advance(key: string, removedUid?: string): void {
    const entry = this.#entries.get(key);
    if (removedUid && entry?.doubt?.base?.metadata.uid === removedUid) entry.doubt = undefined;
    if (entry) this.#retire(key, entry);
    for (const [oldest, itsEntry] of this.#entries) if (!this.#retire(oldest, itsEntry)) break;
  }

  sweep(): void {
    for (const [key, entry] of this.#entries) this.#retire(key, entry);
  }

  /**
   * Returns what to call once the list is in. A list holds all that was written before it began, whatever the
   * versions say: they go back when a cluster is restored from a backup.
   */
  beginList(): () => void {
    const began = this.#moments;
    return () => {
      for (const entry of this.#entries.values()) {
        if (entry.learntAt > began) continue;
        entry.known = entry.doubt = undefined;
        for (const [write, version] of entry.awaited) if (version) entry.awaited.delete(write);
      }
      this.sweep();
    };
  }

  #overtaken(key: string, { object: { metadata }, removed }: Known): boolean {
    if (isNewer(metadata.resourceVersion, this.#watch.version)) return false;
    return !removed || this.#watch.delivered(key)?.metadata.uid !== metadata.uid;
  }

  #retire(key: string, entry: Entry): boolean {
    if (entry.known && this.#overtaken(key, entry.known)) entry.known = undefined;
    for (const [write, version] of entry.awaited) {
      if (version && !isNewer(version, this.#watch.version)) entry.awaited.delete(write);
    }
    return !entry.known && !entry.doubt && entry.awaited.size === 0 && this.#entries.delete(key);
  }
}

/** Replies arrive in any order. A removal is the last word on its uid; otherwise the higher version wins. */
function learn(entry: Entry, news: Known): void {
  const old = entry.known;
  const newer = !old || isNewer(news.object.metadata.resourceVersion, old.object.metadata.resourceVersion);
  const removed =
    old?.object.metadata.uid === news.object.metadata.uid ? old.removed || news.removed : undefined;
  const winner = newer ? news : old;
  entry.known = removed === undefined ? winner : { object: winner.object, removed };
}
