// Takes the buckets that the roster gives this replica, and gives back the others.
//
// The race. A bucket moves between two replicas that both live on:
//
//   1. The giver is half-way through a reconcile, and releases the bucket's Lease.
//   2. The taker reconciles the same object beside it, or afterwards from a cache that has not seen its write.
//
// So the giver starts no more reconciles, renews until those in progress have ended, and only then releases. The taker
// acquires, catches up as a new leader does, and only then queues the bucket's objects. A bucket that is lost, since
// its Lease or the gate was not renewed in time, has its reconciles aborted, and is taken again like any other.
//
// The leader's role has one more Lease, which moves in the same way.
import type { Registry } from 'prom-client';
import { filter, firstValueFrom, map, NEVER, startWith, Subject, takeUntil, timer } from 'rxjs';
import { Share, type Work } from '../../controller/share.ts';
import { hasCode } from '../../model/errors.ts';
import { settlesWithin } from '../../util/wait.ts';
import type { Controllers } from '../controllers.ts';
import type { BucketsView } from '../inspection.ts';
import { bucketLeaseNames } from '../options.ts';
import { STOP_STEP_MS, type Check } from '../runnable.ts';
import { Gate } from './gate.ts';
import { Lease } from './lease.ts';
import { bucketMetrics } from './metrics.ts';
import type { LeaseSettings } from './record.ts';
import { bucketOf, leaderOf } from './roster.ts';
import type { Term } from './term.ts';

export interface BucketsOptions {
  readonly count: number;
  readonly leases: LeaseSettings;
  readonly controllers: Controllers;
  readonly registry: Registry;
  /** Starts the runnables that need the lease, for one term. */
  readonly lead: (term: Term, ended: AbortSignal) => Promise<void>;
  /** Adds to the CRDs whatever this release has and they lack. */
  readonly extendCrds: () => Promise<unknown>;
  readonly catchUp: () => Promise<void> | void;
  readonly onFailed: (error: Error) => void;
}

/** A bucket, or the leader's role, which has no share of the objects. */
interface Slot {
  readonly lease: Lease;
  readonly share: Share | undefined;
  isAssigned(): boolean;
  /** From the attempt to acquire the Lease until it has been given up. */
  isBusy?: boolean;
  term?: Term | undefined;
}

export class Buckets {
  readonly #settings: LeaseSettings;
  readonly #deps: BucketsOptions;
  readonly #gate: Gate;
  readonly #shares: readonly Share[];
  /** The buckets in order, and then the leader's role. */
  readonly #slots: readonly Slot[];
  readonly #lastBucket: Slot;
  readonly #leader: Slot;
  /** The buckets whose Leases we hold, but which stay closed until the caches have caught up. */
  readonly #taken = new Map<Share, Term>();
  /** Emits whenever something that `#until` may be waiting for has changed. */
  readonly #changes = new Subject<void>();
  readonly #stopped = new AbortController();
  readonly #metrics: ReturnType<typeof bucketMetrics>;
  readonly #renewing: Promise<void>;
  /** The terms whose loss has been logged. */
  readonly #reported = new WeakSet<Term>();
  #claims: Promise<unknown> = Promise.resolve();
  #role: 'none' | 'starting' | 'leading' = 'none';
  #isStopping = false;

  /** Begins at once to wait for the gate. */
  constructor(deps: BucketsOptions) {
    const { count, leases: settings } = deps;
    const { name } = settings;
    const gate = new Gate(count, settings);
    this.#settings = settings;
    this.#deps = deps;
    this.#gate = gate;
    this.#shares = Array.from({ length: count }, () => new Share(() => this.#changes.next()));
    this.#slots = bucketLeaseNames(name, count).map((leaseName, index) => ({
      lease: new Lease(leaseName, settings),
      share: this.#shares[index],
      isAssigned: () => {
        const { member, members } = gate;
        if (!member || this.#isStopping) return false;
        return index < count ? member.buckets.includes(index) : leaderOf(members) === member;
      },
    }));
    this.#lastBucket = this.#slots[count - 1]!;
    this.#leader = this.#slots[count]!;
    this.#metrics = bucketMetrics(deps.registry, name, () => this.view());
    gate.record.log.info({ buckets: count }, 'Waiting for a share of the buckets');
    this.#renewing = this.#renewAndClaim();
    this.#openWhatIsTaken().catch(deps.onFailed);
  }

  get leading(): boolean {
    return this.#role !== 'none' && this.#leader.term!.isRunning;
  }

  shareOf(key: string): Share {
    return this.#shares[bucketOf(key, this.#shares.length)]!;
  }

  /**
   * The root of the manager's permit. A write through `manager.client` belongs to no bucket, but a handler may be making
   * it. So it is refused while anything still runs whose term is over.
   */
  assertGranted(): void {
    for (const share of this.#shares) share.assertNoneOutlivedTerm();
    if (this.#role !== 'none') this.#leader.term!.assertGranted();
  }

  /** Resolves once this replica is on the roster, and reconciles every bucket that it has been given. */
  async whenOpen(): Promise<void> {
    const isOpen = (slot: Slot) => !slot.isAssigned() || !slot.share || slot.share.state === 'open';
    await this.#until(() => this.#gate.member !== undefined && this.#slots.every(isOpen));
  }

  /** Waiting for another configuration is ready, or a rolling update would never stop the replicas that it waits for. */
  readiness(): Check[] {
    const gate = this.#gate;
    const lacking = this.#slots.filter((slot) => slot.isAssigned() && !slot.term?.isRunning);
    const records = (gate.rival ? [this.#lastBucket] : lacking).map(({ lease }) => lease.record);
    if (!gate.term?.isRunning) records.unshift(gate.record);
    return [{ name: 'lease', problem: records.find(({ problem }) => problem)?.problem }];
  }

  view(): BucketsView {
    const { identity, rival, members } = this.#gate;
    const states = this.#shares.map((share, index) => {
      if (!this.#slots[index]!.term?.isRunning) return 'absent';
      return share.state === 'open' ? 'running' : this.#taken.has(share) ? 'catching-up' : 'draining';
    });
    return { identity, waitingFor: rival, replicas: members, leader: leaderOf(members)?.identity, states };
  }

  /** Gives up each bucket as soon as it has drained, so that one slow handler holds up no other bucket. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#changes.next();
    await this.#until(() => this.#slots.every(({ term }) => !term));
    await this.#until(() => this.#slots.every(({ isBusy }) => !isBusy), STOP_STEP_MS);
    this.#stopped.abort();
    this.#changes.next();
    await this.#renewing;
    this.#deps.controllers.abort(this.#gate.record.lost('The manager has stopped.'));
    await this.#gate.leave(!this.#shares.every((share) => this.#hasStoppedWriting(share)));
    this.#metrics.remove();
  }

  /** Renews the gate each retry period, and asks twice as often for the Leases that we lack. */
  async #renewAndClaim(): Promise<void> {
    const { signal } = this.#stopped;
    for (let round = 0; !signal.aborted; round++) {
      const wasStopping = this.#isStopping;
      if (round % 2 === 0) await this.#gate.renew(wasStopping, signal);
      // If our RBAC does not cover the buckets, that has to show while the old replicas are still there.
      const { record } = this.#lastBucket.lease;
      if (round % 2 === 0 && this.#gate.rival) await record.attempt(() => record.read(signal), signal);
      this.#changes.next();
      const lacking = this.#slots.filter((slot) => slot.isAssigned() && !slot.isBusy);
      if (this.#gate.term?.isRunning) this.#claims = Promise.all(lacking.map((slot) => this.#claim(slot)));
      const shouldWake = () => signal.aborted || this.#isStopping !== wasStopping;
      // The others are told at once that we are leaving.
      if (await this.#until(shouldWake, this.#settings.retryPeriodMs / 2)) round = -1;
    }
  }

  async #claim(slot: Slot): Promise<void> {
    slot.isBusy = true;
    const { identity, term: within } = this.#gate;
    const hasOutlived = (holder: string) => this.#gate.hasOutlived(holder);
    slot.term = await slot.lease.tryAcquire({ identity, term: within, hasOutlived });
    const held = slot.term ? this.#hold(slot, slot.term, within!) : Promise.resolve();
    void held.then(() => {
      Object.assign(slot, { isBusy: false, term: undefined });
      this.#changes.next();
    });
  }

  async #hold(slot: Slot, term: Term, gateTerm: Term): Promise<void> {
    const { lease, share } = slot;
    const served = new AbortController();
    const renewals = lease.renew(term, served.signal).then(() => this.#changes.next());
    await (share ? this.#serveBucket(slot, share, term) : this.#serveAsLeader(slot, term));
    served.abort();
    await renewals;
    if (share) this.#metrics.count(term.isRunning ? 'given' : 'lost');
    if (!term.isRunning) {
      term.end();
      // Every bucket is lost with the gate, which is one event.
      const [lost, { log }] = gateTerm.isRunning ? [term, lease.record] : [gateTerm, this.#gate.record];
      lost.end();
      if (!this.#reported.has(lost)) log.warn((lost.signal.reason as Error).message);
      this.#reported.add(lost);
    } else if (!share || this.#hasStoppedWriting(share)) await lease.release(term);
    else {
      lease.record.log.warn('The lease is left to expire, as a write or a handler has not been seen to end');
      term.end(lease.record.lost('It has been given up.'));
    }
  }

  async #serveAsLeader(slot: Slot, term: Term): Promise<void> {
    if (!slot.isAssigned()) return;
    const role = new AbortController();
    slot.lease.record.log.info('Became the leader');
    this.#role = 'starting';
    const onStarted = () => {
      if (!role.signal.aborted) this.#role = 'leading';
      this.#changes.next();
    };
    this.#deps.lead(term, role.signal).then(onStarted, (error: Error) => {
      // A start that the loss of a Lease has cut short has not failed. The next term begins it again.
      if (role.signal.aborted) return;
      if (!term.isRunning || hasCode(error, 'BELAY_LEASE_LOST')) term.end(error);
      else this.#deps.onFailed(error);
    });
    await this.#until(() => !term.isRunning || !slot.isAssigned());
    this.#role = 'none';
    role.abort(slot.lease.record.lost('This replica is no longer the leader.'));
  }

  async #serveBucket(slot: Slot, share: Share, term: Term): Promise<void> {
    const { record } = slot.lease;
    const { controllers } = this.#deps;
    const isDrained = () => !term.isRunning || share.isIdle;
    this.#metrics.count('taken');
    // Handlers that have ignored their signal. Until they end the bucket stays here, where nothing can run beside them.
    for (let stuck: Work[] = []; ;) {
      this.#taken.set(share, term);
      this.#changes.next();
      const mayMove = () => !slot.isAssigned() && stuck.every(({ ended }) => ended);
      await this.#until(() => !term.isRunning || this.#isStopping || mayMove());
      this.#taken.delete(share);
      share.drain();
      controllers.forgetClosedShares();
      if (await this.#until(isDrained, controllers.drainTimeoutMs)) break;

      record.log.warn('Handlers are still running after drainTimeoutMs, and are being aborted');
      stuck = share.revoke(record.lost('The bucket is moving to another replica.'));
      await this.#until(() => isDrained() || this.#isStopping, this.#settings.leaseDurationMs);
      if ((await this.#until(isDrained, STOP_STEP_MS)) || this.#isStopping) break;
      record.log.warn('A handler has ignored its signal, so this bucket stays here until it has ended');
    }
    if (!term.isRunning) term.end();
    share.abort(term.signal.reason ?? record.lost('It has been given up.'));
    controllers.forgetClosedShares();
  }

  /** One catching up serves all the buckets that were won before it began. The open ones go on meanwhile. */
  async #openWhatIsTaken(): Promise<never> {
    const { retryPeriodMs } = this.#settings;
    for (let hasCrds = false; ;) {
      await this.#until(() => this.#taken.size > 0);
      await settlesWithin(this.#claims, retryPeriodMs / 4);
      const batch = [...this.#taken];
      try {
        if (!hasCrds) await this.#awaitCrds();
        hasCrds = true;
        if (batch.length > 0) await this.#deps.catchUp();
      } catch (error) {
        // In an outage of the server, the buckets are lost long before this gives up. That must not end the process.
        if (batch.some(([, term]) => term.isRunning)) throw error;
        continue;
      }
      const won = batch.filter(([share, term]) => this.#taken.get(share) === term);
      if (won.length === 0) continue;
      for (const [share, term] of won) {
        this.#taken.delete(share);
        share.open(term);
      }
      const opened = won.map(([share]) => share);
      this.#deps.controllers.queueShares(new Set(opened));
      const buckets = opened.map((share) => this.#shares.indexOf(share));
      this.#gate.record.log.info({ buckets }, 'Took buckets');
      this.#changes.next();
    }
  }

  /**
   * The server would drop the new fields that a new release's handlers write, until the CRDs have them. Adding them is
   * the leader's work, which leaves nothing to do here. But of two replicas that join together only one leads, and the
   * other may get its buckets first.
   */
  async #awaitCrds(): Promise<void> {
    const patienceMs = 1.5 * this.#settings.retryPeriodMs;
    await this.#until(() => this.#role !== 'none' || !this.#leader.isAssigned(), patienceMs);
    await this.#until(() => this.#role !== 'starting');
    if (this.#role !== 'leading') await this.#deps.extendCrds();
  }

  /** Whether nothing of ours can still reach the server. A write that got no reply is given a lease duration. */
  #hasStoppedWriting(share: Share): boolean {
    return share.isIdle && performance.now() > share.unansweredWriteAt + this.#settings.leaseDurationMs;
  }

  /** Resolves to whether the condition came to hold in time. */
  #until(condition: () => boolean, timeoutMs?: number): Promise<boolean> {
    const limit = timeoutMs === undefined ? NEVER : timer(timeoutMs);
    const met = this.#changes.pipe(startWith(undefined), map(condition), filter(Boolean), takeUntil(limit));
    return firstValueFrom(met, { defaultValue: false });
  }
}
