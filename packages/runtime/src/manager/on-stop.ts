import type { Logger } from 'pino';
import type { Caller } from '../client/caller.ts';
import { LiveClient } from '../client/client.ts';
import { Permit } from '../client/permit.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { safeCopyOf } from '../util/thrown.ts';
import { abortable } from '../util/wait.ts';
import type { StopContext } from './contract.ts';
import { DEFAULT_DRAIN_MS } from './controllers.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { ManagerOptions } from './options.ts';
import type { OwnPod } from './own-pod.ts';
import type { Runnable } from './runnable.ts';

interface OnStopDeps {
  readonly caller: Caller;
  readonly ownPod: OwnPod;
  readonly lifecycle: Lifecycle;
  readonly log: Logger;
}

/** Calls the program's `onStop` in an orderly stop, under a permit that ends when its time is up. */
export function onStopHook(
  { onStop, drainTimeoutMs = DEFAULT_DRAIN_MS }: ManagerOptions,
  { caller: replica, ownPod, lifecycle, log }: OnStopDeps,
): Runnable & { hasFailed(): boolean } {
  let hasFailed = false;
  async function stop(): Promise<void> {
    if (!onStop || !lifecycle.hasStarted || lifecycle.end?.error) return;
    const permit = new Permit(replica.permit);
    const caller = { ...replica, permit };
    const ctx: StopContext = {
      signal: permit.revokedSignal,
      log,
      client: new LiveClient(caller),
      get pod() {
        return ownPod.handleFor(caller);
      },
    };
    const late = new BelayError(
      'BELAY_TIMEOUT',
      `It ran past drainTimeoutMs, which is ${drainTimeoutMs} ms.`,
    );
    const timer = setTimeout(() => permit.abort(late), drainTimeoutMs);
    try {
      await abortable(Promise.resolve(onStop(ctx)), ctx.signal);
    } catch (thrown) {
      const err = safeCopyOf(thrown);
      log.error({ err }, `onStop failed: ${messageOf(err)}`);
      hasFailed = true;
    } finally {
      clearTimeout(timer);
    }
  }
  return { stop, hasFailed: () => hasFailed };
}
