// Takes the scenario's steps, in turn or ahead of it, and records what each one depends on.
import { isDeepStrictEqual } from 'node:util';
import { sameJson } from '../../../util/json.ts';
import { settlesWithin } from '../../../util/wait.ts';
import { externalStateOf, seenBy, snapshotOf } from '../checks/comparison.ts';
import { snapshotName, takeSnapshot, treeAt } from '../checks/snapshot.ts';
import { PATIENCE_MS } from './handler-lock.ts';
import type { Entry } from './ledger.ts';
import { bodyOf, type Edit } from './recording.ts';
import type { Trial } from './trial.ts';

export function stepCount({ setting }: Trial): number {
  return setting.options.steps?.length ?? 0;
}

/** Runs the step that `ledger.step` names. Rejects as the step does. */
export async function performStep(trial: Trial): Promise<void> {
  const { ledger, client, recording } = trial;
  const number = ledger.step;
  const writesBefore = ledger.writes.length;
  const before = new Map(ledger.live().map((entry) => [entry, entry.object]));
  const outside = async () => takeSnapshot([], trial.namespace, await externalStateOf(trial));
  const outsideBefore = await outside();
  trial.note(`step ${number}`);
  trial.writeChecker.expectWrites();
  client.forget();
  try {
    await trial.call(trial.setting.options.steps![number - 1]!);
  } finally {
    if (!trial.trustsLedger) await lookForUnseenWrites(trial);
  }

  const entriesOf = (uids: Iterable<string>) => [...uids].flatMap((uid) => ledger.entries.get(uid) ?? []);
  const written = entriesOf(client.usage.written);
  const touched = [...written, ...entriesOf(client.usage.read)].filter(
    ({ creator }) => creator !== 'scenario',
  );
  const writes = ledger.writes.slice(writesBefore).filter(({ writer }) => writer === 'scenario');
  const seen = seenBy(trial);
  const editOf = (entry: Entry): Edit[] => {
    const [previous, after] = [before.get(entry), entry.scripted!];
    const edited = previous && entry.creator === 'scenario' && !sameJson(bodyOf(previous), bodyOf(after));
    return edited && !entry.gone ? [{ kind: entry.kind, before: previous, after }] : [];
  };
  const isReconciled = ({ object }: Entry) =>
    [...recording.points.values()].some(
      ({ reconcile }) => reconcile?.object.metadata.uid === object.metadata.uid,
    );
  recording.steps.set(number, {
    writes: writes.map(({ resource }) => resource),
    edits: written.flatMap(editOf),
    touched: touched.map(({ object }) => [
      'objects',
      object.kind,
      snapshotName(object, seen, trial.namespace),
    ]),
    usesRecentWork: touched.some(({ changedAfterStep }) => changedAfterStep === number - 1),
    actsOutside: writes.length === 0 || !isDeepStrictEqual(outsideBefore, await outside()),
    leavesBehind: ledger
      .scripted()
      .filter(
        (entry) => entry.createdAfterStep === number - 1 && isReconciled(entry) && !written.includes(entry),
      )
      .map(({ kind }) => kind.plural),
  });
}

/** A step may have used a client of its own. */
async function lookForUnseenWrites(trial: Trial): Promise<void> {
  const versions = async () => {
    await trial.actor.refreshLedger();
    return trial.ledger.live().map(({ object }) => object.metadata.resourceVersion);
  };
  const known = await versions();
  trial.distrust();
  if (!sameJson(known, await versions())) trial.onUnseenWrite();
}

/**
 * Takes the next step although the controllers are not at rest. It was written for a world in which they are, so if it
 * does not go as it did undisturbed, that is no finding:
 *
 * - `refused`: it threw before it had written anything, as an assertion would. It can be taken again later.
 * - `astray`: it waits for the controllers, or has done something else. The run can tell nothing any more.
 */
export async function hurryStep(trial: Trial): Promise<'taken' | 'refused' | 'astray'> {
  const { ledger, client, recording, setting } = trial;
  const number = ++ledger.step;
  const step = performStep(trial);
  if (!(await settlesWithin(step, PATIENCE_MS))) {
    setting.waitingSteps.add(number);
    return 'astray';
  }
  try {
    await step;
  } catch {
    if (client.usage.written.size > 0) return 'astray';
    ledger.step--;
    trial.note(`step ${number} cannot be taken yet`);
    return 'refused';
  }
  const [ours, theirs] = [recording, setting.undisturbed!].map(({ steps }) => steps.get(number)!.writes);
  return sameJson(ours, theirs) ? 'taken' : 'astray';
}

/** Whether the next step can be taken while a watch lags: it must find what it found in the undisturbed run. */
export async function canOutrunLag(trial: Trial): Promise<boolean> {
  const { undisturbed, waitingSteps } = trial.setting;
  const number = trial.ledger.step + 1;
  const { actsOutside, leavesBehind, touched } = undisturbed!.steps.get(number)!;
  if (actsOutside || waitingSteps.has(number) || leavesBehind.some(trial.process.lagging)) return false;
  if (touched.length === 0) return true;
  const [ours, theirs] = [await snapshotOf(trial), undisturbed!.rests[number - 1]!.snapshot];
  return touched.every((path) => isDeepStrictEqual(treeAt(ours, path), treeAt(theirs, path)));
}
