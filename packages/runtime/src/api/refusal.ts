import { ApiError, type StatusCause } from '../model/errors.ts';
import { groupOf } from '../model/kind.ts';
import { summaryOf } from './causes.ts';
import type { Headers } from './http/socket.ts';
import { describe, methods, type ApiRequest } from './request.ts';

export interface Status {
  readonly kind?: string;
  readonly code?: number;
  readonly reason?: string;
  readonly message?: string;
  readonly details?: { kind?: string; name?: string; causes?: StatusCause[]; retryAfterSeconds?: number };
}

/** What the headers of a reply add to its Status. */
interface Hints {
  readonly retryAfterMs?: number | undefined;
  /** Which part of the API server sent a 403. Unset if the headers do not tell. */
  readonly refusedBy?: 'authorization' | 'admission' | undefined;
}

/** Beyond this, the server's text goes after the advice, where it cannot bury it. */
const LONG_MESSAGE = 400;

/** Nothing can be created in the namespace, because it is being deleted. */
export class NamespaceTerminatingError extends ApiError {
  namespace: string | undefined;
}

/** The error for a reply outside 2xx. A body that is not a Status is never quoted: a gateway may echo our headers. */
export function refusal(request: ApiRequest, code: number, headers: Headers, body: string): ApiError {
  let status: Status | undefined;
  try {
    status = JSON.parse(body) as Status;
  } catch {
    // Described below.
  }
  if (status?.kind !== 'Status') {
    const type = headers['content-type']?.split(';')[0] ?? 'empty';
    // The API server itself answers in plain text when it is busy, and when no API is served under the path.
    const foreign = code !== 429 && !(code === 404 && type === 'text/plain');
    status = {
      message: foreign ? `the reply (${type}) is not the API server's; check what is in front of it` : '',
    };
  }
  const header = headers['retry-after'] ?? '';
  // If a gateway has added its own to the server's, the first counts.
  const seconds = /^\d+(?=,|$)/.exec(header)?.[0];
  const retryAfterMs = seconds ? Number(seconds) * 1000 : Date.parse(header) - Date.now();
  return fromStatus(
    request,
    { ...status, code },
    {
      retryAfterMs: Number.isNaN(retryAfterMs) ? undefined : Math.max(0, retryAfterMs),
      refusedBy: refuserOf(headers),
    },
  );
}

/**
 * Authorization and admission refuse with the same code, reason and details, but only the former sets `nosniff`. The
 * server gives every reply an `Audit-Id`, so without one, something in between wrote the reply or dropped its headers.
 */
function refuserOf(headers: Headers): Hints['refusedBy'] {
  if (!headers['audit-id']) return undefined;
  return headers['x-content-type-options'] === 'nosniff' ? 'authorization' : 'admission';
}

export function fromStatus(request: ApiRequest, status: Status, hints: Hints = {}): ApiError {
  // A gateway or an aggregated server may send null for any of these.
  const [code, reason] = [
    status.code ?? 500,
    violatesSchema(status) ? 'Invalid' : (status.reason ?? 'Unknown'),
  ];
  const { kind, name, retryAfterSeconds, causes: given } = status.details ?? {};
  let causes = Array.isArray(given) ? given.filter(Boolean) : [];
  let message =
    code === 422 && causes.some(({ field }) => field) ? summaryOf(causes) : (status.message ?? '');

  // The server quotes the values that it rejects, and for a failed patch the whole object.
  const wroteSecret = request.kind.plural === 'secrets' && methods[request.verb] !== 'GET';
  if (wroteSecret && [400, 422, 500].includes(code)) {
    causes = causes.map(({ reason, field }) => ({ reason, field }) as StatusCause);
    const problem = summaryOf(causes) || 'data must be base64 and stringData strings';
    message = `${problem}; the details are hidden, since they quote the Secret`;
  }

  // Likewise for a token under review, which a webhook or an authenticator may repeat in any refusal.
  if (request.kind.plural === 'tokenreviews' && hints.refusedBy !== 'authorization' && message) {
    causes = [];
    const hint = code === 400 ? ". The spec's fields are token and audiences" : '';
    message = `the details are hidden, since they may quote the token${hint}`;
  }

  const head = `Cannot ${describe(request)}: ${code} ${reason}`;
  const fix = advice(request, status, hints);
  const text =
    fix && message.length > LONG_MESSAGE
      ? `${head}.${fix} The server says: ${message}`
      : `${`${head}${message && `: ${message}`}`.replace(/\.?$/, '.')}${fix}`;
  const details = {
    statusCode: code,
    reason,
    causes,
    about: name === undefined || kind === undefined ? undefined : { kind, name },
    retryAfterMs: hints.retryAfterMs ?? (retryAfterSeconds && retryAfterSeconds * 1000),
  };
  return causes.some((cause) => cause.reason === 'NamespaceTerminating')
    ? Object.assign(new NamespaceTerminatingError(text, details), { namespace: request.namespace })
    : new ApiError(text, details);
}

/**
 * The server answers 500 to an apply with an unknown field, a wrong type, or two list items with one key. That reply has
 * no reason and no details, just like a failure of etcd, so this is the one place where Belay reads the server's wording.
 * A test on a real server pins it. If the wording changes, such a manifest fails as any 500 does, with the server's text.
 */
function violatesSchema({ code, message }: Status): boolean {
  return code === 500 && Boolean(message?.startsWith('failed to create typed patch object'));
}

function advice(request: ApiRequest, status: Status, { refusedBy }: Hints): string {
  const { verb, kind, namespace, subresource, format } = request;
  if (status.code === 401) return ' The server does not accept these credentials; they may have expired.';
  if (violatesSchema(status)) return " The manifest does not fit the kind's schema, and nothing was written.";
  // Admission, which includes quotas and policies, never looks at a read, and always says why it refuses a write.
  const isRbac = refusedBy === 'authorization' || methods[verb] === 'GET' || !status.message;
  if (status.code === 403 && (isRbac || !refusedBy)) {
    const reading = verb === 'list' || verb === 'watch';
    const verbs = reading
      ? ['list', 'watch']
      : format === 'apply' && !subresource
        ? ['create', 'patch']
        : [verb === 'review' ? 'create' : verb];
    const resource = subresource ? `${kind.plural}/${subresource}` : kind.plural;
    const role = kind.namespaced && namespace ? `Role in ${namespace}` : 'ClusterRole';
    const rule = `{ apiGroups: ["${groupOf(kind)}"], resources: ["${resource}"], verbs: ${JSON.stringify(verbs)} }`;
    const caveat = isRbac ? '' : ', unless it is a quota or a policy that refuses';
    return ` Add this RBAC rule to a ${role} bound to this user${caveat}: ${rule}`;
  }
  if (status.code === 404 && !status.details?.name && !subresource) {
    return ` The server does not serve ${kind.plural} in ${kind.apiVersion}: is the CRD installed, and the plural right?`;
  }
  if (status.code === 415 && format === 'strategic') {
    return ' Strategic patches work on built-in kinds only; use patch, jsonPatch or apply.';
  }
  return '';
}

/** The server itself says that this name is free, as opposed to a gateway's 404 or a kind that is not served. */
export function isAbsent(error: unknown): boolean {
  return error instanceof ApiError && error.statusCode === 404 && error.about !== undefined;
}
