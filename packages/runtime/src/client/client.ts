import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { findCluster, type KubeConfigLike } from '../api/config/cluster.ts';
import { Connection } from '../api/connection.ts';
import { listObjects } from '../api/objects.ts';
import { systemClock } from '../util/clock.ts';
import { BelayError, isTaken } from '../model/errors.ts';
import { assertKind, type Kind } from '../model/kind.ts';
import { aLogger, defaultLogger } from '../util/logger.ts';
import type { KubeObject, Manifest, ObjectName, Reference } from '../model/objects.ts';
import { problemWithNode } from '../util/node-version.ts';
import * as is from '../util/options.ts';
import { parseSelector } from '../model/selector.ts';
import { mismatch, readLive, signalOf, type Caller } from './caller.ts';
import type { Client, Handle, ListOptions, WriteOptions } from './contract.ts';
import { createObject } from './create.ts';
import { handleOf, writeRules } from './handle.ts';
import { clientMetrics } from './metrics.ts';
import { Permit } from './permit.ts';
import { Pin } from './pin.ts';

export interface ConnectOptions {
  /** A path or a `KubeConfig`. Default: `KUBECONFIG`, then the Pod's service account, then `~/.kube/config`. */
  readonly kubeconfig?: string | KubeConfigLike | undefined;
  /** The kubeconfig context to use in place of the current one. */
  readonly context?: string | undefined;
  readonly logger?: Logger | undefined;
  readonly registry?: Registry | undefined;
  /** Default 30 seconds. */
  readonly requestTimeoutMs?: number | undefined;
  /** Off by default, which leaves it to the server's priority and fairness. Watches and leases are exempt. */
  readonly rateLimit?: { readonly requestsPerSecond: number; readonly burst?: number } | undefined;
}

export interface ClientOptions extends ConnectOptions {
  /** Who owns the fields that this client writes. Default `'belay'`. */
  readonly fieldManager?: string | undefined;
}

export const connectRules = {
  kubeconfig: is.either(
    { ...is.text, expected: 'a path' },
    is.withMethod('getCurrentCluster', 'a KubeConfig'),
  ),
  context: is.text,
  logger: aLogger,
  registry: is.withMethod('getSingleMetric', 'a prom-client Registry'),
  requestTimeoutMs: is.milliseconds,
  rateLimit: is.object,
};
export const aFieldManager = is.matching(/^[\x20-\x7e]{1,128}$/, 'of at most 128 printable characters');
export const aSelector = is.either(is.string, is.object);

/** Connects on first use. `close()` ends requests in flight; an idle client does not keep the process alive. */
export function createClient(options: ClientOptions = {}): Client & { close(): void } & Disposable {
  is.checkOptions('createClient', options, { ...connectRules, fieldManager: aFieldManager });
  const { fieldManager = 'belay', logger = defaultLogger(fieldManager), registry = new Registry() } = options;
  const caller = connect({ ...options, logger, registry }, fieldManager);
  const close = () => caller.connection.close();
  return Object.assign(new LiveClient(caller), { close, [Symbol.dispose]: close });
}

export function connect(
  options: ConnectOptions & { logger: Logger; registry: Registry },
  fieldManager: string,
): Caller {
  const { kubeconfig, context, rateLimit, registry } = options;
  assertSupportedNode();
  if (context && typeof kubeconfig === 'object') {
    throw new TypeError(
      "'context' is for kubeconfig files; call setCurrentContext on the KubeConfig instead.",
    );
  }
  if (rateLimit)
    is.checkOptions('rateLimit', rateLimit, {
      requestsPerSecond: is.required(is.positive),
      burst: is.integer(1),
    });
  const connection = new Connection(findCluster(kubeconfig, context), options);
  return {
    connection,
    metrics: clientMetrics(registry),
    clock: systemClock,
    fieldManager,
    permit: new Permit(),
  };
}

export function assertSupportedNode(): void {
  const problem = problemWithNode();
  if (problem) throw new BelayError('BELAY_CONFIG', problem);
}

export function assertName(target: ObjectName): void {
  if (!is.isRecord(target))
    throw new TypeError(`Name an object as { namespace, name }, not ${is.show(target)}.`);
}

export class LiveClient implements Client {
  readonly #caller: Caller;

  constructor(caller: Caller) {
    this.#caller = caller;
  }

  static callerOf(client: Client): Caller {
    if (client instanceof LiveClient) return client.#caller;
    throw new TypeError('Expected a client from createClient, manager.client or ctx.client.');
  }

  async get<T>(kind: Kind<T, unknown>, name: ObjectName): Promise<Handle<T> | undefined> {
    const object = await this.#read(kind, name);
    return object && this.#handle(kind, object);
  }

  async pin<T>(kind: Kind<T, unknown>, reference: Reference): Promise<Handle<T>> {
    if (!is.text.test(reference?.uid))
      throw new TypeError('pin needs a uid. To take whatever has the name, use get.');
    const object = await this.#read(kind, reference);
    if (object?.metadata.uid !== reference.uid)
      throw mismatch(this.#caller, kind, reference, 'pin', object?.metadata.uid);
    return this.#handle(kind, object);
  }

  async list<T>(kind: Kind<T, unknown>, options: ListOptions = {}): Promise<Handle<T>[]> {
    assertKind(kind);
    is.checkOptions('list', options, {
      namespace: is.text,
      labelSelector: aSelector,
      fieldSelector: is.string,
    });
    const namespace = options.namespace === '*' ? undefined : options.namespace;
    const selection = {
      ...options,
      kind,
      namespace,
      labelSelector: parseSelector(options.labelSelector).text,
    };
    const { items } = await listObjects(
      this.#caller.connection,
      selection,
      signalOf(this.#caller),
      (object) => this.#handle(kind, object),
    );
    return items;
  }

  async create<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<Input>,
    options: WriteOptions = {},
  ): Promise<Handle<T>> {
    assertKind(kind);
    is.checkOptions('create', options, writeRules);
    return this.#handle(kind, await createObject(this.#caller, kind, manifest, options));
  }

  async ensure<T, Input>(kind: Kind<T, Input>, manifest: Manifest<Input>): Promise<Handle<T>> {
    // Someone else may create the name after our read, and delete it again before our next one.
    for (let attempts = 1; ; attempts++) {
      const existing = await this.get(kind, ((manifest as Manifest).metadata ?? {}) as ObjectName);
      if (existing) return existing;
      try {
        return await this.create(kind, manifest);
      } catch (error) {
        if (!isTaken(error) || attempts === 10) throw error;
      }
    }
  }

  #read(kind: Kind, target: ObjectName): Promise<KubeObject | undefined> {
    assertKind(kind);
    assertName(target);
    return readLive(this.#caller, kind, target);
  }

  #handle<T>(kind: Kind<T, unknown>, object: KubeObject): Handle<T> {
    return handleOf(new Pin(this.#caller, kind, object));
  }
}
