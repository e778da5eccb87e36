// Self-events: the watch events that a reconcile's own writes cause. `/debug/queue` gives the reason as `echo`.
//
// The race. Treated as any other change, a self-event overrules what the handler has just asked for:
//
//   1. A reconcile fails, writes the error into a condition, and throws. The queue plans a retry in a minute.
//   2. The event for that write arrives, and the object is reconciled at once.
//   3. It fails again and writes again. The backoff never takes effect.
//
// Ignoring self-events altogether would strand the many handlers that take one step, write, and rely on the event to
// take the next. So what a self-event does depends on how its reconcile ended:
//
//   - It asked for a requeue, or failed: nothing. The handler has said when it wants to be called.
//   - It returned nothing: one more reconcile. If that one writes too, and the next, they back off, so a handler that
//     stamps the time on each call cannot spin.
//
// Not promised: telling a self-event is a heuristic (caused-by.ts), and one that is not recognised counts as an
// ordinary change. No guarantee rests on it. That a reconcile sees its own writes is the work of cache/overlay.ts.
import type { Change } from '../cache/informer.ts';
import type { Write } from '../client/write-record.ts';
import type { WorkItem } from '../queue/contract.ts';
import { spinDelayMs, type WorkQueue } from '../queue/workqueue.ts';
import { causeOf } from './caused-by.ts';
import type { Fights } from './fights/fights.ts';
import type { ObjectStates } from './object-state.ts';
import type { Journal } from './why/journal.ts';
import type { Cause } from './why/record.ts';

/** A reconcile that has written. This outlives it until its events are in, so it holds as little as it can. */
interface Writer {
  readonly key: string;
  /** How many reconciles in a row, up to this one, were caused by self-events alone. */
  readonly streak: number;
  /**
   * - `running`, and `seen` once a self-event has arrived: the outcome will decide.
   * - `listening`: it returned nothing, and its first self-event queues the object.
   * - `closed`: its self-events do nothing, or nothing more.
   */
  state: 'running' | 'seen' | 'listening' | 'closed';
}

export class SelfEvents {
  readonly #queue: WorkQueue<'echo' | 'fight'>;
  readonly #states: ObjectStates;
  readonly #fights: Fights;
  readonly #journal: Pick<Journal, 'onWake'>;
  readonly #writers = new WeakMap<Write | WorkItem, Writer>();

  constructor(
    queue: WorkQueue<'echo' | 'fight'>,
    states: ObjectStates,
    fights: Fights,
    journal: Pick<Journal, 'onWake'>,
  ) {
    this.#journal = journal;
    this.#fights = fights;
    this.#queue = queue;
    this.#states = states;
    queue.events.subscribe((event) => {
      if (event.type === 'finished') this.#onFinished(event.item, event.outcome?.type === 'done');
    });
  }

  /** Call as a reconcile starts. Returns a function to call with each write that it makes. */
  follow(item: WorkItem): (write: Write) => void {
    const state = this.#states.of(item.key);
    const streak = item.reason === 'echo' ? state.selfEventStreak : 0;
    const writer: Writer = { key: item.key, streak, state: 'running' };
    state.selfEventStreak = 0;
    this.#writers.set(item, writer);
    return (write) => {
      this.#writers.set(write, writer);
      this.#fights.onWrite(item.key, write);
    };
  }

  /** Queues the key because of a change, unless that turns out to be a self-event of one of this key's reconciles. */
  onChange(key: string, change: Change, via: Cause['type']): void {
    const isOwn = (write: Write) => this.#writers.get(write)?.key === key;
    if (!change.candidateWrites.some(isOwn)) return this.#onForeignChange(key, change, via, false);
    causeOf(change, isOwn).then(
      (cause) =>
        typeof cause === 'object'
          ? this.#onSelfEvent(this.#writers.get(cause)!)
          : this.#onForeignChange(key, change, via, cause === 'with-our-write'),
      // An object that is too deep to compare.
      () => {
        this.#queue.add(key);
        this.#journal.onWake(key, via, change);
      },
    );
  }

  #onForeignChange(key: string, change: Change, via: Cause['type'], cameWithOurWrite: boolean): void {
    this.#queue.addWithin(key, 'fight', this.#fights.onChange(key, change, cameWithOurWrite));
    this.#journal.onWake(key, via, change);
  }

  #onFinished(item: WorkItem, returnedNothing: boolean): void {
    const writer = this.#writers.get(item);
    if (!writer) return;
    const seen = writer.state === 'seen';
    writer.state = returnedNothing ? 'listening' : 'closed';
    if (seen) this.#onSelfEvent(writer);
  }

  #onSelfEvent(writer: Writer): void {
    const { key, streak, state } = writer;
    if (state === 'running') writer.state = 'seen';
    if (state !== 'listening') return;
    writer.state = 'closed';
    // Nearly every write has a self-event. Only one that follows another is a sign of spinning, and worth a delay.
    const delayMs = Math.max(streak === 0 ? 0 : spinDelayMs(streak), this.#fights.backoffMs(key));
    // If the key is in the queue already, a later reconcile has seen the write or soon will.
    if (this.#queue.addIfAbsent(key, 'echo', delayMs)) this.#states.of(key).selfEventStreak = streak + 1;
  }
}
