import { hostname } from 'node:os';
import type { Logger } from 'pino';
import type { Connection } from '../api/connection.ts';
import { readObject, sendForObject } from '../api/objects.ts';
import { Permit } from '../client/permit.ts';
import { BelayError, hasStatus, messageOf } from '../model/errors.ts';
import type { ObjectOf } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import { abortable, settlesWithin, sleep } from '../util/wait.ts';
import { electionTimings, leaseName, type ManagerOptions } from './options.ts';
import { STOP_STEP_MS, type Check, type Runnable } from './runnable.ts';

type Lease = ObjectOf<typeof kinds.Lease>;

interface ElectionDeps {
  readonly connection: Connection;
  readonly logger: Logger;
  /** Asked on stopping. If not, the Lease is left to expire. */
  readonly mayRelease: () => boolean;
  readonly onLost: (error: Error) => void;
}

/** Writes to the Lease are how the right to write is won, so they cannot depend on it. */
const ALWAYS = new Permit();

/**
 * client-go's leader election, with its Lease record. It is not fencing: a write that left before the deadline can
 * arrive after it. Expiry is judged by our own monotonic clock, from when we saw the record change, so the
 * replicas' clocks need not agree.
 */
export class Election implements Runnable {
  readonly name: string;
  readonly identity = `${hostname()}_${crypto.randomUUID()}`;
  readonly #deps: ElectionDeps;
  readonly #log: Logger;
  readonly #namespace: string;
  readonly #timings: ReturnType<typeof electionTimings>;
  readonly #elected = Promise.withResolvers<void>();
  /** Ends the renewals. They go on through the drain, for as long as a handler can still write. */
  readonly #stopped = new AbortController();
  #campaign: Promise<void> | undefined;
  #lease: Lease | undefined;
  #seenChangeAt = 0;
  /** When we stop writing unless we renew: the start of the last renewal that worked, plus the renew deadline. */
  #deadline: number | undefined;
  #lastError: string | undefined;

  constructor(manager: ManagerOptions, deps: ElectionDeps) {
    const options = typeof manager.leaderElection === 'object' ? manager.leaderElection : {};
    this.name = leaseName(manager);
    this.#deps = deps;
    this.#timings = electionTimings(options);
    this.#namespace = options.namespace ?? deps.connection.cluster.namespace ?? 'default';
    this.#log = deps.logger.child({ lease: `${this.#namespace}/${this.name}` });
  }

  get leading(): boolean {
    return performance.now() < (this.#deadline ?? 0);
  }

  /** Resolves on becoming the leader. It never does if the manager stops first. */
  get elected(): Promise<void> {
    return this.#elected.promise;
  }

  /** The root of the manager's permit: throws once a term has ended. Before its first, a standby's client may write. */
  assertGranted(): void {
    if (this.#deadline !== undefined && !this.leading) throw this.#lost();
  }

  /** Begins to campaign, and does not wait to win. */
  start(signal: AbortSignal): void {
    this.#campaign = this.#acquire(signal).then(
      () => this.#hold(this.#stopped.signal).catch(this.#deps.onLost),
      () => {},
    );
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    if (this.#campaign) await settlesWithin(this.#campaign, STOP_STEP_MS);
    if (this.#deps.mayRelease()) await this.#release();
  }

  /** A standby is not ready if it could not take over, so that a rolling update does not replace a working leader. */
  readiness(): Check[] {
    return [{ name: 'lease', problem: this.leading ? undefined : this.#lastError }];
  }

  /** Resolves on becoming the leader, and rejects if the signal aborts first. */
  async #acquire(signal: AbortSignal): Promise<void> {
    this.#log.info({ identity: this.identity }, 'Waiting to become the leader');
    // A request in flight is not aborted: if it won the Lease, we have to know, in order to release it.
    while (!(await this.#claim()))
      await sleep(this.#timings.retryPeriodMs * (1 + 1.1 * Math.random()), signal);
    signal.throwIfAborted();
    this.#log.info('Became the leader');
    this.#elected.resolve();
  }

  /** Renews until the signal aborts. Rejects, no later than the deadline, if the lease is lost. */
  async #hold(signal: AbortSignal): Promise<void> {
    for (;;) {
      const leftMs = () => this.#deadline! - performance.now();
      await sleep(Math.min(this.#timings.retryPeriodMs, leftMs() + 1), signal).catch(() => {});
      if (signal.aborted) return;
      this.assertGranted();
      // A renewal left running would meet the released Lease, find it free, and take it again.
      const renewal = new AbortController();
      await settlesWithin(abortable(this.#claim(renewal.signal), signal), leftMs() + 1);
      renewal.abort();
      this.assertGranted();
    }
  }

  /** Lets a standby take over at once. Call it only when no handler can write any more. */
  async #release(): Promise<void> {
    if (!this.leading) return;
    this.#deadline = 0;
    const signal = AbortSignal.timeout(this.#timings.renewDeadlineMs / 2);
    for (let attempts = 0; attempts < 3 && this.#isOurs(); attempts++) {
      try {
        await this.#write({ holderIdentity: '', leaseDurationSeconds: 1, acquireTime: microTime() }, signal);
        return this.#log.info('Released the lease');
      } catch (error) {
        if (!hasStatus(error, 409)) return this.#log.warn(`The lease is left to expire. ${messageOf(error)}`);
        await this.#read(signal).catch(() => {});
      }
    }
  }

  async #claim(signal?: AbortSignal): Promise<boolean> {
    const began = performance.now();
    try {
      const won = await this.#tryClaim(signal);
      // A term that has run out stays over: its handlers have been refused already.
      if (won && (this.#deadline === undefined || this.leading))
        this.#deadline = began + this.#timings.renewDeadlineMs;
      this.#lastError = undefined;
      return won;
    } catch (error) {
      // Losing a race is no fault.
      if (signal?.aborted || hasStatus(error, 409)) return false;
      const message = messageOf(error);
      if (message !== this.#lastError) this.#log.warn(`Cannot claim the lease. ${message}`);
      this.#lastError = message;
      return false;
    }
  }

  async #tryClaim(signal: AbortSignal | undefined): Promise<boolean> {
    const leaseDurationSeconds = Math.ceil(this.#timings.leaseDurationMs / 1000);
    const ours = { holderIdentity: this.identity, leaseDurationSeconds };
    if (this.leading) {
      try {
        return await this.#write(ours, signal);
      } catch (error) {
        if (!hasStatus(error, 404, 409)) throw error;
      }
    }
    await this.#read(signal);
    if (this.#isOurs()) return this.#write(ours, signal);

    const {
      holderIdentity,
      leaseDurationSeconds: seconds = 0,
      leaseTransitions = 0,
    } = this.#lease?.spec ?? {};
    if (holderIdentity && performance.now() < this.#seenChangeAt + seconds * 1000) {
      if (this.#deadline !== undefined) {
        this.#deadline = 0;
        throw new Error(`It is now held by ${holderIdentity}.`);
      }
      return false;
    }
    return this.#write(
      { ...ours, acquireTime: microTime(), leaseTransitions: this.#lease ? leaseTransitions + 1 : 0 },
      signal,
    );
  }

  #isOurs(): boolean {
    return this.#lease?.spec?.holderIdentity === this.identity;
  }

  async #read(signal: AbortSignal | undefined): Promise<void> {
    const lease = (await readObject(this.#deps.connection, this.#request(signal))) as Lease | undefined;
    if (JSON.stringify(lease?.spec) !== JSON.stringify(this.#lease?.spec))
      this.#seenChangeAt = performance.now();
    this.#lease = lease;
  }

  async #write(changes: Lease['spec'], signal: AbortSignal | undefined): Promise<true> {
    const spec = { ...this.#lease?.spec, ...changes, renewTime: microTime() };
    const body = JSON.stringify({ metadata: { name: this.name }, ...this.#lease, spec });
    this.#lease = (await sendForObject(this.#deps.connection, {
      ...this.#request(signal),
      verb: this.#lease ? 'update' : 'create',
      permit: ALWAYS,
      body,
    })) as Lease;
    return true;
  }

  #request(signal: AbortSignal | undefined) {
    const timeoutMs = this.#timings.renewDeadlineMs / 2;
    return {
      kind: kinds.Lease,
      namespace: this.#namespace,
      name: this.name,
      urgent: true,
      timeoutMs,
      signal,
    };
  }

  #lost(): BelayError {
    const why = this.#lastError ?? `It was not renewed within ${this.#timings.renewDeadlineMs} ms.`;
    return new BelayError(
      'BELAY_LEASE_LOST',
      `Lost the lease ${this.#namespace}/${this.name}, so this replica writes no more. ${why}`,
    );
  }
}

/** The server refuses a Lease time without six fractional digits. */
function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}
