// Turns manifests as people have them into targets: checked, copied, placed by discovery, and in order.
import { servedResources, type ServedResource } from '../api/discovery.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { parse, stringify } from '../util/exact-json.ts';
import { deepFreeze, field, sameJson } from '../util/json.ts';
import { groupOf, kindRules, type Kind } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import { keyOf, type ObjectName } from '../model/objects.ts';
import { isRecord, listOf, show, string } from '../util/options.ts';
import { applicable } from '../client/apply.ts';
import type { Fields } from '../client/patches.ts';
import { signalOf, type Caller } from '../client/caller.ts';
import type { Crd } from './established.ts';
import { withoutBookkeeping } from './view.ts';

export interface Target extends ObjectName {
  readonly kind: Kind;
  readonly manifest: Fields;
  /** Where the manifest came from, for errors. */
  readonly origin: string;
  /** The name of the CRD in this bundle that defines the kind, if any. */
  readonly definedBy: string | undefined;
}

type Named = Fields & { apiVersion: string; kind: string; metadata: { name: string; namespace?: string } };
type Typed = Pick<Kind, 'apiVersion' | 'kind'>;

export const isCrd = ({ apiVersion, kind }: Typed) =>
  apiVersion === kinds.CustomResourceDefinition.apiVersion && kind === 'CustomResourceDefinition';
export const isNamespace = ({ apiVersion, kind }: Typed) => apiVersion === 'v1' && kind === 'Namespace';
export const labelOf = (kind: string, name: ObjectName) => `${kind} ${keyOf(name)}`;

export async function toTargets(
  caller: Caller,
  manifests: readonly unknown[],
  defaultNamespace: string,
  origins: readonly string[] = [],
): Promise<Target[]> {
  const originOf = (index: number) => origins[index] ?? `manifests[${index}]`;
  const checked = manifests.map((manifest, index) => check(manifest, originOf(index)));
  const crds = checked.filter(isCrd) as unknown as Crd[];
  const discovered = new Map<string, ServedResource[]>();
  const targets = new Map<string, Target>();

  for (const [index, given] of checked.entries()) {
    const origin = originOf(index);
    const { apiVersion, metadata } = given;
    const crd = crds.find(({ spec }) => spec.group === groupOf(given) && spec.names.kind === given.kind);
    if (!crd && !discovered.has(apiVersion))
      discovered.set(apiVersion, await servedResources(caller.connection, apiVersion, signalOf(caller)));
    const served = crd ? resourcesOf(crd, apiVersion) : discovered.get(apiVersion)!;
    const kind = kindOf(given, served, origin);

    const namespace = kind.namespaced ? metadata.namespace || defaultNamespace : undefined;
    const { status, ...fields } = withoutBookkeeping(given);
    const keepsStatus = !served.some(({ name }) => name === `${kind.plural}/status`);
    const placed = { ...fields, metadata: { ...fields.metadata, namespace }, ...(keepsStatus && { status }) };
    // A private copy: what was approved must not change when the caller's object does.
    const manifest = deepFreeze(parse(stringify(applicable('install', kind, placed), given)) as Fields);
    const target = { kind, namespace, name: metadata.name, manifest, origin, definedBy: crd?.metadata.name };

    const id = `${groupOf(kind)}/${labelOf(kind.kind, target)}`;
    const twin = targets.get(id);
    if (!twin) targets.set(id, target);
    else if (!sameJson(twin.manifest, manifest))
      refuse(
        origin,
        `${labelOf(kind.kind, target)} is also at ${twin.origin}, and differs. Keep one of them`,
      );
  }
  const rank = ({ kind }: Target) => (isNamespace(kind) ? 0 : isCrd(kind) ? 1 : 2);
  return [...targets.values()].sort((a, b) => rank(a) - rank(b));
}

function refuse(origin: string, problem: string): never {
  throw new BelayError('BELAY_INSTALL', `${origin}: ${problem}.`);
}

function check(manifest: unknown, origin: string): Named {
  if (!isRecord(manifest)) refuse(origin, 'a manifest must be an object with apiVersion, kind and metadata');
  if (isRecord(manifest['crd']) && 'plural' in manifest) refuse(origin, 'this is a kind. Pass its .crd');
  for (const key of ['apiVersion', 'kind'] as const) {
    if (!kindRules[key].test(manifest[key])) refuse(origin, `'${key}' must be ${kindRules[key].expected}`);
  }
  if (manifest['kind'] === 'Kustomization' && groupOf(manifest as Named) === 'kustomize.config.k8s.io')
    refuse(origin, 'this is a kustomization. Install the output of `kubectl kustomize`');
  const { name, namespace, generateName, finalizers } = (manifest['metadata'] ?? {}) as Fields['metadata'];
  if (!name && generateName)
    refuse(origin, 'generateName would make another object on every run. Set metadata.name');
  if (!name) refuse(origin, 'metadata.name is missing');
  for (const [key, value] of Object.entries({ name, namespace: namespace ?? '' })) {
    if (typeof value !== 'string') refuse(origin, `metadata.${key} must be a string; quote it`);
    if (/^\.\.?$|[/%]/.test(value)) refuse(origin, `${show(value)} cannot be a ${key}`);
  }
  if (!listOf(string).test(finalizers ?? [])) refuse(origin, 'metadata.finalizers must be a list of strings');

  const named = manifest as Named;
  if (named.apiVersion === 'v1' && named.kind === 'Secret') checkSecret(named, origin);
  if (isCrd(named)) checkCrd(named, origin);
  try {
    stringify(named);
  } catch (error) {
    refuse(origin, `this is not JSON: ${messageOf(error).split('\n')[0]}`);
  }
  return named;
}

/** A slip such as `{ password:hunter2 }` turns a value into a key, which the server would quote. */
function checkSecret(secret: Named, origin: string): void {
  const known = ['apiVersion', 'kind', 'metadata', 'type', 'immutable', 'data', 'stringData'];
  if (Object.keys(secret).some((key) => !known.includes(key)))
    refuse(origin, `a Secret has only ${known.join(', ')}. Check the spelling and the indentation`);
  if (typeof (secret['type'] ?? '') !== 'string' || typeof (secret['immutable'] ?? false) !== 'boolean')
    refuse(origin, "a Secret's type must be a string, and immutable must be true or false");
  for (const part of ['data', 'stringData']) {
    const values = secret[part] ?? {};
    const isEntry = ([key, value]: [string, unknown]) => /^[\w.-]+$/.test(key) && typeof value === 'string';
    if (!isRecord(values) || !Object.entries(values).every(isEntry)) {
      refuse(
        origin,
        `a Secret's ${part} must map keys of letters, digits, '-', '_' and '.' to strings. ` +
          'Quote numbers, booleans and empty values',
      );
    }
  }
}

/** The server validates a CRD. These fields are checked here because the plan reads them before the server sees it. */
function checkCrd({ spec }: Named, origin: string): void {
  const versions = field(spec, 'versions');
  const hasPlural = kindRules.plural.test(field(field(spec, 'names'), 'plural'));
  if (!hasPlural || !Array.isArray(versions) || !versions.every(isRecord))
    refuse(
      origin,
      'a CustomResourceDefinition needs a lower-case spec.names.plural and a list of spec.versions',
    );
}

/** What discovery will say once this CRD is installed. */
function resourcesOf({ spec }: Crd, apiVersion: string): ServedResource[] {
  const version = spec.versions.find(({ name, served }) => served && `${spec.group}/${name}` === apiVersion);
  const main = { name: spec.names.plural, kind: spec.names.kind, namespaced: spec.scope === 'Namespaced' };
  if (!version) return [];
  return version.subresources?.status ? [main, { ...main, name: `${main.name}/status` }] : [main];
}

function kindOf({ apiVersion, kind }: Named, served: ServedResource[], origin: string): Kind {
  const resources = served.filter(({ name }) => !name.includes('/'));
  const found = resources.find((resource) => resource.kind === kind);
  if (found) return { apiVersion, kind, plural: found.name, namespaced: found.namespaced };
  const meant = [...resources.map((resource) => ({ ...resource, apiVersion })), ...Object.values(kinds)].find(
    (other) =>
      other.kind.toLowerCase() === kind.toLowerCase() &&
      (other.kind !== kind || other.apiVersion !== apiVersion),
  );
  const fix = meant ? `Try ${meant.kind} in ${meant.apiVersion}` : 'Check both, or add its CRD to the bundle';
  return refuse(origin, `the server has no kind ${kind} in ${apiVersion}. ${fix}`);
}
