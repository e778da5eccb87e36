import type { Selection } from '../api/objects.ts';
import { kindId, type Kind } from '../model/kind.ts';
import type { ObjectName } from '../model/objects.ts';

/** Which objects one informer holds. */
export interface WatchSpec extends Selection {
  /** Set for the watch of a single object, whose field selector says the same. */
  readonly name?: string | undefined;
  /** Keeps only the objects that are being deleted. */
  readonly terminatingOnly?: boolean;
}

export function singleObject(kind: Kind, { namespace, name }: ObjectName): WatchSpec {
  return { kind, namespace, name, fieldSelector: `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` };
}

/** Equal for two specs that one informer can serve. */
export function specId(spec: WatchSpec): string {
  const { kind, namespace, name, labelSelector, fieldSelector, terminatingOnly, metadataOnly } = spec;
  return [
    kindId(kind),
    namespace,
    name,
    labelSelector,
    fieldSelector,
    terminatingOnly,
    metadataOnly || '',
  ].join('\n');
}

/** Whether an object can leave the watch while it still exists. The server reports that just as it does a deletion. */
export function isSelective(spec: WatchSpec): boolean {
  return Boolean(spec.labelSelector) || selectsByField(spec);
}

/** The selector of a single object does not count, since an object's name never changes. */
export function selectsByField({ fieldSelector, name }: WatchSpec): boolean {
  return Boolean(fieldSelector) && !name;
}

/** The `scope` label of metrics. The values in a field selector are left out, because they are usually names. */
export function scopeLabel({ namespace, labelSelector, fieldSelector }: WatchSpec): string {
  const fields = fieldSelector?.replace(/!?==?(\\.|[^,])*/g, '');
  return [namespace ?? '*', labelSelector, fields].filter(Boolean).join(' ');
}
