// A sidecar as a user wrote it against this release. Never edit it: if it stops working, mend the runtime.
import { createManager, defineController, kinds, type ManagerOptions } from '@belay/runtime';

const byLabel = defineController({
  name: 'by-label',
  for: kinds.ConfigMap,
  labelSelector: 'mounted',
  finalizer: 'release.example.com/by-label',
  permissions: [{ kind: kinds.Pod, verbs: ['patch'] }],
  needsLeaderElection: false,
  reconcile: (map, ctx) => ctx.pod.apply({ metadata: { labels: { mounted: map.name } } }),
  finalize() {},
});

const byField = defineController({
  name: 'by-field',
  for: kinds.ConfigMap,
  fieldSelector: 'metadata.name=named',
  finalizer: 'release.example.com/by-field',
  reconcile() {},
  finalize() {},
});

const options: ManagerOptions = {
  name: 'sidecar',
  controllers: [byLabel, byField],
  sidecar: true,
  onStop: ({ log }) => log.info('Stopping'),
};
export default options;
if (import.meta.main) await createManager(options).run();
