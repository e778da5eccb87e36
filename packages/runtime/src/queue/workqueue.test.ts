import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { requeueAfter, requeueAt } from '../model/results.ts';
import { systemClock } from '../util/clock.ts';
import { FLOOR_MS, SPIN_LIMIT_MS, WorkQueue } from './workqueue.ts';

const done = { type: 'done' };
const retry = { type: 'retry', error: new Error('again') };
const terminal = { type: 'terminal', error: new Error('never') };
const after = (ms) => ({ type: 'requeue', request: requeueAfter(ms) });
const at = (time) => ({ type: 'requeue', request: requeueAt(time) });
const DAY = 86_400_000;

/** The queue may put work off until the next turn of the event loop, and once more if that turn is slow. */
async function settle() {
  for (let i = 0; i < 4; i++) await new Promise(setImmediate);
}

/** A queue in virtual time, whose runs last until the test ends them. */
function harness(options = {}) {
  let now = 1_000_000;
  const timers = new Set();
  const clock = {
    now: () => now,
    setTimer(callback, delayMs) {
      expect(delayMs).toBeGreaterThan(0);
      expect(delayMs).toBeLessThan(2 ** 31);
      const timer = { callback, at: now + delayMs };
      timers.add(timer);
      expect(timers.size).toBe(1);
      return () => timers.delete(timer);
    },
  };
  const runs = [];
  const running = [];
  const work = (turn) =>
    new Promise((resolve) => {
      runs.push(turn);
      running.push({ turn, resolve });
      options.onRun?.(turn);
    });
  const queue = new WorkQueue({ concurrency: 1, clock, work, random: () => 1, ...options });
  const events = [];
  queue.events.subscribe((event) => events.push(event));
  queue.start();
  return {
    events,
    delays: () => events.filter(({ type }) => type === 'delayed').map(({ reason }) => reason),
    queue,
    clock,
    runs,
    running,
    timers,
    keys: () => runs.map(({ key }) => key).join(''),
    waitOf: (key) => [...queue.status()].find((each) => each.key === key)?.dueAt - now,
    async add(key, priority) {
      queue.add(key, priority);
      await settle();
    },
    async end(outcome, index = 0) {
      const [{ turn, resolve }] = running.splice(index, 1);
      resolve(outcome);
      await settle();
      return turn;
    },
    async advance(ms) {
      now += ms;
      for (const timer of [...timers].filter(({ at }) => at <= now)) {
        timers.delete(timer);
        timer.callback();
      }
      await settle();
    },
  };
}

test('any number of changes during a run cause one more run', async () => {
  const h = harness({ concurrency: 4 });
  for (let i = 0; i < 5; i++) await h.add('a');
  expect(h.keys()).toBe('a');
  await h.end(done);
  await h.end(done);
  expect(h.keys()).toBe('aa');
  expect([...h.queue.status()]).toEqual([]);
});

test('a fresh change passes the backlog, and cannot starve it', async () => {
  const h = harness();
  for (const key of 'abc') await h.add(key, 'backlog');
  await h.add('x');
  await h.end(done);
  for (let i = 0; i < 20; i++) {
    await h.add('x');
    await h.end(done);
  }
  expect(h.keys()).toBe(`a${'x'.repeat(9)}b${'x'.repeat(9)}cx`);
});

test('a change to a key in the backlog moves it ahead', async () => {
  const h = harness();
  for (const key of 'abcd') await h.add(key, 'backlog');
  await h.add('d');
  for (let i = 0; i < 4; i++) await h.end(done);
  expect(h.keys()).toBe('adbc');
});

test.each([
  ['zero', () => after(0)],
  ['negative', () => after(-1000)],
  ['past', (turn) => at(turn.now - 1)],
  ['present', (turn) => at(turn.now)],
])('a %s delay is clamped, and clamps in a row back off up to 30 s', async (_, outcome) => {
  const h = harness();
  await h.add('a');
  const waits = [];
  for (let i = 0; i < 16; i++) {
    await h.end(outcome(h.runs.at(-1)));
    waits.push(h.waitOf('a'));
    await h.advance(waits.at(-1));
  }
  expect(waits.slice(0, 3)).toEqual([FLOOR_MS, 10, 20]);
  expect(waits.at(-1)).toBe(SPIN_LIMIT_MS);
  expect(h.delays()).toEqual(Array(16).fill('clamp'));
});

test('a deadline that passes during the run is kept, and is no clamp', async () => {
  const h = harness();
  await h.add('a');
  await h.advance(100);
  await h.end(at(h.runs[0].now + 50));
  expect(h.waitOf('a')).toBe(FLOOR_MS);
  expect(h.delays()).toEqual(['requeue']);
});

test('a delay of months fires on time and not before', async () => {
  const h = harness();
  await h.add('a');
  await h.end(after(90 * DAY));
  await h.advance(90 * DAY - 1);
  expect(h.keys()).toBe('a');
  await h.advance(1);
  expect(h.keys()).toBe('aa');
});

test('a success replaces the pending timer', async () => {
  const h = harness();
  await h.add('a');
  await h.end(after(10_000));
  await h.add('a');
  await h.end(after(60_000));
  expect(h.waitOf('a')).toBe(60_000);
  await h.add('a');
  await h.end(done);
  expect(h.timers.size).toBe(0);
});

test('a failure keeps the pending timer, even a terminal one', async () => {
  const h = harness({ backoff: { baseMs: 60_000 } });
  await h.add('a');
  await h.end(after(10_000));
  for (const failure of [retry, terminal]) {
    await h.add('a');
    await h.end(failure);
    expect(h.waitOf('a')).toBe(10_000);
  }
  await h.advance(10_000);
  await h.end(terminal);
  expect([...h.queue.status()]).toMatchObject([{ state: 'parked', failures: 3 }]);
});

test('retries double from 5 ms to 5 minutes, and a success starts them afresh', async () => {
  const h = harness();
  await h.add('a');
  const waits = [];
  for (let i = 0; i < 20; i++) {
    await h.end(retry);
    waits.push(Math.round(h.waitOf('a')));
    await h.advance(waits.at(-1) + 1);
  }
  expect(waits.slice(0, 4)).toEqual([5, 10, 20, 40]);
  expect(waits.at(-1)).toBe(200_000);
  expect(h.runs.at(-1).attempt).toBe(21);
  await h.end(after(5));
  await h.advance(5);
  expect(h.runs.at(-1).attempt).toBe(1);
});

test('retries share a rate limit, which holds back no change', async () => {
  const h = harness({ concurrency: 10, backoff: { retriesPerSecond: 1, burst: 2 } });
  for (const key of 'abcde') await h.add(key);
  for (let i = 0; i < 5; i++) await h.end(retry);
  await h.advance(10);
  expect(h.running).toHaveLength(2);
  await h.advance(1000);
  expect(h.running).toHaveLength(3);
  await h.add([...h.queue.status()].find(({ state }) => state === 'throttled').key);
  expect(h.running).toHaveLength(4);
});

test.each([
  ['a timer', after(10_000), 10_000],
  ['a backoff', retry, FLOOR_MS],
  ['a terminal error', terminal, NaN],
])('addIfAbsent leaves %s alone, and work in progress too', async (_, outcome, wait) => {
  const h = harness();
  await h.add('a');
  expect(h.queue.addIfAbsent('a', 'label', 0)).toBe(false);
  await h.end(outcome);
  expect(h.queue.addIfAbsent('a', 'label', 0)).toBe(false);
  await settle();
  expect(h.keys()).toBe('a');
  expect(Math.round(h.waitOf('a'))).toBe(wait);
});

test('addIfAbsent hands out its label, unless a change overtakes its delay', async () => {
  const h = harness({ concurrency: 2 });
  for (const key of 'ab') h.queue.addIfAbsent(key, 'label', 100);
  await h.add('a');
  await h.advance(100);
  expect(h.runs).toMatchObject([
    { key: 'a', reason: 'change' },
    { key: 'b', reason: 'label' },
  ]);
});

test('a change replaces the label of a key that is only waiting for a worker', async () => {
  const h = harness();
  await h.add('a');
  h.queue.addIfAbsent('b', 'label', 0);
  await h.add('b');
  await h.end(done);
  expect(h.runs[1]).toMatchObject({ key: 'b', reason: 'change' });
});

test('the events tell the story of a key in order', async () => {
  const h = harness();
  await h.add('a');
  await h.end(after(10));
  await h.advance(10);
  h.queue.reset('a');
  await h.end(done);
  expect(h.events.map(({ type }) => type).join(' ')).toBe(
    'ready started delayed finished ready started finished',
  );
  expect(h.events.at(-1).outcome).toBeUndefined();
});

test('a reset discards the run in progress and its backoff, but the name stays held', async () => {
  const h = harness({ concurrency: 2 });
  await h.add('a');
  await h.end(retry);
  await h.advance(10);
  h.queue.reset('a');
  await h.add('a');
  expect(h.running).toHaveLength(1);
  await h.end(after(1000));
  expect(h.runs.at(-1).attempt).toBe(1);
  await h.end(terminal);
  expect(h.timers.size).toBe(0);
});

test('stop starts nothing more, and resolves when the last run has settled', async () => {
  const h = harness();
  await h.add('a');
  await h.add('b');
  let stopped = false;
  void h.queue.stop().then(() => (stopped = true));
  await settle();
  expect(stopped).toBe(false);
  await h.end(after(10));
  expect([stopped, h.keys(), h.timers.size]).toEqual([true, 'a', 0]);
});

test('handlers that never wait neither overflow the stack nor hold the event loop', async () => {
  let count = 0;
  const queue = new WorkQueue({
    concurrency: 16,
    clock: { now: Date.now },
    work: async () => (count++, done),
  });
  for (let i = 0; i < 50_000; i++) queue.add(`key-${i}`, 'backlog');
  queue.start();
  await new Promise(setImmediate);
  expect(count).toBeLessThan(50_000);
  await expect.poll(() => count).toBe(50_000);
});

const key = fc.constantFrom('a', 'b', 'c', 'd');
const outcome = fc.oneof(
  fc.constantFrom(done, retry, terminal),
  fc.constantFrom(-5, 0, 1, 50, 5000, 60 * DAY).map(after),
);
const step = fc.oneof(
  fc.record({ add: key, priority: fc.constantFrom('change', 'backlog') }),
  fc.record({ end: fc.nat(), outcome }),
  fc.record({ advance: fc.constantFrom(1, 5, 100, 10_000) }),
  fc.record({ reset: key }),
  fc.record({ addIfAbsent: key }),
);

test('whatever happens, no wake-up is lost, none comes early, no key runs twice at once, and nothing is kept', async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 3 }),
    fc.array(step, { maxLength: 60, size: 'max' }),
    async (concurrency, steps) => {
      /** The model: which keys are owed a run, and from when. */
      const changed = new Set();
      const retrying = new Set();
      const deadlines = new Map();
      const clamps = new Map();
      const discarded = new Set();
      const violations = [];
      const h = harness({
        concurrency,
        backoff: { retriesPerSecond: 1, burst: 1 },
        onRun({ key, now }) {
          if (h.running.length > concurrency) violations.push('too many at once');
          if (h.running.filter(({ turn }) => turn.key === key).length > 1)
            violations.push(`${key} twice at once`);
          const due = deadlines.get(key) <= now && deadlines.delete(key);
          const reasons = [due, changed.delete(key), retrying.delete(key)];
          if (!reasons.includes(true)) violations.push(`${key} ran for no reason`);
        },
      });
      async function end(outcome, index) {
        const { turn } = h.running[index];
        if (!discarded.has(turn)) {
          if (outcome === retry) retrying.add(turn.key);
          else if (outcome === done) deadlines.delete(turn.key);
          const inARow = outcome.request?.delayMs <= 0 ? (clamps.get(turn.key) ?? 0) + 1 : 0;
          clamps.set(turn.key, inARow);
          const delayMs = inARow
            ? FLOOR_MS * 2 ** (inARow - 1)
            : Math.max(FLOOR_MS, outcome.request?.delayMs);
          if (outcome.request) deadlines.set(turn.key, h.clock.now() + delayMs);
        }
        await h.end(outcome, index);
      }

      for (const step of steps) {
        if (step.add) {
          changed.add(step.add);
          await h.add(step.add, step.priority);
        } else if (step.reset) {
          for (const owed of [changed, retrying, deadlines, clamps]) owed.delete(step.reset);
          for (const { turn } of h.running) if (turn.key === step.reset) discarded.add(turn);
          h.queue.reset(step.reset);
        } else if (step.advance) await h.advance(step.advance);
        else if (step.outcome && h.running.length) await end(step.outcome, step.end % h.running.length);
        else if (step.addIfAbsent) {
          if (h.queue.addIfAbsent(step.addIfAbsent, 'label', 0)) changed.add(step.addIfAbsent);
          await settle();
        }
      }
      while (h.running.length || h.timers.size) await (h.running.length ? end(done, 0) : h.advance(61 * DAY));

      expect(violations).toEqual([]);
      expect([...changed, ...retrying, ...deadlines.keys()]).toEqual([]);
      // What is parked after a terminal error goes with its next success.
      for (const { key, state } of Array.from(h.queue.status())) {
        expect(state).toBe('parked');
        await h.add(key);
        await h.end(done);
      }
      expect([...h.queue.status()]).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 20_261_225, numRuns: 400 });
});

test('addWithin never makes a key later than it was, and waits for work in progress', async () => {
  const h = harness();
  await h.add('a');
  h.queue.addWithin('a', 'label', 500);
  await h.end(done);
  h.queue.addWithin('a', 'label', 9000);
  expect(h.waitOf('a')).toBe(500);
  h.queue.addWithin('a', 'label', 100);
  await h.advance(100);
  h.queue.addWithin('a', 'label', 500);
  await h.add('a');
  await h.end(after(9000));
  expect(h.keys()).toBe('aaa');
});

describe('when the system clock is set', () => {
  const HOUR = 3_600_000;
  /** On the real system clock, whose `Date.now` the test moves apart from its timers. */
  async function afterStep(stepMs, outcome, elapsedMs) {
    vi.useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const h = harness({ clock: systemClock });
    await h.add('a');
    await h.end(outcome(Date.now()));
    vi.setSystemTime(Date.now() + stepMs);
    vi.advanceTimersByTime(elapsedMs);
    await settle();
    return h.runs.length === 2 ? 'due' : 'waiting';
  }

  test.for([
    ['back, a retry', -HOUR, () => retry, 100, 'due'],
    ['back, a requeueAfter', -HOUR, () => after(5000), 5000, 'due'],
    ['forward, a requeueAfter', HOUR, () => after(5000), 4999, 'waiting'],
    ['back, a requeueAt', -HOUR, (now) => at(now + 5000), HOUR, 'waiting'],
    ['back, a requeueAt an hour later', -HOUR, (now) => at(now + 5000), HOUR + 5000, 'due'],
    ['forward, a requeueAt', HOUR, (now) => at(now + HOUR), 1000, 'due'],
  ])('%s is timed by the right clock', async ([, stepMs, outcome, elapsedMs, expected]) => {
    expect(await afterStep(stepMs, outcome, elapsedMs)).toBe(expected);
  });
});
