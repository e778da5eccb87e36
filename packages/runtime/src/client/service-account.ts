// The server copies a Pod template's `serviceAccountName` to the deprecated `serviceAccount`, and back if the former is
// missing. So when a manifest drops the name, the Pods would keep the account's rights unless the copy is cleared too.
import { removedByApply, type Takeover } from '../model/managed-fields.ts';
import type { KubeObject } from '../model/objects.ts';
import { field, sameJson, valueAt, withValue, type Path } from '../util/json.ts';
import type { Fields } from './patches.ts';

const POD_SPECS = [
  ['spec', 'template', 'spec'],
  ['spec', 'jobTemplate', 'spec', 'template', 'spec'],
];

/** The path of the copy, if the takeover and then an apply of `manifest` would remove the name. */
export function staleAccountCopy(live: KubeObject, manifest: Fields, takeover: Takeover): Path | undefined {
  const path = POD_SPECS.find((each) => field(valueAt(live, each), 'serviceAccount'));
  const stated = path && valueAt(manifest, path);
  if (!stated || field(stated, 'serviceAccountName') || field(stated, 'serviceAccount')) return undefined;
  const name = [...path, 'serviceAccountName'];
  const isDropped = removedByApply(live, manifest, takeover).some((removed) => sameJson(removed.path, name));
  return isDropped ? [...path, 'serviceAccount'] : undefined;
}

/** Nobody owns the copy, so leaving it out of an apply does not remove it. It has to be stated as empty. */
export function withAccountCleared(live: KubeObject, manifest: Fields, takeover: Takeover): Fields {
  const copy = staleAccountCopy(live, manifest, takeover);
  return copy ? (withValue(manifest, copy, '') as Fields) : manifest;
}
