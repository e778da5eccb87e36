import { decode } from '../api/objects.ts';
import type { ApiRequest } from '../api/request.ts';
import { kindId } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import * as is from '../util/options.ts';
import { signalOf } from './caller.ts';
import type { TokenOptions } from './contract.ts';
import type { Pin } from './pin.ts';

export const tokenRules = {
  audiences: is.listOf(is.text),
  expirationSeconds: is.integer(600),
  boundTo: is.object,
  signal: is.abortSignal,
};

/**
 * Since Kubernetes 1.34 the server checks the uid in the request. An older one ignores it, and issues a token for
 * whichever account has the name. So the token is handed out only once a read has confirmed the account.
 */
export async function createToken(pin: Pin, options: TokenOptions, bound: Pin | undefined) {
  const { caller, kind, reference } = pin;
  if (kindId(kind) !== kindId(kinds.ServiceAccount))
    throw new TypeError(`Only a ServiceAccount has tokens, and this is a ${kind.kind}.`);
  if (options.boundTo && !bound)
    throw new TypeError("createToken: 'boundTo' must be the handle of a Pod, a Secret or a Node.");
  // The request names no namespace for it, so the server would look at another object of that name, or at none.
  if (bound?.kind.namespaced && bound.reference.namespace !== reference.namespace)
    throw new TypeError(`createToken: 'boundTo' must be in the account's namespace, ${reference.namespace}.`);

  const { audiences, expirationSeconds } = options;
  const boundObjectRef = bound && {
    apiVersion: bound.kind.apiVersion,
    kind: bound.kind.kind,
    name: bound.reference.name,
    uid: bound.reference.uid,
  };
  const request: ApiRequest = {
    verb: 'create',
    action: 'create a token for',
    kind,
    namespace: reference.namespace,
    name: reference.name,
    subresource: 'token',
    body: JSON.stringify({ metadata: reference, spec: { audiences, expirationSeconds, boundObjectRef } }),
    signal: signalOf(caller),
    // Nothing is stored, but code that has lost its right to write should not hand out credentials either.
    permit: caller.permit,
  };
  const issued = pin.confirm('createToken', caller.connection.send(request));
  // The server checks the bound object's uid itself, so that object is read only to explain a refusal.
  const reply = await issued.catch(
    (error: unknown) => bound?.explainRefusal('createToken', error) ?? Promise.reject(error),
  );
  return decode(request, reply)['status'] as { token: string; expirationTimestamp: string };
}
