import type { Connection } from '../../api/connection.ts';
import { readObjectAt } from '../../api/objects.ts';
import { isNewer, keyOf } from '../../model/objects.ts';
import { parseSelector, type Selector } from '../../model/selector.ts';
import type { Informer } from '../informer.ts';
import { sameVersion } from '../list.ts';
import type { Feed } from '../reflector.ts';
import type { WatchSpec } from '../watch-spec.ts';
import type { Source } from './feed.ts';
import type { Relister } from './relister.ts';
import type { MetadataEvent, SharedWatch, Subscriber } from './shared-watch.ts';

/** With more events than this waiting, one list is cheaper than a request for each. */
const MAX_PENDING = 16;

/**
 * Feeds an informer that has no watch of its own. For each event of a shared watch it fetches the object as it was at
 * that event, so the informer sees just what a watch of its own would have sent. Without one, it only lists on request.
 */
export class Follower implements Source, Subscriber {
  readonly spec: WatchSpec;
  readonly health: Feed['health'];
  readonly #informer: Informer;
  readonly #relister: Relister;
  readonly #connection: Connection;
  readonly #shared: SharedWatch | undefined;
  readonly #selector: Selector;
  readonly #stopped = new AbortController();
  readonly #unsubscribe: (() => void) | undefined;
  /** `busy` from its creation until `start`, and then whenever it is listing or fetching. */
  #state: 'idle' | 'busy' = 'busy';
  #pending: MetadataEvent[] = [];
  /** Set while a list is wanted and has not begun. */
  #nextList: PromiseWithResolvers<void> | undefined;
  #lastError: unknown;

  constructor(
    informer: Informer,
    relister: Relister,
    connection: Connection,
    shared: SharedWatch | undefined,
  ) {
    this.spec = informer.spec;
    this.#informer = informer;
    this.#relister = relister;
    this.#connection = connection;
    this.#shared = shared;
    this.#selector = parseSelector(informer.spec.labelSelector);
    this.#unsubscribe = shared?.subscribe(this);
    const lastError = () => this.#lastError;
    this.health = {
      get healthy() {
        return !lastError() && (shared?.reflector.health.healthy ?? true);
      },
      get lastError() {
        return lastError() ?? shared?.reflector.health.lastError;
      },
    };
  }

  async ready(signal: AbortSignal): Promise<void> {
    await this.#shared?.ready(signal);
  }

  start(): void {
    void this.#drain();
  }

  catchUp(): Promise<void> {
    const { promise } = (this.#nextList ??= Promise.withResolvers());
    if (this.#state === 'idle') void this.#drain();
    return promise;
  }

  stop(): void {
    this.#stopped.abort();
    this.#unsubscribe?.();
  }

  onGap(): void {
    void this.catchUp();
  }

  onEvent(event: MetadataEvent): void {
    const { metadata } = event.object;
    // While it is busy, an object that the informer does not know yet may be on its way in.
    if (
      this.#state === 'idle' &&
      !this.#selector.matches(metadata.labels) &&
      !this.#informer.knows(keyOf(metadata))
    )
      return;
    if (this.#pending.push(event) > MAX_PENDING) {
      this.#pending = [];
      void this.catchUp();
    } else if (this.#state === 'idle') void this.#drain();
  }

  async #drain(): Promise<void> {
    const { signal } = this.#stopped;
    this.#state = 'busy';
    while (this.#nextList || this.#pending.length > 0) {
      const wanted = this.#nextList;
      this.#nextList = undefined;
      const step = wanted
        ? () => this.#informer.relist(signal, 'compare')
        : this.#stepFor(this.#pending.shift()!);
      await this.#relister.run(step, signal, (error) => (this.#lastError = error));
      this.#lastError = undefined;
      wanted?.resolve();
    }
    this.#state = 'idle';
  }

  #stepFor({ type, object: partial }: MetadataEvent): () => Promise<void> {
    const informer = this.#informer;
    const { metadata } = partial;
    return async () => {
      // The shared watch may be behind the informer's own list.
      if (!isNewer(metadata.resourceVersion, informer.version)) return;
      if (type === 'DELETED' || !this.#selector.matches(metadata.labels)) {
        const last = informer.delivered(keyOf(metadata)) ?? partial;
        return informer.onEvent({ type: 'DELETED', object: { ...last, metadata } });
      }
      const { signal } = this.#stopped;
      const whole = await readObjectAt(
        this.#connection,
        this.spec.kind,
        metadata,
        metadata.resourceVersion,
        signal,
      );
      if (whole && sameVersion(whole, partial)) informer.onEvent({ type, object: whole });
      else void this.catchUp();
    };
  }
}
