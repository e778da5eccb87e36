import type { Logger } from 'pino';
import type { Connection } from '../../api/connection.ts';
import type { Clock } from '../../util/clock.ts';
import { BelayError, IncarnationMismatchError } from '../../model/errors.ts';
import type { Kind } from '../../model/kind.ts';
import type { KubeObject } from '../../model/objects.ts';
import { ScopedClient } from '../../client/client.ts';
import type { Client, Handle } from '../../client/contract.ts';
import { handleOf } from '../../client/handle.ts';
import { Pin } from '../../client/pin.ts';
import type { HandleMetrics, Scope } from '../../client/scope.ts';
import type { Write } from '../../client/write-record.ts';
import type { Turn } from '../../queue/contract.ts';
import type { Controller } from '../contract.ts';
import type { Environment } from '../environment.ts';

/** Marks a run's writes. It outlives the run, until their echoes are in, so it holds as little as it can. */
export interface Author {
  readonly controller: string;
  readonly turn: Turn;
}

/** One run of one incarnation, and its right to write, which can be revoked. Most runs need few of its parts. */
export class Run implements Scope {
  readonly connection: Connection;
  readonly metrics: HandleMetrics;
  readonly clock: Clock;
  readonly controller: string;
  readonly fieldManager: string;
  readonly author: Author;
  /** The version that the handler is given. */
  object: KubeObject;
  readonly startedAt = performance.now();
  revoked: Error | undefined;
  ended = false;
  /** A run of `removed`: its object is gone already, and nothing will run it again. */
  farewell = false;
  readonly #kind: Kind;
  readonly #environment: Environment;
  /** This run's writes that may make its own object disappear. */
  readonly #removals: Write[] = [];
  #abort: AbortController | undefined;
  #cutOff: AbortController | undefined;
  #log: Logger | undefined;
  #client: Client | undefined;

  constructor(definition: Controller, environment: Environment, turn: Turn, object: KubeObject) {
    ({ connection: this.connection, metrics: this.metrics, clock: this.clock } = environment.scope);
    this.controller = definition.name;
    this.fieldManager = definition.fieldManager ?? definition.name;
    this.author = { controller: definition.name, turn };
    this.object = object;
    this.#kind = definition.for;
    this.#environment = environment;
  }

  get subject() {
    const { namespace, name, uid } = this.object.metadata;
    return { kind: this.#kind, reference: { namespace, name, uid } };
  }

  get signal(): AbortSignal {
    return (this.#abort ??= new AbortController()).signal;
  }

  get cutOff(): AbortSignal {
    return (this.#cutOff ??= new AbortController()).signal;
  }

  get wasCutOff(): boolean {
    return this.#cutOff?.signal.aborted ?? false;
  }

  get client(): Client {
    return (this.#client ??= new ScopedClient(this));
  }

  get log(): Logger {
    const { kind, metadata } = this.object;
    const { controller, author } = this;
    return (this.#log ??= this.#environment.logger.child({
      controller,
      kind,
      object: author.turn.key,
      uid: metadata.uid,
    }));
  }

  readonly guard = (): void => {
    if (this.revoked) throw this.revoked;
    this.#environment.scope.guard?.();
  };

  onWrite(write: Write): void {
    const { uid, deletionTimestamp } = write.base?.metadata ?? {};
    if (uid === this.object.metadata.uid && (write.deleting || deletionTimestamp)) this.#removals.push(write);
    this.#environment.caches.track(write);
  }

  /** `watched`: a change to the object would run this handler again. */
  handle<T>(kind: Kind<T, unknown>, object: KubeObject, watched: boolean): Handle<T> {
    return handleOf(new Pin(this, kind, object, () => watched && !this.ended));
  }

  /** For a timeout, a lost lease or a shutdown: refuses further writes, and cuts off requests in flight. */
  revoke(reason: Error): void {
    this.#refuse(reason);
    (this.#cutOff ??= new AbortController()).abort(reason);
  }

  /** The object is gone. A run that brought that about may finish; the watch can tell us before the reply does. */
  async lose(actualUid?: string): Promise<void> {
    for (const { result, deleting } of this.#removals) {
      const { type } = await result;
      if (type === 'stored' ? deleting : type !== 'refused') return;
    }
    const { kind, reference: expected } = this.subject;
    if (!this.ended)
      this.#refuse(new IncarnationMismatchError({ kind: kind.kind, expected, actualUid, verb: 'reconcile' }));
  }

  /** When one branch of a Promise.all throws, the others live on, and must not write beside the retry. */
  fail(error: unknown): void {
    const lost = error instanceof IncarnationMismatchError && error.expectedUid === this.object.metadata.uid;
    this.#refuse(
      lost ? error : new BelayError('BELAY_STOPPED', 'This run has failed, so it writes no more.'),
    );
  }

  #refuse(reason: Error): void {
    this.revoked ??= reason;
    (this.#abort ??= new AbortController()).abort(reason);
  }
}
