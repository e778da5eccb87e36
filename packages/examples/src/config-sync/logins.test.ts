import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Logins } from './logins.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const answer = (statusCode, afterMs = 10) =>
  new Promise((resolve) => setTimeout(resolve, afterMs, { statusCode, destroy() {} }));

/** How many of twenty simultaneous downloads have been sent after `ms`. */
async function sentWithin(ms, server) {
  const logins = new Logins({ refusalMs: 300_000 });
  let sent = 0;
  for (let i = 0; i < 20; i++) logins.attempt('login', () => server(++sent)).catch(() => {});
  await vi.advanceTimersByTimeAsync(ms);
  return sent;
}

test.for([
  ['is slow to refuse', () => answer(401, 3000)],
  ['drops the first request', (n) => (n === 1 ? Promise.reject(new Error('reset')) : answer(401))],
  ['fails the first request', (n) => answer(n === 1 ? 503 : 401)],
])('a server that %s gets two requests with an outdated password, not twenty', async ([, server]) => {
  expect(await sentWithin(60_000, server)).toBe(2);
});

test('a download that hangs holds up the others for two seconds, and then they go together', async () => {
  expect(await sentWithin(2020, (n) => answer(200, n === 1 ? 60_000 : 10))).toBe(20);
});
