import { createHash } from 'node:crypto';
import { defineController, defineIndex, generationChanged, kinds } from '@belay/runtime';
import type { Context, ControllerOptions, Reference } from '@belay/runtime';
import { WebApp } from './resource.ts';

const LABEL = 'example.com/webapp';
/** Shared by a namespace's WebApps, so the garbage collector cannot clean it: that takes a finalizer. */
export const DIRECTORY = 'webapp.directory';

const podsOf = defineIndex(kinds.Pod, (pod) => pod.metadata.labels?.[LABEL]);

export function webapp(namespace?: ControllerOptions['namespace']) {
  return defineController({
    name: 'webapp',
    for: WebApp,
    namespace,
    filter: generationChanged,
    finalizer: 'example.com/webapp',
    owns: [kinds.Deployment, kinds.Service, kinds.ConfigMap],
    watches: [{ kind: kinds.Pod, labelSelector: LABEL }],
    permissions: [
      { kind: kinds.Secret, verbs: ['get', 'list', 'watch'] },
      { kind: kinds.Event, verbs: ['create', 'patch'] },
    ],

    async reconcile(app, ctx) {
      const { name, namespace } = app;
      const { image, replicas, port, expose, config, secretName } = app.object.spec;
      const secret = secretName ? await ctx.get(kinds.Secret, { name: secretName }) : undefined;
      if (secretName && !secret) {
        const message = `Waiting for the Secret ${secretName}`;
        ctx.event('Warning', 'SecretMissing', message);
        await app.setCondition({ type: 'Ready', status: false, reason: 'SecretMissing', message });
        return; // having read it, we are reconciled when it appears
      }

      const labels = { [LABEL]: name };
      const metadata = { name, labels };
      // Salted with the uid, since more people can read a Deployment than a Secret.
      const checksum = createHash('sha256')
        .update(JSON.stringify([config, secret?.uid, secret?.object.data]))
        .digest('hex');
      const envFrom = [{ configMapRef: { name } }, ...(secret ? [{ secretRef: { name: secret.name } }] : [])];
      await ctx.applyChild(kinds.ConfigMap, { metadata, data: config });
      const deployment = await ctx.applyChild(kinds.Deployment, {
        metadata,
        spec: {
          replicas,
          selector: { matchLabels: labels },
          template: {
            metadata: { labels, annotations: { 'example.com/checksum': checksum } },
            spec: { containers: [{ name: 'app', image, envFrom, ports: [{ containerPort: port }] }] },
          },
        },
      });
      if (expose)
        await ctx.applyChild(kinds.Service, { metadata, spec: { selector: labels, ports: [{ port }] } });
      await ctx.pruneChildren();
      await setAddress(ctx, app, expose ? `http://${name}.${namespace}:${port}` : null);

      const { readyReplicas = 0, updatedReplicas = 0, observedGeneration } = deployment.object.status ?? {};
      const current = observedGeneration === deployment.object.metadata.generation;
      const ready = current && Math.min(readyReplicas, updatedReplicas) >= replicas;
      const pods = await ctx.list(kinds.Pod, { namespace, labelSelector: LABEL, where: podsOf(name) });
      const trouble = pods
        .flatMap((pod) => pod.object.status?.containerStatuses ?? [])
        .find((each) => each.state?.waiting);
      const message = `${readyReplicas} of ${replicas} replicas are ready`;
      const reason = ready ? 'Available' : (trouble?.state?.waiting?.reason ?? 'RollingOut');
      await app.setCondition({ type: 'Ready', status: ready, reason, message }, { readyReplicas });
    },

    finalize: (app, ctx) => setAddress(ctx, app, null),
  });
}

async function setAddress(
  ctx: Context,
  { namespace, name }: Reference,
  address: string | null,
): Promise<void> {
  const metadata = { namespace, name: DIRECTORY };
  let directory = await ctx.get(kinds.ConfigMap, metadata);
  if (address)
    directory ??= await ctx.client.ensure(kinds.ConfigMap, { metadata, data: { [name]: address } });
  if (directory && (directory.object.data?.[name] ?? null) !== address)
    await directory.patch({ data: { [name]: address } });
}
