// Bugs in which a controller misses a state, or sees one late, because the world did not wait for it.
import { kinds, requeueAfter } from '@belay/runtime';
import {
  claimsOf,
  createApp,
  deleteApp,
  editApp,
  isGone,
  isReady,
  isRolledOut,
  NAME,
  operator,
} from './support.ts';
import { ordinalOf, podsOf, setReady, statefulSet } from './support.ts';

const { PersistentVolumeClaim, Pod, Service, StatefulSet } = kinds;
const watches = [{ kind: Pod }, { kind: PersistentVolumeClaim }];

/** A controller that deletes the claims that `isSpare` picks, in a scenario that starts with two replicas. */
const claimScenario = (isSpare, ...sizes) => ({
  standIns: true,
  controllers: () =>
    operator({
      owns: [StatefulSet],
      watches,
      async reconcile(app, ctx) {
        const { replicas } = app.object.spec;
        const set = await ctx.applyChild(StatefulSet, statefulSet({ replicas, storage: '1Gi' }));
        const leaving = (await podsOf(ctx))
          .filter((pod) => pod.object.metadata.deletionTimestamp)
          .map(ordinalOf);
        for (const claim of await claimsOf(ctx)) {
          const spare = isSpare({
            unwanted: ordinalOf(claim) >= replicas,
            podIsLeaving: leaving.includes(ordinalOf(claim)),
          });
          if (spare && !claim.object.metadata.deletionTimestamp) await claim.delete();
        }
        await setReady(app, isRolledOut(set));
      },
    }),
  arrange: createApp({ replicas: 2 }),
  steps: sizes.map((replicas) => editApp({ replicas })),
  settled: isReady(StatefulSet),
});

export const unseen = [
  {
    name: 'terminating-pod-missed',
    report: 'https://github.com/instaclustr/cassandra-operator/issues/398',
    bug: 'A claim is deleted only while its Pod is seen terminating',
    scenario: (fixed) =>
      claimScenario(({ unwanted, podIsLeaving }) => unwanted && (fixed || podIsLeaving), 1),
  },
  {
    name: 'stale-terminating-pod',
    report: 'https://github.com/instaclustr/cassandra-operator/issues/407',
    bug: "A Pod that the cache still shows as terminating costs its successor's claim",
    scenario: (fixed) =>
      claimScenario(({ unwanted, podIsLeaving }) => unwanted || (!fixed && podIsLeaving), 1, 2),
  },
  {
    name: 'scale-up-missed',
    report: 'https://github.com/rabbitmq/cluster-operator/issues/758',
    bug: 'Scaling down is refused by comparing with the StatefulSet, so the size depends on what was seen',
    scenario: (fixed) => ({
      controllers: () =>
        operator({
          owns: [StatefulSet],
          async reconcile(app, ctx) {
            const current = (await ctx.get(StatefulSet, { name: NAME }))?.object.spec.replicas ?? 0;
            const replicas = Math.max(app.object.spec.replicas, fixed ? 0 : current);
            await ctx.applyChild(StatefulSet, statefulSet({ replicas }));
            await setReady(app);
          },
        }),
      arrange: createApp({ replicas: 1 }),
      steps: [editApp({ replicas: 3 }), editApp({ replicas: 2 })],
      settled: isReady(StatefulSet),
    }),
  },
  {
    name: 'decommissioned-for-ever',
    report: 'https://github.com/instaclustr/cassandra-operator/issues/410',
    bug: 'A node stays decommissioned if the scale-down is taken back before its Pod goes',
    scenario(fixed) {
      const decommissioned = new Set();
      const ring = {
        has: async (node) => !decommissioned.has(node),
        decommission: async (node) => void decommissioned.add(node),
        // What deleting the node's Pod and its data does.
        wipe: async (node) => void decommissioned.delete(node),
      };
      return {
        externalState: () => decommissioned,
        controllers({ withFaults }) {
          const nodes = withFaults(ring);
          return operator({
            owns: [StatefulSet],
            async reconcile(app, ctx) {
              const wanted = app.object.spec.replicas;
              const current = (await ctx.get(StatefulSet, { name: NAME }))?.object.spec.replicas ?? wanted;
              const last = current - 1;
              if (wanted < current && (await nodes.has(last))) {
                await nodes.decommission(last);
                return requeueAfter(100);
              }
              if (wanted < current || (fixed && !(await nodes.has(last)))) await nodes.wipe(last);
              await ctx.applyChild(StatefulSet, statefulSet({ replicas: wanted }));
              await setReady(app);
            },
          });
        },
        arrange: (world) => (decommissioned.clear(), createApp({ replicas: 3 })(world)),
        steps: [editApp({ replicas: 2 }), editApp({ replicas: 3 })],
        settled: isReady(StatefulSet),
      };
    },
  },
  {
    name: 'old-claim-reused',
    report: 'https://github.com/pravega/zookeeper-operator/issues/513',
    bug: 'A scale-up that comes before the spare claim is deleted gives the new Pod stale data',
    scenario: (fixed) => ({
      standIns: true,
      controllers: () =>
        operator({
          owns: [StatefulSet],
          watches,
          async reconcile(app, ctx) {
            const { replicas } = app.object.spec;
            const current = await ctx.get(StatefulSet, { name: NAME });
            const size = current?.object.spec.replicas ?? replicas;
            const spare = (await claimsOf(ctx)).filter((claim) => ordinalOf(claim) >= size);
            if (current && isRolledOut(current))
              for (const claim of spare) if (!claim.object.metadata.deletionTimestamp) await claim.delete();
            if (fixed && spare.length > 0) return;
            const set = await ctx.applyChild(StatefulSet, statefulSet({ replicas, storage: '1Gi' }));
            await setReady(app, isRolledOut(set));
          },
        }),
      arrange: createApp({ replicas: 2 }),
      steps: [editApp({ replicas: 1 }), editApp({ replicas: 2 })],
      settled: isReady(StatefulSet),
    }),
  },
  {
    name: 'deletion-missed',
    report: 'https://github.com/zalando/postgres-operator/pull/941',
    bug: 'What an object leaves behind is deleted only if the operator sees it go',
    scenario: (fixed) => ({
      controllers() {
        async function cleanUp({ namespace }, ctx) {
          await (await ctx.client.get(Service, { namespace, name: NAME }))?.delete();
        }
        return operator({
          ...(fixed
            ? { finalizer: 'example.com/db', finalize: cleanUp }
            : { removed: (last, ctx) => cleanUp(last.metadata, ctx) }),
          async reconcile(app, ctx) {
            const metadata = { namespace: app.namespace, name: NAME };
            await ctx.client.ensure(Service, { metadata, spec: { ports: [{ port: 5432 }] } });
            await setReady(app);
          },
        });
      },
      arrange: createApp({}),
      steps: [deleteApp],
      settled: isGone,
    }),
  },
  {
    name: 'claims-from-cache',
    report: 'https://github.com/instaclustr/cassandra-operator/issues/402',
    bug: "The finalizer picks claims from a cache, by a name that the owner's successor shares",
    scenario: (fixed) => ({
      standIns: true,
      controllers: () =>
        operator({
          owns: [StatefulSet],
          watches: [{ kind: PersistentVolumeClaim }],
          finalizer: 'corpus.example.com/claims',
          async reconcile(app, ctx) {
            const manifest = statefulSet({ storage: '1Gi' });
            if (fixed) manifest.spec.volumeClaimTemplates[0].metadata.labels = { owner: app.uid };
            await setReady(app, isRolledOut(await ctx.applyChild(StatefulSet, manifest)));
          },
          async finalize(app, ctx) {
            const own = { namespace: app.namespace, labelSelector: `owner=${app.uid}` };
            const claims = await (fixed ? ctx.client.list(PersistentVolumeClaim, own) : claimsOf(ctx));
            for (const claim of claims) await claim.delete();
          },
        }),
      arrange: createApp({}),
      steps: [deleteApp, createApp({})],
      settled: isReady(StatefulSet),
    }),
  },
];
