import { createClient, type ClientOptions } from '../../client/client.ts';
import type { FoundCrd } from '../../install/files/crd-files.ts';
import { kinds } from '../../model/kinds.ts';

/** CRDs of a cluster: at least those that `names` select, and with no names, all. */
export async function fetchCrds(names: readonly string[], options: ClientOptions): Promise<FoundCrd[]> {
  const client = createClient(options);
  try {
    // All of a cluster's CRDs can be tens of megabytes, so they are listed only if a name is not that of a CRD.
    const named = await Promise.all(
      [...new Set(names)].map((name) => client.get(kinds.CustomResourceDefinition, { name })),
    );
    const found = named.filter((handle) => handle !== undefined);
    const handles =
      names.length > 0 && found.length === named.length
        ? found
        : await client.list(kinds.CustomResourceDefinition);
    return handles.map(({ object, name }) => ({ manifest: object, origin: `the cluster's CRD ${name}` }));
  } finally {
    client.close();
  }
}
