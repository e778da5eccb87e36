// Tells a fight from honest work, for one object that we keep writing.
//
// A round is a change by someone else that follows our write. Rounds alone prove nothing: a person who keeps editing
// an object, and a controller that answers each edit, make them too. Three kinds are suspicious:
//
//   - The other writer sets a field to the value that it set last time, so we must have changed it in between.
//   - The change came in the very version that our write made, so it is a webhook's.
//   - The rounds come faster than objects are really edited.
//
// Six of those in a row make a fight. So do a hundred slower rounds that change nothing but labels or annotations.
// In a fight we put off our answer, which also tests whether it is one. An opponent waits for our write and answers it as
// promptly as before, and then the delay doubles. An editor goes on at its own pace, and then the fight ends.
import { toPointer } from '../../util/json.ts';
import { TokenBucket } from '../../util/token-bucket.ts';
import type { FieldChange } from './field-changes.ts';

/** How soon after our write another's change counts as a round. */
export const ROUND_MS = 2000;
export const DELAY = { firstMs: 50, maxMs: 30_000 };
const SUSPICIOUS_ROUNDS = 6;
const METADATA_ROUNDS = 100;
/** Well above the ten edits a second that an object may really get. */
const FAST_PER_SECOND = 15;
/** Another Belay's self-events back off by doubling, so it makes fewer changes than this while we wait. */
const MAX_CHANGES_PER_DELAY = 14;
const MAX_FIELDS = 256;

interface TheirChange {
  readonly fields: readonly FieldChange[];
  readonly cameWithOurWrite: boolean;
}

interface Fight {
  delayMs: number;
  /** The other side's answers count as prompt up to this long after our write. */
  readonly promptMs: number;
  /** It is over if neither side has written by then. */
  overAt: number;
  changesDuringDelay: number;
}

export class Rounds {
  /** The field that the last round was about. */
  field: FieldChange | undefined;
  /** When we last changed the object, until someone else's change follows. */
  #wroteAt: number | undefined;
  #fight: Fight | undefined;
  #suspicious = 0;
  #inMetadata = 0;
  /** Grows each time that a fight turns out to be none, so that an honest editor is tested ever more rarely. */
  #patience = 1;
  #answerMs = 0;
  // Made on first use, since nearly every write is followed by no round at all.
  #pace: TokenBucket | undefined;
  /** By JSON pointer, a hash of the value that others last gave the field. */
  #theirValues: Map<string, string> | undefined;

  /** How long the object's reconcile is being put off. Zero unless there is a fight. */
  delayMs(now: number): number {
    if (this.#fight && now > this.#fight.overAt) this.#reset();
    return this.#fight?.delayMs ?? 0;
  }

  weWrote(now: number): void {
    this.#wroteAt = now;
    if (this.delayMs(now) > 0) this.#fight!.overAt = now + this.#fight!.delayMs + ROUND_MS;
  }

  /** Returns how long this change's reconcile may wait. */
  theyWrote(change: TheirChange, now: number): number {
    const answerMs = this.#wroteAt === undefined ? undefined : now - this.#wroteAt;
    this.#wroteAt = undefined;
    const isFighting = this.delayMs(now) > 0;
    const isFamiliar = change.fields.every(({ path }) => this.#isFamiliar(path));
    if (answerMs !== undefined && answerMs > ROUND_MS) this.#reset();
    else if (!isFighting) this.#gatherEvidence(change, answerMs, now);
    else if (isFamiliar) this.#retestFight(change, answerMs, now);
    // An edit of another field has nothing to do with the fight, and does not wait for it.
    return isFamiliar ? this.delayMs(now) : 0;
  }

  #gatherEvidence(change: TheirChange, answerMs: number | undefined, now: number): void {
    const isRepeat = this.#remember(change.fields);
    if (answerMs === undefined) return;
    const pace = (this.#pace ??= new TokenBucket(FAST_PER_SECOND, SUSPICIOUS_ROUNDS));
    const isFast = pace.waitMs(now) > 0;
    if (!isFast) pace.take(now);
    if (isRepeat || change.cameWithOurWrite || isFast) this.#suspicious++;
    // Even in a fast loop, a round now and then finds a token. It does not count as calm while the bucket stays empty.
    else if (pace.waitMs(now) === 0) this.#suspicious = 0;
    this.#inMetadata = change.fields.every(({ path }) => path[0] === 'metadata') ? this.#inMetadata + 1 : 0;
    this.#answerMs += (answerMs - this.#answerMs) / 3;

    if (this.#suspicious < SUSPICIOUS_ROUNDS && this.#inMetadata < METADATA_ROUNDS * this.#patience) return;
    const promptMs = Math.max(DELAY.firstMs, 3 * this.#answerMs);
    this.#fight = {
      delayMs: DELAY.firstMs,
      promptMs,
      overAt: now + DELAY.firstMs + ROUND_MS,
      changesDuringDelay: 0,
    };
  }

  #retestFight(change: TheirChange, answerMs: number | undefined, now: number): void {
    const fight = this.#fight!;
    const isRepeat = this.#remember(change.fields);
    if (answerMs === undefined) fight.changesDuringDelay++;
    else {
      // One late answer may be a slow request, so it only shortens the delay.
      const isConfirmed = isRepeat || change.cameWithOurWrite || answerMs <= fight.promptMs;
      fight.delayMs = isConfirmed ? Math.min(DELAY.maxMs, fight.delayMs * 2) : fight.delayMs / 4;
      fight.overAt = now + fight.delayMs + ROUND_MS;
      fight.changesDuringDelay = 0;
    }
    if (fight.delayMs >= DELAY.firstMs && fight.changesDuringDelay <= MAX_CHANGES_PER_DELAY) return;
    this.#patience *= 8;
    this.#reset();
  }

  /** An opponent may put its stamp into the key, so a map in which it has used many keys counts as a whole. */
  #isFamiliar(path: readonly string[]): boolean {
    if (!this.#theirValues) return false;
    if (this.#theirValues.has(toPointer(path))) return true;
    const siblings = `${toPointer(path.slice(0, -1))}/`;
    const used = [...this.#theirValues.keys()].filter(
      (pointer) => pointer.startsWith(siblings) && !pointer.includes('/', siblings.length),
    );
    return used.length >= SUSPICIOUS_ROUNDS;
  }

  /** Notes their values. Returns whether they have set some field to the same value as last time. */
  #remember(fields: readonly FieldChange[]): boolean {
    const values = (this.#theirValues ??= new Map());
    const repeated = fields.find(({ path, hash }) => values.get(toPointer(path)) === hash);
    if (values.size > MAX_FIELDS) values.clear();
    for (const { path, hash } of fields) values.set(toPointer(path), hash);
    this.field = repeated ?? fields[0];
    return repeated !== undefined;
  }

  #reset(): void {
    this.#fight = this.#theirValues = undefined;
    this.#suspicious = this.#inMetadata = 0;
  }
}
