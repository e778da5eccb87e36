// Bugs in which an edit, to the spec or to a child, is not followed all the way.
import { hash } from 'node:crypto';
import { generationChanged, kinds, requeueAfter } from '@belay/runtime';
import { createApp, deployment, editApp, isReady, isRolledOut, labels, NAME, operator } from './support.ts';
import { ownedBy, setReady, statefulSet } from './support.ts';

const { ConfigMap, Deployment, Service, StatefulSet } = kinds;

export const edits = [
  {
    name: 'label-not-removed',
    report: 'https://github.com/minio/operator/issues/2038',
    bug: "Labels are merged into the Service's, so one that leaves the spec stays",
    scenario: (fixed) => ({
      checkEdits: true,
      controllers: () =>
        operator({
          owns: [Service],
          async reconcile(app, ctx) {
            const present = fixed ? {} : (await ctx.get(Service, { name: NAME }))?.object.metadata.labels;
            const metadata = { name: NAME, labels: { ...present, ...app.object.spec.serviceLabels } };
            await ctx.applyChild(Service, { metadata, spec: { selector: labels, ports: [{ port: 80 }] } });
            await setReady(app);
          },
        }),
      arrange: createApp({ serviceLabels: { team: 'storage' } }),
      steps: [editApp({ serviceLabels: { team: null, tier: 'gold' } })],
      settled: isReady(Service),
    }),
  },
  {
    name: 'bad-image-not-undone',
    report: 'https://github.com/opensearch-project/opensearch-k8s-operator/issues/856',
    bug: 'No change is rolled out until every Pod is ready, not even the one that would repair them',
    scenario: (fixed) => ({
      checkEdits: true,
      standIns: { outcome: ({ images }) => (images.includes('db:typo') ? 'failed' : 'ready') },
      controllers: () =>
        operator({
          owns: [Deployment],
          async reconcile(app, ctx) {
            const current = await ctx.get(Deployment, { name: NAME });
            if (!fixed && current && !isRolledOut(current)) {
              await setReady(app, false);
              return requeueAfter(10_000);
            }
            await setReady(
              app,
              isRolledOut(await ctx.applyChild(Deployment, deployment(app.object.spec.image))),
            );
          },
        }),
      arrange: createApp({ image: 'db:1' }),
      steps: [editApp({ image: 'db:typo' })],
      settled: ({ client, namespace }) => client.get(Deployment, { namespace, name: NAME }),
    }),
  },
  {
    name: 'child-not-watched',
    report: 'https://github.com/kedacore/http-add-on/issues/900',
    bug: 'A child is put right only when the operator restarts',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: fixed ? [Deployment, ConfigMap] : [Deployment],
          filter: generationChanged,
          async reconcile(app, ctx) {
            const metadata = { namespace: app.namespace, name: 'scaler' };
            const data = { target: app.object.spec.target };
            if (fixed) await ctx.applyChild(ConfigMap, { metadata, data });
            else {
              const manifest = { metadata: { ...metadata, ownerReferences: ownedBy(app) }, data };
              await (await ctx.client.ensure(ConfigMap, manifest)).update((draft) => (draft.data = data));
            }
            await ctx.applyChild(Deployment, deployment());
            await setReady(app);
          },
        }),
      arrange: createApp({ target: 'web' }),
      settled: isReady(Deployment),
    }),
  },
  {
    name: 'child-not-recreated',
    report: 'https://github.com/datastax/kaap/issues/125',
    bug: 'Children are written once for each spec, so one that is deleted stays away',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: [StatefulSet, ConfigMap],
          async reconcile(app, ctx) {
            const { metadata, spec, status } = app.object;
            if (!fixed && status?.observedGeneration === metadata.generation) return;
            await ctx.applyChild(ConfigMap, {
              metadata: { name: 'proxy' },
              data: { upstream: spec.upstream },
            });
            await ctx.applyChild(StatefulSet, statefulSet({}));
            await setReady(app, true, { observedGeneration: metadata.generation });
          },
        }),
      arrange: createApp({ upstream: 'broker' }),
      settled: isReady(StatefulSet),
    }),
  },
  {
    name: 'annotation-not-removed',
    report: 'https://github.com/rabbitmq/cluster-operator/issues/968',
    bug: "Annotations are merged into the Service's",
    scenario: (fixed) => ({
      checkEdits: true,
      controllers: () =>
        operator({
          owns: [Service],
          async reconcile(app, ctx) {
            const { annotations } = app.object.spec;
            const spec = { selector: labels, ports: [{ port: 5672 }] };
            const service = await ctx.applyChild(Service, {
              metadata: { name: NAME, ...(fixed && { annotations }) },
              spec,
            });
            if (!fixed)
              await service.update(({ metadata }) => {
                metadata.annotations = { ...metadata.annotations, ...annotations };
              });
            await setReady(app);
          },
        }),
      arrange: createApp({ annotations: { key1: 'value1' } }),
      steps: [editApp({ annotations: { key1: null, key2: 'value2' } })],
      settled: isReady(Service),
    }),
  },
  {
    name: 'pods-keep-old-config',
    report: 'https://github.com/pravega/zookeeper-operator/issues/454',
    bug: 'A changed setting reaches the ConfigMap, but the Pods read it only when they start, and are not restarted',
    scenario: (fixed) => ({
      checkEdits: true,
      standIns: true,
      controllers: () =>
        operator({
          owns: [StatefulSet, ConfigMap],
          async reconcile(app, ctx) {
            const config = `commitLogCount=${app.object.spec.commitLogCount}`;
            await ctx.applyChild(ConfigMap, { metadata: { name: NAME }, data: { 'db.cfg': config } });
            const manifest = statefulSet({});
            const { metadata, spec } = manifest.spec.template;
            spec.volumes = [{ name: 'conf', configMap: { name: NAME } }];
            spec.containers[0].volumeMounts = [{ name: 'conf', mountPath: '/conf' }];
            if (fixed) metadata.annotations = { config: hash('sha256', config) };
            await setReady(app, isRolledOut(await ctx.applyChild(StatefulSet, manifest)));
          },
        }),
      arrange: createApp({ commitLogCount: 500 }),
      steps: [editApp({ commitLogCount: 100 })],
      settled: isReady(StatefulSet),
    }),
  },
];
