// Uses each right that `belay manifests` limits by name.
import { defineController, defineResource, kinds } from '@belay/runtime';
import { z } from 'zod';

export const Gauge = defineResource({
  apiVersion: 'manifests.example.com/v1',
  kind: 'Gauge',
  plural: 'gauges',
  namespaced: true,
  spec: z.object({}),
  status: z.object({ source: z.string().optional() }),
});

const controller = defineController({
  name: 'gauge',
  for: Gauge,
  namespace: 'gauges',
  watches: [{ kind: kinds.Secret, fieldSelector: 'metadata.name=source' }],
  permissions: [{ kind: kinds.ConfigMap, verbs: ['create'] }],
  async reconcile(gauge, ctx) {
    const source = await ctx.get(kinds.Secret, { name: 'source' });
    await ctx.client.ensure(kinds.ConfigMap, { metadata: { namespace: gauge.namespace, name: gauge.name } });
    await gauge.patchStatus({ status: { source: source?.uid } });
  },
});

console.log('A module may print as it loads, and leave a timer running.');
if (process.env.LINGER) setInterval(() => {}, 1000);

export default {
  name: process.env.DEPLOY_TOKEN ?? 'gauges',
  controllers: [controller],
  crds: [Gauge],
  leaderElection: true,
  shard: { name: 'east', labelSelector: 'zone=east' },
};
