import { expect, onTestFinished, test, vi } from 'vitest';
import { WatchHealth } from './watch-health.ts';

function setUp() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const log = { info: vi.fn(), warn: vi.fn(), debug: vi.fn() };
  const health = new WatchHealth(log, 40_000);
  health.succeeded();
  return { health, log };
}

test('one failure is routine, and two in a row are unhealthy and warned of once', () => {
  const { health, log } = setUp();
  const states = [1, 2, 3].map(() => {
    health.failed(new Error('reset'), false);
    return [health.healthy, log.warn.mock.calls.length];
  });
  expect(states).toEqual([
    [true, 0],
    [false, 1],
    [false, 1],
  ]);
  health.succeeded();
  expect([health.healthy, health.lastError, log.info.mock.calls.length]).toEqual([true, undefined, 1]);
});

test('silence is unhealthy at once, and so is a whole timeout without news', () => {
  const { health } = setUp();
  health.failed(new Error('silent'), true);
  expect(health.healthy).toBe(false);
  health.succeeded();
  vi.advanceTimersByTime(40_000);
  expect(health.healthy).toBe(false);
});
