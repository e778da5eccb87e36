/** The time that handlers and requeues live by. Network timeouts and leases always use real time. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Returns a function that cancels the timer. Defaults to a real timer. */
  setTimer?(callback: () => void, delayMs: number): () => void;
}

export const systemClock: Clock = { now: () => Date.now() };

const monotonicClock: Clock = { now: () => performance.now() };

/**
 * The clock for delays and rate limits. The system's can be set back by an hour, and every retry would then wait for
 * that hour. A clock that was injected is a test's, and rules all time.
 */
export function steadyClockOf(clock: Clock): Clock {
  return clock === systemClock ? monotonicClock : clock;
}

export function setTimer(clock: Clock, callback: () => void, delayMs: number): () => void {
  if (clock.setTimer) return clock.setTimer(callback, delayMs);
  const timer = setTimeout(callback, delayMs);
  return () => clearTimeout(timer);
}
