// One bug is usually hit by many faults. This groups the runs that failed, and words one finding for each group.
import { COMPARISON } from '../checks/comparison.ts';
import { WRITES } from '../checks/write-checker.ts';
import type { Finding } from '../contract.ts';
import { called } from '../run/requests.ts';
import type { Point } from '../run/points.ts';
import type { Problem } from '../run/setting.ts';
import { foldRepeats } from './trace.ts';

const MAX_DIFFERENCES_IN_MESSAGE = 3;
const IGNORE_HINT = 'If a difference is intended, add its path or its kind to `compare.ignore`.';

export interface Failure extends Pick<Finding, 'fault' | 'request' | 'replay' | 'trace'> {
  readonly problem: Problem;
  /** Both are unset if the run failed before its fault had struck. */
  readonly point?: Point | undefined;
  readonly faultDescription?: string | undefined;
}

/** `failures` are in the order of their plans, and the first of each group speaks for it. */
export function toFindings(failures: readonly Failure[]): Finding[] {
  const groups: Failure[][] = [];
  const join = (members: Failure[], isHome: (group: Failure[]) => boolean) => {
    const home = groups.find(isHome);
    if (home) home.push(...members);
    else groups.push(members);
  };
  // Failures with the fewest symptoms start the groups. A run that meets two bugs then joins one group, and does not
  // merge the two bugs into one finding.
  const breadth = ({ problem }: Failure) => problem.symptoms!.length;
  for (const failure of failures.filter((each) => !isVague(each)).sort((a, b) => breadth(a) - breadth(b)))
    join([failure], (group) => group.some(({ problem }) => haveSameSymptom(problem, failure.problem)));
  // Those that show nothing specific are told apart only by the check that failed, and by where they struck.
  for (const [check, alike] of Map.groupBy(failures.filter(isVague), ({ problem }) => problem.check))
    join(
      alike,
      (group) =>
        group.some(({ problem }) => problem.check === check) ||
        alike.every((failure) => group.some((each) => isAtSameRequest(each, failure))),
    );

  const position = (failure: Failure) => failures.indexOf(failure);
  return groups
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

/** A wrong write is a bug of its own. A failover only begins at its request, and does its harm much later. */
function isAtSameRequest(a: Failure, b: Failure): boolean {
  return (
    a.point?.reconcile !== undefined &&
    a.point.id === b.point?.id &&
    [a, b].every(({ fault, problem }) => fault !== 'failover' && problem.check !== WRITES)
  );
}

function isVague({ problem }: Failure): boolean {
  return !problem.symptoms?.length;
}

function toFinding(failure: Failure, others: readonly Failure[]): Finding {
  const { fault, request, replay, point, faultDescription, problem } = failure;
  const { text, check, differences = [], hint = check === COMPARISON ? IGNORE_HINT : undefined } = problem;
  const more = differences.length - MAX_DIFFERENCES_IN_MESSAGE;
  const message = [
    point ? `${opening(point)} ${faultDescription}` : 'No fault was injected.',
    text,
    ...differences.slice(0, MAX_DIFFERENCES_IN_MESSAGE),
    ...(more > 0 ? [`See \`differences\` for ${more} more.`] : []),
    ...(hint ? [hint] : []),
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
