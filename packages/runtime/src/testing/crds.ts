import type { Logger } from 'pino';
import type { Caller } from '../client/caller.ts';
import type { Resource } from '../crd/resource.ts';
import { installCrds } from '../manager/crds.ts';
import { aResource, type Kind } from '../model/kind.ts';
import { field } from '../util/json.ts';
import { getOrCreate } from '../util/maps.ts';
import * as is from '../util/options.ts';
import { gatherCrds, withoutConversionService } from './control-plane/crds.ts';

/** Installs the CRD of anything that has one, such as a kind from `defineResource`, and passes over other kinds. */
export type Install = (kind: unknown) => Promise<void>;

export const aCrdList = is.listOf(
  is.either(aResource, { ...is.text, expected: 'the path of a file or folder' }),
);

/** Each CRD is installed once. It stays, as other tests on the server may use it. */
export function installer(caller: Caller, log: Logger): Install {
  const installed = new Map<unknown, Promise<void>>();
  const options = { onlyMissing: false, signal: new AbortController().signal, log };
  return async (kind) => {
    const name = ['crd', 'metadata', 'name'].reduce(field, kind);
    if (name)
      await getOrCreate(installed, name, () =>
        installCrds(caller, [kind as Kind & { crd: object }], options),
      );
  };
}

export async function installCrdList(list: readonly (string | Kind)[], install: Install): Promise<void> {
  const found = await gatherCrds(list as readonly (string | Resource)[]);
  await Promise.all(found.map(({ manifest }) => install({ crd: withoutConversionService(manifest) })));
}
