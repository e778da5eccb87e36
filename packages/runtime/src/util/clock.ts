/** The time that handlers and requeues live by. Network timeouts and leases always use real time. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Returns a function that cancels the timer. Defaults to a real timer. */
  setTimer?(callback: () => void, delayMs: number): () => void;
}

export const systemClock: Clock = { now: () => Date.now() };

export function setTimer(clock: Clock, callback: () => void, delayMs: number): () => void {
  if (clock.setTimer) return clock.setTimer(callback, delayMs);
  const timer = setTimeout(callback, delayMs);
  return () => clearTimeout(timer);
}
