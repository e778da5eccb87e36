import { BelayError, isTransient, messageOf } from '../model/errors.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { abortSignal, checkOptions, milliseconds } from '../util/options.ts';
import { backoffMs } from '../util/wait.ts';
import { signalOf } from './caller.ts';
import type { Pin } from './pin.ts';

export interface WaitOptions {
  /** Default 30 seconds. */
  readonly timeoutMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Polls, quickly at first: that needs only the `get` verb, and no connection is held. */
export async function waitFor(
  pin: Pin,
  predicate: (object: KubeObject) => unknown,
  options: WaitOptions,
): Promise<KubeObject> {
  checkOptions('waitFor', options, { timeoutMs: milliseconds, signal: abortSignal });
  const { timeoutMs = 30_000 } = options;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  const given = [deadline.signal, ...(options.signal ? [options.signal] : [])];
  const { permit, connection } = pin.caller;
  const reading = AbortSignal.any([...given, signalOf(pin.caller)]);
  let lastError: unknown;

  try {
    const polling = pin.until(reading);
    for (let reads = 1; ; reads++) {
      lastError = await polling.read('waitFor').then(
        () => undefined,
        (error: unknown) => (isTransient(error) ? error : Promise.reject(error)),
      );
      if (!lastError && (await predicate(pin.object))) return pin.object;
      permit.revokedSignal.throwIfAborted();
      await connection.sleep(backoffMs(reads, 10, 500), reading);
    }
  } catch (error) {
    if (!deadline.signal.aborted || error !== deadline.signal.reason) throw error;
    const why = lastError ? ` The last read failed: ${messageOf(lastError)}` : '';
    const message = `Timed out after ${timeoutMs} ms waiting for ${pin.kind.kind} ${keyOf(pin.reference)}.${why}`;
    throw new BelayError('BELAY_TIMEOUT', message, { cause: lastError });
  } finally {
    clearTimeout(timer);
  }
}
