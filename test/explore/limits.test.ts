import { defineController, kinds } from '@belay/runtime';
import { expect, test, vi } from 'vitest';
import { creator, exploreHere, reader } from './support.ts';

vi.setConfig({ testTimeout: 300_000 });

/** The handler marks the ConfigMap `job`, and calls `afterFailure` when it is retried. */
const scenario = (afterFailure) => ({
  controllers: () => [
    defineController({
      name: 'worker',
      for: kinds.ConfigMap,
      async reconcile(map, ctx) {
        if (ctx.attempt > 1) await afterFailure(ctx);
        await map.update((draft) => (draft.data = { state: 'done' }));
      },
    }),
  ],
  arrange: (world) => creator(world)(kinds.ConfigMap, 'job'),
  settled: async (world) => (await reader(world)(kinds.ConfigMap, 'job')).data,
  replay: 'server-error @ worker on job: update configmaps/job',
});
const untilAborted = ({ signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));

/** The undisturbed run has to fit into the limit too, so on a busy machine the limit grows. */
async function shortLimitMs() {
  const began = performance.now();
  await exploreHere({ ...scenario(() => {}), replay: 'none' });
  return Math.max(3000, Math.ceil(5 * (performance.now() - began)));
}

test('a run that only takes too long is skipped, and not blamed on its fault', async () => {
  const slow = scenario(() => {});
  const settled = (world) => (world.fault === 'none' ? slow.settled(world) : new Promise(() => {}));
  expect(await exploreHere({ ...slow, settled, runTimeoutMs: await shortLimitMs() })).toMatchObject({
    complete: false,
    findings: [],
    skipped: [
      {
        reason: expect.stringMatching(/^it had not ended after .*, but no handler hung; raise runTimeoutMs$/),
      },
    ],
  });
});

test('a handler that hangs after a fault is a finding', async () => {
  const { findings } = await exploreHere({ ...scenario(untilAborted), runTimeoutMs: await shortLimitMs() });
  expect(findings).toMatchObject([
    { message: expect.stringContaining('worker is still working on ConfigMap job') },
  ]);
});

test('a `settled` that returns a missing handle is told what is missing', async () => {
  const settled = ({ client, namespace }) => client.get(kinds.Secret, { namespace, name: 'key' });
  const { findings } = await exploreHere({ ...scenario(() => {}), settled });
  expect(findings[0].message).toMatch(/settled returned undefined, as there is no Secret key\.$/);
});

test('runs go side by side when asked, and one that fails only there is not reported', async () => {
  let [latest, overlapped] = [undefined, false];
  const plain = scenario(() => {});
  const report = await exploreHere({
    ...plain,
    arrange: (world) => ((latest = world.namespace), plain.arrange(world)),
    settled: ({ namespace }) => ((overlapped ||= latest !== namespace), latest === namespace),
    replay: undefined,
    faults: ['lost-reply', 'server-error'],
    concurrency: 2,
  });
  expect(overlapped).toBe(true);
  expect(report).toEqual({ runs: 3, complete: true, findings: [], skipped: [] });
});
