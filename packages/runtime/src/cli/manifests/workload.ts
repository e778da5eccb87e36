import type { Variable } from './env.ts';
import type { Needs, Site } from './needs.ts';

export const WORKLOAD_KINDS = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  DaemonSet: 'apps/v1',
  Job: 'batch/v1',
};

export interface Workload {
  readonly kind: keyof typeof WORKLOAD_KINDS;
  readonly name: string;
}

export interface Settings extends Site {
  readonly name: string;
  readonly image: string;
  readonly args: readonly string[];
  readonly env: readonly Variable[];
  readonly serviceAccount?: string | undefined;
  readonly replicas?: number | undefined;
  /** Where to mount an emptyDir. */
  readonly volume?: string | undefined;
  readonly workload?: Workload | undefined;
}

/** What stopping may take beyond draining: the last Events, the release of the lease, the exit. */
const STOP_MARGIN_SECONDS = 20;

export function deployment(needs: Needs, settings: Settings): object {
  const { name, namespace, replicas = needs.elects ? 2 : 1 } = settings;
  if (replicas > 1 && !needs.elects)
    throw new Error(`${replicas} replicas would all write at once. Turn on leaderElection, or run one.`);
  const labels = { 'app.kubernetes.io/name': name };
  const apart = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: labels } };
  const spec = {
    ...podBasics(settings),
    terminationGracePeriodSeconds:
      needs.drainTimeoutMs && Math.ceil(needs.drainTimeoutMs / 1000) + STOP_MARGIN_SECONDS,
    topologySpreadConstraints: needs.elects
      ? [{ maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway', ...apart }]
      : undefined,
    containers: [
      {
        ...container(needs, settings),
        startupProbe: probe(needs, '/healthz', 1, 120),
        livenessProbe: probe(needs, '/healthz', 10, 3),
        readinessProbe: probe(needs, '/readyz', 5, 3),
      },
    ],
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace, labels },
    spec: {
      replicas,
      // A rolling update starts the new Pod before it stops the old one. With no Lease, both would reconcile at once.
      strategy: needs.elects ? undefined : { type: 'Recreate' },
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec },
    },
  };
}

/** A partial workload, which serves both as a strategic merge patch and for a server-side apply. */
export function sidecarPatch(needs: Needs, settings: Settings): object {
  const { namespace, workload: { kind, name } = { kind: 'Deployment', name: 'your-application' } } = settings;
  // No readiness probe: an API outage must not take the application out of service.
  const sidecar = {
    ...container(needs, settings),
    restartPolicy: 'Always',
    startupProbe: probe(needs, '/readyz', 1, 300),
    livenessProbe: probe(needs, '/healthz', 10, 3),
  };
  return {
    apiVersion: WORKLOAD_KINDS[kind],
    kind,
    metadata: { name, namespace },
    spec: { template: { spec: { ...podBasics(settings), initContainers: [sidecar] } } },
  };
}

function podBasics({ name, serviceAccount = name, volume }: Settings) {
  return { serviceAccountName: serviceAccount, volumes: volume && [{ name, emptyDir: {} }] };
}

function container({ port, host }: Needs, settings: Settings) {
  if (port === 0 || /^(localhost$|127\.|::1$)/.test(host ?? ''))
    throw new Error(
      "The kubelet could not reach this manager's probes. Give it a fixed 'port', and no 'host'.",
    );
  const { name, image, args, volume, pod } = settings;
  const downward = (pod ? ['name', 'namespace', 'uid'] : ['namespace']).map((field) => ({
    name: `POD_${field.toUpperCase()}`,
    valueFrom: { fieldRef: { fieldPath: `metadata.${field}` } },
  }));
  const env = settings.env.map((variable) =>
    'value' in variable
      ? { name: variable.name, value: literal(variable.value) }
      : { name: variable.name, valueFrom: { secretKeyRef: variable.secretKeyRef } },
  );
  return {
    name,
    image,
    args: args.length > 0 ? args.map(literal) : undefined,
    env: [...downward.filter(({ name }) => !env.some((given) => given.name === name)), ...env],
    // The PodMonitor finds its targets by this name, so that a sidecar needs no label on another's Pod.
    ports: [{ name: 'belay-metrics', containerPort: port }],
    resources: { requests: { cpu: '10m', memory: '96Mi' } },
    volumeMounts: volume && [{ name, mountPath: volume }],
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: {
      runAsNonRoot: true,
      readOnlyRootFilesystem: true,
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
  };
}

function probe({ port }: Needs, path: string, periodSeconds: number, failureThreshold: number) {
  return { httpGet: { path, port }, periodSeconds, timeoutSeconds: 5, failureThreshold };
}

/** The kubelet expands `$(NAME)` and turns `$$` into `$`, so such text is escaped to reach the container as given. */
function literal(text: string): string {
  return text.replace(/\$(?=[$(])/g, '$$$$');
}
