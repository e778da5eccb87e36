import { field } from '../../util/json.ts';
import type { KubeObject } from '../objects.ts';
import { below, entriesOf, memberFor, type FieldAt } from './field-set.ts';

/** Whether some manager is on record as having set this very field. Owning an atomic list around it does not count. */
export function isOwned(object: KubeObject, path: FieldAt['path']): boolean {
  return entriesOf(object).some(({ apiVersion, fieldsV1 }) => {
    let set = apiVersion === object.apiVersion ? fieldsV1 : undefined;
    let value: unknown = object;
    for (const key of path) {
      if (!set) return false;
      value = typeof key === 'string' ? field(value, key) : (value as unknown[])[key];
      set = typeof key === 'string' ? below(set, key) : set[memberFor(set, value) ?? ''];
    }
    return set !== undefined;
  });
}
