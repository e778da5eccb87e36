import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const RENEW_MS = 2_000;

/** Process ids are reused, so a claim also lapses when it is not renewed. */
const LAPSE_MS = 120_000;

/**
 * Runs `work` while no other process does. Each contender files a claim under its own process id
 * and goes ahead only if it then sees no other live one. So a dead holder's claim never has to be
 * taken over, which two waiters could both do.
 */
export async function withLock(folder, onWait, work) {
  const mine = String(process.pid);
  const claim = () => writeFileSync(join(folder, mine), mine);
  const withdraw = () => rmSync(join(folder, mine), { force: true });
  mkdirSync(folder, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    claim();
    const holder = readdirSync(folder).find((pid) => pid !== mine && isLive(folder, pid));
    if (!holder) break;
    withdraw();
    if (attempt === 1) onWait(holder);
    await sleep(100 + Math.random() * 400);
  }
  const renewal = setInterval(claim, RENEW_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    withdraw();
  }
}

function isLive(folder, pid) {
  try {
    if (Date.now() - statSync(join(folder, pid)).mtimeMs > LAPSE_MS) return false;
    return process.kill(Number(pid), 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}
