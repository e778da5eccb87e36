import { currentVersion, type WatchEvent } from '../../api/objects.ts';
import { keyOf } from '../../model/objects.ts';
import { MultiMap } from '../../util/maps.ts';
import { abortable } from '../../util/wait.ts';
import { Reflector, type ReflectorOptions, type ReflectorSink } from '../reflector.ts';
import type { WatchSpec } from '../watch-spec.ts';

export type MetadataEvent = Exclude<WatchEvent, { type: 'BOOKMARK' }>;

export interface Subscriber {
  readonly spec: WatchSpec;
  /** `gap`: events may have been missed. */
  onEvent(event: MetadataEvent | 'gap'): void;
}

/** One watch of a kind's metadata, whose events are passed to those who read the object. It stores nothing. */
export class SharedWatch implements ReflectorSink {
  readonly reflector: Reflector;
  synced = false;
  readonly #spec: WatchSpec;
  readonly #options: ReflectorOptions;
  readonly #onUnused: () => void;
  readonly #all = new Set<Subscriber>();
  /** By the key, or by the namespace and a slash. Those of the whole cluster are under the slash alone. */
  readonly #byTarget = new MultiMap<string, Subscriber>();
  /** Resolves to the error of the first try to start, if it failed. */
  readonly #firstTry = Promise.withResolvers<unknown>();

  constructor(spec: WatchSpec, options: ReflectorOptions, onUnused: () => void) {
    this.#spec = { ...spec, metadataOnly: true };
    this.#options = options;
    this.#onUnused = onUnused;
    this.reflector = new Reflector(this.#spec, this, options);
    this.reflector.start();
  }

  /** Resolves once every later change is sure to be passed on, and rejects if the watch cannot be started. */
  async ready(signal: AbortSignal): Promise<void> {
    const error = this.synced ? undefined : await abortable(this.#firstTry.promise, signal);
    if (error) throw error;
  }

  /** Returns what unsubscribes. The watch ends with its last subscriber. */
  subscribe(subscriber: Subscriber): () => void {
    const { namespace, name } = subscriber.spec;
    const target = name ? keyOf({ namespace, name }) : `${namespace ?? ''}/`;
    this.#all.add(subscriber);
    this.#byTarget.add(target, subscriber);
    return () => {
      this.#byTarget.delete(target, subscriber);
      if (!this.#all.delete(subscriber) || this.#all.size > 0) return;
      this.reflector.stop();
      this.#onUnused();
    };
  }

  /** There is nothing to list. It only needs a version to watch from, and the subscribers make up for the gap. */
  async relist(signal: AbortSignal): Promise<string> {
    const version = await currentVersion(this.#options.connection, this.#spec, signal).catch(
      (error: unknown) => {
        this.#firstTry.resolve(error);
        throw error;
      },
    );
    if (this.synced) for (const subscriber of Array.from(this.#all)) subscriber.onEvent('gap');
    this.synced = true;
    this.#firstTry.resolve(undefined);
    return version ?? '';
  }

  onEvent(event: WatchEvent): void {
    if (event.type === 'BOOKMARK') return;
    const { metadata } = event.object;
    for (const target of new Set([keyOf(metadata), `${metadata.namespace ?? ''}/`, '/'])) {
      for (const subscriber of Array.from(this.#byTarget.get(target))) subscriber.onEvent(event);
    }
  }
}
