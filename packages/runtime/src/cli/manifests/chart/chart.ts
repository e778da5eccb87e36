// The files of a Helm chart: the objects of the plain output, with Helm's values in place of some fields.
import { bindingAdvice } from '../../../rbac/roles.ts';
import type { Needs } from '../needs.ts';
import { toYaml } from '../output.ts';
import { partsOf } from '../parts.ts';
import { labelsOf, METRICS_PORT_NAME, mountedSecretOf, type Settings } from '../workload.ts';
import { crdTemplates, missingFields } from './crds.ts';
import { action, document, NAMESPACE, SET_NAMESPACE, toTemplate, value } from './template.ts';
import { imageOf, mountsCertificate, valueFiles } from './values.ts';

/** `repository:tag@digest`, without the parts that are empty. */
const IMAGE =
  'print (print .repository ":" (.tag | default $.Chart.AppVersion) | trimSuffix ":") "@" (.digest | default "") | trimSuffix "@"';
/** A tag that Helm takes as a chart's version, such as `v1.2.0-rc.0`. No number in it may start with a needless 0. */
const VERSION = /^(?!(?:v?|.*[.-])0\d+(?:[.-]|$))v?(\d+\.\d+\.\d+(?:-[a-z\d-]+(?:\.[a-z\d-]+)*)?)$/i;
const POD_VALUES = ['imagePullSecrets', 'nodeSelector', 'tolerations', 'affinity', 'priorityClassName'];

/** The fields that a value replaces, of whichever kind has them. */
interface Manifest {
  kind: string;
  metadata: object;
  subjects?: [{ name: string }];
  spec: { replicas: unknown; template: { metadata: object; spec: { containers: [{ env: unknown[] }] } } };
}

/** A field that is left out while its value is empty. */
const optional = (path: string) => value('.', `with .Values.${path}`);
const accountOf = ({ name }: Settings) => `.Values.serviceAccount.name | default "${name}"`;

/** Each file's text by its path. A file that this manager does not need is empty. `needs` is for the namespace `NAMESPACE`. */
export function chartFiles(needs: Needs, settings: Settings): Record<string, string> {
  if (needs.sidecar) {
    throw new Error(
      "A sidecar has no chart, because one Helm release cannot patch another's workload. " +
        "Run this without --chart, and copy the roles and the container into the application's own chart.",
    );
  }
  const { name } = settings;
  // Builds every object that some choice of values could need. `withValues` wraps the optional ones in conditions.
  const replicas = Math.max(settings.replicas ?? 0, needs.replicates ? 2 : 1);
  const parts = partsOf(needs, { ...settings, replicas, serviceAccount: undefined });
  const file = (texts: string[]) => (texts.length > 0 ? SET_NAMESPACE + texts.join('') : '');
  const templates = (objects: readonly object[]) => file(objects.map((each) => withValues(each, settings)));
  const advice = bindingAdvice(needs.grants, { ...settings, serviceAccount: action(accountOf(settings)) });

  const { tag } = imageOf(settings.image);
  const version = VERSION.exec(tag)?.[1] ?? '0.1.0';
  const description = `The ${name} controller`;
  return {
    'Chart.yaml': toYaml([{ apiVersion: 'v2', name, description, version, appVersion: tag || undefined }]),
    ...valueFiles(needs, settings),
    'templates/_crds.tpl': needs.crds.length > needs.installs.length ? missingFields(name) : '',
    'templates/crds.yaml': file(crdTemplates(needs, name)),
    'templates/rbac.yaml': templates(parts.rbac),
    'templates/deployment.yaml': templates(parts.workload),
    'templates/webhooks.yaml': templates(parts.webhooks),
    'templates/certificate.yaml': file(mountsCertificate(needs) ? [certificate(needs, settings)] : []),
    'templates/pod-monitor.yaml': file([podMonitor(settings)]),
    'templates/NOTES.txt': file(advice ? [toTemplate(`Note: ${advice}\n`)] : []),
  };
}

function withValues(object: object, settings: Settings): string {
  const manifest = structuredClone(object) as Manifest;
  const account = value(accountOf(settings));
  if (manifest.subjects) manifest.subjects[0].name = account;
  if (manifest.kind === 'PodDisruptionBudget') return document(manifest, 'gt (int .Values.replicaCount) 1');
  if (manifest.kind === 'ServiceAccount') {
    Object.assign(manifest.metadata, { name: account, annotations: optional('serviceAccount.annotations') });
    return document(manifest, '.Values.serviceAccount.create');
  }
  if (manifest.kind === 'Deployment') {
    const { metadata, spec: pod } = manifest.spec.template;
    manifest.spec.replicas = value('.Values.replicaCount');
    Object.assign(metadata, {
      labels: labelsWith('podLabels', settings),
      annotations: optional('podAnnotations'),
    });
    Object.assign(
      pod,
      { serviceAccountName: account },
      ...POD_VALUES.map((key) => ({ [key]: optional(key) })),
    );
    Object.assign(pod.containers[0], {
      image: value(IMAGE, 'with .Values.image'),
      imagePullPolicy: optional('image.pullPolicy'),
      resources: optional('resources'),
      env: [...pod.containers[0].env, value('.', 'range .Values.extraEnv')],
    });
  }
  return document(manifest);
}

function labelsWith(path: string, settings: Settings): string {
  const own = Object.entries(labelsOf(settings)).flat();
  return value(`merge (dict "${own.join('" "')}") (.Values.${path} | default dict)`);
}

function podMonitor(settings: Settings): string {
  const metadata = {
    name: settings.name,
    namespace: NAMESPACE,
    labels: labelsWith('podMonitor.labels', settings),
  };
  const endpoint = {
    port: METRICS_PORT_NAME,
    path: '/metrics',
    interval: value('.Values.podMonitor.interval'),
  };
  const spec = { selector: { matchLabels: labelsOf(settings) }, podMetricsEndpoints: [endpoint] };
  const monitor = { apiVersion: 'monitoring.coreos.com/v1', kind: 'PodMonitor', metadata, spec };
  return document(monitor, '.Values.podMonitor.enabled');
}

function certificate(needs: Needs, settings: Settings): string {
  const { serviceName } = needs.webhooks!.site;
  const metadata = { name: serviceName, namespace: NAMESPACE, labels: labelsOf(settings) };
  const spec = {
    secretName: mountedSecretOf(needs),
    dnsNames: [`${serviceName}.${NAMESPACE}.svc`],
    issuerRef: value('.Values.certManager.issuerRef'),
  };
  const manifest = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate', metadata, spec };
  return document(manifest, '(.Values.certManager).issuerRef');
}
