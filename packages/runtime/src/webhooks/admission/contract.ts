import type { Logger } from 'pino';
import type { Client } from '../../client/contract.ts';
import type { Kind } from '../../model/kind.ts';
import type { Draft, Frozen, KubeObject, ObjectMeta } from '../../model/objects.ts';
import type { LabelSelector } from '../../model/selector.ts';

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE';

/** An object on its way in. When it is created, mutators see no uid yet, and no name if that is to be generated. */
export type Incoming<T = unknown> = T & Pick<Draft, 'apiVersion' | 'kind'> & { metadata: ObjectMeta };

export interface AdmissionContext<T = unknown> {
  readonly operation: Operation;
  /** What is stored now. Absent on a create. */
  readonly oldObject: KubeObject<T> | undefined;
  /** Who sent the request. */
  readonly user: {
    readonly username: string;
    readonly uid?: string;
    readonly groups: readonly string[];
    readonly extra?: Readonly<Record<string, readonly string[]>>;
  };
  /** Whether the server will store nothing, as for `kubectl --dry-run=server`. */
  readonly dryRun: boolean;
  /** Reads live, and sends reviews. It refuses to write, because the request may yet be refused, or be a dry run. */
  readonly client: Client;
  readonly log: Logger;
  /** Aborts when the handler's time is up, or the API server has stopped waiting. */
  readonly signal: AbortSignal;
  /** Shows a warning to whoever sent the request, whether or not that is allowed. */
  warn(this: void, message: string): void;
}

/** Why a request is refused: one reason or several. Nothing, or an empty list, allows it. */
export type Refusal = string | readonly string[] | undefined | void;

/** As one of a controller's `permissions`, but a hook cannot write. */
interface WebhookPermission {
  readonly kind: Kind;
  /** `create` is only for a review, which stores nothing. */
  readonly verbs: readonly ('get' | 'list' | 'create')[];
  /** Default: every namespace. */
  readonly namespace?: string | undefined;
}

export interface WebhookOptions<T = unknown> {
  /** A domain name of at least three parts, such as `'policy.example.com'`. Refusals show it. */
  readonly name: string;
  readonly for: Kind<T, unknown>;
  /** Default: `['CREATE', 'UPDATE']`. Only `validate` sees a delete. */
  readonly operations?: readonly Operation[] | undefined;
  /** An update is seen if the old or the new labels match. */
  readonly labelSelector?: LabelSelector | undefined;
  /** Selects by the labels of the object's namespace. */
  readonly namespaceSelector?: LabelSelector | undefined;
  /** Whether a request is refused or allowed when a handler throws, is too slow or cannot be reached. Default `'Fail'`. */
  readonly failurePolicy?: 'Fail' | 'Ignore' | undefined;
  /** How long a handler may take. Default 9 seconds, and at most 29. */
  readonly timeoutMs?: number | undefined;
  /** Shows the handlers the updates that only remove finalizers. Refusing one can keep an object from ever going. */
  readonly includeFinalizerRemovals?: boolean | undefined;
  /** What the handlers read through `ctx.client`, so that `belay manifests` can grant it. */
  readonly permissions?: readonly WebhookPermission[] | undefined;

  /** Edits the draft in place. It may be called again on its own result, and must then change nothing. */
  mutate?(this: void, draft: Incoming<T>, ctx: AdmissionContext<T>): unknown;
  /** Runs after all mutators and the schema's checks. On a delete, `object` is the one that is to be deleted. */
  validate?(this: void, object: Frozen<Incoming<T>>, ctx: AdmissionContext<T>): Refusal | Promise<Refusal>;
}

/** A checked, frozen definition, with its defaults filled in. */
export interface Webhook<T = unknown> extends WebhookOptions<T> {
  readonly operations: readonly Operation[];
  readonly failurePolicy: 'Fail' | 'Ignore';
  readonly timeoutMs: number;
}
