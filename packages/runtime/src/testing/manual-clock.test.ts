import { expect, test } from 'vitest';
import { manualClock } from './manual-clock.ts';

test('due timers fire in order, each at its own time, and the rest wait', () => {
  const clock = manualClock(1000);
  const fired = [];
  for (const [name, delayMs] of Object.entries({ c: 30, a: 10, b: 10, late: 51, past: -5 })) {
    clock.setTimer(() => fired.push(`${name}@${clock.now()}`), delayMs);
  }
  expect(fired).toEqual([]);
  clock.advance(50);
  expect(fired).toEqual(['past@1000', 'a@1010', 'b@1010', 'c@1030']);
  expect(clock.now()).toBe(1050);
});

test('one advance follows a timer that re-arms itself', () => {
  const clock = manualClock(0);
  let steps = 0;
  const arm = () => clock.setTimer(() => (steps++, arm()), 60_000);
  arm();
  clock.advance(15 * 60_000);
  expect(steps).toBe(15);
});

test('a timer cancelled by an earlier one does not fire', () => {
  const clock = manualClock(0);
  const cancel = clock.setTimer(() => expect.unreachable(), 2);
  clock.setTimer(cancel, 1);
  clock.advance(2);
  expect(clock.now()).toBe(2);
});

test.each([-1, NaN, Infinity, '5'])('advance(%s) is refused and leaves the time alone', (ms) => {
  const clock = manualClock(7);
  expect(() => clock.advance(ms)).toThrow('zero or more milliseconds');
  expect(clock.now()).toBe(7);
});
