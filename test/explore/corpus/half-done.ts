// Bugs in which a reconcile that stops between two writes leaves a state that no later one puts right.
import { hash, randomUUID } from 'node:crypto';
import { kinds } from '@belay/runtime';
import { claimsOf, createApp, deployment, editApp, isReady, isRolledOut, NAME } from './support.ts';
import { labels, operator, podsOf, podTemplate, setReady, statefulSet } from './support.ts';

const { ConfigMap, Deployment, PersistentVolumeClaim, Pod, Secret, StatefulSet, StorageClass } = kinds;

export const halfDone = [
  {
    name: 'second-secret',
    report: 'https://github.com/percona/percona-server-mongodb-operator/pull/797',
    bug: 'Two Secrets are created if the first one is missing',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: [Secret, Deployment],
          async reconcile(app, ctx) {
            const isMissing = async (name) => !(await ctx.get(Secret, { name }));
            const firstIsMissing = await isMissing('tls');
            for (const name of ['tls', 'tls-internal'])
              if (fixed ? await isMissing(name) : firstIsMissing)
                await ctx.applyChild(Secret, { metadata: { name }, stringData: { key: randomUUID() } });
            await ctx.applyChild(Deployment, deployment());
            await setReady(app);
          },
        }),
      arrange: createApp({}),
      settled: isReady(Deployment),
    }),
  },
  {
    name: 'config-without-restart',
    report: 'https://github.com/konpyutaika/nifikop/issues/49',
    bug: 'The Pod is restarted only by the reconcile that changed its ConfigMap',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: [ConfigMap, Pod],
          async reconcile(app, ctx) {
            const { banner } = app.object.spec;
            const previous = (await ctx.get(ConfigMap, { name: NAME }))?.object.data.banner;
            await ctx.applyChild(ConfigMap, { metadata: { name: NAME }, data: { banner } });
            if (!fixed && previous && previous !== banner)
              await app.patchStatus({ status: { outOfSync: true } });

            const annotations = fixed ? { config: hash('sha256', banner) } : {};
            const pod = await ctx.get(Pod, { name: NAME });
            const stale = fixed
              ? pod?.object.metadata.annotations.config !== annotations.config
              : app.object.status?.outOfSync;
            if (pod && stale) await pod.delete();
            if (!fixed && stale) await app.patchStatus({ status: { outOfSync: null } });
            if (!pod || stale)
              await ctx.applyChild(Pod, { metadata: { name: NAME, annotations }, spec: podTemplate().spec });
            await setReady(app);
          },
        }),
      arrange: createApp({ banner: 'old' }),
      steps: [editApp({ banner: 'new' })],
      settled: isReady(Pod),
    }),
  },
  {
    name: 'claim-not-resized',
    report: 'https://github.com/rabbitmq/cluster-operator/issues/782',
    bug: 'Whether to grow the claims is judged by a StatefulSet that is deleted first',
    scenario: (fixed) => ({
      standIns: true,
      controllers: ({ namespace }) =>
        operator({
          owns: [StatefulSet],
          watches: [{ kind: PersistentVolumeClaim }],
          async reconcile(app, ctx) {
            const { storage } = app.object.spec;
            const set = await ctx.get(StatefulSet, { name: NAME });
            if (set?.object.metadata.deletionTimestamp) return;
            const outgrown =
              set && set.object.spec.volumeClaimTemplates[0].spec.resources.requests.storage !== storage;
            if (outgrown) await set.delete({ propagationPolicy: 'Orphan' });
            for (const claim of outgrown || fixed ? await claimsOf(ctx) : [])
              await claim.update((draft) => (draft.spec.resources.requests.storage = storage));
            if (outgrown) return;
            const applied = await ctx.applyChild(
              StatefulSet,
              statefulSet({ storage, storageClassName: namespace }),
            );
            await setReady(app, isRolledOut(applied));
          },
        }),
      async arrange(world) {
        const growable = {
          metadata: { name: world.namespace },
          provisioner: 'example.com/disk',
          allowVolumeExpansion: true,
        };
        await world.client.create(StorageClass, growable);
        await createApp({ storage: '10Gi' })(world);
      },
      steps: [editApp({ storage: '15Gi' })],
      settled: isReady(StatefulSet),
    }),
  },
  {
    name: 'scale-down-unrecorded',
    report: 'https://github.com/Orange-OpenSource/casskop/issues/370',
    bug: 'The StatefulSet is scaled down before the status says that a claim is left to delete',
    scenario: (fixed) => ({
      standIns: true,
      controllers: () =>
        operator({
          owns: [StatefulSet],
          watches: [{ kind: Pod }],
          async reconcile(app, ctx) {
            const { replicas } = app.object.spec;
            const shrinks = (await ctx.get(StatefulSet, { name: NAME }))?.object.spec.replicas > replicas;
            const record = () => app.patchStatus({ status: { leaving: replicas } });
            if (shrinks && fixed) await record();
            const set = await ctx.applyChild(StatefulSet, statefulSet({ replicas, storage: '1Gi' }));
            if (shrinks && !fixed) await record();

            const { leaving } = app.object.status ?? {};
            if (leaving !== undefined && !(await ctx.get(Pod, { name: `${NAME}-${leaving}` }))) {
              // Read live: a cache that lacked the claim would have it forgotten for good.
              const claim = { namespace: app.namespace, name: `data-${NAME}-${leaving}` };
              await (await ctx.client.get(PersistentVolumeClaim, claim))?.delete();
              await app.patchStatus({ status: { leaving: null } });
            }
            await setReady(app, isRolledOut(set));
          },
        }),
      arrange: createApp({ replicas: 2 }),
      steps: [editApp({ replicas: 1 })],
      settled: isReady(StatefulSet),
    }),
  },
  {
    name: 'certificate-not-reissued',
    report: 'https://github.com/strimzi/strimzi-kafka-operator/issues/8401',
    bug: 'Only the reconcile that replaced the CA knows that the certificates must follow',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: [Secret, Deployment],
          async reconcile(app, ctx) {
            const annotations = { generation: String(app.object.spec.caGeneration) };
            const isCurrent = (secret) =>
              secret?.object.metadata.annotations.generation === annotations.generation;
            const store = (name, data) => ctx.applyChild(Secret, { metadata: { name, annotations }, data });
            let ca = await ctx.get(Secret, { name: 'ca' });
            const replaced = !isCurrent(ca);
            if (replaced) ca = await store('ca', { key: btoa(randomUUID()) });

            const certificate = await ctx.get(Secret, { name: 'server' });
            const reissue =
              !certificate || (fixed ? certificate.object.data.signer !== ca.object.data.key : replaced);
            await store('server', reissue ? { signer: ca.object.data.key } : certificate.object.data);
            await ctx.applyChild(Deployment, deployment());
            await setReady(app);
          },
        }),
      arrange: createApp({ caGeneration: 1 }),
      steps: [editApp({ caGeneration: 2 })],
      settled: isReady(Deployment),
    }),
  },
  {
    name: 'node-state-not-set',
    report: 'https://github.com/konpyutaika/nifikop/issues/79',
    bug: "A node's state is recorded only along with its Pod's creation, and one without a state is never removed",
    scenario: (fixed) => ({
      standIns: true,
      controllers: () =>
        operator({
          owns: [Pod],
          async reconcile(app, ctx) {
            const names = app.object.spec.nodes;
            const stateOf = (name) => app.object.status?.nodes?.[name];
            const record = (name, state) => app.patchStatus({ status: { nodes: { [name]: state } } });
            for (const name of names) {
              const isNew = !(await ctx.get(Pod, { name }));
              if (isNew) await ctx.applyChild(Pod, { ...podTemplate(), metadata: { name, labels } });
              if (fixed ? !stateOf(name)?.config : isNew) await record(name, { config: 'InSync' });
              if (fixed ? !stateOf(name)?.action : isNew) await record(name, { action: 'Joined' });
            }
            const pods = await podsOf(ctx);
            for (const pod of pods.filter(({ name }) => !names.includes(name)))
              if (!pod.object.metadata.deletionTimestamp && (fixed || stateOf(pod.name)?.action))
                await pod.delete();
            for (const name of Object.keys(app.object.status?.nodes ?? {}))
              if (!names.includes(name) && !pods.some((pod) => pod.name === name)) await record(name, null);
            await setReady(app);
          },
        }),
      arrange: createApp({ nodes: [NAME, 'db-2'] }),
      steps: [editApp({ nodes: [NAME] })],
      settled: isReady(Pod),
    }),
  },
];
