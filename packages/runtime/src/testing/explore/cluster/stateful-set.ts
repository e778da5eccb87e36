// What a StatefulSet controller would do next. Unlike a Deployment's, these Pods and claims have names that operators
// rely on, so the stand-in really creates them.
import { hash } from 'node:crypto';
import { kinds } from '../../../model/kinds.ts';
import { controllerOf } from '../../../model/objects.ts';
import { NODE, type Action } from './action.ts';
import { isReady, type Claim, type Pod, type StatefulSet } from './statuses.ts';

const REVISION = 'controller-revision-hash';

/** `pods` and `claims` are all those in the StatefulSet's namespace. */
export function statefulSetActions(
  set: StatefulSet,
  pods: readonly Pod[],
  claims: readonly Claim[],
): Action[] {
  const { replicas = 1, updateStrategy, persistentVolumeClaimRetentionPolicy: retention } = set.spec!;
  const named = pods.filter((pod) => ordinalOf(set, pod) !== undefined);
  const own = named.filter((pod) => controllerOf(pod)?.uid === set.metadata.uid);
  const actions: Action[] = [];
  const stop = (object: Pod) => actions.push({ type: 'stop', kind: kinds.Pod, object });

  // These were left by a predecessor that was deleted with the Orphan policy.
  for (const object of named.filter((pod) => !controllerOf(pod)))
    actions.push({ type: 'adopt', kind: kinds.Pod, object, metadata: { ownerReferences: [ownerOf(set)] } });

  for (let ordinal = 0; ordinal < replicas; ordinal++) {
    if (named.some((pod) => ordinalOf(set, pod) === ordinal)) continue;
    const wanted = claimsFor(set, ordinal);
    const existing = wanted.map(({ metadata }) =>
      claims.find((claim) => claim.metadata.name === metadata.name),
    );
    if (existing.some((claim) => claim?.metadata.deletionTimestamp)) continue;
    for (const manifest of wanted.filter((_, i) => !existing[i]))
      actions.push({ type: 'create', kind: kinds.PersistentVolumeClaim, object: manifest });
    actions.push({ type: 'create', kind: kinds.Pod, object: podFor(set, ordinal) });
  }

  const running = own.filter(({ metadata }) => !metadata.deletionTimestamp);
  for (const pod of running.filter((each) => ordinalOf(set, each)! >= replicas)) {
    stop(pod);
    if (retention?.whenScaled !== 'Delete') continue;
    const names = claimsFor(set, ordinalOf(set, pod)!).map(({ metadata }) => metadata.name);
    for (const object of claims.filter(({ metadata }) => names.includes(metadata.name)))
      actions.push({ type: 'stop', kind: kinds.PersistentVolumeClaim, object });
  }

  // A rolling update replaces one Pod at a time, and goes no further while a new one is not ready.
  const updated = own.filter((pod) => isUpToDate(set, pod));
  if (updateStrategy?.type !== 'OnDelete' && actions.length === 0 && running.length === own.length) {
    const [last] = own
      .filter((pod) => !updated.includes(pod))
      .filter((pod) => ordinalOf(set, pod)! >= (updateStrategy?.rollingUpdate?.partition ?? 0))
      .sort((a, b) => ordinalOf(set, b)! - ordinalOf(set, a)!);
    if (last && updated.every(isReady)) stop(last);
  }

  const ready = own.filter(isReady).length;
  const currentRevision =
    own.find((pod) => !updated.includes(pod))?.metadata.labels?.[REVISION] ?? revisionOf(set);
  const status = {
    observedGeneration: set.metadata.generation,
    replicas: own.length,
    readyReplicas: ready,
    availableReplicas: ready,
    updatedReplicas: updated.length,
    currentReplicas: own.filter(({ metadata }) => metadata.labels?.[REVISION] === currentRevision).length,
    currentRevision,
    updateRevision: revisionOf(set),
  };
  return [...actions, { type: 'report', kind: kinds.StatefulSet, object: set, status }];
}

export function isUpToDate(set: StatefulSet, pod: Pod): boolean {
  return pod.metadata.labels?.[REVISION] === revisionOf(set);
}

function revisionOf({ spec }: StatefulSet): string {
  return hash('sha256', JSON.stringify(spec?.template)).slice(0, 10);
}

function ordinalOf({ metadata: { name } }: StatefulSet, { metadata }: Pod): number | undefined {
  const suffix = metadata.name.startsWith(`${name}-`) ? metadata.name.slice(name.length + 1) : '';
  return /^\d+$/.test(suffix) ? Number(suffix) : undefined;
}

function ownerOf({ apiVersion, kind, metadata: { name, uid } }: StatefulSet) {
  return { apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true };
}

function claimsFor(set: StatefulSet, ordinal: number) {
  const { volumeClaimTemplates = [], selector, persistentVolumeClaimRetentionPolicy: retention } = set.spec!;
  return volumeClaimTemplates.map(({ metadata, spec }) => ({
    metadata: {
      namespace: set.metadata.namespace,
      name: `${metadata?.name}-${set.metadata.name}-${ordinal}`,
      labels: { ...metadata?.labels, ...selector.matchLabels },
      annotations: metadata?.annotations,
      ownerReferences: retention?.whenDeleted === 'Delete' ? [ownerOf(set)] : undefined,
    },
    spec,
  }));
}

function podFor(set: StatefulSet, ordinal: number) {
  const { template, volumeClaimTemplates = [] } = set.spec!;
  const name = `${set.metadata.name}-${ordinal}`;
  const claimed = volumeClaimTemplates.map(({ metadata }) => ({
    name: metadata?.name,
    persistentVolumeClaim: { claimName: `${metadata?.name}-${name}` },
  }));
  const others = (template.spec?.volumes ?? []).filter((volume) =>
    claimed.every((each) => each.name !== volume.name),
  );
  const labels = {
    ...template.metadata?.labels,
    [REVISION]: revisionOf(set),
    'statefulset.kubernetes.io/pod-name': name,
    'apps.kubernetes.io/pod-index': String(ordinal),
  };
  const { annotations, finalizers } = template.metadata ?? {};
  return {
    metadata: {
      namespace: set.metadata.namespace,
      name,
      labels,
      annotations,
      finalizers,
      ownerReferences: [ownerOf(set)],
    },
    spec: { nodeName: NODE, ...template.spec, volumes: [...claimed, ...others] },
  };
}
