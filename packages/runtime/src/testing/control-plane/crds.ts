import { createClient } from '../../client/client.ts';
import type { Resource } from '../../crd/resource.ts';
import { readCrds, type FoundCrd } from '../../install/files/crd-files.ts';
import { prepareInstall } from '../../install/plan.ts';

/** The CRDs of resources, and those in files or folders. */
export async function gatherCrds(sources: readonly (string | Resource)[]): Promise<FoundCrd[]> {
  const fromFiles = await readCrds(sources.filter((source) => typeof source === 'string'));
  const resources = sources.filter((source) => typeof source !== 'string');
  return [...fromFiles, ...resources.map(({ crd, kind }) => ({ manifest: crd, origin: kind }))];
}

/** Resolves once the server serves every one of the kinds. */
export async function installCrds(kubeconfig: string, crds: readonly FoundCrd[]): Promise<void> {
  using client = createClient({ kubeconfig });
  const manifests = crds.map(({ manifest }) => withoutConversionService(manifest));
  await (await prepareInstall(client, manifests, { origins: crds.map(({ origin }) => origin) })).apply();
}

/**
 * With no node, a Service has no Pods, so a conversion webhook behind one never answers. Every request that needs a
 * conversion would fail, and that can stall the garbage collector. Without the webhook, the server only changes
 * apiVersion.
 */
export function withoutConversionService(crd: Resource['crd']): Resource['crd'] {
  const { conversion, ...spec } = crd.spec;
  return conversion?.webhook?.clientConfig?.service ? { ...crd, spec } : crd;
}
