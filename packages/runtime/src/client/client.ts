import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { findCluster, type KubeConfigLike } from '../api/config/cluster.ts';
import { Connection } from '../api/connection.ts';
import { servedResources } from '../api/discovery.ts';
import { listObjects, toObject, toRawObject } from '../api/objects.ts';
import { systemClock } from '../util/clock.ts';
import { BelayError, isTaken } from '../model/errors.ts';
import { defineKind, kindRules, type Kind } from '../model/kind.ts';
import type { ReviewKind } from '../model/kinds.ts';
import { aLogger, defaultLogger } from '../util/logger.ts';
import type { KubeObject, Manifest, ObjectName, Reference } from '../model/objects.ts';
import { problemWithNode } from '../util/node-version.ts';
import * as is from '../util/options.ts';
import * as prom from '../util/prom-client.cjs';
import { parseSelector } from '../model/selector.ts';
import { mismatch, readLive, signalOf, until, type Caller } from './caller.ts';
import type {
  CallOptions,
  Client,
  FillableKubeConfig,
  Handle,
  ListOptions,
  RawObject,
  WriteOptions,
} from './contract.ts';
import { createObject } from './create.ts';
import { callRules, handleOf, writeRules } from './handle.ts';
import { kubeConfigFor } from './kube-config.ts';
import { clientMetrics } from './metrics.ts';
import { Permit } from './permit.ts';
import { Pin } from './pin.ts';
import { assertStored, review } from './review.ts';

export interface ConnectOptions {
  /** A path or a `KubeConfig`. Default: `KUBECONFIG`, then the Pod's service account, then `~/.kube/config`. */
  readonly kubeconfig?: string | KubeConfigLike | undefined;
  /** The kubeconfig context to use in place of the current one. */
  readonly context?: string | undefined;
  readonly logger?: Logger | undefined;
  readonly registry?: Registry | undefined;
  /** Default 30 seconds. */
  readonly requestTimeoutMs?: number | undefined;
  /** Off by default, which leaves it to the server's priority and fairness. Watches, logs and Leases are exempt. */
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
const listRules = {
  ...callRules,
  namespace: is.text,
  labelSelector: aSelector,
  fieldSelector: is.string,
  limit: is.integer(1),
};

/**
 * Connects on first use. `close()` ends requests in flight; an idle client does not keep the process alive.
 * `registry` holds its metrics: serve `await client.registry.metrics()` to have them scraped.
 */
export function createClient(
  options: ClientOptions = {},
): Client & { readonly registry: Registry; close(): void } & Disposable {
  is.checkOptions('createClient', options, { ...connectRules, fieldManager: aFieldManager });
  const {
    fieldManager = 'belay',
    logger = defaultLogger(fieldManager),
    registry = new prom.Registry(),
  } = options;
  const caller = connect({ ...options, logger, registry }, fieldManager);
  const close = () => caller.connection.close();
  return Object.assign(new LiveClient(caller), { registry, close, [Symbol.dispose]: close });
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

  async get<T>(
    kind: Kind<T, unknown>,
    name: ObjectName,
    options: CallOptions = {},
  ): Promise<Handle<T> | undefined> {
    const object = await this.#read('get', kind, name, options);
    return object && this.#handle(kind, object);
  }

  async pin<T>(kind: Kind<T, unknown>, reference: Reference, options: CallOptions = {}): Promise<Handle<T>> {
    if (!is.text.test(reference?.uid))
      throw new TypeError('pin needs a uid. To take whatever has the name, use get.');
    const object = await this.#read('pin', kind, reference, options);
    if (object?.metadata.uid !== reference.uid)
      throw mismatch(this.#caller, kind, reference, 'pin', object?.metadata.uid);
    return this.#handle(kind, object);
  }

  list<T>(kind: Kind<T, unknown>, options: ListOptions = {}): Promise<Handle<T>[]> {
    return this.#list('list', kind, options, toObject, (object) => this.#handle(kind, object));
  }

  listRaw<T>(kind: Kind<T, unknown>, options: ListOptions = {}): Promise<RawObject<T>[]> {
    return this.#list('listRaw', kind, options, toRawObject, (object) => object as RawObject<T>);
  }

  async create<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<Input>,
    options: WriteOptions = {},
  ): Promise<Handle<T>> {
    assertStored('create', kind);
    const caller = this.#callerFor('create', options, writeRules);
    return this.#handle(kind, await createObject(caller, kind, manifest, options));
  }

  async ensure<T, Input>(
    kind: Kind<T, Input>,
    manifest: Manifest<Input>,
    options: CallOptions = {},
  ): Promise<Handle<T>> {
    assertStored('ensure', kind);
    is.checkOptions('ensure', options, callRules);
    // Someone else may create the name after our read, and delete it again before our next one.
    for (let attempts = 1; ; attempts++) {
      const existing = await this.get(kind, ((manifest as Manifest).metadata ?? {}) as ObjectName, options);
      if (existing) return existing;
      try {
        return await this.create(kind, manifest, options);
      } catch (error) {
        if (!isTaken(error) || attempts === 10) throw error;
      }
    }
  }

  async review<T>(kind: ReviewKind<T>, question: unknown = {}, options: CallOptions = {}) {
    return (await review(this.#callerFor('review', options), kind, question)) as RawObject<Required<T>>;
  }

  async discover<T>(
    names: Pick<Kind, 'apiVersion' | 'kind'>,
    options: CallOptions = {},
  ): Promise<Kind<T> | undefined> {
    // Any other fields are ignored, so that a manifest or an ownerReference can be passed as it is.
    const { apiVersion, kind } = names ?? {};
    is.checkOptions(
      'discover',
      { apiVersion, kind },
      { apiVersion: kindRules.apiVersion, kind: kindRules.kind },
    );
    const caller = this.#callerFor('discover', options);
    const served = await servedResources(caller.connection, apiVersion, signalOf(caller));
    const found = served.find((resource) => resource.kind === kind && !resource.name.includes('/'));
    return found && defineKind<T>({ apiVersion, kind, plural: found.name, namespaced: found.namespaced });
  }

  kubeConfig<Config extends FillableKubeConfig>(empty?: Config): Promise<Config> {
    return kubeConfigFor(this.#caller.connection, empty) as Promise<Config>;
  }

  /** A handle must not be made from this, or the signal of the call that found it would end its later calls too. */
  #callerFor(method: string, options: CallOptions, rules: Record<string, is.Rule> = callRules): Caller {
    is.checkOptions(method, options, rules);
    return until(this.#caller, options.signal);
  }

  #read(
    method: string,
    kind: Kind,
    target: ObjectName,
    options: CallOptions,
  ): Promise<KubeObject | undefined> {
    assertStored(method, kind);
    assertName(target);
    return readLive(this.#callerFor(method, options), kind, target);
  }

  async #list<Item>(
    method: string,
    kind: Kind,
    options: ListOptions,
    read: typeof toObject,
    pick: (object: KubeObject) => Item,
  ): Promise<Item[]> {
    assertStored(method, kind);
    const caller = this.#callerFor(method, options, listRules);
    const selection = {
      kind,
      namespace: options.namespace === '*' ? undefined : options.namespace,
      labelSelector: parseSelector(options.labelSelector).text,
      fieldSelector: options.fieldSelector,
    };
    const paging = { atMost: options.limit, read };
    return (await listObjects(caller.connection, selection, signalOf(caller), pick, paging)).items;
  }

  #handle<T>(kind: Kind<T, unknown>, object: KubeObject): Handle<T> {
    return handleOf(new Pin(this.#caller, kind, object));
  }
}
