import { Subject } from 'rxjs';
import type { Informer } from '../informer.ts';
import type { Feed } from '../reflector.ts';
import type { Relister } from './relister.ts';

/** One of the ways to keep an on-demand informer up to date after a list. */
export interface UpdateSource extends Pick<Feed, 'health' | 'stop'> {
  /** Resolves once it would notice a change, so that none can fall between the list and its start. */
  ready?(signal: AbortSignal): Promise<void>;
  start(listedAt: string): void;
}

/** Lists an on-demand informer, and hands it to a source. When that cannot go on, it starts over. */
export class OnDemandFeed implements Feed {
  readonly failures = new Subject<unknown>();
  readonly #informer: Informer;
  readonly #relister: Relister;
  readonly #choose: (relist: () => void) => Promise<UpdateSource>;
  /** Ends the list in progress. Unset once stopped. */
  #listing: AbortController | undefined = new AbortController();
  #listed: PromiseWithResolvers<void> | undefined;
  #source: UpdateSource | undefined;
  #lastError: unknown;

  constructor(informer: Informer, relister: Relister, choose: (relist: () => void) => Promise<UpdateSource>) {
    this.#informer = informer;
    this.#relister = relister;
    this.#choose = choose;
    this.#relist();
  }

  get health(): Feed['health'] {
    return (
      this.#source?.health ?? {
        healthy: this.#informer.synced && !this.#lastError,
        lastError: this.#lastError,
      }
    );
  }

  /** Does not wait for an informer that has never been listed: it holds nothing stale, and its readers wait for it. */
  async catchUp(): Promise<void> {
    this.#relist();
    if (this.#listing && this.#informer.synced) await (this.#listed ??= Promise.withResolvers()).promise;
  }

  stop(): void {
    this.#interrupt();
    this.#listing = undefined;
    this.#listed?.resolve();
  }

  #relist(): void {
    if (!this.#listing) return;
    this.#interrupt();
    const { signal } = (this.#listing = new AbortController());
    const onFailure = (error: unknown) => {
      this.failures.next((this.#lastError = error));
      if (!this.#listed) return;
      // The rights or the CRD may have gone for good. That must fail this cache's readers, and not every object.
      this.#informer.staleBecause = error;
      this.#listed.resolve();
      this.#listed = undefined;
    };
    void this.#relister.run(() => this.#list(signal), signal, onFailure);
  }

  #interrupt(): void {
    this.#listing?.abort();
    this.#source?.stop();
    this.#source = undefined;
  }

  async #list(signal: AbortSignal): Promise<void> {
    // Chosen anew each time, so that a read that keeps failing holds no connection, and new rights take effect.
    const source = await this.#choose(() => this.#relist());
    let version;
    try {
      signal.throwIfAborted();
      await source.ready?.(signal);
      version = await this.#informer.relist(signal, 'compare');
      signal.throwIfAborted();
    } catch (error) {
      source.stop();
      throw error;
    }
    this.#listed?.resolve();
    this.#listed = this.#lastError = this.#informer.staleBecause = undefined;
    (this.#source = source).start(version);
  }
}
