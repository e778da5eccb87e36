// The controllers are *at rest* when nothing more will happen before a deadline passes or the scenario takes a step.
import type { QueuedObject } from '../../../manager/inspection.ts';
import { collectGarbage } from '../cluster/garbage-collector.ts';
import { called } from './requests.ts';
import { startProcess } from './start-process.ts';
import type { Trial } from './trial.ts';

/** A requeue that is nearer than this is treated like a retry, not like a deadline. */
const SOON_MS = 1000;
/** After this many timers in a row with no change anywhere, an object is polling or stuck, and is left to wait. */
const MAX_FRUITLESS = 8;
/** An object that has failed this often in a row gets one retry for each change or deadline, and not another series. */
const STUCK_AFTER_FAILURES = 2 * MAX_FRUITLESS;

/**
 * Drives the controllers until they are at rest: caches current, garbage collected, stand-ins done, lags over, and
 * retries done with. Deadlines stay ahead, except those before `horizon`.
 */
export async function comeToRest(trial: Trial, horizon = -Infinity): Promise<void> {
  const fruitless = new Map<string, number>();
  const { step } = trial.ledger;
  const nameOf = ({ controller, key }: { controller: string; key: string }) => `${controller} ${key}`;

  for (let changes = trial.writeChecker.changes; ;) {
    const { process, lag } = trial;
    await process.quiet(trial.signal);
    if (trial.signal.aborted) return;
    if (process.crashed) {
      // A sidecar goes with its Pod, so there is nothing to restart, and nothing more to judge.
      if (await hasLostItsPod(trial)) return trial.end();
      await startProcess(trial);
      continue;
    }
    const clusterActed = await playCluster(trial);
    if (clusterActed || changes !== trial.writeChecker.changes) fruitless.clear();
    changes = trial.writeChecker.changes;
    if (clusterActed || lag !== trial.lag) continue;

    // `horizon` is meant for the step at which this began, so it no longer applies once a fault has taken the next one.
    const soon = Math.max(trial.ledger.step === step ? horizon : -Infinity, trial.clock.now() + SOON_MS);
    const [next] = timers(trial).filter(
      (timer) =>
        (!isDeadline(timer) || timer.dueAt < soon) &&
        (fruitless.get(nameOf(timer)) ?? 0) < (timer.failures < STUCK_AFTER_FAILURES ? MAX_FRUITLESS : 1),
    );
    if (next) {
      fruitless.set(nameOf(next), (fruitless.get(nameOf(next)) ?? 0) + 1);
      passTime(trial, next.dueAt);
    } else if (lag && trial.ledger.step >= lag.throughStep) {
      await lag.end();
      trial.lag = undefined;
      trial.note('the lag ends');
      process.lagging = () => false;
      fruitless.clear();
    } else if (process.pending().every(({ state }) => state !== 'running' && state !== 'ready')) return;
  }
}

/** Resolves to whether the garbage collector or a stand-in had anything to do. */
async function playCluster(trial: Trial): Promise<boolean> {
  const garbage = await collectGarbage(trial.clusterActor, trial.ledger, trial.lag !== undefined);
  for (const object of garbage) trial.note(`garbage collector: delete ${called(object)}`);
  if (garbage.length > 0 || !trial.standIns) return garbage.length > 0;
  const { standIns, process } = trial;
  // Handlers wait for the whole round, or chance would decide how much of it they see.
  return process.exclusively(() => standIns.advance());
}

async function hasLostItsPod({ pod, ledger, actor }: Trial): Promise<boolean> {
  if (!pod) return false;
  await actor.refreshLedger();
  return ledger.entries.get(pod.uid)!.gone;
}

/** What the queues are waiting for, earliest first. */
export function timers({ process, clock }: Trial) {
  return process
    .pending()
    .flatMap((each) => {
      const dueAt = each.state === 'throttled' ? clock.now() + SOON_MS : each.dueAt;
      return dueAt === undefined ? [] : [{ ...each, dueAt }];
    })
    .sort((a, b) => a.dueAt - b.dueAt);
}

export function isDeadline({ reason }: QueuedObject): boolean {
  return reason === 'requeue' || reason === 'terminal';
}

export function passTime(trial: Trial, until: number): void {
  const seconds = Math.round((until - trial.clock.now()) / 1000);
  if (seconds > 1) trial.note(`${seconds} seconds pass`);
  trial.clock.jumpTo(until);
  trial.clock.ring();
}
