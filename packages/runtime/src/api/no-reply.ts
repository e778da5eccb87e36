import { BelayError, messageOf } from '../model/errors.ts';
import { describe, isRead, type ApiRequest } from './request.ts';

/** The ways of getting no reply that callers treat differently from the rest. */
type Problem = 'silence' | 'reset' | 'too-large' | 'other';

/** A request got no usable reply. Users see it as a `BelayError` with the code `BELAY_CONNECTION`. */
export class NoReplyError extends BelayError {
  readonly problem: Problem;

  constructor(request: ApiRequest, cause: unknown, problem: Problem = 'other') {
    const warning = isRead(request) ? '' : ' The write may have landed.';
    super('BELAY_CONNECTION', `Cannot ${describe(request)}: ${messageOf(cause)}.${warning}`, { cause });
    this.problem = problem;
  }
}

export function failedBy(error: unknown, problem: Problem): boolean {
  return error instanceof NoReplyError && error.problem === problem;
}
