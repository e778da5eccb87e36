// The statuses that the stand-ins write: what the kubelet and the built-in controllers would report in the end.
import type { ObjectOf } from '../../../model/kind.ts';
import type { kinds } from '../../../model/kinds.ts';
import type { WorkloadOutcome } from '../contract.ts';

export type Pod = ObjectOf<typeof kinds.Pod>;
export type Claim = ObjectOf<typeof kinds.PersistentVolumeClaim>;
export type Deployment = ObjectOf<typeof kinds.Deployment>;
export type StatefulSet = ObjectOf<typeof kinds.StatefulSet>;
export type Job = ObjectOf<typeof kinds.Job>;

function condition(type: string, holds: boolean, reason?: string) {
  return { type, status: holds ? 'True' : 'False', reason };
}

export function deploymentStatus({ metadata, spec }: Deployment, outcome: WorkloadOutcome): object {
  const replicas = spec?.replicas ?? 1;
  const ready = outcome === 'ready' ? replicas : 0;
  const progress = {
    ready: 'NewReplicaSetAvailable',
    pending: 'ReplicaSetUpdated',
    failed: 'ProgressDeadlineExceeded',
  }[outcome];
  const available = ready === replicas;
  return {
    observedGeneration: metadata.generation,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    unavailableReplicas: replicas - ready,
    conditions: [
      condition(
        'Available',
        available,
        available ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
      ),
      condition('Progressing', outcome !== 'failed', progress),
    ],
  };
}

/** Undefined for a Job that is suspended or has finished, whose status the server no longer lets anyone change. */
export function jobStatus({ metadata, spec, status }: Job, outcome: WorkloadOutcome): object | undefined {
  const finished = status?.conditions?.some(({ type }) => type === 'Complete' || type === 'Failed');
  if (finished || spec?.suspend) return undefined;
  const startTime = status?.startTime ?? metadata.creationTimestamp;
  if (outcome === 'pending') return { startTime, active: 1 };
  // The server demands the interim condition beside the final one.
  if (outcome === 'failed') {
    const conditions = ['FailureTarget', 'Failed'].map((type) =>
      condition(type, true, 'BackoffLimitExceeded'),
    );
    return { startTime, active: 0, failed: (spec?.backoffLimit ?? 0) + 1, conditions };
  }
  const conditions = ['SuccessCriteriaMet', 'Complete'].map((type) =>
    condition(type, true, 'CompletionsReached'),
  );
  return { startTime, completionTime: startTime, active: 0, succeeded: spec?.completions ?? 1, conditions };
}

export function podStatus({ metadata, spec, status }: Pod, outcome: WorkloadOutcome): object | undefined {
  if (status?.phase === 'Succeeded' || status?.phase === 'Failed') return undefined;
  const ready = outcome === 'ready';
  const ends = outcome === 'failed' && spec?.restartPolicy === 'Never';
  const state = ready
    ? { running: { startedAt: metadata.creationTimestamp } }
    : ends
      ? { terminated: { exitCode: 1, reason: 'Error' } }
      : { waiting: { reason: outcome === 'failed' ? 'CrashLoopBackOff' : 'ContainerCreating' } };
  return {
    phase: ends ? 'Failed' : outcome === 'pending' ? 'Pending' : 'Running',
    conditions: [
      condition('PodScheduled', true),
      condition('ContainersReady', ready),
      condition('Ready', ready),
    ],
    containerStatuses: spec?.containers.map(({ name, image }) => ({ name, image, ready, state })),
  };
}

/** A claim binds at once, and grows at once. */
export function claimStatus({ spec }: Claim): object {
  return { phase: 'Bound', accessModes: spec?.accessModes, capacity: spec?.resources?.requests };
}

export function isReady({ metadata, status }: Pod): boolean {
  const ready = status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');
  return ready === true && !metadata.deletionTimestamp;
}
