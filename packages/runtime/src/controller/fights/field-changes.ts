import { createHash } from 'node:crypto';
import type { Change } from '../../cache/informer.ts';
import { changedKeys, field, isTooDeep, sameJson } from '../../util/json.ts';
import { isRecord } from '../../util/options.ts';
import { isBookkeeping } from '../caused-by.ts';

const MAX_CHANGES = 32;
const MAX_PATH_LENGTH = 16;

/** Stands for whatever has changed, if a watch of metadata alone does not show it. */
export const CONTENTS = ['*'];

/** One field that a change has set. Only a hash of the value is kept, since it may be large, or a Secret's. */
export interface FieldChange {
  /** Empty for the creation or the removal of the whole object. */
  readonly path: readonly string[];
  readonly hash: string;
}

/** The first few fields that differ between the two versions of a change. */
export function fieldChanges({
  type,
  object,
  previous,
}: Pick<Change, 'type' | 'object' | 'previous'>): FieldChange[] {
  if (type !== 'updated') return [{ path: [], hash: type }];
  const found: FieldChange[] = [];
  function compare(before: unknown, after: unknown, path: string[]): void {
    if (found.length === MAX_CHANGES || isBookkeeping(path)) return;
    const mayDescend = path.length < MAX_PATH_LENGTH;
    if (mayDescend && isRecord(before ?? {}) && isRecord(after ?? {})) {
      const keys = changedKeys(before ?? {}, after ?? {});
      for (const key of keys) compare(field(before, key), field(after, key), [...path, key]);
    } else if (
      mayDescend &&
      Array.isArray(before) &&
      Array.isArray(after) &&
      before.length === after.length
    ) {
      after.forEach((item, i) => sameJson(before[i], item) || compare(before[i], item, [...path, String(i)]));
    } else if (!isTooDeep(after)) {
      found.push({
        path,
        hash: createHash('sha256')
          .update(JSON.stringify(after) ?? '')
          .digest('base64'),
      });
    }
  }
  compare(previous, object, []);
  return found.length > 0 ? found : [{ path: CONTENTS, hash: object.metadata.resourceVersion }];
}
