// A schema that cannot become a CRD is an error. A CRD that has a flaw is only a warning, because a program need not
// install it: it may describe a kind that someone else installs, or edit a copy of the CRD first. If the program does
// install it, the server has the last word.
import { messageOf } from '../model/errors.ts';
import { checkOptions, type Rule } from '../util/options.ts';

/** For what keeps the server from installing the CRD. */
export function warnRefused(path: string, problem: string): void {
  emitRefused(`defineResource: ${path} ${problem}.`);
}

/** For a check that has no effect in a CRD which the server does install. */
export function warnIgnored(path: string, problem: string): void {
  process.emitWarning(`defineResource: ${path} ${problem}.`, { code: 'BELAY_CHECK_IGNORED' });
}

/** Whether `options` are within the server's `limits`. Warns if they are not. */
export function checkLimits(where: string, options: unknown, limits: Record<string, Rule>): boolean {
  try {
    checkOptions(where, options, limits);
    return true;
  } catch (error) {
    emitRefused(messageOf(error));
    return false;
  }
}

function emitRefused(message: string): void {
  process.emitWarning(message, {
    code: 'BELAY_CRD_INVALID',
    detail: 'Expect the server to refuse this CRD. A program that does not install it is not affected.',
  });
}
