import { DEFAULT_DRAIN_MS } from '../../manager/controllers.ts';
import { LAST_CALLS_MS } from '../../webhooks/server.ts';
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
export const WEBHOOK_PORT_NAME = 'belay-webhooks';
export const METRICS_PORT_NAME = 'belay-metrics';
export const RESOURCES = { requests: { cpu: '10m', memory: '96Mi' } };
const CERTIFICATE_VOLUME = 'webhook-certificate';

export const labelsOf = ({ name }: Settings) => ({ 'app.kubernetes.io/name': name });
export const replicasOf = (needs: Needs, { replicas }: Settings) => replicas ?? (needs.replicates ? 2 : 1);
export const mountedSecretOf = ({ webhooks }: Needs) => `${webhooks?.site.secretName}-tls`;
export const isLoopback = (host = '') => /^(localhost$|127\.|::1$)/.test(host);

export function deployment(needs: Needs, settings: Settings): object {
  const { name, namespace } = settings;
  const replicas = replicasOf(needs, settings);
  if (replicas > 1 && !needs.replicates)
    throw new Error(`${replicas} replicas would all write at once. Turn on leaderElection, or run one.`);
  const labels = labelsOf(settings);
  const apart = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: labels } };
  const spec = {
    ...podBasics(needs, settings),
    terminationGracePeriodSeconds: graceSeconds(needs),
    topologySpreadConstraints: needs.replicates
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
      strategy: strategyOf(needs),
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec },
    },
  };
}

function strategyOf({ replicates, webhooks }: Needs) {
  // A rolling update starts the new Pod before it stops the old one. With no Lease, both would reconcile at once.
  if (!replicates) return { type: 'Recreate' };
  return webhooks && { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } };
}

/** The webhooks' delay runs beside the controllers' drain, and their last calls come after both. */
function graceSeconds({ drainTimeoutMs, webhooks }: Needs): number | undefined {
  const stoppingMs = webhooks
    ? Math.max(drainTimeoutMs ?? DEFAULT_DRAIN_MS, webhooks.shutdownDelayMs) + LAST_CALLS_MS
    : drainTimeoutMs;
  return stoppingMs && Math.ceil(stoppingMs / 1000) + STOP_MARGIN_SECONDS;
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
    spec: { template: { spec: { ...podBasics(needs, settings), initContainers: [sidecar] } } },
  };
}

function podBasics(needs: Needs, settings: Settings) {
  const { name, serviceAccount = name } = settings;
  const volumes = volumesOf(needs, settings)?.map(({ mountPath, ...volume }) => volume);
  return { serviceAccountName: serviceAccount, volumes };
}

function volumesOf(needs: Needs, { name, volume }: Settings) {
  const { webhooks } = needs;
  const secret = { secretName: mountedSecretOf(needs) };
  const volumes = [
    ...(volume ? [{ name, mountPath: volume, emptyDir: {} }] : []),
    ...(webhooks?.directory ? [{ name: CERTIFICATE_VOLUME, mountPath: webhooks.directory, secret }] : []),
  ];
  return volumes.length > 0 ? volumes : undefined;
}

function container(needs: Needs, settings: Settings) {
  const { port, host, webhooks } = needs;
  if (port === 0 || isLoopback(host))
    throw new Error(
      "The kubelet could not reach this manager's probes. Give it a fixed 'port', and no 'host'.",
    );
  const { name, image, args, pod } = settings;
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
    ports: [
      { name: METRICS_PORT_NAME, containerPort: port },
      ...(webhooks ? [{ name: WEBHOOK_PORT_NAME, containerPort: webhooks.port }] : []),
    ],
    resources: RESOURCES,
    volumeMounts: volumesOf(needs, settings)?.map(({ name, mountPath }) => ({ name, mountPath })),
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
