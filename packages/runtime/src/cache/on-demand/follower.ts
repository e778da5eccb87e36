import type { Connection } from '../../api/connection.ts';
import { readObjectAt } from '../../api/objects.ts';
import { isNewer, keyOf } from '../../model/objects.ts';
import { parseSelector, type Selector } from '../../model/selector.ts';
import type { Informer } from '../informer.ts';
import { sameVersion } from '../list.ts';
import type { Feed } from '../reflector.ts';
import type { WatchSpec } from '../watch-spec.ts';
import type { UpdateSource } from './feed.ts';
import type { MetadataEvent, SharedWatch, Subscriber } from './shared-watch.ts';

/** With more events than this waiting, one list is cheaper than a request for each. */
const MAX_PENDING = 16;

interface FollowerDeps {
  readonly connection: Connection;
  /** Runs a request when its turn comes, among those of the kind's other informers. */
  readonly inTurn: (request: () => Promise<void>) => Promise<void>;
  /** Has the informer listed again, by a new follower. */
  readonly relist: () => void;
}

/**
 * Feeds an informer from a shared watch of metadata. For each event that concerns it, it fetches the object as it was
 * at that event. So the informer sees every version in order, as self-events need, and not just the latest.
 */
export class Follower implements UpdateSource, Subscriber {
  readonly spec: WatchSpec;
  readonly health: Feed['health'];
  readonly #informer: Informer;
  readonly #shared: SharedWatch;
  readonly #deps: FollowerDeps;
  readonly #selector: Selector;
  readonly #stopped = new AbortController();
  readonly #unsubscribe: () => void;
  /** Set during the informer's list. Only its result tells which of these events matter. */
  #duringList: (MetadataEvent | 'gap')[] | undefined = [];
  /** The first is being fetched. */
  readonly #pending: MetadataEvent[] = [];

  constructor(informer: Informer, shared: SharedWatch, deps: FollowerDeps) {
    this.spec = informer.spec;
    this.health = shared.reflector.health;
    this.#informer = informer;
    this.#shared = shared;
    this.#deps = deps;
    this.#selector = parseSelector(informer.spec.labelSelector);
    this.#unsubscribe = shared.subscribe(this);
  }

  ready(signal: AbortSignal): Promise<void> {
    return this.#shared.ready(signal);
  }

  start(): void {
    const events = this.#duringList!;
    this.#duringList = undefined;
    for (const event of events) this.onEvent(event);
  }

  stop(): void {
    this.#stopped.abort();
    this.#unsubscribe();
  }

  onEvent(event: MetadataEvent | 'gap'): void {
    if (this.#duringList) return void this.#duringList.push(event);
    if (this.#stopped.signal.aborted) return;
    if (event === 'gap') return this.#deps.relist();
    if (!this.#concernsUs(event)) return;
    const waiting = this.#pending.push(event);
    if (waiting > MAX_PENDING) this.#deps.relist();
    else if (waiting === 1) void this.#fetchPending();
  }

  #concernsUs({ object: { metadata } }: MetadataEvent): boolean {
    // The shared watch may be behind the informer's own list.
    if (!isNewer(metadata.resourceVersion, this.#informer.version)) return false;
    const key = keyOf(metadata);
    // An object that does not match may be leaving, even if it has not arrived yet.
    const isPending = () => this.#pending.some(({ object }) => keyOf(object.metadata) === key);
    return this.#selector.matches(metadata.labels) || this.#informer.knows(key) || isPending();
  }

  async #fetchPending(): Promise<void> {
    for (let event; (event = this.#pending[0]) && !this.#stopped.signal.aborted; this.#pending.shift()) {
      const { type, object: partial } = event;
      const { metadata } = partial;
      if (type !== 'DELETED' && this.#selector.matches(metadata.labels))
        await this.#deps.inTurn(() => this.#fetch(event!));
      else {
        const last = this.#informer.delivered(keyOf(metadata)) ?? partial;
        this.#informer.onEvent({ type: 'DELETED', object: { ...last, metadata } });
      }
    }
  }

  /** Whatever goes wrong, a list makes up for it. */
  async #fetch({ type, object: partial }: MetadataEvent): Promise<void> {
    const { signal } = this.#stopped;
    const { metadata } = partial;
    const reading = readObjectAt(
      this.#deps.connection,
      this.spec.kind,
      metadata,
      metadata.resourceVersion,
      signal,
    );
    const whole = await reading.catch(() => undefined);
    if (signal.aborted) return;
    if (whole && sameVersion(whole, partial)) this.#informer.onEvent({ type, object: whole });
    else this.#deps.relist();
  }
}
