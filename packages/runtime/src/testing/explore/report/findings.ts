// One bug is usually hit by many faults. This groups the runs that failed, and words one finding for each group.
import { WRITES } from '../checks/write-checker.ts';
import type { Finding } from '../contract.ts';
import { called } from '../run/requests.ts';
import type { Point } from '../run/points.ts';
import type { Problem } from '../run/setting.ts';
import { foldRepeats } from './trace.ts';

const MAX_DIFFERENCES_IN_MESSAGE = 3;

export interface Failure extends Pick<Finding, 'fault' | 'request' | 'replay' | 'trace'> {
  readonly problem: Problem;
  /** Both are unset if the run failed before its fault had struck. */
  readonly point?: Point | undefined;
  readonly faultDescription?: string | undefined;
}

/** `failures` are in the order of their plans, and the first of each group speaks for it. */
export function toFindings(failures: readonly Failure[]): Finding[] {
  const groups: Failure[][] = [];
  // One that shows nothing specific could join any group, and must not join two of them together.
  for (const failure of failures.toSorted((a, b) => Number(isVague(a)) - Number(isVague(b)))) {
    const [home, ...others] = groups.filter((group) => group.some((each) => isSameBug(each, failure)));
    if (!home) groups.push([failure]);
    else home.push(failure);
    if (home && !isVague(failure)) for (const other of others) home.push(...other.splice(0));
  }
  const position = (failure: Failure) => failures.indexOf(failure);
  return groups
    .filter((group) => group.length > 0)
    .map((group) =>
      group.sort((a, b) => Number(isVague(a)) - Number(isVague(b)) || position(a) - position(b)),
    )
    .sort((a, b) => position(a[0]!) - position(b[0]!))
    .map(([first, ...rest]) => toFinding(first!, rest));
}

export function haveSameSymptom(a: Problem, b: Problem): boolean {
  if (a.check === b.check && a.check.startsWith('invariant ')) return true;
  if (!a.symptoms?.length || !b.symptoms?.length) return a.check === b.check;
  return a.symptoms.some((symptom) => b.symptoms!.includes(symptom));
}

/** A crash, a lost reply and a 500 at one request expose the same gap, even if they leave different damage. */
function isSameBug(a: Failure, b: Failure): boolean {
  // A takeover only begins at its request, and does its harm much later.
  const atSameRequest =
    a.point?.reconcile !== undefined &&
    a.point.id === b.point?.id &&
    ![a.fault, b.fault].includes('takeover');
  return (
    haveSameSymptom(a.problem, b.problem) ||
    (atSameRequest && ![a, b].some(({ problem }) => problem.check === WRITES))
  );
}

function isVague({ problem }: Failure): boolean {
  return !problem.symptoms?.length;
}

function toFinding(failure: Failure, others: readonly Failure[]): Finding {
  const { fault, request, replay, point, faultDescription, problem } = failure;
  const { text, differences = [] } = problem;
  const more = differences.length - MAX_DIFFERENCES_IN_MESSAGE;
  const message = [
    point ? `${opening(point)} ${faultDescription}` : 'No fault was injected.',
    text,
    ...differences.slice(0, MAX_DIFFERENCES_IN_MESSAGE),
    ...(more > 0 ? [`See \`differences\` for ${more} more.`] : []),
  ].join(' ');
  const alsoFoundBy = [...new Set(others.map((other) => other.replay))].filter((other) => other !== replay);
  return { fault, request, message, differences, trace: foldRepeats(failure.trace), replay, alsoFoundBy };
}

function opening({ type, what, reconcile, step }: Point): string {
  const who = reconcile ? `${reconcile.controller}, working on ${called(reconcile.object)},` : 'The process';
  return {
    start: 'The objects were arranged.',
    read: `${who} sent "${what}".`,
    write: `${who} sent "${what}".`,
    call: `${who} called ${what}.`,
    return: `${who} returned.`,
    clock: `${who} took the time (${what}).`,
    'stand-in': `A stand-in was about to ${what}.`,
    rest: `The controllers came to rest${step ? ` after step ${step}` : ''}.`,
    step: `The scenario took ${what}.`,
  }[type];
}
