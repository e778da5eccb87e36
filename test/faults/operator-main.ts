// A small operator, for tests that need a real process. Its handler waits for the test's word, and then writes.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createManager, defineController, kinds } from '@belay/runtime';

const { namespace, blockWhile, passive, ...options } = JSON.parse(process.argv[2]);

async function reconcile(map) {
  if (passive || map.object.data?.by) return;
  console.log('reconciling');
  if (!blockWhile) await once(process, 'SIGUSR2');
  else while (existsSync(blockWhile)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  await map.patch({ data: { by: 'process' } }).catch((error) => console.log(`refused with ${error.code}`));
}

const controllers = [
  defineController({ name: 'marker', for: kinds.ConfigMap, namespace, labelSelector: '!ignored', reconcile }),
];
const manager = createManager({ name: 'test', host: '127.0.0.1', port: 0, controllers, ...options });

const requests = {
  async heap() {
    // Buffers and closed sockets are freed a turn after the collection that finds them.
    for (let i = 0; i < 3; i++) await nextTurn(globalThis.gc());
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  async write({ name, times }) {
    const map = await manager.client.get(kinds.ConfigMap, { namespace: [namespace].flat()[0], name });
    const some = async () => {
      while (times-- > 0) await map.patch({ data: { times: String(times) } });
    };
    await Promise.all([some(), some(), some(), some()]);
    return true;
  },
};
process.on(
  'message',
  ([name, argument]) => void Promise.resolve(requests[name](argument)).then((result) => process.send(result)),
);
process.on('disconnect', () => process.exit(2));
process.channel.unref();
// Not emitted when the process has to be ended by force.
process.once('beforeExit', () => console.log('nothing left'));
await manager.run();
