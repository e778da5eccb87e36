import { groupOf, type Kind } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import { field } from '../util/json.ts';
import type { Connection } from './connection.ts';
import { decode } from './objects.ts';
import type { ApiRequest, RbacVerb } from './request.ts';

interface Access {
  readonly verb: RbacVerb;
  readonly kind: Kind;
  /** Unset: the whole cluster. */
  readonly namespace: string | undefined;
  readonly name?: string;
}

/** Asks the server whether we may do this. Every user may ask, and unlike trying, it leaves no denial in the audit log. */
export async function isAllowed(
  connection: Connection,
  { kind, ...access }: Access,
  signal: AbortSignal,
): Promise<boolean> {
  const resourceAttributes = { ...access, group: groupOf(kind), resource: kind.plural };
  const request: ApiRequest = {
    verb: 'review',
    kind: kinds.SelfSubjectAccessReview,
    body: JSON.stringify({ spec: { resourceAttributes } }),
    signal,
  };
  return field(decode(request, await connection.send(request))['status'], 'allowed') === true;
}
