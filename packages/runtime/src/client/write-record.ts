import type { Kind } from '../model/kind.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';

/** What a write asked for, where the reply alone cannot show that it changed anything. */
export interface Intent {
  /** The values that were sent, shaped like the object. */
  readonly fields?: unknown;
  /** Paths below which any change may be ours. */
  readonly anything?: readonly (readonly string[])[];
  readonly applied?: boolean;
}

export type WriteResult =
  | { readonly type: 'stored'; readonly object: KubeObject }
  /** `object` is the last version that we know of. */
  | { readonly type: 'removed'; readonly object: KubeObject }
  | { readonly type: 'refused' }
  /** It may have landed. */
  | { readonly type: 'unknown' };

/** A write in flight, as the cache and the run that made it see it. */
export interface Write extends ObjectName {
  readonly kind: Kind;
  /** The version that the writer had. Unset for a create. */
  readonly base: KubeObject | undefined;
  readonly author: object | undefined;
  readonly fieldManager: string;
  readonly intent: Intent | undefined;
  /** A delete or an eviction. */
  readonly deleting: boolean;
  /** Resolves before the writer resumes, and never rejects. */
  readonly result: Promise<WriteResult>;
}
