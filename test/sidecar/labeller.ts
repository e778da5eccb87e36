// A sidecar that writes to its own Pod all the time, to be run as a process.
import { createManager, defineController, kinds, requeueAfter } from '@belay/runtime';

const labeller = defineController({
  name: 'labeller',
  for: kinds.ConfigMap,
  backoff: { maxMs: 200 },
  async reconcile(_, ctx) {
    await ctx.pod.patch({ metadata: { labels: { written: String(ctx.now) } } });
    return requeueAfter(100);
  },
});

const options = { name: 'labeller', host: '127.0.0.1', port: 0, watchTimeoutMs: 3000 };
await createManager({ ...options, sidecar: true, controllers: [labeller] }).run();
