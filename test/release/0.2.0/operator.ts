// An operator as a user wrote it against this release. Never edit it: if it stops working, mend the runtime.
import {
  createManager,
  defineController,
  defineKind,
  defineResource,
  kinds,
  requeueAfter,
} from '@belay/runtime';
import type { ManagerOptions } from '@belay/runtime';
import { conditionsSchema } from '@belay/runtime/zod';
import { z } from 'zod';

const Site = defineResource({
  apiVersion: 'release.example.com/v1',
  kind: 'Site',
  plural: 'sites',
  namespaced: true,
  spec: z.object({
    image: z.string().min(1),
    replicas: z.int().min(0).default(1),
    settings: z.record(z.string(), z.string()).default({}),
    expose: z.boolean().default(true),
  }),
  status: z.object({ login: z.string().optional(), conditions: conditionsSchema.optional() }),
  printerColumns: [{ name: 'Image', type: 'string', jsonPath: '.spec.image' }],
});

/** Its CRD is never installed. */
const Monitor = defineKind({
  apiVersion: 'absent.example.com/v1',
  kind: 'Monitor',
  plural: 'monitors',
  namespaced: true,
});

export function optionsIn(namespace: string): ManagerOptions {
  const sites = defineController({
    name: 'sites',
    for: Site,
    namespace,
    labelSelector: 'tier=web',
    finalizer: 'release.example.com/site',
    owns: [kinds.ConfigMap, kinds.Deployment, kinds.Service, { kind: Monitor, optional: true }],
    permissions: [
      { kind: kinds.Secret, verbs: ['get', 'list', 'watch'] },
      { kind: kinds.ServiceAccount, verbs: ['create', 'delete'] },
      { kind: kinds.Event, verbs: ['create', 'patch'] },
    ],

    async reconcile(site, ctx) {
      const { image, replicas, settings, expose } = site.object.spec;
      const labels = { site: site.name };
      const metadata = { name: site.name, labels };
      await ctx.applyChild(
        kinds.ConfigMap,
        { metadata, data: settings },
        { adopt: true, takeFieldsFrom: ['helm'] },
      );
      await ctx.applyChild(
        kinds.Deployment,
        {
          metadata,
          spec: {
            replicas,
            selector: { matchLabels: labels },
            template: { metadata: { labels }, spec: { containers: [{ name: 'web', image }] } },
          },
        },
        { recreate: true, initialOnly: ['/spec/replicas'] },
      );
      if (ctx.isServed(Monitor)) await ctx.applyChild(Monitor, { metadata });
      if (expose)
        await ctx.applyChild(kinds.Service, { metadata, spec: { selector: labels, ports: [{ port: 80 }] } });
      await ctx.pruneChildren();

      // It has no owner, so only `finalize` removes it.
      await ctx.client.ensure(kinds.ServiceAccount, { metadata: { namespace, ...metadata } });
      const secret = await ctx.get(kinds.Secret, { name: 'login' });
      if (!site.object.status) ctx.event('Normal', 'Published', `Serving ${image}`);
      await site.setCondition({ type: 'Ready', status: true, reason: 'Published' }, { login: secret?.name });
      return requeueAfter(3_600_000);
    },

    async finalize({ name }, ctx) {
      await (await ctx.client.get(kinds.ServiceAccount, { namespace, name }))?.delete();
    },
  });

  return {
    name: 'operator',
    controllers: [sites],
    crds: [Site],
    shard: { name: 'blue', labelSelector: 'shard=blue' },
    leaderElection: { namespace, retryPeriodMs: 200 },
  };
}

const options = optionsIn('recorded');
export default options;
if (import.meta.main) await createManager(options).run();
