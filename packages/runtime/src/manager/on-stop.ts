import type { Logger } from 'pino';
import type { Caller } from '../client/caller.ts';
import { LiveClient } from '../client/client.ts';
import { handleOf } from '../client/handle.ts';
import { Permit } from '../client/permit.ts';
import { Pin } from '../client/pin.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { kinds } from '../model/kinds.ts';
import { safeCopyOf } from '../util/thrown.ts';
import { abortable } from '../util/wait.ts';
import type { StopContext } from './contract.ts';
import type { OwnPod } from './own-pod.ts';

interface OnStopDeps {
  readonly caller: Caller;
  readonly ownPod: OwnPod;
  readonly log: Logger;
  readonly timeoutMs: number;
}

/** Calls the program's `onStop` under a permit that ends with it. Resolves to whether it succeeded in time. */
export async function callOnStop(
  onStop: (ctx: StopContext) => unknown,
  { caller: manager, ownPod, log, timeoutMs }: OnStopDeps,
): Promise<boolean> {
  const permit = new Permit(manager.permit);
  const caller = { ...manager, permit };
  const ctx: StopContext = {
    signal: permit.revokedSignal,
    log,
    client: new LiveClient(caller),
    get pod(): StopContext['pod'] {
      return handleOf(new Pin(caller, kinds.Pod, ownPod.get()));
    },
  };
  const late = new BelayError('BELAY_TIMEOUT', `It ran past drainTimeoutMs, which is ${timeoutMs} ms.`);
  const timer = setTimeout(() => permit.abort(late), timeoutMs);
  try {
    await abortable(Promise.resolve(onStop(ctx)), ctx.signal);
    return true;
  } catch (thrown) {
    const err = safeCopyOf(thrown);
    log.error({ err }, `onStop failed: ${messageOf(err)}`);
    return false;
  } finally {
    clearTimeout(timer);
  }
}
