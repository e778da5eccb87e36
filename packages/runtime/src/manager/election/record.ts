import { hostname } from 'node:os';
import type { Logger } from 'pino';
import type { Connection } from '../../api/connection.ts';
import { readObject, sendForObject } from '../../api/objects.ts';
import { Permit } from '../../client/permit.ts';
import { BelayError, hasStatus, messageOf } from '../../model/errors.ts';
import type { ObjectOf } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import type { KubeObject } from '../../model/objects.ts';
import { electionOf, electionTimings, leaseName, type ManagerOptions } from '../options.ts';
import { Term } from './term.ts';

type LeaseObject = ObjectOf<typeof kinds.Lease>;

/** What all the Leases of one manager have in common. */
export interface LeaseSettings extends ReturnType<typeof electionTimings> {
  /** Of the leader's Lease, which with buckets is the gate. */
  readonly name: string;
  readonly connection: Connection;
  readonly logger: Logger;
  readonly namespace: string;
}

export function leaseSettings(
  manager: ManagerOptions,
  connection: Connection,
  logger: Logger,
  podNamespace: string,
): LeaseSettings {
  const options = electionOf(manager);
  const home = manager.sidecar ? podNamespace : connection.cluster.namespace;
  const namespace = options.namespace ?? home ?? 'default';
  return { ...electionTimings(options), name: leaseName(manager), connection, logger, namespace };
}

export function newIdentity(): string {
  return `${hostname()}_${crypto.randomUUID()}`;
}

/** Writes to a Lease are how the right to write is won, so they cannot depend on it. */
const ALWAYS = new Permit();

/**
 * One Lease as we last saw it, in client-go's format, and the requests that read and change it. Expiry is judged by
 * our own monotonic clock, from when we saw the record change, so the replicas' clocks need not agree.
 */
export class LeaseRecord {
  readonly name: string;
  readonly log: Logger;
  readonly durationSeconds: number;
  object: LeaseObject | undefined;
  /** Why the last attempt failed, if it did. */
  problem: string | undefined;
  readonly #settings: LeaseSettings;
  #seenChangeAt = 0;

  constructor(name: string, settings: LeaseSettings) {
    this.name = name;
    this.log = settings.logger.child({ lease: `${settings.namespace}/${name}` });
    this.durationSeconds = Math.ceil(settings.leaseDurationMs / 1000);
    this.#settings = settings;
  }

  get holder(): string {
    return this.object?.spec?.holderIdentity ?? '';
  }

  /** Whether it is absent, released or expired. */
  get isFree(): boolean {
    const seconds = this.object?.spec?.leaseDurationSeconds ?? 0;
    return !this.holder || performance.now() >= this.#seenChangeAt + seconds * 1000;
  }

  async read(signal: AbortSignal | undefined): Promise<void> {
    this.#saw(await readObject(this.#settings.connection, this.#request(signal)));
  }

  /** Renews the Lease, or changes its holder. The server refuses if it has changed since we saw it. */
  async claim(
    holderIdentity: string,
    signal: AbortSignal | undefined,
    metadata?: { annotations: Record<string, string> },
  ): Promise<void> {
    const leaseTransitions = this.object ? (this.object.spec?.leaseTransitions ?? 0) + 1 : 0;
    const change = holderIdentity !== this.holder && { acquireTime: microTime(), leaseTransitions };
    await this.#put(
      { holderIdentity, leaseDurationSeconds: this.durationSeconds, ...change },
      signal,
      metadata,
    );
  }

  async release(signal: AbortSignal): Promise<void> {
    await this.#put({ holderIdentity: '', leaseDurationSeconds: 1, acquireTime: microTime() }, signal);
  }

  /** Renews with a JSON patch, which other writes in between do not upset unless they fail one of its tests. */
  patch(operations: readonly object[], signal: AbortSignal): Promise<void> {
    const renewal = { op: 'add', path: '/spec/renewTime', value: microTime() };
    return this.#send('patch', [...operations, renewal], signal);
  }

  /** Never rejects. A failure is logged once, and stays in `problem` until an attempt works. */
  async attempt<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
    try {
      const result = await work();
      this.problem = undefined;
      return result;
    } catch (error) {
      // Losing a race is no fault.
      if (signal?.aborted || hasStatus(error, 409)) return undefined;
      const message = messageOf(error);
      if (message !== this.problem) this.log.warn(`Cannot claim the lease. ${message}`);
      this.problem = message;
      return undefined;
    }
  }

  /** Call after a claim, with the time at which it was sent. */
  beginTerm(began: number, within?: Term): Term {
    return new Term(began, this.#settings.renewDeadlineMs, () => this.lost(), within);
  }

  lost(why = this.problem ?? `It was not renewed within ${this.#settings.renewDeadlineMs} ms.`): BelayError {
    const lease = `${this.#settings.namespace}/${this.name}`;
    return new BelayError(
      'BELAY_LEASE_LOST',
      `Lost the lease ${lease}, so no more is written under it. ${why}`,
    );
  }

  #put(changes: LeaseObject['spec'], signal: AbortSignal | undefined, metadata?: object): Promise<void> {
    const { object, name } = this;
    const spec = { ...object?.spec, ...changes, renewTime: microTime() };
    const lease = { ...object, metadata: { name, ...object?.metadata, ...metadata }, spec };
    return this.#send(object ? 'update' : 'create', lease, signal);
  }

  async #send(verb: 'create' | 'update' | 'patch', body: object, signal: AbortSignal | undefined) {
    const format = verb === 'patch' ? ('jsonPatch' as const) : undefined;
    const request = { ...this.#request(signal), verb, format, permit: ALWAYS, body: JSON.stringify(body) };
    this.#saw(await sendForObject(this.#settings.connection, request));
  }

  #saw(object: KubeObject | undefined): void {
    const lease = object as LeaseObject | undefined;
    if (JSON.stringify(lease?.spec) !== JSON.stringify(this.object?.spec))
      this.#seenChangeAt = performance.now();
    this.object = lease;
  }

  #request(signal: AbortSignal | undefined) {
    const { namespace, renewDeadlineMs } = this.#settings;
    const timeoutMs = renewDeadlineMs / 2;
    return { kind: kinds.Lease, namespace, name: this.name, urgent: true, timeoutMs, signal };
  }
}

/** The server refuses a Lease time without six fractional digits. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}
