import { decode, readObject, toObject } from '../api/objects.ts';
import { checkName, type ApiRequest } from '../api/request.ts';
import { ApiError, IncarnationMismatchError } from '../model/errors.ts';
import type { KubeObject, ObjectName } from '../model/objects.ts';
import { mismatch, occupantOf, type Scope } from './scope.ts';
import type { Intent, WriteResult } from './write-record.ts';

export interface WriteRequest extends Pick<ApiRequest, 'verb' | 'kind' | 'subresource' | 'format' | 'query'> {
  readonly target: ObjectName;
  readonly body: string;
  /** The method that the user called, for errors and metrics. */
  readonly method: string;
  /** The version that the write starts from. Unset for a create. */
  readonly base?: KubeObject;
  readonly intent?: Intent | undefined;
  readonly dryRun?: boolean | undefined;
}

/** Every write goes through here. Resolves to the object as the write left it, if the server says. */
export async function sendWrite(scope: Scope, write: WriteRequest): Promise<KubeObject | undefined> {
  const { verb, kind, subresource, format, target, body, base, dryRun } = write;
  const { namespace, name } = target;
  const { fieldManager, author } = scope;
  const deleting = verb === 'delete' || subresource === 'eviction';
  const intent = deleting ? {} : write.intent;
  // For a deletion the server reads options from the body alone, and ignores these.
  const query = deleting ? {} : { fieldManager, dryRun: dryRun ? 'All' : undefined, ...write.query };
  const request = {
    verb,
    action: write.method,
    kind,
    namespace,
    name,
    subresource,
    format,
    query,
    body,
    signal: scope.cutOff,
    guard: scope.guard,
  };

  const { promise: result, resolve: report } = Promise.withResolvers<WriteResult>();
  try {
    checkName(kind, target);
    scope.guard?.();
    if (!dryRun) {
      scope.onWrite?.({
        kind,
        namespace,
        name,
        base,
        author,
        fieldManager,
        intent,
        deleting,
        result,
      });
    }
    const reply = decode(request, await scope.connection.send(request));
    const outcome = await interpret(scope, request, reply, base);
    report(outcome);
    return 'object' in outcome ? outcome.object : undefined;
  } catch (error) {
    const revoked = error instanceof IncarnationMismatchError;
    report({
      type: revoked || (error instanceof ApiError && error.statusCode < 500) ? 'refused' : 'unknown',
    });
    throw revoked ? await refusalOfRevokedRun(scope, write.method, error) : error;
  }
}

async function interpret(
  scope: Scope,
  request: ApiRequest,
  reply: Record<string, unknown>,
  base: KubeObject | undefined,
): Promise<WriteResult> {
  // Neither reply shows the object.
  if (base && (request.subresource === 'eviction' || request.subresource === 'scale')) {
    const { kind, namespace, name, signal } = request;
    return readObject(scope.connection, { kind, namespace, name, signal }).then(
      (live) =>
        live?.metadata.uid === base.metadata.uid
          ? { type: 'stored', object: live }
          : { type: 'removed', object: base },
      () => ({ type: 'unknown' }),
    );
  }
  if (base && reply['kind'] === 'Status' && reply['apiVersion'] === 'v1')
    return { type: 'removed', object: base };

  const object = toObject(request, reply);
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers } = object.metadata;
  // A Namespace keeps its finalizers in its spec.
  const heldBySpec =
    object.kind === 'Namespace' &&
    (object as KubeObject<{ spec?: { finalizers?: string[] } }>).spec?.finalizers?.length;
  const lingers = deletionTimestamp
    ? deletionGracePeriodSeconds || finalizers?.length || heldBySpec
    : request.verb !== 'delete';
  return { type: lingers ? 'stored' : 'removed', object };
}

/** The watch only says that the run's object was deleted; a read tells whether another has taken its name. */
async function refusalOfRevokedRun(
  scope: Scope,
  method: string,
  known: IncarnationMismatchError,
): Promise<Error> {
  if (!scope.subject) return known;
  const { kind, reference } = scope.subject;
  const actualUid = await occupantOf(scope, kind, reference).catch(() => known.actualUid);
  return mismatch(scope, kind, reference, method, actualUid);
}
