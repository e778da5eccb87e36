import { AsyncLocalStorage } from 'node:async_hooks';
import { getCallSites } from 'node:util';
import type { Clock } from '../../../util/clock.ts';

const RealDate = Date;
const reader = new AsyncLocalStorage<() => number>();
let explorations = 0;

/**
 * Runs in real time, like the API server's timestamps, but can jump ahead. Its timers fire only when `ring` is called.
 */
export class JumpingClock implements Clock {
  #aheadMs = 0;
  readonly #timers = new Set<() => void>();

  now(): number {
    return RealDate.now() + this.#aheadMs;
  }

  setTimer(callback: () => void): () => void {
    this.#timers.add(callback);
    return () => void this.#timers.delete(callback);
  }

  jumpTo(epochMs: number): void {
    this.#aheadMs += Math.max(0, Math.ceil(epochMs - this.now()));
  }

  /** Rings them all: a queue looks at the clock when it wakes, and starts only what is due. */
  ring(): void {
    for (const callback of Array.from(this.#timers)) if (this.#timers.delete(callback)) callback();
  }

  /** Within `work`, `Date` shows this clock. `onRead` follows each reading that may decide something. */
  showTo<T>(work: () => T, onRead?: () => void): T {
    return reader.run(() => {
      const now = this.now();
      if (onRead && !isBookkeeping()) onRead();
      return now;
    }, work);
  }
}

/** Loggers and HTTP clients read the clock too, and a replay must count alike with and without them. */
function isBookkeeping(): boolean {
  const caller = getCallSites(6).find(
    ({ scriptName }) => !/explore[\\/]run[\\/]time\.[jt]s$/.test(scriptName),
  );
  return /^node:|[\\/](pino|undici)[\\/]/.test(caller?.scriptName ?? '');
}

/** Until the returned function is called, `Date` obeys `showTo`. All other code goes on seeing real time. */
export function divertDate(): () => void {
  const now = () => reader.getStore()?.() ?? RealDate.now();
  if (explorations++ === 0) {
    globalThis.Date = new Proxy(RealDate, {
      get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
      construct: (target, args, subclass) =>
        Reflect.construct(target, args.length ? args : [now()], subclass),
    });
  }
  return () => {
    if (--explorations === 0) globalThis.Date = RealDate;
  };
}
