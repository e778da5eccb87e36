import type { PatchFormat } from '../api/request.ts';
import type { Kind } from '../model/kind.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';

/** The record of one write, for those who follow what a manager does: its caches, and the reconcile that made it. */
export interface Write extends ObjectName {
  readonly kind: Kind;
  /** `replace` is a PUT, which is always locked on `base`. An eviction counts as a `delete`. */
  readonly action: 'create' | 'replace' | 'patch' | 'delete';
  readonly subresource: string | undefined;
  /** The version that the writer had. Unset for a create. */
  readonly base: KubeObject | undefined;
  readonly fieldManager: string;
  /** Set for a `patch`: what was sent. */
  readonly patch: { readonly format: PatchFormat; readonly body: string } | undefined;
  /** Resolves before the writer resumes, and never rejects. */
  readonly result: Promise<WriteResult>;
}

export type WriteResult =
  | { readonly type: 'stored'; readonly object: KubeObject }
  /** The object is gone, and `object` is the last version that we know of. */
  | { readonly type: 'removed'; readonly object: KubeObject }
  | { readonly type: 'refused' }
  /** The reply was lost, or was a server error. The write may have landed. */
  | { readonly type: 'unknown' };
