// What the corpus's cases share. Each case restates a public bug report as a small Belay controller, with the report's
// logic and none of its code. Its `settled` is the plain one that the controller's author would write.
import { defineController, defineResource, kinds } from '@belay/runtime';
import { conditionsSchema } from '@belay/runtime/zod';
import { z } from 'zod';

export const App = defineResource({
  apiVersion: 'corpus.example.com/v1',
  kind: 'App',
  plural: 'apps',
  namespaced: true,
  spec: z.looseObject({}),
  status: z.looseObject({ conditions: conditionsSchema.optional() }),
});

export const NAME = 'db';
export const labels = { app: NAME };

export const operator = (options) => [defineController({ name: 'operator', for: App, ...options })];

export const createApp =
  (spec) =>
  ({ client, namespace }) =>
    client.create(App, { metadata: { namespace, name: NAME }, spec });

const appIn = ({ client, namespace }) => client.get(App, { namespace, name: NAME });
export const editApp = (spec) => async (world) => (await appIn(world)).patch({ spec });
export const deleteApp = async (world) => (await appIn(world)).delete();
export const isGone = async (world) => !(await appIn(world));

export const setReady = (app, ready = true, status?) =>
  app.setCondition({ type: 'Ready', status: ready, reason: ready ? 'Available' : 'Waiting' }, status);

/** "It is Ready, and its main child is there." */
export const isReady = (kind?) => async (world) => {
  const ready = (await appIn(world)).object.status?.conditions?.find(({ type }) => type === 'Ready');
  const { client, namespace } = world;
  return ready?.status === 'True' && (!kind || (await client.get(kind, { namespace, name: NAME })));
};

export const podTemplate = (image = 'db:1') => ({
  metadata: { labels },
  spec: { containers: [{ name: 'db', image }] },
});

export const deployment = (image?) => ({
  metadata: { name: NAME },
  spec: { selector: { matchLabels: labels }, template: podTemplate(image) },
});

export const statefulSet = ({
  replicas = 1,
  image = 'db:1',
  storage = '',
  storageClassName = 'standard',
}) => ({
  metadata: { name: NAME },
  spec: {
    replicas,
    selector: { matchLabels: labels },
    template: podTemplate(image),
    volumeClaimTemplates: (storage || undefined) && [
      {
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage } } },
      },
    ],
  },
});

export const isRolledOut = ({ object: { metadata, spec, status } }) =>
  status?.observedGeneration === metadata.generation &&
  [status.replicas, status.updatedReplicas, status.readyReplicas].every(
    (count = 0) => count === spec.replicas,
  );

export const ordinalOf = ({ name }) => Number(name.split('-').at(-1));
export const claimsOf = (ctx) => ctx.list(kinds.PersistentVolumeClaim, { labelSelector: `app=${NAME}` });
export const podsOf = (ctx) => ctx.list(kinds.Pod, { labelSelector: `app=${NAME}` });
export const ownedBy = ({ name, uid }) => [
  { apiVersion: App.apiVersion, kind: App.kind, name, uid, controller: true },
];
