import { decode, toObject } from '../api/objects.ts';
import { checkName, type ApiRequest, type RequestFields, type WriteVerb } from '../api/request.ts';
import { ApiError, IncarnationMismatchError } from '../model/errors.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';
import { liveUid, mismatch, readLive, signalOf, type Caller } from './caller.ts';
import type { Write, WriteResult } from './write-record.ts';

export interface WriteRequest extends Pick<RequestFields, 'kind' | 'subresource' | 'format' | 'query'> {
  readonly verb: WriteVerb;
  readonly target: ObjectName;
  readonly body: string;
  /** The method that the user called, for errors and metrics. */
  readonly method: string;
  /** The version that the write starts from. Unset for a create. */
  readonly base?: KubeObject;
  readonly dryRun?: boolean | undefined;
}

/** Every write of a client or a handle goes through here. Resolves to the object as it was left, if that is known. */
export async function sendWrite(caller: Caller, write: WriteRequest): Promise<KubeObject | undefined> {
  const { verb, kind, subresource, format, target, body, base, dryRun, method } = write;
  const { namespace, name } = target;
  const { fieldManager, permit } = caller;
  const action = actionOf(write);
  const request: ApiRequest = {
    verb,
    action: method,
    kind,
    namespace,
    name,
    subresource,
    format,
    // When a deletion has a body, the server takes all options from there and ignores the query, even `dryRun`.
    query: action === 'delete' ? {} : { fieldManager, dryRun: dryRun ? 'All' : undefined, ...write.query },
    body,
    signal: signalOf(caller),
    permit,
  };

  const { promise: result, resolve: report } = Promise.withResolvers<WriteResult>();
  try {
    // The connection checks both again. Failing here keeps the caches from hearing of a write that never starts.
    checkName(kind, target);
    permit.assertGranted();
    const patch = action === 'patch' ? { format: format!, body } : undefined;
    if (!dryRun)
      caller.onWrite?.({ kind, namespace, name, action, subresource, base, fieldManager, patch, result });
    const reply = decode(request, await caller.connection.send(request));
    const interpreted = await interpret(caller, request, reply, base);
    report(interpreted);
    return 'object' in interpreted ? interpreted.object : undefined;
  } catch (error) {
    const revoked = error instanceof IncarnationMismatchError;
    const refused = revoked || (error instanceof ApiError && error.statusCode < 500);
    // A signal can cut off a write that has left, and its reason may look like a refusal, as that of `ctx.signal` does.
    report({ type: refused && !caller.signal?.aborted ? 'refused' : 'unknown' });
    throw revoked ? await confirmMismatch(caller, method, error) : error;
  }
}

function actionOf({ verb, subresource, base }: WriteRequest): Write['action'] {
  if (verb === 'delete' || subresource === 'eviction') return 'delete';
  if (!base) return 'create';
  return verb === 'patch' ? 'patch' : 'replace';
}

async function interpret(
  caller: Caller,
  request: ApiRequest,
  reply: Record<string, unknown>,
  base: KubeObject | undefined,
): Promise<WriteResult> {
  // These answer with a Status and a Scale, so only a read shows what became of the object.
  if (base && (request.subresource === 'eviction' || request.subresource === 'scale')) {
    return readLive(caller, request.kind, base.metadata).then(
      (live) =>
        live?.metadata.uid === base.metadata.uid
          ? { type: 'stored', object: live }
          : { type: 'removed', object: base },
      () => ({ type: 'unknown' }),
    );
  }
  if (base && reply['kind'] === 'Status' && reply['apiVersion'] === 'v1')
    return { type: 'removed', object: base };

  // The server also answers with the object when it has just removed it: after deleting an unscheduled Pod, and after
  // the write that takes away the last finalizer. So look for whatever would keep a terminating object alive.
  const object = toObject(request, reply) as KubeObject<{ spec?: { finalizers?: string[] } }>;
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
  const heldBySpec = object.kind === 'Namespace' && object.spec?.finalizers?.length;
  const stillExists = deletionTimestamp
    ? deletionGracePeriodSeconds || finalizers?.length || heldBySpec
    : request.verb !== 'delete';
  return { type: stillExists ? 'stored' : 'removed', object };
}

/**
 * A reconcile's permit is revoked when the watch says that its object was deleted. The watch may not yet have said
 * whether another object has taken the name, so a read finds out, for the error and the metric.
 */
async function confirmMismatch(
  caller: Caller,
  method: string,
  known: IncarnationMismatchError,
): Promise<Error> {
  if (!caller.reconciling) return known;
  const { kind, object } = caller.reconciling;
  const actualUid = await liveUid(caller, kind, object).catch(() => known.actualUid);
  return mismatch(caller, kind, object, method, actualUid);
}
