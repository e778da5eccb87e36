// A sample of the corpus, with only the faults that find each bug. `npm run corpus` explores all of it in full.
import { kinds } from '@belay/runtime';
import { pino } from 'pino';
import { expect, test, vi } from 'vitest';
import { cases } from './corpus/cases.ts';
import { isGone } from './corpus/support.ts';
import { exploreHere } from './support.ts';

vi.setConfig({ testTimeout: 600_000 });

test.for([
  ['second-secret', 'crash @ operator on db: create secrets/tls', 'Secret tls-internal is missing.'],
  [
    'stale-terminating-pod',
    'long-lag @ stand-in after step 1: remove pods',
    'PersistentVolumeClaim data-db-1',
  ],
  [
    'decommissioned-for-ever',
    'early-step @ operator on db after step 1: decommission()',
    'externalState /2 exists',
  ],
  [
    'created-twice',
    'call-fails-after @ operator on db: create()',
    'externalState is 2; undisturbed, it is 1.',
  ],
  ['stuck-deleting', 'crash-after-call @ operator on db after step 1: remove()', 'settled returned false'],
  [
    'cleanup-error-swallowed',
    'call-fails-before @ operator on db after step 1: find()',
    'externalState is 1',
  ],
  ['finalizer-needs-child', 'delete-with-children @ rest', 'The credentials are missing'],
  ['child-not-watched', 'delete-child @ rest (ConfigMap scaler)', 'A restart did it'],
  [
    'label-not-removed',
    'undo @ rest after step 1',
    '/metadata/labels/tier is "gold"; undisturbed, it is absent.',
  ],
  ['label-not-removed', 'created-as-edited @ start (step 1)', '/metadata/labels/team is absent'],
])('%s is found by %s, and its fix passes', async ([name, replay, message]) => {
  const { scenario } = cases.find((each) => each.name === name);
  const [buggy, fixed] = await Promise.all(
    [false, true].map((isFixed) => exploreHere({ ...scenario(isFixed), replay })),
  );
  expect(buggy.findings).toMatchObject([{ replay, message: expect.stringContaining(message) }]);
  expect(fixed).toEqual({ runs: 2, complete: true, findings: [], skipped: [] });
});

test('a size that neither merged steps nor an edit of the child puts right is one finding', async () => {
  const { scenario } = cases.find(({ name }) => name === 'scale-up-missed');
  expect(
    (await exploreHere({ ...scenario(false), faults: ['merged-steps', 'edit-child'] })).findings,
  ).toMatchObject([
    { replay: 'merged-steps @ step 1', alsoFoundBy: ['edit-child @ rest after step 2 (StatefulSet db)'] },
  ]);
});

test('a standby whose watches lagged does not restart the Pod for a spec that is long gone', async () => {
  const { scenario } = cases.find(({ name }) => name === 'config-without-restart');
  const seen = [];
  const report = await exploreHere({
    ...scenario(true),
    logger: pino({}, { write: (line) => seen.push(JSON.parse(line).msg) }),
    faults: ['failover'],
  });
  expect(report).toEqual({ runs: 3, complete: true, findings: [], skipped: [] });
  expect(seen.filter((message) => message === 'Became the leader')).toHaveLength(2);
});

test('a lag that ends at a finalization shows a claim that was left behind, before a successor uses it', async () => {
  const { scenario } = cases.find(({ name }) => name === 'claims-from-cache');
  const replay = 'long-lag @ stand-in: create persistentvolumeclaims (until step 1)';
  // The comparison finds it too, but takes several more runs to rule out chance.
  const noLeak = async ({ client, namespace }) =>
    !(await isGone({ client, namespace })) ||
    (await client.list(kinds.PersistentVolumeClaim, { namespace })).length === 0;
  const [buggy, fixed] = await Promise.all(
    [false, true].map((isFixed) =>
      exploreHere({ ...scenario(isFixed), compare: false, invariants: { noLeak }, replay }),
    ),
  );
  expect(buggy.findings).toMatchObject([
    { replay, message: expect.stringContaining('"noLeak" does not hold') },
  ]);
  expect(fixed).toEqual({ runs: 2, complete: true, findings: [], skipped: [] });
});
