// Helm may create a CRD, and must never change or delete one. Neither of the usual places ensures that:
//   - As an ordinary template, a CRD is part of each revision. A rollback applies the older one, which prunes data.
//   - In crds/, it cannot name the release's namespace for conversion, and Helm 4 applies it over a live one on install.
// So each CRD is a hook, which belongs to no revision, and is rendered only while the cluster lacks it. From then on
// the manager adds what each release needs.
import { field } from '../../../util/json.ts';
import type { Needs } from '../needs.ts';
import { document } from './template.ts';

const ANNOTATIONS = {
  'helm.sh/hook': 'pre-install,pre-upgrade',
  // Argo CD renders a chart with no cluster, and would delete and re-create a Helm hook at each sync.
  'argocd.argoproj.io/hook': 'Skip',
};

/** The advice includes `-n`, or its command would point a CRD's conversion webhook at a Service in `default`. */
export const upgradeAdvice = (namespace: string) =>
  "Add it to the manager's 'crds', or before each upgrade run " +
  `\`belay manifests MODULE --only crds -n ${namespace} | belay install -f -\`.`;

export function crdTemplates({ crds, installs }: Needs, chart: string): string[] {
  return crds.map((crd) => {
    const { name } = crd.metadata;
    const annotations = { ...(field(crd.metadata, 'annotations') as object | undefined), ...ANNOTATIONS };
    const hook = { ...crd, metadata: { ...crd.metadata, annotations } };
    const live = `(lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "${name}")`;
    const create = document(hook, `and .Values.crds.create (not ${live})`);
    return create + keepCheck(name, live) + (installs.includes(name) ? '' : fieldCheck(crd, live, chart));
  });
}

/**
 * An upgrade deletes the objects that the chart no longer has. If an earlier chart had this CRD as an ordinary
 * template, that would delete the CRD and all its objects. So the upgrade fails until the CRD is marked to be kept.
 */
function keepCheck(name: string, live: string): string {
  const problem =
    `The CRD ${name} is part of this release, so the upgrade would delete it and all its objects. ` +
    `First run \`kubectl annotate crd ${name} helm.sh/resource-policy=keep\`.`;
  return `{{- with and .Values.crds.create $.Release.IsUpgrade (${live}.metadata).annotations }}
{{- $sameName := eq (get . "meta.helm.sh/release-name") $.Release.Name }}
{{- $sameNamespace := eq (get . "meta.helm.sh/release-namespace") $.Release.Namespace }}
{{- if and $sameName $sameNamespace (ne (get . "helm.sh/resource-policy") "keep") }}
{{- fail ${JSON.stringify(problem)} }}
{{- end }}
{{- end }}
`;
}

/**
 * Fails the release if the cluster's CRD lacks some of its fields. Helm never updates a CRD, and this one is not in the
 * manager's `crds`, so the API server would silently prune those fields.
 */
function fieldCheck({ metadata, spec }: Needs['crds'][number], live: string, chart: string): string {
  const served = spec.versions.filter((version) => version.served);
  const wanted = Object.fromEntries(
    served.map(({ name, schema }) => [name, fieldsOf(schema!.openAPIV3Schema as Schema)]),
  );
  const problem = `The cluster's CRD ${metadata.name} lacks %s, and Helm never changes a CRD. ${upgradeAdvice('%s')}`;
  return `{{- with and .Values.crds.create ${live} }}
{{- $versions := dict }}
{{- range .spec.versions }}{{ if .served }}{{ $_ := set $versions .name .schema.openAPIV3Schema }}{{ end }}{{ end }}
{{- $wanted := fromJson ${JSON.stringify(JSON.stringify(wanted))} }}
{{- with include "${chart}.missing" (list $wanted (dict "properties" $versions) "") }}
{{- fail (printf ${JSON.stringify(problem)} (splitList " ." . | rest | join ", ") $namespace) }}
{{- end }}
{{- end }}
`;
}

interface Schema {
  readonly properties?: Record<string, Schema>;
  readonly items?: Schema;
  readonly additionalProperties?: Schema | boolean;
}

/** The names of a schema's fields, as a tree. A list or a map has the fields of its items. */
function fieldsOf({ properties = {}, items, additionalProperties }: Schema): object {
  const inner = items ?? additionalProperties;
  if (typeof inner === 'object') return fieldsOf(inner);
  return Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, fieldsOf(schema)]));
}

export const missingFields = (
  chart: string,
) => `{{/* Takes a tree of fields, a schema and its path. Lists the fields that the schema lacks. */}}
{{- define "${chart}.missing" }}
{{- $wanted := index . 0 }}{{ $schema := index . 1 }}{{ $path := index . 2 }}
{{- $inner := $schema.items | default $schema.additionalProperties }}
{{- if kindIs "map" $inner }}{{ include "${chart}.missing" (list $wanted $inner $path) }}
{{- else }}
{{- range $name, $fields := $wanted }}
{{- $found := get ($schema.properties | default dict) $name }}{{ $here := print $path "." $name }}
{{- if kindIs "map" $found }}{{ include "${chart}.missing" (list $fields $found $here) }}{{ else }} {{ $here }}{{ end }}
{{- end }}
{{- end }}
{{- end }}
`;
