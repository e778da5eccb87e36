// `initialOnly`: fields that an existing child keeps, whatever its manifest says.
import type { Fields } from '../../../client/patches.ts';
import { isLeftToOthers, livePathOf, type Takeover } from '../../../model/managed-fields.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { fromPointer, sameJson, valueAt, without, withValue, type Path } from '../../../util/json.ts';

/**
 * Puts the live value at each pointer of `initialOnly`. Leaving the field out would not do: while it is ours, that
 * removes it, and eight replicas become one. Given the apply's `takeover`, a field that another writer has by now is left
 * out after all, so that their changes cost no write.
 */
export function withLiveValues(
  live: KubeObject,
  manifest: Fields,
  pointers: readonly string[] = [],
  takeover?: Takeover,
): Fields {
  let fields: unknown = manifest;
  const omitted: Path[] = [];
  for (const pointer of pointers) {
    // By now a Secret's `stringData` has been moved to `data`.
    const path = fromPointer(live.kind === 'Secret' ? pointer.replace(/^\/stringData\b/, '/data') : pointer);
    const livePath = livePathOf(path, manifest, live);
    // The field is in a list item that is only now being added, so this is its creation.
    if (!livePath) continue;
    const value = valueAt(live, livePath);
    if (value === undefined || (takeover && isLeftToOthers(live, livePath, takeover))) omitted.push(path);
    else fields = withValue(fields, path, value);
  }
  return withoutEmptied(fields, omitted, live) as Fields;
}

/** Also leaves out a map that held nothing else. Stated as `{}`, it would never look applied beside others' keys. */
function withoutEmptied(fields: unknown, paths: readonly Path[], live: KubeObject): unknown {
  const rest = without(fields, paths);
  const emptied = paths
    .map((path) => path.slice(0, -1))
    .filter((parent) => parent.length > 0 && sameJson(valueAt(rest, parent), {}) && valueAt(live, parent));
  return emptied.length > 0 ? withoutEmptied(rest, emptied, live) : rest;
}
