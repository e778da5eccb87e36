import { expect, test } from 'vitest';
import { toFindings } from './findings.ts';

const reconcile = { controller: 'worker', object: { kind: 'ConfigMap', metadata: { name: 'job' } } };
const failure = (replay, check, symptoms, id = replay) => ({
  fault: 'crash',
  request: id,
  replay,
  trace: [],
  faultDescription: 'It crashed.',
  point: { type: 'write', id, what: id, reconcile },
  problem: { check, text: 'It went wrong.', symptoms },
});
const groupsOf = (...failures) =>
  toFindings(failures).map(({ replay, alsoFoundBy }) => [replay, ...alsoFoundBy]);

test('runs that leave the same damage are one finding, and other damage is another', () =>
  expect(
    groupsOf(
      failure('a', 'comparison', ['Secret key']),
      failure('b', 'settled', ['Service web']),
      failure('c', 'settled', ['Secret key', 'Pod db']),
    ),
  ).toEqual([['a', 'c'], ['b']]));

test('faults at one request are one finding, unless a write itself was wrong', () =>
  expect(
    groupsOf(
      failure('a', 'comparison', ['Secret key'], 'patch'),
      failure('b', 'comparison', ['Pod db'], 'patch'),
      failure('c', 'writes', ['patch configmaps landed'], 'patch'),
    ),
  ).toEqual([['a', 'b'], ['c']]));

test('a run that shows nothing specific joins a finding, but does not speak for it or join two together', () =>
  expect(
    groupsOf(
      failure('a', 'settled', []),
      failure('b', 'settled', ['Pod db']),
      failure('c', 'settled', ['Secret key']),
    ),
  ).toEqual([['b', 'a'], ['c']]));
