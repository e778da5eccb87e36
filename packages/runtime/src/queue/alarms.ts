import TinyQueue from 'tinyqueue';
import { setTimer, systemClock, type Clock } from '../util/clock.ts';

/** Far due times are reached in steps, because Node fires a timer of more than 24.8 days at once. */
const MAX_STEP_MS = 60_000;
/** Timers count elapsed time, so a wall clock that is set forward is noticed only at the next step. */
const WALL_CLOCK_STEP_MS = 1000;

interface Alarm<T> {
  readonly item: T;
  readonly at: number;
}

const earliestFirst = <T>(a: Alarm<T>, b: Alarm<T>) => a.at - b.at;

/** At most one due time for each item, all served by a single timer. Nothing rings early by the clock. */
export class Alarms<T> {
  readonly clock: Clock;
  readonly #ring: (item: T) => void;
  readonly #live = new Map<T, Alarm<T>>();
  /** Also holds cancelled alarms, which are skipped, and swept once they outnumber the live ones. */
  #heap = new TinyQueue<Alarm<T>>([], earliestFirst);
  #timer: { readonly at: number; readonly cancel: () => void } | undefined;
  #ringing = false;

  constructor(clock: Clock, ring: (item: T) => void) {
    this.clock = clock;
    this.#ring = ring;
  }

  dueAt(item: T): number | undefined {
    return this.#live.get(item)?.at;
  }

  /** If the item has an alarm already, the earlier one stands. */
  set(item: T, at: number): void {
    if ((this.dueAt(item) ?? Infinity) <= at) return;
    this.cancel(item);
    const alarm = { item, at };
    this.#live.set(item, alarm);
    this.#heap.push(alarm);
    if (!this.#ringing && at < (this.#timer?.at ?? Infinity)) this.#arm(at, this.clock.now());
  }

  cancel(item: T): void {
    if (!this.#live.delete(item)) return;
    if (this.#live.size === 0) this.clear();
    else if (this.#heap.length > 2 * this.#live.size) {
      this.#heap = new TinyQueue([...this.#live.values()], earliestFirst);
    }
  }

  clear(): void {
    this.#live.clear();
    this.#heap = new TinyQueue<Alarm<T>>([], earliestFirst);
    this.#timer?.cancel();
    this.#timer = undefined;
  }

  #arm(at: number, now: number): void {
    this.#timer?.cancel();
    const stepMs = this.clock === systemClock ? WALL_CLOCK_STEP_MS : MAX_STEP_MS;
    const delayMs = Math.min(stepMs, Math.max(1, Math.ceil(at - now)));
    this.#timer = { at: now + delayMs, cancel: setTimer(this.clock, () => this.#wake(), delayMs) };
  }

  #wake(): void {
    const now = this.clock.now();
    this.#timer = undefined;
    this.#ringing = true;
    for (let next; (next = this.#heap.peek()) && next.at <= now;) {
      this.#heap.pop();
      if (this.#live.get(next.item) !== next) continue;
      this.#live.delete(next.item);
      this.#ring(next.item);
    }
    this.#ringing = false;
    if (this.#live.size) this.#arm(this.#heap.peek()!.at, now);
    else this.clear();
  }
}
