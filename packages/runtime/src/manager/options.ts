import type { Controller } from '../controller/contract.ts';
import { defineController } from '../controller/define.ts';
import type { Placement } from '../controller/plan.ts';
import type { Clock } from '../util/clock.ts';
import { aResource, groupOf, groupResourceOf, type Kind } from '../model/kind.ts';
import { field, sameJson } from '../util/json.ts';
import { getOrCreate } from '../util/maps.ts';
import * as is from '../util/options.ts';
import { parseSelector, type LabelSelector } from '../model/selector.ts';
import { aSelector, connectRules, type ConnectOptions } from '../client/client.ts';
import type { StopContext } from './contract.ts';
import type { WebhookServer } from './webhooks.ts';

export const DEFAULT_PORT = 9440;
/** Each is a Lease to renew every retry period. */
const MAX_BUCKETS = 256;

export interface ElectionOptions {
  /** Divides the objects into this many buckets, which the running replicas share. Default: one leader does all. */
  readonly buckets?: number | undefined;
  /** Where the Lease lives. Default: the Pod's namespace, or else the kubeconfig context's, or else `default`. */
  readonly namespace?: string | undefined;
  /** How long a standby waits after the last renewal that it saw. Default 15 seconds. */
  readonly leaseDurationMs?: number;
  /** How long the leader goes on without a renewal. Default 10 seconds. */
  readonly renewDeadlineMs?: number;
  /** Default 2 seconds. */
  readonly retryPeriodMs?: number;
}

export interface ManagerOptions extends ConnectOptions {
  /** Names the manager in logs, and its Lease. At most 63 characters. */
  readonly name: string;
  readonly controllers: readonly Controller[];
  /** Resources from `defineResource` whose CRDs the manager installs or adds to when it starts. It removes nothing. */
  readonly crds?: readonly (Kind & { readonly crd: object })[] | undefined;
  /** From `webhookServer` in `@belay/runtime/webhooks`. Every replica serves them, with or without the lease. */
  readonly webhooks?: WebhookServer | undefined;

  /** Where to serve metrics and probes. Default: every address. */
  readonly host?: string | undefined;
  /** Default 9440; 0 picks a free one. */
  readonly port?: number | undefined;
  /** Serves `/debug/queue`, which shows object names and errors to whoever can reach the port. */
  readonly debug?: boolean | undefined;
  /** Asked on each probe. While it returns a problem, `/healthz` and `/readyz` answer 503 and show it. */
  readonly healthCheck?: (() => string | undefined) | undefined;

  /**
   * Undoes what this replica has marked, such as a label on its Pod. An orderly stop calls it after the last reconcile and
   * before it releases the Lease, and waits for up to `drainTimeoutMs`. If it fails, the Lease is left to expire.
   */
  readonly onStop?: ((ctx: StopContext) => unknown) | undefined;

  /** An operator that loses the Lease ends. A sidecar goes on, and campaigns again. */
  readonly leaderElection?: boolean | ElectionOptions | undefined;
  /** Reconciles only the objects that match, under a Lease of its own. */
  readonly shard?: { readonly name: string; readonly labelSelector: LabelSelector } | undefined;
  /** Runs beside an application: in the Pod's namespace, and not ready until each object has had its first pass. */
  readonly sidecar?: boolean | undefined;

  readonly clock?: Clock | undefined;
  /** How long `start()` waits for the caches, and a new leader for them to catch up. Default 2 minutes. */
  readonly syncTimeoutMs?: number | undefined;
  /** The longest that a dead watch goes unnoticed. Default 40 seconds. */
  readonly watchTimeoutMs?: number | undefined;
  /** How long `stop()` lets handlers finish before it aborts them, and then `onStop`. Default 10 seconds. */
  readonly drainTimeoutMs?: number | undefined;
}

const rules = {
  name: is.required(is.dnsName),
  controllers: is.required(is.listOf({ ...is.object, expected: 'a controller from defineController' })),
  crds: is.listOf(aResource),
  webhooks: is.withMethod('runnables', 'the result of webhookServer'),
  ...connectRules,
  host: is.text,
  port: is.integer(0, 65_535),
  debug: is.boolean,
  healthCheck: is.func,
  onStop: is.func,
  leaderElection: is.either(is.boolean, is.object),
  shard: is.object,
  sidecar: is.boolean,
  clock: is.withMethod('now', 'an object with a now() method'),
  syncTimeoutMs: is.milliseconds,
  watchTimeoutMs: is.milliseconds,
  drainTimeoutMs: is.milliseconds,
};

export function checkManagerOptions(options: ManagerOptions): void {
  is.checkOptions('createManager', options, rules);
  const { controllers, shard, sidecar, onStop } = options;
  if (electionOf(options).buckets && (sidecar || onStop)) {
    throw new TypeError(
      sidecar
        ? "createManager: sidecars elect one leader, and do not share buckets. Remove 'buckets'."
        : "createManager: each bucket is released as soon as it has drained, so 'onStop' could not run first. Remove one of them.",
    );
  }
  if (sidecar && options.webhooks) {
    throw new TypeError(
      "createManager: a sidecar cannot serve the cluster's webhooks, so remove 'webhooks'.",
    );
  }
  if (shard) {
    is.checkOptions('shard', shard, { name: is.required(is.dnsName), labelSelector: is.required(aSelector) });
    if (!parseSelector(shard.labelSelector).text)
      throw new TypeError("shard: an empty 'labelSelector' selects every object.");
  }
  checkOneCrdEach('createManager', options.crds ?? []);
  const names = new Set<string>();
  const finalizers = new Set<string>();
  for (const { name, finalizer, for: kind } of controllers.map((controller) =>
    defineController(controller),
  )) {
    if (names.has(name))
      throw new TypeError(`createManager: two controllers are called '${name}'. Rename one of them.`);
    names.add(name);
    if (!finalizer) continue;
    if (finalizers.has(`${groupResourceOf(kind)} ${finalizer}`)) {
      throw new TypeError(
        `createManager: two ${kind.kind} controllers use the finalizer '${finalizer}'. Give each its own.`,
      );
    }
    finalizers.add(`${groupResourceOf(kind)} ${finalizer}`);
  }
}

/** A kind has one CRD, so of two resources that define it differently, one would silently replace the other. */
export function checkOneCrdEach(caller: string, kinds: readonly Kind[]): void {
  const first = new Map<string, Kind>();
  for (const kind of kinds.filter((each) => 'crd' in each)) {
    const twin = getOrCreate(first, groupResourceOf(kind), () => kind);
    if (sameJson(field(twin, 'crd'), field(kind, 'crd'))) continue;
    throw new TypeError(
      `${caller}: the CustomResourceDefinition ${kind.plural}.${groupOf(kind)} is given twice, as ` +
        `${twin.apiVersion} and as ${kind.apiVersion}, and differs. Keep one of them.`,
    );
  }
}

export function electionOf({ leaderElection }: Pick<ManagerOptions, 'leaderElection'>): ElectionOptions {
  return typeof leaderElection === 'object' ? leaderElection : {};
}

export function electionTimings(options: ElectionOptions) {
  const { milliseconds } = is;
  is.checkOptions('leaderElection', options, {
    buckets: is.integer(1, MAX_BUCKETS),
    namespace: is.dnsName,
    leaseDurationMs: milliseconds,
    renewDeadlineMs: milliseconds,
    retryPeriodMs: milliseconds,
  });
  const { leaseDurationMs = 15_000, renewDeadlineMs = 10_000, retryPeriodMs = 2000 } = options;
  if (leaseDurationMs <= renewDeadlineMs || renewDeadlineMs <= 1.2 * retryPeriodMs) {
    throw new TypeError(
      `leaderElection: leaseDurationMs (${leaseDurationMs}) must be above renewDeadlineMs (${renewDeadlineMs}), ` +
        `and that must be above 1.2 times retryPeriodMs (${retryPeriodMs}).`,
    );
  }
  return { leaseDurationMs, renewDeadlineMs, retryPeriodMs };
}

export function leaseName({ name, shard }: Pick<ManagerOptions, 'name' | 'shard'>): string {
  return shard ? `${name}-${shard.name}` : name;
}

/**
 * The Leases of the buckets, and last that of the leader's role. A shard's name may hold dots and hyphens, so any
 * suffix could be the end of one. A prefix without a hyphen can never make `<name>-<shard>`.
 */
export function bucketLeaseNames(gate: string, count: number): string[] {
  return [...Array.from({ length: count }, (_, bucket) => `bucket${bucket}.${gate}`), `leader.${gate}`];
}

export function placementOf({ sidecar, shard }: ManagerOptions, podNamespace: string): Placement {
  return { namespace: sidecar ? podNamespace : undefined, shard };
}
