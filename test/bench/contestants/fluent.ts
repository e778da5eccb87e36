import { K8s, kind } from 'kubernetes-fluent-client';
import { ACCOUNT, queueOf, ready } from './job.ts';

const accounts = new Map();
const enqueue = queueOf(async (namespace) => {
  if (!accounts.has(`${namespace}/${ACCOUNT}`))
    await K8s(kind.ServiceAccount).Create({ metadata: { namespace, name: ACCOUNT } });
});

await K8s(kind.ServiceAccount)
  .Watch((account, phase) => {
    const { namespace, name } = account.metadata;
    if (phase !== 'DELETED') return void accounts.set(`${namespace}/${name}`, account);
    accounts.delete(`${namespace}/${name}`);
    enqueue(namespace);
  })
  .start();
await K8s(kind.Namespace)
  .Watch(({ metadata }) => enqueue(metadata.name))
  .start();
ready();
