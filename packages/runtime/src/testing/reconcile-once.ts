import { pino, type Logger } from 'pino';
import { Registry } from 'prom-client';
import { connect, LiveClient } from '../client/client.ts';
import type { Handle } from '../client/contract.ts';
import type { Controller } from '../controller/contract.ts';
import { planOf } from '../controller/plan.ts';
import { Runtime } from '../manager/manager.ts';
import { groupOf, type Kind } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import { keyOf, type KubeObject, type Reference } from '../model/objects.ts';
import type { Outcome } from '../queue/contract.ts';
import { aLogger } from '../util/logger.ts';
import * as is from '../util/options.ts';
import { aControlPlane } from './control-plane/control-plane.ts';
import { aCrdList, installCrdList, installer } from './crds.ts';
import { inWords, isWrite, storedBy } from './explore/run/requests.ts';
import { manualClock } from './manual-clock.ts';
import { startFaultProxy } from './proxy/fault-proxy.ts';
import type { ProxiedRequest } from './proxy/request.ts';

export interface ReconcileOnceOptions {
  /** From `startControlPlane`, or `{ kubeconfig: inject('kubeconfig') }`. */
  readonly controlPlane: { readonly kubeconfig: string };
  /** What `ctx.now` shows. Default: the present. */
  readonly now?: number | Date;
  /** Runs the controller in sidecar mode, with this as `ctx.pod`. */
  readonly pod?: Reference;
  /** As for `explore`. */
  readonly crds?: readonly (string | (Kind & { readonly crd: object }))[];
  /** Default: silence. */
  readonly logger?: Logger;
}

export interface ReconcileReport<T> {
  /** `retry`: the handler threw. `terminal`: it threw a `TerminalError`. */
  readonly outcome: 'done' | 'requeue' | 'retry' | 'terminal';
  /** For `requeue`: how long after `ctx.now` the handler asked to run again. */
  readonly requeueAfterMs: number | undefined;
  /** For `retry` and `terminal`. */
  readonly error: unknown;
  /** The object afterwards, read from the server. Unset if it is gone. */
  readonly object: KubeObject<T> | undefined;
  /** Each write that was sent, in order, such as `'patch deployments/shop/status'`. A refused one ends in its status. */
  readonly writes: readonly string[];
  /** What the handler gave to `ctx.event`. */
  readonly events: readonly { readonly type: string; readonly reason: string; readonly message: string }[];
  /** The objects of a kind that it wrote to, as the server's last reply showed each. */
  written<Other>(this: void, kind: Kind<Other, unknown>): KubeObject<Other>[];
}

const rules = {
  controlPlane: is.required(aControlPlane),
  now: {
    test: (value: unknown) => Number.isFinite(value instanceof Date ? value.getTime() : value),
    expected: 'a time',
  },
  pod: { test: isReference, expected: 'a handle of a Pod' },
  crds: aCrdList,
  logger: aLogger,
};

/**
 * Reconciles one object once, with the real runtime against a real API server, and says what came of it. An object
 * that is being deleted gets `finalize`. Nothing is retried, and no other object is reconciled.
 */
export async function reconcileOnce<T>(
  controller: Controller,
  object: Handle<T>,
  options: ReconcileOnceOptions,
): Promise<ReconcileReport<T>> {
  is.checkOptions('reconcileOnce', options, rules);
  if (!isReference(object))
    throw new TypeError(
      `reconcileOnce takes a handle, such as client.create returns, not ${is.show(object)}.`,
    );
  const { controlPlane, crds = [], logger = pino({ level: 'silent' }) } = options;
  const now = Number(options.now ?? Date.now());
  const caller = connect({ kubeconfig: controlPlane.kubeconfig, logger, registry: new Registry() }, 'test');
  try {
    const { managed, others } = planOf(controller).kinds;
    const install = installer(caller, logger);
    await installCrdList(crds, install);
    await Promise.all([...managed, ...others].map(install));
    const proxy = await startFaultProxy(controlPlane);
    const outcome = await runOnce(controller, object, {
      kubeconfig: proxy.kubeconfig,
      logger,
      now,
      pod: options.pod,
    }).finally(() => proxy.stop());
    const live = await new LiveClient(caller).get(controller.for as Kind<T, unknown>, object);
    const writes = proxy.requests.filter(isWrite);
    return {
      ...describe(outcome, now),
      ...summarize(writes),
      object: live?.uid === object.uid ? live.object : undefined,
    };
  } finally {
    caller.connection.close();
  }
}

async function runOnce(
  controller: Controller,
  object: Reference,
  {
    now,
    pod,
    ...connection
  }: { kubeconfig: string; logger: Logger; now: number; pod: Reference | undefined },
): Promise<Outcome> {
  const ended = Promise.withResolvers<Outcome>();
  let began = false;
  // The runtime's outcome holds a copy of the error that is safe to log. A test wants the one that was thrown.
  const thrown: unknown[] = [];
  const keepingErrors =
    <Args extends unknown[], Result>(handler: (...args: Args) => Result) =>
    async (...args: Args): Promise<Awaited<Result>> => {
      try {
        return await handler(...args);
      } catch (error) {
        thrown.push(error);
        throw error;
      }
    };
  const observed = {
    ...controller,
    reconcile: keepingErrors(controller.reconcile),
    ...(controller.finalize && { finalize: keepingErrors(controller.finalize) }),
    // A filter only says which changes are worth a reconcile, and this one has been asked for.
    ...(controller.filter && { filter: () => true }),
  };
  const manager = new Runtime(
    {
      ...connection,
      name: 'reconcile-once',
      controllers: [observed],
      host: '127.0.0.1',
      port: 0,
      registry: new Registry(),
      clock: manualClock(now),
      sidecar: pod !== undefined,
      syncTimeoutMs: 30_000,
    },
    {
      pod,
      async aroundReconcile({ object: { metadata } }, proceed) {
        if (metadata.uid === object.uid && !began) {
          began = true;
          const outcome = await proceed();
          ended.resolve('error' in outcome && thrown.length > 0 ? { ...outcome, error: thrown[0] } : outcome);
        }
        return { type: 'done' };
      },
    },
  );
  try {
    await manager.start();
    if (began || manager.inspect().queued.some(({ uid }) => uid === object.uid)) return await ended.promise;
    throw new Error(
      `reconcileOnce: ${controller.name} does not select ${keyOf(object)}. Check that it still exists, that it is a ` +
        `${controller.for.kind}, and that it matches the controller's namespace and selectors.`,
    );
  } finally {
    // This also sends the Events that are still waiting.
    await manager.stop();
  }
}

function describe(outcome: Outcome, now: number) {
  const request = outcome.type === 'requeue' ? outcome.request : undefined;
  return {
    outcome: outcome.type,
    requeueAfterMs: request && (request.requeue === 'after' ? request.delayMs : request.epochMs - now),
    error: 'error' in outcome ? outcome.error : undefined,
  };
}

function summarize(
  requests: readonly ProxiedRequest[],
): Pick<ReconcileReport<unknown>, 'writes' | 'events' | 'written'> {
  const written = <Other>(kind: Kind<Other, unknown>) => {
    const ofKind = requests.filter(
      ({ group, resource }) => resource === kind.plural && group === groupOf(kind),
    );
    const replies = ofKind.flatMap((request) => storedBy(request) ?? []);
    return [...new Map(replies.map((each) => [each.metadata.uid, each as KubeObject<Other>])).values()];
  };
  return {
    written,
    writes: requests
      .filter(({ resource }) => resource !== 'events')
      .map((request) => `${inWords(request)}${(request.status ?? 0) >= 400 ? ` → ${request.status}` : ''}`),
    events: written(kinds.Event).map(({ type = '', reason = '', message = '' }) => ({
      type,
      reason,
      message,
    })),
  };
}

function isReference(value: unknown): value is Reference {
  return is.isRecord(value) && is.text.test(value['uid']) && is.text.test(value['name']);
}
