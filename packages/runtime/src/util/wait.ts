/** Resolves or rejects as `promise` does, or rejects with the signal's reason as soon as it aborts. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export async function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  try {
    await abortable(new Promise((resolve) => (timer = setTimeout(resolve, delayMs))), signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Whether `promise` resolves or rejects in time. */
export async function settlesWithin(promise: Promise<unknown>, timeoutMs: number): Promise<boolean> {
  const { promise: inTime, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(resolve, timeoutMs, false);
  void Promise.allSettled([promise]).then(() => resolve(true));
  return inTime.finally(() => clearTimeout(timer));
}

/** The wait after `attempt` failures in a row: doubling from `baseMs`, jittered, always within both bounds. */
export function backoffMs(attempt: number, baseMs: number, maxMs: number, random = Math.random): number {
  const ceiling = Math.min(maxMs, baseMs * 2 ** (attempt - 1) * 1.5);
  return Math.max(Math.min(baseMs, maxMs), ceiling * (1 - random() / 3));
}

interface RetryOptions {
  readonly baseMs: number;
  readonly maxMs: number;
  readonly signal: AbortSignal | undefined;
  /** Asked after each failure. If it says no, that failure is thrown. */
  shouldRetry(this: void, error: unknown): boolean;
}

/** Calls `work` until it succeeds, with backoff in between. */
export async function retrying<T>(work: () => Promise<T>, options: RetryOptions): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!options.shouldRetry(error)) throw error;
    }
    await sleep(backoffMs(attempt, options.baseMs, options.maxMs), options.signal);
  }
}
