import { decode, toRawObject } from '../api/objects.ts';
import type { ApiRequest } from '../api/request.ts';
import { assertKind, type Kind } from '../model/kind.ts';
import { isReview, kinds } from '../model/kinds.ts';
import type { KubeObject } from '../model/objects.ts';
import { valueAt } from '../util/json.ts';
import { isRecord, text, typeOf } from '../util/options.ts';
import { signalOf, type Caller } from './caller.ts';

/** A review needs no permit, and the caches do not hear of it. So any other kind is refused: it would be a write. */
export async function review(caller: Caller, kind: Kind, question: unknown): Promise<KubeObject> {
  assertKind(kind);
  if (!isReview(kind)) {
    throw new TypeError(
      `review takes a review, such as kinds.TokenReview or kinds.SubjectAccessReview. To store a ${kind.kind}, use client.create.`,
    );
  }
  if (!isRecord(question))
    throw new TypeError(`review takes an object with a spec, not ${typeOf(question)}.`);
  const hasToken = kind.plural === kinds.TokenReview.plural;
  if (hasToken && !text.test(valueAt(question, ['spec', 'token'])))
    throw new TypeError('A TokenReview needs { spec: { token } }, with a token that is not empty.');

  const namespace =
    valueAt(question, ['metadata', 'namespace']) ??
    valueAt(question, ['spec', 'resourceAttributes', 'namespace']);
  const request: ApiRequest = {
    verb: 'review',
    kind,
    namespace: namespace as string | undefined,
    // Otherwise the server drops a misspelt field, and answers another question than the one that was meant.
    query: { fieldValidation: 'Strict' },
    body: JSON.stringify(question),
    signal: signalOf(caller),
  };
  const reply = decode(request, await caller.connection.send(request));
  // The server repeats the token. Without it, the reply is safe to log.
  if (hasToken && isRecord(reply['spec'])) delete reply['spec']['token'];
  return toRawObject(request, reply);
}

/** For the calls that deal in stored objects. */
export function assertStored(method: string, kind: Kind): void {
  assertKind(kind);
  if (isReview(kind))
    throw new TypeError(
      `${method}: the server answers a ${kind.kind} and does not store it. Use client.review.`,
    );
}
