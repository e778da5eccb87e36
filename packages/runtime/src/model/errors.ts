import { keyOf, type Reference } from './objects.ts';

export type ErrorCode =
  /** The server refused a request. The error is an `ApiError`. */
  | 'BELAY_API'
  /** The object was replaced or is gone. The error is an `IncarnationMismatchError`. */
  | 'BELAY_INCARNATION_MISMATCH'
  /** A handler gave up. The error is a `TerminalError`. */
  | 'BELAY_TERMINAL'
  /** No usable kubeconfig, in-cluster settings or credentials. */
  | 'BELAY_CONFIG'
  /** A request got no usable reply. If it was a write, it may have landed. */
  | 'BELAY_CONNECTION'
  /** A handler, a wait or the first sync ran out of time. */
  | 'BELAY_TIMEOUT'
  /** This replica is no longer the leader. */
  | 'BELAY_LEASE_LOST'
  /** The manager was stopped, or the client closed. */
  | 'BELAY_STOPPED'
  /** The name of a child is taken by an object that is not ours. */
  | 'BELAY_NOT_OWNER'
  /** An installation or a CRD failed. */
  | 'BELAY_INSTALL';

/**
 * Every failure that Belay reports is one of these, and `code` says which. A call with wrong arguments is a bug in
 * the caller and no failure to handle, so it throws a `TypeError`, as Node's own functions do.
 */
export class BelayError extends Error {
  override readonly name: string = 'BelayError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message?: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

interface Mismatch extends ErrorOptions {
  readonly kind: string;
  readonly expected: Reference;
  readonly actualUid?: string | undefined;
  readonly verb: string;
}

/** The object that a handle is pinned to no longer exists. Nothing was written to its successor. */
export class IncarnationMismatchError extends BelayError {
  override readonly name = 'IncarnationMismatchError';
  declare readonly code: 'BELAY_INCARNATION_MISMATCH';
  readonly reason: 'replaced' | 'gone';
  /** The method that was refused, such as `'patchStatus'`. */
  readonly verb: string;
  readonly kind: string;
  readonly namespace: string | undefined;
  readonly objectName: string;
  /** Empty if an installation expected the name to be free. */
  readonly expectedUid: string;
  /** The uid that has the name now, if any. */
  readonly actualUid: string | undefined;

  constructor({ kind, expected, actualUid, verb, ...options }: Mismatch) {
    const fate = actualUid ? `was replaced by uid ${actualUid}` : 'is gone';
    const story = expected.uid
      ? `uid ${expected.uid} ${fate}`
      : `it was to be created, but uid ${actualUid} has appeared since`;
    super('BELAY_INCARNATION_MISMATCH', `Refused to ${verb} ${kind} ${keyOf(expected)}: ${story}.`, options);
    this.reason = actualUid ? 'replaced' : 'gone';
    this.verb = verb;
    this.kind = kind;
    this.namespace = expected.namespace;
    this.objectName = expected.name;
    this.expectedUid = expected.uid;
    this.actualUid = actualUid;
  }
}

export interface StatusCause {
  readonly reason?: string;
  readonly field?: string;
  readonly message?: string;
}

interface ApiErrorOptions extends ErrorOptions {
  readonly statusCode: number;
  readonly reason: string;
  readonly causes?: readonly StatusCause[] | undefined;
  readonly about?: { readonly kind?: string; readonly name?: string } | undefined;
  readonly retryAfterMs?: number | undefined;
}

/** The server refused a request, for any reason but a mismatch. */
export class ApiError extends BelayError {
  override readonly name = 'ApiError';
  declare readonly code: 'BELAY_API';
  readonly statusCode: number;
  /** The Status reason, such as `'AlreadyExists'`; `'Unknown'` if the reply was not a Status. */
  readonly reason: string;
  readonly causes: readonly StatusCause[];
  /** The resource and name that the server blames, which may not be the ones in the request. */
  readonly about: ApiErrorOptions['about'];
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    { statusCode, reason, causes = [], about, retryAfterMs, ...options }: ApiErrorOptions,
  ) {
    super('BELAY_API', message, options);
    this.statusCode = statusCode;
    this.reason = reason;
    this.causes = causes;
    this.about = about;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Throw this from a handler when a retry cannot help. The object is reconciled again when it next changes. */
export class TerminalError extends BelayError {
  override readonly name = 'TerminalError';
  declare readonly code: 'BELAY_TERMINAL';

  constructor(message?: string, options?: ErrorOptions) {
    super('BELAY_TERMINAL', message, options);
  }
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof BelayError && error.code === code;
}

export function hasStatus(
  error: unknown,
  ...codes: number[]
): error is ApiError & { readonly code: 'BELAY_API' } {
  return error instanceof ApiError && codes.includes(error.statusCode);
}

export function isTaken(error: unknown): boolean {
  return error instanceof ApiError && error.reason === 'AlreadyExists';
}

/** A failure that says nothing about the request itself, so the same request may well succeed later. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ApiError) return error.statusCode >= 500 || error.statusCode === 429;
  return hasCode(error, 'BELAY_CONNECTION');
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  if (error instanceof Error) return error.message;
  return typeof error === 'object' && error !== null ? 'an object that is not an Error' : String(error);
}

/** The message, followed by those of its causes. Many errors, such as `fetch failed`, say nothing without them. */
export function fullMessageOf(error: unknown): string {
  let text = messageOf(error);
  for (let depth = 0; error instanceof Error && error.cause && depth < 4; depth++) {
    const cause = messageOf((error = error.cause));
    if (!text.includes(cause)) text += `: ${cause}`;
  }
  return text;
}
