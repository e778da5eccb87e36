import { Subject } from 'rxjs';
import type { Informer } from '../informer.ts';
import type { Feed } from '../reflector.ts';
import type { Relister } from './relister.ts';

/** One of the ways to keep an on-demand informer up to date after its first list. */
export interface Source extends Feed {
  /** Resolves once it would notice a change, so that none can fall between the first list and its start. */
  ready?(signal: AbortSignal): Promise<void>;
  start(listedAt: string): void;
}

/** Takes an on-demand informer through its first list, and then hands it to its source. */
export class OnDemandFeed implements Feed {
  readonly failures = new Subject<unknown>();
  readonly #stopped = new AbortController();
  readonly #started: Promise<void>;
  #source: Source | undefined;
  #lastError: unknown;

  constructor(informer: Informer, relister: Relister, choose: () => Promise<Source>) {
    const { signal } = this.#stopped;
    const list = async () => {
      // Chosen anew for each try, so that a read that keeps failing holds no connection, and profits from new rights.
      const source = await choose();
      try {
        signal.throwIfAborted();
        await source.ready?.(signal);
        const version = await informer.relist(signal, 'full');
        signal.throwIfAborted();
        source.start(version);
      } catch (error) {
        source.stop();
        throw error;
      }
      this.#source = source;
    };
    this.#started = relister.run(list, signal, (error) => this.failures.next((this.#lastError = error)));
  }

  get health(): Feed['health'] {
    return this.#source?.health ?? { healthy: false, lastError: this.#lastError };
  }

  /** One whose first list is failing has nothing that could be stale, and is not waited for. */
  async catchUp(): Promise<void> {
    if (!this.#lastError)
      await Promise.race([this.#started, new Promise((resolve) => this.failures.subscribe(resolve))]);
    await this.#source?.catchUp();
  }

  stop(): void {
    if (this.#stopped.signal.aborted) return;
    this.#stopped.abort();
    this.#source?.stop();
  }
}
