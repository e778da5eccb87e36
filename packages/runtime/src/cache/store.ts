import type { Logger } from 'pino';
import { MultiMap } from '../util/maps.ts';
import type { KubeObject } from '../model/objects.ts';
import { notAsync, safeCopyOf } from '../util/thrown.ts';
import type { Indexer } from './indexes.ts';

/** Objects by key, and the indexes that have been asked for. */
export class Store {
  readonly objects = new Map<string, KubeObject>();
  readonly #indexes = new Map<Indexer, MultiMap<string, string>>();
  readonly #log: Logger;

  constructor(log: Logger) {
    this.#log = log;
  }

  set(key: string, object: KubeObject | undefined): void {
    const previous = this.objects.get(key);
    if (object) this.objects.set(key, object);
    else this.objects.delete(key);
    for (const [indexer, index] of this.#indexes) {
      for (const value of this.valuesOf(indexer, previous)) index.delete(value, key);
      for (const value of this.valuesOf(indexer, object)) index.add(value, key);
    }
  }

  keysWith(indexer: Indexer, value: string): ReadonlySet<string> {
    let index = this.#indexes.get(indexer);
    if (!index) {
      this.#indexes.set(indexer, (index = new MultiMap()));
      for (const [key, object] of this.objects)
        for (const each of this.valuesOf(indexer, object)) index.add(each, key);
    }
    return index.get(value);
  }

  /** One odd object must not stop the watch, so an indexer that throws only leaves it out. */
  valuesOf(indexer: Indexer, object: KubeObject | undefined): string[] {
    try {
      const found = object && notAsync(indexer(object));
      return typeof found === 'string' ? [found] : (found?.filter((value) => value !== undefined) ?? []);
    } catch (thrown) {
      const details = { err: safeCopyOf(thrown), uid: object?.metadata.uid };
      this.#log.error(details, 'An index function threw, so this object is not in that index');
      return [];
    }
  }
}
