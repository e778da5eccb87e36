import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves to whether `condition` came to hold in time. */
export async function until(condition, timeoutMs) {
  for (const deadline = performance.now() + timeoutMs; performance.now() < deadline;) {
    const began = performance.now();
    if (await condition()) return true;
    // Listing thousands of objects must leave the controllers some of the machine.
    await sleep(50 + 2 * (performance.now() - began));
  }
  return false;
}

/** For a step without which the run cannot go on. */
export async function awaiting(what, condition) {
  if (!(await until(condition, 120_000))) throw new Error(`Waited two minutes for ${what}.`);
}
