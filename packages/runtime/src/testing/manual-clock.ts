export interface ManualClock {
  now(): number;
  setTimer(callback: () => void, delayMs: number): () => void;
  /**
   * Moves time forward and fires the timers that fall due, earliest first and each at its own
   * time, including those set on the way. It does not wait for promises that they start.
   */
  advance(ms: number): void;
}

/**
 * A clock that moves only when told to. It starts at the present by default, because the API
 * server stamps objects with real time.
 */
export function manualClock(startMs: number = Date.now()): ManualClock {
  if (!Number.isFinite(startMs)) {
    throw new RangeError(`manualClock takes epoch milliseconds, not ${String(startMs)}.`);
  }
  let now = startMs;
  /** In the order they were set, which breaks ties. */
  const timers = new Set<{ dueAt: number; callback: () => void }>();

  function firstDue(until: number) {
    let first;
    for (const timer of timers) {
      if (timer.dueAt <= until && (!first || timer.dueAt < first.dueAt)) first = timer;
    }
    return first;
  }

  return {
    now: () => now,
    setTimer(callback, delayMs) {
      const timer = { dueAt: now + (delayMs > 0 ? delayMs : 0), callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(ms) {
      if (!Number.isFinite(ms) || ms < 0) {
        throw new RangeError(`advance takes zero or more milliseconds, not ${String(ms)}.`);
      }
      const until = now + ms;
      for (let timer = firstDue(until); timer; timer = firstDue(until)) {
        timers.delete(timer);
        now = timer.dueAt;
        timer.callback();
      }
      // A callback may itself have advanced the clock further.
      now = Math.max(now, until);
    },
  };
}
