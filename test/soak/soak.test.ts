import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectionFaults, processFaults, soak, startArena } from './soak.ts';

let arena;
beforeAll(async () => {
  arena = await startArena();
});
afterAll(() => arena?.stop());

const lease = { leaseDurationMs: 4000, renewDeadlineMs: 3500, retryPeriodMs: 200 };
const small = { seed: 1, objects: 100, lease, watchTimeoutMs: 1000 };

test(
  'two replicas come through kills, pauses, restarts and dead connections',
  { timeout: 600_000 },
  async () => {
    const faults = [...processFaults, ...connectionFaults, 'reset'];
    const { findings, figures } = await soak(arena, {
      ...small,
      namespace: 'sound',
      faults,
      replacements: 300,
      settleMs: 90_000,
    });
    expect(findings).toEqual([]);
    expect(figures.replacements).toBeGreaterThanOrEqual(300);
    // The races did happen.
    expect(figures.refusedWrites).toBeGreaterThan(0);
    expect(figures.expiries).toBeGreaterThan(0);
    expect(figures.terms).toBeGreaterThanOrEqual(3);
  },
);

test('the judge finds each fault that is planted in a controller', async () => {
  const plan = {
    ...small,
    namespace: 'planted',
    planted: true,
    objects: 60,
    replacements: 200,
    settleMs: 200,
  };
  const { findings } = await soak(arena, {
    ...plan,
    lease: {},
    faults: ['reset', 'reset', 'reset', 'reset', 'reset'],
  });
  expect(new Set(findings.map(({ rule }) => rule))).toEqual(
    new Set([
      'heap growth',
      'lost update',
      'missed deadline',
      'not converged',
      'overlap of leaders',
      'socket growth',
      'wrong incarnation',
    ]),
  );
});
