// Fights: loops in which our write provokes another writer's, and that one provokes ours.
//
//   1. We set `replicas` to 3.
//   2. Another controller sees that, and sets it to 5.
//   3. That is no self-event, so we reconcile at once, and are back at step 1. Nothing fails, so nothing backs off.
//
// It takes no disagreement, either: two controllers that each stamp the time into an annotation of their own do the
// same, as does a webhook that stamps every patch.
//
// A round is a change by someone else to an object that a reconcile has just changed. Rounds alone prove nothing: a
// person who edits an object, and a controller that answers each edit with a status, make them too. They are a fight
// once several in a row are of these kinds:
//
//   - The other writer sets a field to the value that it set last time, so we must have changed it in between.
//   - The change came in the very version that our write made, so it is a webhook's.
//   - They come faster than objects are really edited.
//
// Then the changes that belong to the fight queue the object with a growing delay. Any other change still queues it at
// once. If changes pile up during a delay, they do not depend on our writes, and it was no fight.
//
// Not promised: a loop that runs through several objects is not seen, nor a slow one whose values differ each time.
import type { Logger } from 'pino';
import type { Change } from '../cache/informer.ts';
import type { Write } from '../client/write-record.ts';
import { groupResourceOf, type Kind } from '../model/kind.ts';
import { managersOf } from '../model/managed-fields.ts';
import { keyOf } from '../model/objects.ts';
import { steadyClockOf, type Clock } from '../util/clock.ts';
import { toPointer } from '../util/json.ts';
import { getOrCreate } from '../util/maps.ts';
import { TokenBucket } from '../util/token-bucket.ts';
import { fieldChanges, type FieldChange } from './field-changes.ts';

/** How soon after our write another's change counts as an answer to it. */
const ANSWER_MS = 2000;
/** This many suspicious rounds in a row make a fight. */
const ROUNDS = 6;
/** Well above the ten edits a second that an object may really get. */
const FAST_ROUNDS_PER_SECOND = 15;
const BACKOFF = { firstMs: 50, reportMs: 1600, maxMs: 30_000 };
/** Another Belay's self-events back off by doubling, so it makes fewer changes than this within one of our delays. */
const MAX_CHANGES_PER_DELAY = 15;
/** How long rounds are remembered without a new one. */
const MEMORY_MS = 120_000;
const MAX_FIELDS = 256;
const SWEEP_MS = 5000;

/** What has passed between one reconciled object and one object that it writes, which may be itself. */
interface Exchange {
  /** Set by our write: until then, the next change by someone else is a round. */
  answerBy?: number | undefined;
  expiresAt: number;
  rounds?: Rounds | undefined;
}

interface Fight {
  delayMs: number;
  /** It is over if neither side has written by then. */
  overAt: number;
  changesDuringDelay: number;
  reported: boolean;
}

/** The evidence from the rounds so far. */
class Rounds {
  fight: Fight | undefined;
  readonly #pace = new TokenBucket(FAST_ROUNDS_PER_SECOND, ROUNDS);
  /** By JSON pointer, a hash of the value that others last gave the field. */
  readonly #theirValues = new Map<string, string>();
  #suspicious = 0;

  /** Takes in one more change. */
  amountToFight(
    changes: readonly FieldChange[],
    how: { now: number; isRound: boolean; cameWithOurWrite: boolean },
  ): boolean {
    const { now, isRound, cameWithOurWrite } = how;
    const isFast = isRound && this.#pace.waitMs(now) > 0;
    if (isRound && !isFast) this.#pace.take(now);
    if (this.remember(changes) || cameWithOurWrite || isFast) this.#suspicious++;
    else if (!changes.every(isStatus) && this.#pace.waitMs(now) === 0) this.#suspicious = 0;
    return this.#suspicious >= ROUNDS;
  }

  areFamiliar(changes: readonly FieldChange[]): boolean {
    return changes.every((change) => isStatus(change) || this.#theirValues.has(toPointer(change.path)));
  }

  /** Notes the other writer's values. Returns a field that it has set to the same value as last time, if there is one. */
  remember(changes: readonly FieldChange[]): FieldChange | undefined {
    const repeated = changes.find(({ path, hash }) => this.#theirValues.get(toPointer(path)) === hash);
    if (this.#theirValues.size > MAX_FIELDS) this.#theirValues.clear();
    for (const { path, hash } of changes) this.#theirValues.set(toPointer(path), hash);
    return repeated;
  }
}

/** A workload's status follows both sides of a fight over its spec, so such a change speaks neither for nor against. */
function isStatus({ path }: FieldChange): boolean {
  return path[0] === 'status';
}

function targetOf(kind: Kind, key: string): string {
  return `${groupResourceOf(kind)}/${key}`;
}

interface FightsOptions {
  readonly clock: Clock;
  readonly log: Logger;
  readonly onBackoff: () => void;
}

/** One controller's fights. */
export class Fights {
  readonly #options: FightsOptions;
  readonly #clock: Clock;
  /** By the reconciled object's key, and then by the written object. */
  readonly #exchanges = new Map<string, Map<string, Exchange>>();
  #sweeper: NodeJS.Timeout | undefined;

  constructor(options: FightsOptions) {
    this.#options = options;
    this.#clock = steadyClockOf(options.clock);
  }

  /** Call as a reconcile of `key` starts a write. */
  onWrite(key: string, write: Write): void {
    void write.result.then((result) => {
      if (!('object' in result)) return;
      if (
        result.type === 'stored' &&
        result.object.metadata.resourceVersion === write.base?.metadata.resourceVersion
      )
        return;
      const now = this.#clock.now();
      const ofKey = getOrCreate(this.#exchanges, key, () => new Map<string, Exchange>());
      const exchange = getOrCreate(ofKey, targetOf(write.kind, keyOf(write)), (): Exchange => ({
        expiresAt: 0,
      }));
      const fight = now <= (exchange.rounds?.fight?.overAt ?? 0) ? exchange.rounds?.fight : undefined;
      // In a fight the other side may be backing off too.
      exchange.answerBy = now + ANSWER_MS + 2 * (fight?.delayMs ?? 0);
      exchange.expiresAt = Math.max(exchange.expiresAt, exchange.answerBy);
      if (fight) fight.overAt = exchange.answerBy;
      this.#sweeper ??= setInterval(() => this.#sweep(), SWEEP_MS).unref();
    });
  }

  /** Call for each change that is no self-event. Returns how long `key` may wait for its reconcile: usually 0. */
  onChange(key: string, change: Change, cameWithOurWrite: boolean): number {
    const exchange = this.#exchanges.get(key)?.get(targetOf(change.source.kind, change.key));
    if (!exchange) return 0;
    const now = this.#clock.now();
    const isRound = now <= (exchange.answerBy ?? -Infinity);
    const wentUnanswered = !isRound && exchange.answerBy !== undefined;
    if (wentUnanswered || now > (exchange.rounds?.fight?.overAt ?? Infinity)) exchange.rounds = undefined;
    exchange.answerBy = undefined;
    if (isRound) exchange.rounds ??= new Rounds();
    const { rounds } = exchange;
    if (!rounds) return 0;

    exchange.expiresAt = now + MEMORY_MS;
    const changes = fieldChanges(change);
    const belongsToFight = rounds.areFamiliar(changes);
    if (!rounds.fight) {
      if (!rounds.amountToFight(changes, { now, isRound, cameWithOurWrite })) return 0;
      rounds.fight = { delayMs: BACKOFF.firstMs, overAt: 0, changesDuringDelay: 0, reported: false };
    } else if (isRound) this.#escalate(rounds.fight, key, change, rounds.remember(changes) ?? changes[0]);
    else if (++rounds.fight.changesDuringDelay > MAX_CHANGES_PER_DELAY) {
      exchange.rounds = undefined;
      return 0;
    }
    const { fight } = rounds;
    if (fight.changesDuringDelay === 0) fight.overAt = now + fight.delayMs + ANSWER_MS;
    return belongsToFight ? fight.delayMs : 0;
  }

  /** The delay of the key's fight, if it is in one. Its self-events wait as long, or they would keep the fight going. */
  backoffMs(key: string): number {
    let delayMs = 0;
    for (const { rounds: { fight } = {} } of this.#exchanges.get(key)?.values() ?? []) {
      if (fight && this.#clock.now() <= fight.overAt) delayMs = Math.max(delayMs, fight.delayMs);
    }
    return delayMs;
  }

  forget(key: string): void {
    this.#exchanges.delete(key);
  }

  close(): void {
    this.#exchanges.clear();
    this.#sweep();
  }

  #escalate(
    fight: Fight,
    key: string,
    { object, key: target }: Change,
    field: FieldChange | undefined,
  ): void {
    fight.delayMs = Math.min(BACKOFF.maxMs, fight.delayMs * 2);
    fight.changesDuringDelay = 0;
    if (fight.delayMs < BACKOFF.reportMs) return;
    this.#options.onBackoff();
    if (fight.reported) return;
    fight.reported = true;
    const path = field?.path ?? [];
    const managers = managersOf(object, path);
    const other =
      managers.length > 0 ? managers.map((name) => `"${name}"`).join(' or ') : 'a webhook or another writer';
    const what = path.length > 0 ? `changes ${toPointer(path)}` : 'deletes or creates it';
    this.#options.log.warn(
      { object: key, field: toPointer(path), managers },
      `A fight over ${object.kind} ${target}: each time that this controller writes it, ${other} ${what}, and this ` +
        `controller writes again. It now backs off, up to ${BACKOFF.maxMs / 1000} s. Leave that field to one writer, ` +
        'and write only when something has to change.',
    );
  }

  #sweep(): void {
    const now = this.#clock.now();
    for (const [key, ofKey] of this.#exchanges) {
      for (const [target, { expiresAt }] of ofKey) if (expiresAt < now) ofKey.delete(target);
      if (ofKey.size === 0) this.#exchanges.delete(key);
    }
    if (this.#exchanges.size > 0) return;
    clearInterval(this.#sweeper);
    this.#sweeper = undefined;
  }
}
