import type { Logger } from 'pino';
import { catchError, defer, EMPTY, filter, merge, mergeMap, retry, timer, type Observable } from 'rxjs';
import type { Change, Informer } from '../cache/informer.ts';
import { groupOf, type Kind } from '../model/kind.ts';
import { controllerOf, type KubeObject, type ObjectName } from '../model/objects.ts';
import { notAsync, safeCopyOf } from '../util/thrown.ts';
import { backoffMs } from '../util/wait.ts';
import type { CacheQuery, Controller, Filter, Watched } from './contract.ts';

/** Asks for an object to be reconciled because of something other than a change to the object itself. */
export interface Request {
  readonly target: ObjectName & { readonly uid?: string | undefined };
  readonly via: 'child' | 'watch' | 'trigger';
  readonly change?: Change;
}

/** A deletion always passes. So does a change on which the filter throws: a needless reconcile is better than a lost one. */
export function passes(test: Filter | undefined, { type, object, previous }: Change, log: Logger): boolean {
  if (!test || type === 'removed' || object.metadata.deletionTimestamp) return true;
  try {
    return notAsync(test(object, previous));
  } catch (thrown) {
    log.error(
      { err: safeCopyOf(thrown), uid: object.metadata.uid },
      'The filter threw, so the change counts',
    );
    return true;
  }
}

/** Every object is reconciled at the start anyway, so the first list of another kind requests nothing. */
function laterChanges(informers: readonly Informer[]): Observable<Change> {
  return merge(...informers.map(({ changes }) => changes)).pipe(filter(({ type }) => type !== 'listed'));
}

/** Both versions count: an object that stops pointing at another is a change for that one too. */
export function versionsIn({ object, previous }: Change): KubeObject[] {
  return previous ? [object, previous] : [object];
}

export function childChanges(kind: Kind, informers: readonly Informer[]): Observable<Request> {
  const ownerOf = (child: KubeObject) => {
    const owner = controllerOf(child);
    const ours = owner?.kind === kind.kind && groupOf(owner) === groupOf(kind);
    return ours ? [{ namespace: child.metadata.namespace, name: owner.name, uid: owner.uid }] : [];
  };
  return laterChanges(informers).pipe(
    mergeMap((change) =>
      versionsIn(change)
        .flatMap(ownerOf)
        // A predecessor's child is no concern of its successor's, until it goes: that frees a name which the successor
        // may have found taken.
        .map((owner): Request => ({
          via: 'child',
          target: change.type === 'removed' ? { ...owner, uid: undefined } : owner,
          change,
        })),
    ),
  );
}

export function watchedChanges(
  { map, filter: test }: Watched,
  informers: readonly Informer[],
  list: (query?: CacheQuery<unknown>) => KubeObject[],
  log: Logger,
): Observable<Request> {
  if (!map) return EMPTY;
  const requests = (change: Change) =>
    versionsIn(change).flatMap((object) =>
      notAsync(map(object, list)).map((found): Request => {
        const target = toTarget('metadata' in found ? found.metadata : found, object.metadata.namespace);
        if (!target)
          throw new TypeError('map must return objects, or names of the form { namespace, name }.');
        return { target, via: 'watch', change };
      }),
    );
  const report = (thrown: unknown) => {
    log.error(
      { err: safeCopyOf(thrown) },
      'A map function in watches threw, so this change reconciles nothing',
    );
    return EMPTY;
  };
  return laterChanges(informers).pipe(
    filter((change) => passes(test, change, log)),
    mergeMap((change) => defer(() => requests(change)).pipe(catchError(report))),
  );
}

/** A trigger that fails is subscribed to again, with backoff. */
export function triggered({ triggers, for: kind }: Controller, log: Logger): Observable<Request> {
  if (!triggers) return EMPTY;
  const toRequests = (given: Request['target']): Request[] => {
    const target = toTarget(given, undefined);
    if (target && (target.namespace || !kind.namespaced)) return [{ target, via: 'trigger' }];
    log.error(`A trigger must be { ${kind.namespaced ? 'namespace, ' : ''}name }, so this one was ignored`);
    return [];
  };
  const resubscribe = (thrown: unknown, failures: number) => {
    log.error({ err: safeCopyOf(thrown) }, 'The triggers failed, and will be subscribed to again');
    return timer(backoffMs(failures, 100, 30_000));
  };
  return defer(() => triggers).pipe(
    mergeMap(toRequests),
    retry({ delay: resubscribe, resetOnSuccess: true }),
  );
}

/** A checked copy of a name from the user's code. An error further down the stream would end the process. */
function toTarget(
  given: Request['target'],
  defaultNamespace: string | undefined,
): Request['target'] | undefined {
  const { namespace = defaultNamespace, name, uid } = given ?? {};
  const isValid = typeof name === 'string' && typeof (namespace ?? '') === 'string';
  return isValid ? { namespace, name, uid } : undefined;
}
