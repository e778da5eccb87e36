import prettyMs from 'pretty-ms';
import { called } from './requests.ts';
import type { Trial } from './trial.ts';

const HANG = 'hang';
/** A reconcile hangs, and is not just slow, once it has taken this many times the undisturbed run's longest. */
const HANG_FACTOR = 10;

/**
 * Ends the run when its time is up. The fault is blamed only if one reconcile hangs: a run that is still making
 * progress may just be on a busy machine, and gets no verdict.
 */
export function limitTime(trial: Trial): void {
  const { runTimeoutMs, undisturbed } = trial.setting;
  const limit = prettyMs(runTimeoutMs, { verbose: true });
  const timer = setTimeout(() => {
    const running = [...trial.running].map(([reconcile, began]) => ({
      reconcile,
      ms: performance.now() - began,
    }));
    const who = running.map(
      ({ reconcile }) => ` ${reconcile.controller} is still working on ${called(reconcile.object)}.`,
    );
    const text = `The controllers did not come to rest in ${limit}.${who.join('')}`;
    const hangMs = Math.max(runTimeoutMs / 2, HANG_FACTOR * (undisturbed?.longestReconcileMs ?? 0));
    trial.timedOut = true;
    if (!trial.plan) trial.fail({ check: HANG, text: `${text} If they are only slow, raise runTimeoutMs.` });
    else if (trial.faultDescription && running.some(({ ms }) => ms > hangMs))
      trial.fail({ check: HANG, text });
    else trial.giveUp(`it had not ended after ${limit}, but no handler hung; raise runTimeoutMs`);
  }, runTimeoutMs);
  trial.signal.addEventListener('abort', () => clearTimeout(timer));
}
