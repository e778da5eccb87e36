import type { Check, Runnable } from '../runnable.ts';
import type { Buckets, BucketsOptions } from './buckets.ts';

/** A manager's controllers, run by its buckets and not by the leader. Only starting this loads the buckets' code. */
export class Bucketed implements Runnable {
  buckets: Buckets | undefined;
  readonly #options: BucketsOptions;
  readonly #loaded = Promise.withResolvers<Buckets>();

  constructor(options: BucketsOptions) {
    this.#options = options;
  }

  async start(signal: AbortSignal): Promise<void> {
    const { Buckets } = await import('./buckets.ts');
    signal.throwIfAborted();
    this.#loaded.resolve((this.buckets = new Buckets(this.#options)));
  }

  async stop(): Promise<void> {
    await this.buckets?.stop();
    await this.#options.controllers.stop();
  }

  /** Of the buckets that this replica is given first. With more replicas than buckets, that may be none. */
  async firstPass(): Promise<void> {
    const { controllers } = this.#options;
    await (await this.#loaded.promise).whenOpen();
    if (controllers.hasStarted) await controllers.firstPass();
  }

  readiness(): Check[] {
    return this.buckets?.readiness() ?? [];
  }
}
