// One replica of the controller under test. With `planted`, it has every fault that the judge looks for.
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, createManager, defineController, requeueAt } from '@belay/runtime';
import { FINALIZER, Ledger, missingReceipts } from './workload.ts';

const { kubeconfig, namespace, lease, watchTimeoutMs, planted } = JSON.parse(process.argv[2]);

async function correct(ledger, ctx) {
  const { token, expiresAt } = ledger.object.spec;
  if (ctx.now >= expiresAt) return ledger.delete().then(() => undefined);
  if (ledger.object.status?.token !== token) await ledger.patchStatus({ status: { token } });
  await ledger.update(({ spec }) => spec.entries.push(...missingReceipts(spec.entries)));
  return expiresAt ? requeueAt(expiresAt) : undefined;
}

const hoard = [];

/** Finds the object again by name, writes without a lock, forgets deadlines, and leaks. */
async function faulty({ name, object: { spec, status } }) {
  const receipts = missingReceipts(spec.entries);
  if (status?.token === spec.token && receipts.length === 0) return;
  const client = createClient({ kubeconfig });
  hoard.push(client, new Array(20_000).fill(0.5));
  await sleep(30);
  const namesake = await client.get(Ledger, { namespace, name });
  await namesake?.patchStatus({ status: { token: spec.token } });
  await namesake?.patch({ spec: { entries: [...spec.entries, ...receipts] } });
}

const common = { for: Ledger, namespace, concurrency: 8 };
const controllers = [
  defineController({ ...common, name: 'ledger', reconcile: planted ? faulty : correct, removed() {} }),
  defineController({
    ...common,
    name: 'guard',
    labelSelector: 'guarded',
    finalizer: FINALIZER,
    reconcile() {},
    finalize() {},
  }),
];

process.on('disconnect', () => process.exit(1));
process.on('message', () => {
  globalThis.gc();
  process.send(process.memoryUsage().heapUsed);
});
process.channel.unref();

const options = { name: 'soak', kubeconfig, host: '127.0.0.1', port: 0, watchTimeoutMs };
const leaderElection = { namespace, ...lease };
if (planted) await createManager({ ...options, controllers }).start();
await createManager({
  ...options,
  requestTimeoutMs: watchTimeoutMs,
  leaderElection,
  controllers: planted ? [] : controllers,
}).run();
