// Compares a run's state with the undisturbed run's, which finds what `settled` does not think to ask about.
import { describeDifference, isImplied, subjectOf } from '../report/differences.ts';
import type { Problem } from '../run/setting.ts';
import type { Trial } from '../run/trial.ts';
import { mentions, takeSnapshot, type Seen, type Snapshot } from './snapshot.ts';
import { ignoredBy, isIgnored, isLaterSerial, isTolerated, type History } from './tolerance.ts';

export const COMPARISON = 'comparison';

interface Comparison extends Required<Pick<Problem, 'differences' | 'symptoms'>> {
  /** The states differ only in what a step would have left behind, had the fault not hidden it from the controllers. */
  readonly lacksOnlyHistory: boolean;
}

export async function snapshotOf(trial: Trial): Promise<Snapshot> {
  await trial.actor.refreshLedger();
  return takeSnapshot(seenBy(trial), trial.namespace, await externalStateOf(trial));
}

export async function externalStateOf(trial: Trial): Promise<unknown> {
  const { externalState } = trial.setting.options;
  return externalState && trial.call(externalState);
}

export function seenBy({ ledger, processes }: Trial): Seen[] {
  const queued = processes.filter(({ crashed }) => !crashed).flatMap((process) => process.pending());
  const retried = queued.filter(({ reason }) => reason === 'retry').map(({ uid }) => uid);
  return [...ledger.entries.values()]
    .filter(({ creator, object }) => creator !== undefined || ledger.owns(object))
    .map(({ object, gone, creator, bornOrphan }) => ({
      object,
      gone,
      counts: !bornOrphan && (creator === 'controllers' || creator === 'cluster'),
      failing: retried.includes(object.metadata.uid),
      versions: ledger.versions.filter(({ metadata }) => metadata.uid === object.metadata.uid),
    }));
}

/**
 * Whether a difference from the undisturbed run fails this run. After a fault such as a deletion the states rightly
 * differ, so the differences are only added to the message of another failure.
 */
export function isCompared({ plan, faultDescription, setting }: Trial): boolean {
  return (
    plan?.fault.history !== undefined && faultDescription !== undefined && setting.options.compare !== false
  );
}

/** How the run now differs from the undisturbed one at that rest. Empty if there is nothing to compare with. */
export async function compareWithUndisturbed(
  trial: Trial,
  rest = trial.ledger.step,
  now?: Snapshot,
): Promise<Comparison> {
  const { baseline, undisturbed, options } = trial.setting;
  const expected = undisturbed?.rests[rest]?.snapshot;
  if (!baseline || !expected || !trial.plan || trial.goal !== 'reachable' || options.compare === false)
    return { differences: [], symptoms: [], lacksOnlyHistory: false };

  const ignore = ignoredBy(options);
  const { history = 'rewritten', splitsSteps = false } = trial.plan.fault;
  const sawHalfAStep =
    splitsSteps && [...undisturbed.steps.values()].some(({ writes }) => new Set(writes).size > 1);
  const past = undisturbed.rests.slice(0, rest + 1).map((each) => each!.snapshot);
  const actual = now ?? (await snapshotOf(trial));
  trial.compared = { rest, snapshot: actual };
  // An `initialOnly` field keeps the value from whichever spec the controllers saw first, which these faults change.
  const ignored =
    history === 'skipped' || history === 'rewritten' ? [...ignore, ...trial.initialOnly] : ignore;
  const wasStored = (text: string) => trial.ledger.versions.some((version) => mentions(version, text));
  const found = baseline
    .differences(rest, actual)
    .filter((each) => !isIgnored(each, ignored) && !isLaterSerial(each, wasStored));
  const all = found.filter((each) => !isTolerated(each, { history, sawHalfAStep, past, now: actual }));
  const shown = all.filter((each) => !isImplied(each, all));

  // Nearly any bug shows in some status or error, so those say little about which bug this is.
  const telling = shown.filter(
    ({ path }) => path[0] !== 'failing' && (path[0] !== 'objects' || path[3] !== 'status'),
  );
  return {
    differences: shown.map((each) => describeDifference(each, actual, expected)),
    symptoms: (telling.length > 0 ? telling : shown).map(({ path }) => symptomOf(path, history, trial)),
    lacksOnlyHistory:
      history === 'skipped' && all.length === 0 && found.some(({ path }) => path[0] === 'objects'),
  };
}

/** Runs that share a symptom are reported as one finding. */
export function symptomOf(path: readonly string[], history: History, trial: Trial): string {
  // If labels are merged, an edit leaves the old key behind, and undoing it leaves the new one. That is one bug.
  const anyKey =
    history === 'rewritten' && path.length > 4 && /^(labels|annotations|data)$/.test(path.at(-2)!);
  return anonymous(subjectOf(anyKey ? path.slice(0, -1) : path), trial);
}

/** Takes out the reconciled objects' names and replicas' ordinals, since a bug that hits two of them is still one bug. */
export function anonymous(symptom: string, { points }: Trial): string {
  const names = new Set(
    [...points.all.values()].flatMap(({ reconcile }) => reconcile?.object.metadata.name ?? []),
  );
  return [...names]
    .reduce(
      (text, name) =>
        text.replace(new RegExp(`(?<![a-z\\d])${name.replace(/\W/g, '\\$&')}(?![a-z\\d])`, 'gi'), '*'),
      symptom.replace(/ #\d+/g, ''),
    )
    .replace(/-\d+(?=[ /]|$)/g, '');
}
