import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { divertDate, JumpingClock } from './time.ts';

test("a logger's reading of the clock is no fault point, so a finding replays with and without one", () => {
  onTestFinished(divertDate());
  const log = pino({}, { write() {} });
  const onRead = vi.fn();
  new JumpingClock().showTo(() => log.info('working'), onRead);
  expect(onRead).not.toHaveBeenCalled();
  new JumpingClock().showTo(() => Date.now(), onRead);
  expect(onRead).toHaveBeenCalledOnce();
});
