// Reads CustomResourceDefinitions from files, for `belay types`, `belay compare-crds`, `belay dev` and the test kit.
import type { Resource } from '../../crd/resource.ts';
import { BelayError } from '../../model/errors.ts';
import { kindRules } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import { field, sameJson } from '../../util/json.ts';
import * as is from '../../util/options.ts';
import { readManifests } from './manifest-files.ts';
import type { Found } from './manifest-text.ts';

export interface FoundCrd extends Found {
  readonly manifest: Resource['crd'];
}

const { apiVersion: API_VERSION, kind: KIND } = kinds.CustomResourceDefinition;
const API_GROUP = 'apiextensions.k8s.io';

/**
 * The CRDs in these files, folders or `-` (standard input), each once, with its `file:line`.
 *
 * Projects publish their CRDs in one bundle with their Deployments and Roles, or in a folder with a kustomization, so
 * other objects are passed over. But a path that holds no CRD at all was given by mistake, and is an error.
 */
export async function readCrds(paths: readonly string[], recursive = false): Promise<FoundCrd[]> {
  const byName = new Map<string, FoundCrd>();
  for (const path of new Set(paths)) {
    const objects = await readManifests([path], recursive);
    const crds = objects.filter(isMeantAsCrd);
    if (crds.length === 0) refuseOther(objects[0]!);

    for (const found of crds.map(checked)) {
      const { name } = found.manifest.metadata;
      const twin = byName.get(name);
      if (!twin) byName.set(name, found);
      else if (!sameJson(twin.manifest.spec, found.manifest.spec))
        refuse(found.origin, `the CRD ${name} is also at ${twin.origin}, and differs. Keep one of them`);
    }
  }
  return [...byName.values()];
}

/** Either field will do, so that a CRD with a typo in the other one is reported and not passed over. */
function isMeantAsCrd({ manifest }: Found): boolean {
  const apiVersion = field(manifest, 'apiVersion');
  return (
    field(manifest, 'kind') === KIND || (typeof apiVersion === 'string' && apiVersion.startsWith(API_GROUP))
  );
}

function refuseOther({ manifest, origin }: Found): never {
  const kind = field(manifest, 'kind');
  if (kind === 'Kustomization')
    refuse(origin, `this is a kustomization, not a ${KIND}. Give the output of \`kubectl kustomize\``);
  const what = kindRules.kind.test(kind) ? `is of kind ${kind as string}` : 'has no kind';
  refuse(
    origin,
    `this object ${what}, and is not a ${KIND}. Give the file that defines the kind; ` +
      '`kubectl get crd NAME -o yaml` prints one from a cluster',
  );
}

const aVersionList: is.Rule = {
  test: (value) => Array.isArray(value) && value.length > 0,
  expected: 'a list of at least one version',
};

/** Checks what is read without a server's help. The server checks the rest when the CRD is installed. */
function checked({ manifest, origin }: Found): FoundCrd {
  if (field(manifest, 'apiVersion') === `${API_GROUP}/v1beta1`) {
    refuse(
      origin,
      `this CRD is written for ${API_GROUP}/v1beta1, which Kubernetes removed in 1.22. Take the ${API_VERSION} CRD ` +
        'from a newer release of its project, or convert it: spec.validation becomes spec.versions[].schema',
    );
  }
  const demand = (path: string, rule: is.Rule, from: unknown = manifest, prefix = '') => {
    const value = path.split('.').reduce(field, from);
    if (rule.test(value)) return value;
    const found = value === undefined ? 'but it is missing' : `not ${is.show(value)}`;
    return refuse(origin, `a CRD's ${prefix}${path} must be ${rule.expected}, ${found}`);
  };
  demand('apiVersion', is.oneOf(API_VERSION));
  demand('kind', is.oneOf(KIND));
  const group = demand('spec.group', is.matching(/^[a-z0-9][a-z0-9.-]*$/, "such as 'example.com'"));
  const plural = demand('spec.names.plural', kindRules.plural);
  demand('spec.names.kind', kindRules.kind);
  demand('metadata.name', is.oneOf(`${plural as string}.${group as string}`));
  demand('spec.scope', is.oneOf('Namespaced', 'Cluster'));
  for (const [index, version] of (demand('spec.versions', aVersionList) as unknown[]).entries()) {
    const prefix = `spec.versions[${index}].`;
    demand('name', is.matching(/^[a-z][a-z0-9-]*$/, "such as 'v1'"), version, prefix);
    demand('schema.openAPIV3Schema', is.object, version, prefix);
  }
  return { manifest: manifest as FoundCrd['manifest'], origin };
}

function refuse(origin: string, problem: string): never {
  throw new BelayError('BELAY_INSTALL', `${origin}: ${problem}.`);
}
