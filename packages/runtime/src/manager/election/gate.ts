// The gate: the Lease of plain leader election, which replicas with buckets hold together.
//
// The race. A rolling update turns buckets on or off, or changes their number:
//
//   1. An old replica leads under the one Lease that it knows, or holds bucket 3 of 8.
//   2. A new replica takes bucket 11 of 16, whose Lease is free.
//   3. Both reconcile the same objects.
//
// So no bucket is held except under the gate, whose holder is `belay-buckets-<count>`. To any other configuration,
// and any older release, that is just another leader to wait for. The protocol:
//
//   1. A replica takes the gate if it is free. If it is held under its own count, it joins the roster, which is an
//      annotation. The same write shares the buckets out again.
//   2. Every member renews the gate, with a heartbeat of its own in a further annotation. Its buckets' terms end with
//      its term at the gate. The gate's duration is the longest of any member's, so it cannot expire within one.
//   3. A member whose heartbeat has not changed for its lease duration is struck off by whoever sees that first.
//   4. A member that stops is marked as leaving, which shares out its buckets. It takes itself off the roster once it
//      can write no more. If nobody is left, the same write releases the gate, so nobody can join in between.
//
// These writes are JSON patches, which test what they rely on. With a lock on the resourceVersion, the heartbeats of
// many replicas would keep refusing each other just when the server is slow.
import { hasStatus, messageOf } from '../../model/errors.ts';
import { toPointer } from '../../util/json.ts';
import { backoffMs, sleep } from '../../util/wait.ts';
import { LeaseRecord, newIdentity, type LeaseSettings } from './record.ts';
import { parseRoster, rebalance, type Member } from './roster.ts';
import type { Term } from './term.ts';

const ROSTER = 'belay.dev/roster';
const HEARTBEAT = 'belay.dev/heartbeat.';
const HOLDER = '/spec/holderIdentity';
/** Of replicas that change the roster at the same moment one wins, so the others pause for a random, growing time. */
const RETRIES = { attempts: 12, baseMs: 10, maxMs: 500 };
/** For how many of its lease durations a former member is remembered. */
const MEMORY = 4;

/** An identity ends with a UUID. Its host name would be too long for a key. */
const heartbeatOf = (identity: string) => HEARTBEAT + identity.slice(-36);
const pathOf = (annotation: string) => toPointer(['metadata', 'annotations', annotation]);

export class Gate {
  readonly record: LeaseRecord;
  identity = newIdentity();
  /** Ours, while we are on the roster and renew in time. After a lapse there is a new one. */
  term: Term | undefined;
  /** Empty while another configuration holds the gate. */
  members: readonly Member[] = [];
  readonly #holder: string;
  readonly #count: number;
  readonly #settings: LeaseSettings;
  /** Each member's last heartbeat, and when we first saw it. */
  readonly #heard = new Map<string, { beat: string | undefined; at: number; durationMs: number }>();
  #beats = 0;
  #judgeFrom = 0;

  constructor(count: number, settings: LeaseSettings) {
    this.record = new LeaseRecord(settings.name, settings);
    this.#holder = `belay-buckets-${count}`;
    this.#count = count;
    this.#settings = settings;
  }

  get member(): Member | undefined {
    return this.members.find(({ identity }) => identity === this.identity);
  }

  /** The holder, if it is another configuration. */
  get rival(): string | undefined {
    return (this.record.holder !== this.#holder && this.record.holder) || undefined;
  }

  /** Whether that replica has left the roster for good. Its terms have run out, and it never uses the identity again. */
  hasOutlived(identity: string): boolean {
    return this.#silence(identity) >= 1 && !this.members.some((member) => member.identity === identity);
  }

  /** Steps 1 to 3, once. It never rejects. */
  async renew(leaving: boolean, signal: AbortSignal): Promise<void> {
    const step = async () => {
      const began = performance.now();
      if (this.member) await this.#write(leaving ? this.#markedAsLeaving() : this.#living(), signal);
      else if (!leaving) await this.#join(signal);
      this.#observe();
      if (!this.member) return;
      if (this.term?.isRunning) return this.term.extend(began);
      this.term?.end();
      this.term = this.record.beginTerm(began);
      // After an outage of the server everyone has been silent, and the others need a moment to show that they live.
      this.#judgeFrom = performance.now() + 2 * this.#settings.retryPeriodMs;
    };
    await this.record.attempt(() => this.#retrying(step, signal), signal);
  }

  /** Step 4. With `mayStillWrite`, we stay on the roster until we are struck off, or the gate expires. */
  async leave(mayStillWrite: boolean): Promise<void> {
    this.term?.end();
    const signal = AbortSignal.timeout(this.#settings.renewDeadlineMs / 2);
    const step = async () => {
      if (!this.member) return;
      const others = this.#living().filter(({ identity }) => identity !== this.identity);
      await this.#write(mayStillWrite ? this.#markedAsLeaving() : others, signal);
      if (!this.record.holder) this.record.log.info('Released the lease');
    };
    await this.#retrying(step, signal).catch((error: unknown) =>
      this.record.log.warn(`This replica's place on the roster is left to expire. ${messageOf(error)}`),
    );
  }

  /** A member starts from the last reply, so a renewal is one request. A failed test is a 422. */
  async #retrying(step: () => Promise<void>, signal: AbortSignal): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        if (attempt > 1 || !this.member) await this.record.read(signal).then(() => this.#observe());
        return await step();
      } catch (error) {
        if (!hasStatus(error, 404, 409, 422) || attempt === RETRIES.attempts) throw error;
        await sleep(Math.random() * backoffMs(attempt, RETRIES.baseMs, RETRIES.maxMs), signal);
      }
    }
  }

  async #join(signal: AbortSignal): Promise<void> {
    const { record } = this;
    if (this.rival && !record.isFree) return;
    this.identity = newIdentity();
    const newcomer = { identity: this.identity, leaseDurationSeconds: record.durationSeconds, buckets: [] };
    if (this.members.length > 0) return this.#write([...this.#living(), newcomer], signal);
    const annotations = Object.entries(this.#annotations).filter(([key]) => !key.startsWith(HEARTBEAT));
    annotations.push([ROSTER, JSON.stringify(rebalance([newcomer], this.#count))]);
    annotations.push([heartbeatOf(this.identity), '0']);
    await record.claim(this.#holder, signal, { annotations: Object.fromEntries(annotations) });
  }

  /** Renews, and makes these the members. With none, it releases the gate. */
  #write(members: readonly Member[], signal: AbortSignal): Promise<void> {
    const annotations = this.#annotations;
    const roster = JSON.stringify(rebalance(members, this.#count));
    const operations: object[] = [{ op: 'test', path: HOLDER, value: this.#holder }];
    const set = (path: string, value: unknown) => operations.push({ op: 'add', path, value });
    const test = (key: string) => operations.push({ op: 'test', path: pathOf(key), value: annotations[key] });
    const heartbeats = members.map(({ identity }) => heartbeatOf(identity));
    const ours = heartbeatOf(this.identity);

    if (roster !== annotations[ROSTER]) {
      test(ROSTER);
      set(pathOf(ROSTER), roster);
      set('/spec/leaseDurationSeconds', Math.max(1, ...members.map((each) => each.leaseDurationSeconds)));
      for (const key of Object.keys(annotations)) {
        if (!key.startsWith(HEARTBEAT) || heartbeats.includes(key)) continue;
        // If it has renewed since we looked, it may be writing, and must stay.
        if (key !== ours) test(key);
        operations.push({ op: 'remove', path: pathOf(key) });
      }
    }
    if (heartbeats.includes(ours)) set(pathOf(ours), String(++this.#beats));
    if (members.length === 0) set(HOLDER, '');
    return this.record.patch(operations, signal);
  }

  /** Call after each reply. Other configurations' rosters are heard too, since their members hold buckets' Leases. */
  #observe(): void {
    const listed = parseRoster(this.#annotations[ROSTER]);
    for (const { identity, leaseDurationSeconds } of listed) {
      const beat = this.#annotations[heartbeatOf(identity)];
      if (!this.#heard.has(identity) || this.#heard.get(identity)!.beat !== beat)
        this.#heard.set(identity, { beat, at: performance.now(), durationMs: leaseDurationSeconds * 1000 });
    }
    for (const identity of this.#heard.keys()) {
      const isListed = listed.some((member) => member.identity === identity);
      if (!isListed && this.#silence(identity) > MEMORY) this.#heard.delete(identity);
    }
    const before = this.member ? this.members : [];
    this.members = this.record.holder === this.#holder ? listed : [];
    // Whoever has gone from a roster that we are still on has stopped writing, or was struck off by a member that had
    // listened for longer than we have. So its Leases can be taken without waiting for them to expire.
    for (const { identity } of this.member ? before : []) {
      const heard = this.#heard.get(identity);
      if (heard && !listed.some((member) => member.identity === identity))
        heard.at = Math.min(heard.at, performance.now() - heard.durationMs);
    }
    if (!this.member) this.term?.end(this.record.lost(this.#whyNoMember()));
  }

  #whyNoMember(): string {
    if (!this.record.object) return 'It has been deleted.';
    return this.rival ? `It is now held by ${this.rival}.` : 'This replica is no longer on its roster.';
  }

  get #annotations(): Readonly<Record<string, string>> {
    return this.record.object?.metadata.annotations ?? {};
  }

  /** How long its heartbeat has stood still, in its own lease durations. */
  #silence(identity: string): number {
    const heard = this.#heard.get(identity);
    return heard ? (performance.now() - heard.at) / heard.durationMs : 0;
  }

  #living(): Member[] {
    const mayJudge = this.term?.isRunning !== false && performance.now() >= this.#judgeFrom;
    return this.members.filter(
      ({ identity }) => identity === this.identity || !mayJudge || this.#silence(identity) < 1,
    );
  }

  #markedAsLeaving(): Member[] {
    return this.#living().map((each) =>
      each.identity === this.identity ? { ...each, leaving: true } : each,
    );
  }
}
