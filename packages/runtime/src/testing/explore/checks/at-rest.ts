// The checks that are made whenever the controllers come to rest, and helpers that advance the clock until one passes.
import { messageOf } from '../../../model/errors.ts';
import { sleep } from '../../../util/wait.ts';
import { comeToRest, passTime, timers } from '../run/rest.ts';
import type { Trial } from '../run/trial.ts';
import { compareWithUndisturbed } from './comparison.ts';
import { lackingPermission } from './permissions.ts';

/**
 * The first jumps of the clock go exactly to the next timer. Later ones double in length, so that a controller which
 * polls every few seconds still gets to see a time a year ahead.
 */
const JUMPS = { exact: 20, doubling: 25 };
/** Real time for what the explorer cannot see, such as a trigger from a fake's own timer. */
const GRACE = { times: 5, ms: 100 };

/** Brings the controllers to rest, and checks the permissions and the invariants. */
export async function restAndCheck(trial: Trial, horizon?: number): Promise<void> {
  await comeToRest(trial, horizon);
  if (trial.signal.aborted) return;
  const { checkPermissions, invariants = {} } = trial.setting.options;
  const forbidden = checkPermissions && lackingPermission(trial);
  if (forbidden) return trial.fail({ check: forbidden, text: forbidden });
  // While a lag lasts, the controllers only seem to be at rest.
  if (trial.invariantsWaived || trial.lag) return;
  for (const [name, invariant] of Object.entries(invariants)) {
    const broken = await trial.call(invariant).then(
      (verdict) => (!verdict && verdict !== undefined ? '.' : undefined),
      (error: unknown) => `: ${sentence(error)}`,
    );
    if (broken)
      return failAtRest(trial, `invariant ${name}`, `The invariant "${name}" does not hold${broken}`);
  }
}

/** Fails the run, and says what differs from the undisturbed one at that rest. */
export async function failAtRest(trial: Trial, check: string, text: string, rest?: number): Promise<void> {
  if (!trial.signal.aborted) trial.fail({ check, text, ...(await compareWithUndisturbed(trial, rest)) });
}

/**
 * Advances the clock from timer to timer until `miss` returns nothing, or no timer is left. `miss` says what is still
 * wrong, and its last answer is the result.
 */
export async function passDeadlinesUntil<Miss>(
  trial: Trial,
  miss: () => Promise<Miss | undefined>,
  maxJumps = JUMPS.exact + JUMPS.doubling,
): Promise<Miss | undefined> {
  for (let jumps = 0; !trial.signal.aborted; jumps++) {
    const missed = await miss();
    const [next] = timers(trial);
    if (!missed || !next || jumps === maxJumps) return missed;
    const leapMs = jumps < JUMPS.exact ? 0 : 1000 * 2 ** (jumps - JUMPS.exact);
    trial.writeChecker.expectWrites();
    passTime(trial, Math.max(next.dueAt, trial.clock.now() + leapMs));
    await restAndCheck(trial);
  }
  return undefined;
}

/** As `passDeadlinesUntil`, and then waits a little in real time before it gives up. */
export async function waitUntil<Miss>(
  trial: Trial,
  miss: () => Promise<Miss | undefined>,
  maxJumps?: number,
): Promise<Miss | undefined> {
  let missed = await passDeadlinesUntil(trial, miss, maxJumps);
  for (let i = 0; missed && i < GRACE.times; i++) {
    await sleep(GRACE.ms);
    trial.distrust();
    await restAndCheck(trial);
    missed = trial.signal.aborted ? undefined : await miss();
  }
  return missed;
}

/** A fresh process knows nothing but what is stored. If it gets further, a wake-up was lost or stale state was kept. */
export async function restart(trial: Trial, why: string): Promise<void> {
  trial.note(`${why}; restarting, to see whether that helps`);
  trial.process.crash();
  await restAndCheck(trial);
}

export function sentence(error: unknown): string {
  return messageOf(error).replace(/\.?$/, '.');
}
