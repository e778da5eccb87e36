// Calls a hook's handler for one review, and turns what it does into the reply.
import type { WebhookDeps } from '../../manager/webhooks.ts';
import { BelayError } from '../../model/errors.ts';
import type { KubeObject } from '../../model/objects.ts';
import { stringify } from '../../util/exact-json.ts';
import { deepFreeze, field } from '../../util/json.ts';
import { typeOf } from '../../util/options.ts';
import { safeCopyOf } from '../../util/thrown.ts';
import { resultCounters } from '../metrics.ts';
import type { Route } from '../server.ts';
import { CallContext } from './context.ts';
import type { Incoming, Webhook } from './contract.ts';
import { pathOf, PHASES, type Phase } from './define.ts';
import { Edit } from './edit.ts';
import { onlyRemovesFinalizers } from './finalizer-removal.ts';
import { refusal, replyTo, requestOf, type AdmissionRequest, type Verdict } from './protocol.ts';

const ALLOWED: Verdict = { allowed: true };

export function admissionRoutes(hooks: readonly Webhook[], deps: WebhookDeps): [path: string, Route][] {
  return hooks.flatMap((hook) =>
    PHASES.filter((phase) => hook[phase]).map((phase): [string, Route] => [
      pathOf(hook, phase),
      routeOf(hook, phase, deps),
    ]),
  );
}

function routeOf(hook: Webhook, phase: Phase, { caller, logger, registry }: WebhookDeps): Route {
  const webhook = pathOf(hook, phase);
  const log = logger.child({ webhook });
  const count = resultCounters(registry, webhook);

  return async (review, callerGone) => {
    const request = requestOf(review);
    if (!isShown(hook, phase, request)) return replyTo(request, ALLOWED);
    const ctx = new CallContext(request, caller, log);
    const object = (ctx.operation === 'DELETE' ? request.oldObject : request.object)!;
    let verdict: Verdict;
    try {
      checkKind(hook, object);
      const edit = phase === 'mutate' ? new Edit(object as Incoming) : undefined;
      let result = edit ? hook.mutate!(edit.draft, ctx) : hook.validate!(deepFreeze(object), ctx);
      if (isThenable(result)) result = await inTime(result, hook.timeoutMs, callerGone, ctx);
      verdict = edit ? mutated(edit, result) : validated(result);
      count[verdict.allowed ? 'allowed' : 'refused']();
    } catch (thrown) {
      const error = safeCopyOf(thrown);
      count[ctx.permit.state === 'aborted' ? 'timeout' : 'error']();
      ctx.log.error({ err: error }, `${phase} failed`);
      const message = `its ${phase} handler failed: ${error.message || error.name}`;
      if (hook.failurePolicy === 'Ignore') ctx.warn(`${hook.name} was skipped, because ${message}`);
      verdict = hook.failurePolicy === 'Ignore' ? ALLOWED : refusal(500, 'InternalError', message);
    }
    return replyTo(request, verdict, ctx.warnings);
  };
}

/**
 * During a rollout, the configuration may be another release's, in which this hook is for another kind or version. A
 * handler would judge that object by fields that it does not have, or add them to it.
 */
function checkKind({ for: wanted }: Webhook, { apiVersion = wanted.apiVersion, kind = wanted.kind }): void {
  if (apiVersion === wanted.apiVersion && kind === wanted.kind) return;
  throw new TypeError(
    `It is for ${wanted.apiVersion} ${wanted.kind}, and was sent ${apiVersion} ${kind}. ` +
      'The webhook configuration and this replica are of different releases.',
  );
}

/**
 * Whether the handler is to see this request. The API server sends no others, unless the configuration is another
 * release's or was written by hand.
 */
function isShown(hook: Webhook, phase: Phase, { operation, object, oldObject }: AdmissionRequest): boolean {
  if (!hook.operations.includes(operation)) return false;
  if (operation !== 'UPDATE') return operation === 'CREATE' || phase === 'validate';
  return (
    hook.includeFinalizerRemovals || !onlyRemovesFinalizers(oldObject as KubeObject, object as KubeObject)
  );
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';
}

/** Stops waiting for the handler, and cuts off its reads, when its time is up or nobody waits for the answer. */
function inTime(result: PromiseLike<unknown>, timeoutMs: number, callerGone: AbortSignal, ctx: CallContext) {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const giveUp = (message: string) => {
    const error = new BelayError('BELAY_TIMEOUT', message);
    reject(error);
    ctx.permit.abort(error);
  };
  const onGone = () => giveUp('The API server stopped waiting for the answer.');
  const timer = setTimeout(() => giveUp(`It did not answer within ${timeoutMs} ms.`), timeoutMs);
  callerGone.addEventListener('abort', onGone);
  result.then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    callerGone.removeEventListener('abort', onGone);
  });
}

function mutated(edit: Edit<Incoming>, result: unknown): Verdict {
  // A mutator's result is ignored, since an arrow function returns whatever it has assigned. But one that looks like a
  // copy of the draft shows that the author expects it to be used.
  if (result !== edit.draft && field(result, 'kind') === edit.draft.kind && field(result, 'metadata'))
    throw new TypeError('It returned a new object, which would be ignored. Edit the draft in place.');
  const changes = edit.changes();
  if (changes.length === 0) return ALLOWED;
  return { allowed: true, patchType: 'JSONPatch', patch: Buffer.from(stringify(changes)).toString('base64') };
}

function validated(result: unknown): Verdict {
  const reasons = [result].flat().filter((each) => each !== undefined && each !== null && each !== '');
  // `false` could mean "not valid" or "nothing wrong", and a guess could let everything in.
  // But beside a reason it must not count as a failure, or `failurePolicy: 'Ignore'` would let the object in.
  const given = reasons.filter((each) => typeof each === 'string');
  if (given.length > 0) return refusal(403, 'Forbidden', given.join('; '));
  if (reasons.length === 0) return ALLOWED;
  throw new TypeError(`It returned ${typeOf(reasons[0])}. Return the reason to refuse, or nothing to allow.`);
}
