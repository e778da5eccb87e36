import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { Caller } from '../client/caller.ts';
import type { Kind } from '../model/kind.ts';
import type { Runnable } from './runnable.ts';

/** What a manager gives to its webhooks. */
export interface WebhookDeps {
  /** The manager's name. */
  readonly name: string;
  readonly podNamespace: string;
  readonly watchTimeoutMs: number;
  /** May write on every replica, with or without the lease, until the manager has stopped. */
  readonly caller: Caller;
  /** May write only while this replica leads. */
  readonly leaderCaller: Caller;
  readonly logger: Logger;
  readonly registry: Registry;
}

/** The runnables that webhooks add to a manager, by their place in its list. */
export interface WebhookRunnables {
  /** Before the CRDs and the caches, which may need conversion. Their checks alone decide whether the Pod is ready. */
  readonly serving: readonly Runnable[];
  /** After the CRDs exist, and before the caches. */
  readonly registering: readonly Runnable[];
  /** After the leader has updated the CRDs, and before the controllers. */
  readonly leading: readonly Runnable[];
}

/** What `webhookServer` returns. A manager knows only this interface, so a program without webhooks loads none of their code. */
export interface WebhookServer {
  readonly [Symbol.toStringTag]: 'WebhookServer';
  /** @internal The same kinds, in which each that has several versions has the CRD that holds them all. */
  withVersions<K extends Kind>(kinds: readonly K[], managerName: string, podNamespace: string): K[];
  /** @internal */
  runnables(deps: WebhookDeps): WebhookRunnables;
}
