import { expect, test } from 'vitest';
import { DELAY, Rounds } from './rounds.ts';

const change = (pointer, hash) => ({
  fields: [{ path: pointer.split('/'), hash: String(hash) }],
  cameWithOurWrite: false,
});

/** An opponent that answers each of our writes after `latencyMs`. Returns our delay in each round. */
function against(latencyMs, changeOf, count) {
  const rounds = new Rounds();
  let now = 0;
  return Array.from({ length: count }, (_, i) => {
    rounds.weWrote(now);
    const delayMs = rounds.theyWrote(changeOf(i), (now += latencyMs));
    now += delayMs;
    return delayMs;
  });
}

/** An editor that edits at these times, whatever we do. We answer 3 ms after each reconcile is due. */
function beside(times, pointer) {
  const rounds = new Rounds();
  let dueAt = 0;
  return times.map((now, i) => {
    if (dueAt + 3 < now) {
      rounds.weWrote(dueAt + 3);
      dueAt = Infinity;
    }
    const delayMs = rounds.theyWrote(change(pointer, i), now);
    dueAt = Math.min(dueAt, now + delayMs);
    return delayMs;
  });
}
const every = (periodMs, count, from = 0) =>
  Array.from({ length: count }, (_, i) => from + (i + 1) * periodMs);

test.for([
  ['puts a value back, however slowly', 1500, () => change('spec/replicas', 5), 20],
  ['stamps a new value quickly', 5, (i) => change('data/stamp', i), 25],
  ['stamps a new key each time', 5, (i) => change(`metadata/annotations/at-${i}`, ''), 25],
  ['stamps an annotation slowly', 150, (i) => change('metadata/annotations/stamp', i), 115],
  ['is a slow webhook', 300, (i) => ({ ...change('spec/stamp', i), cameWithOurWrite: true }), 20],
])('an opponent that %s ends up with the longest delay', ([, latencyMs, changeOf, count]) => {
  expect(against(latencyMs, changeOf, count).at(-1)).toBe(DELAY.maxMs);
});

test('ten edits a second are never put off', () => {
  expect(new Set(beside(every(100, 5000), 'spec/size'))).toEqual(new Set([0]));
});

test('if they are all to one annotation, that is tested ever more rarely, and never reported', () => {
  const delays = beside(every(100, 5000), 'metadata/annotations/a');
  expect(delays.slice(0, 99)).toEqual(Array(99).fill(0));
  expect(delays.filter(Boolean).length).toBeLessThan(100);
  expect(Math.max(...delays)).toBeLessThanOrEqual(1600);
});

test.for([100, 1900])('a burst of edits is forgotten once they come every %i ms', (periodMs) => {
  const delays = beside([...every(10, 16), ...every(periodMs, 50, 160)], 'spec/size');
  expect(Math.max(...delays)).toBeGreaterThan(0);
  expect(new Set(delays.slice(-40))).toEqual(new Set([0]));
});

test('an editor that never slows down is never reported', () => {
  expect(Math.max(...beside(every(10, 5000), 'spec/size'))).toBeLessThan(1000);
});
