import { expect, test } from 'vitest';
import { foldRepeats } from './trace.ts';

test('900 lines of one retry become its first round and a count, and what follows is kept', () => {
  const retries = Array.from({ length: 300 }, (_, i) => [
    'worker on job: patch configmaps/job → 409',
    `worker on job threw: version ${1000 + i} is too old`,
    `${2 + i} seconds pass`,
  ]);
  expect(foldRepeats(['step 1', ...retries.flat(), 'step 2'])).toEqual([
    'step 1',
    ...retries[0],
    '(those 3 lines 299 more times)',
    'step 2',
  ]);
});

test('requests that differ only in a number are not repeats, and one repeated line is not worth a note', () => {
  const trace = [
    'delete pods/db-0',
    'delete pods/db-1',
    'delete pods/db-2',
    'get pods/db-2',
    'get pods/db-2',
  ];
  expect(foldRepeats(trace)).toEqual(trace);
  expect(foldRepeats(Array(4).fill('get pods/db-2'))).toEqual(['get pods/db-2', '(that line 3 more times)']);
});
