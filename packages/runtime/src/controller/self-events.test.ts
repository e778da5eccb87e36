import { expect, test } from 'vitest';
import { requeueAfter } from '../model/results.ts';
import { WorkQueue } from '../queue/workqueue.ts';
import { manualClock } from '../testing/manual-clock.ts';
import { ObjectStates } from './object-state.ts';
import { SelfEvents } from './self-events.ts';

const done = { type: 'done' };
const peace = { onWrite() {}, onChange: () => 0, backoffMs: () => 0 };
const turns = async () => {
  for (let i = 0; i < 4; i++) await new Promise(setImmediate);
};

/** One object whose every reconcile makes a PUT, and lasts until the test ends it. */
async function setUp() {
  const clock = manualClock(0);
  const reconciles = [];
  const work = (item) => {
    const { promise, resolve } = Promise.withResolvers();
    const object = { metadata: { resourceVersion: String(reconciles.length + 2) } };
    const write = { action: 'replace', result: Promise.resolve({ type: 'stored', object }) };
    selfEvents.follow(item)(write);
    const step = (action) => (value) => (action(value), turns());
    reconciles.push({
      end: step(resolve),
      deliver: step((key = 'a') => selfEvents.onChange(key, { object, candidateWrites: [write] })),
    });
    return promise;
  };
  const queue = new WorkQueue({ concurrency: 1, clock, work, random: () => 1 });
  const selfEvents = new SelfEvents(queue, new ObjectStates(), peace, { onWake() {} });
  queue.add('a');
  queue.start();
  await turns();
  return { clock, queue, reconciles, waitMs: () => [...queue.status()][0]?.dueAt - clock.now() };
}

test.each([
  ['a timer', { type: 'requeue', request: requeueAfter(10_000) }, 10_000],
  ['a backoff', { type: 'retry' }, 5],
  ['a terminal error', { type: 'terminal' }, NaN],
])(
  'a self-event leaves %s alone, whether it comes during the reconcile or after',
  async (_, outcome, wait) => {
    const { reconciles, waitMs } = await setUp();
    await reconciles[0].deliver();
    await reconciles[0].end(outcome);
    await reconciles[0].deliver();
    expect([reconciles.length, Math.round(waitMs())]).toEqual([1, wait]);
  },
);

test('after "nothing", self-events cause one more reconcile, and such reconciles in a row back off', async () => {
  const { clock, reconciles, waitMs } = await setUp();
  const waits = [];
  for (let i = 0; i < 4; i++) {
    const { deliver, end } = reconciles[i];
    if (i % 2) await deliver();
    await end(done);
    await deliver();
    await deliver();
    waits.push(waitMs() || 0);
    clock.advance(waits.at(-1));
    await turns();
  }
  expect([waits, reconciles.length]).toEqual([[0, 5, 10, 20], 5]);
});

test('to another object, the same event is an ordinary change', async () => {
  const { queue, reconciles } = await setUp();
  await reconciles[0].deliver('b');
  expect([...queue.status()][1]).toMatchObject({ key: 'b', state: 'ready', reason: 'change' });
});
