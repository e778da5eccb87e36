import { createManager, defineController, kinds } from '@belay/runtime';
import { ACCOUNT, CONCURRENCY, noteStart, ready } from './job.ts';

const accounts = defineController({
  name: 'accounts',
  for: kinds.Namespace,
  concurrency: CONCURRENCY,
  watches: [{ kind: kinds.ServiceAccount, namespace: '*' }],
  async reconcile({ name: namespace, object }, ctx) {
    noteStart(object);
    const metadata = { namespace, name: ACCOUNT };
    if (!(await ctx.get(kinds.ServiceAccount, metadata)))
      await ctx.client.create(kinds.ServiceAccount, { metadata });
  },
});

await createManager({
  name: 'bench',
  controllers: [accounts],
  sidecar: true,
  host: '127.0.0.1',
  port: 0,
}).start();
ready();
