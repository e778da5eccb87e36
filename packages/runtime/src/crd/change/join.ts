// Joins a live CRD with the one that a release wants, so that the release gets what it adds and nothing is taken away.
import { sameJson } from '../../util/json.ts';
import type { Structural } from '../schema.ts';
import { without } from './checks.ts';
import type { Conversion, CrdSpec, CrdVersion } from './contract.ts';
import { joinSchemas } from './join-schemas.ts';
import { hasWebhook, storageOf } from './shape.ts';

/** Either a spec that serves both, or the reasons why there is none. */
type Joined = { readonly spec: CrdSpec } | { readonly conflicts: readonly string[] };

export function joinCrds(live: CrdSpec, wanted: CrdSpec): Joined {
  const conflicts = new Set<string>();
  if (live.scope !== wanted.scope)
    conflicts.add(`the scope is ${live.scope} in the cluster, and ${wanted.scope} in this release`);
  if (live.names.kind !== wanted.names.kind)
    conflicts.add(`the kind is ${live.names.kind} in the cluster, and ${wanted.names.kind} in this release`);
  const joinAs = (label: string) => (old: Structural, next: Structural) => {
    const joined = joinSchemas(old, next);
    for (const conflict of joined.conflicts) conflicts.add(`${label} ${conflict}`);
    return joined.schema;
  };

  const kept = without(live.versions, wanted.versions, ({ name }) => name);
  // If the cluster has a version that this release lacks, this may be a rollback. The stored version then stays as it
  // is, since this release's version may hold fewer fields.
  const storage = storageOf(kept.length > 0 ? live : wanted).name;
  const conversion = joinConversion(live, wanted, kept.length > 0);
  let versions = [...wanted.versions, ...kept].map((next): CrdVersion => {
    const old = live.versions.find(({ name }) => name === next.name);
    const version = old && old !== next ? joinVersion(old, next, joinAs(next.name)) : next;
    return { ...version, storage: next.name === storage };
  });

  // Without a webhook, all versions are one object under several schemas. A write through one of them loses the fields
  // that it lacks, and so does storing in it. So when the two sides differ in their versions, all get one schema.
  const isInUse = (version: CrdVersion) => version.served || version.storage;
  const inUse = (spec: CrdSpec) => spec.versions.filter(isInUse).map(({ name }) => name);
  const differ =
    !sameJson(inUse(live).toSorted(), inUse(wanted).toSorted()) || storage !== storageOf(live).name;
  if (differ && conversion?.strategy !== 'Webhook' && conflicts.size === 0) {
    const all = [storageOf(live), ...live.versions.filter(isInUse), ...wanted.versions.filter(isInUse)];
    const label = [...new Set(all.map(({ name }) => name))].join(' and ');
    const schemas = [...new Set(all)].map(schemaOf);
    const schema = {
      openAPIV3Schema: schemas.reduce(joinAs(`without a conversion webhook between ${label},`)),
    };
    versions = versions.map((version) => (isInUse(version) ? { ...version, schema } : version));
  }

  if (conflicts.size > 0) return { conflicts: [...conflicts] };
  const legacy = live.preserveUnknownFields && { preserveUnknownFields: true };
  return { spec: { ...wanted, versions, ...(conversion && { conversion }), ...legacy } };
}

function schemaOf({ schema }: CrdVersion): Structural {
  return schema?.openAPIV3Schema ?? { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
}

function joinVersion(
  live: CrdVersion,
  wanted: CrdVersion,
  join: (live: Structural, wanted: Structural) => Structural,
): CrdVersion {
  const selectable = wanted.selectableFields ?? [];
  const keptSelectable = without(live.selectableFields ?? [], selectable);
  return {
    ...wanted,
    served: live.served || wanted.served,
    schema: { openAPIV3Schema: join(schemaOf(live), schemaOf(wanted)) },
    // Without the status subresource, a write of the whole object would replace its status too.
    ...(live.subresources && { subresources: { ...live.subresources, ...wanted.subresources } }),
    ...(keptSelectable.length > 0 && { selectableFields: [...selectable, ...keptSelectable] }),
  };
}

function joinConversion(live: CrdSpec, wanted: CrdSpec, keepsVersions: boolean): Conversion | undefined {
  if (!hasWebhook(live)) return wanted.conversion;
  if (!hasWebhook(wanted)) return live.conversion;
  // Another endpoint would be asked for versions that it does not know.
  if (!isSameEndpoint(live, wanted)) return keepsVersions ? live.conversion : wanted.conversion;
  // A certificate manager may have put the CA in.
  const { caBundle } = live.conversion?.webhook?.clientConfig ?? {};
  const { webhook } = wanted.conversion!;
  const clientConfig = { ...(caBundle && { caBundle }), ...webhook?.clientConfig };
  return { ...wanted.conversion!, webhook: { ...webhook, clientConfig } };
}

/** Whether two CRDs with a conversion webhook call the same one. */
export function isSameEndpoint(...crds: [CrdSpec, CrdSpec]): boolean {
  const [a, b] = crds.map(({ conversion }) => conversion?.webhook?.clientConfig);
  // The server fills in the Service's port.
  return a?.url === b?.url && sameJson({ port: 443, ...a?.service }, { port: 443, ...b?.service });
}
