import type { Registry } from 'prom-client';
import { LiveClient } from '../client/client.ts';
import type { Client } from '../client/contract.ts';
import { abortable } from '../util/wait.ts';
import { assemble, type TestSeams } from './assemble.ts';
import type { Manager, ManagerEnd } from './contract.ts';
import type { Inspection } from './inspection.ts';
import { checkManagerOptions, type ManagerOptions } from './options.ts';
import { runAsProcess } from './signals.ts';

/** Checks the options and finds the cluster. Nothing is started or connected yet. */
export function createManager(options: ManagerOptions): Manager {
  return new Runtime(options);
}

/** The contract is on `Manager`. The test kit uses `inspect` and `freeze` as well. */
export class Runtime implements Manager {
  readonly client: Client;
  readonly registry: Registry;
  readonly #parts: ReturnType<typeof assemble>;

  constructor(options: ManagerOptions, seams: TestSeams = {}) {
    checkManagerOptions(options);
    this.#parts = assemble(options, seams);
    this.client = new LiveClient(this.#parts.caller);
    this.registry = this.#parts.registry;
  }

  get port(): number {
    return this.#parts.server.port;
  }

  get done(): Promise<ManagerEnd> {
    return this.#parts.lifecycle.done;
  }

  get pod(): Manager['pod'] {
    return this.#parts.ownPod.handleFor(this.#parts.caller);
  }

  start(): Promise<void> {
    return this.#parts.lifecycle.start();
  }

  async firstPass(): Promise<void> {
    const { mode, everyReplica, lifecycle } = this.#parts;
    await abortable(Promise.all([mode.firstPass?.(), everyReplica.firstPass()]), lifecycle.signal);
  }

  async stop(): Promise<void> {
    this.#parts.lifecycle.stop({ reason: 'stopped' });
    await this.done;
  }

  run(): Promise<void> {
    return runAsProcess(this, this.#parts.logger);
  }

  inspect(): Inspection {
    return this.#parts.inspect();
  }

  /** As far as the cluster can tell, a crash: nothing more is watched or started, and nothing is drained or aborted. */
  freeze(): void {
    this.#parts.informers.stop();
    for (const runner of this.#parts.runners) void runner.stop();
  }
}
