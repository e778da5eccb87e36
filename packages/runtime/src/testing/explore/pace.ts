import type { KeyStatus } from '../../queue/contract.ts';
import { called } from './requests.ts';
import type { Trial } from './trial.ts';

/** A requeue that is nearer than this is treated like a retry, not like a deadline. */
const SOON_MS = 1000;
/** After this many timers in a row with no change anywhere, an object is polling or stuck, and is left to wait. */
const MAX_FRUITLESS = 8;

/**
 * Drives the controllers until they are at rest: caches current, garbage collected, passing faults over, and retries
 * done with. Deadlines stay ahead, except those before `horizon`.
 */
export async function comeToRest(trial: Trial, horizon = -Infinity): Promise<void> {
  const fruitless = new Map<string, number>();
  const nameOf = ({ controller, key }: { controller: string; key: string }) => `${controller} ${key}`;

  for (let changes = trial.referee.changes; ;) {
    const { process } = trial;
    await process.quiet(trial.signal);
    if (trial.signal.aborted) return;
    if (process.crashed) {
      await trial.startProcess();
      continue;
    }
    const garbage = await trial.outsider.collectGarbage();
    for (const object of garbage) trial.note(`garbage collector: delete ${called(object)}`);
    if (garbage.length > 0 || changes !== trial.referee.changes) fruitless.clear();
    changes = trial.referee.changes;
    if (garbage.length > 0) continue;

    const soon = Math.max(horizon, trial.clock.now() + SOON_MS);
    const [next] = timers(trial).filter(
      (timer) =>
        (!isDeadline(timer) || timer.dueAt < soon) && (fruitless.get(nameOf(timer)) ?? 0) < MAX_FRUITLESS,
    );
    if (next) {
      fruitless.set(nameOf(next), (fruitless.get(nameOf(next)) ?? 0) + 1);
      passTime(trial, next.dueAt);
    } else if (trial.recover) {
      trial.recover();
      trial.recover = undefined;
      process.lagging = () => false;
      fruitless.clear();
    } else if (process.pending().every(({ state }) => state !== 'running' && state !== 'ready')) return;
  }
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

export function isDeadline({ reason }: KeyStatus): boolean {
  return reason === 'requeue' || reason === 'terminal';
}

export function passTime(trial: Trial, until: number): void {
  const seconds = Math.round((until - trial.clock.now()) / 1000);
  if (seconds > 1) trial.note(`${seconds} seconds pass`);
  trial.clock.jumpTo(until);
  trial.clock.ring();
}
