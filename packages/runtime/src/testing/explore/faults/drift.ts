// Someone deletes or edits a child while all is at rest. Not every child has to be put right: a password is generated
// once, and a Job runs once. So a child that stays wrong is a finding only if something shows that the controllers
// mean to keep it: `settled` asks for it, it is plainly kept in line with its owner, or a restart puts it right.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '../../../model/objects.ts';
import { sameJson, toPointer, valueAt } from '../../../util/json.ts';
import { passDeadlinesUntil, restAndCheck, restart, waitUntil } from '../checks/at-rest.ts';
import { anonymous, snapshotOf } from '../checks/comparison.ts';
import { judgeGoal } from '../checks/goal.ts';
import { treeAt } from '../checks/snapshot.ts';
import { ignoredBy, LONG_RUNNING } from '../checks/tolerance.ts';
import { childrenOf } from '../run/children.ts';
import type { Entry } from '../run/ledger.ts';
import type { Point } from '../run/points.ts';
import { bodyOf, type Recording } from '../run/recording.ts';
import { addresses, called } from '../run/requests.ts';
import { stepCount } from '../run/steps.ts';
import type { Fault, Strike } from '../run/trial.ts';
import {
  editSomeField,
  isInUse,
  isMadeOnce,
  isRecordOfThePast,
  isWatched,
  leavesOf,
} from './child-fields.ts';

/** A child with a resync period of some minutes is still put right within this many deadlines. */
const MAX_JUMPS = 25;

export const deleteChild: Fault = {
  suits: childrenAtTheirLastRest,
  async inject(strike) {
    const { trial, variant } = strike;
    const child = childOf(strike);
    const { kind, object } = child;
    const evidence = leavesOf(child, trial).flatMap((leaf) => leaf.evidence ?? []);
    const isKept = LONG_RUNNING.has(object.kind) || evidence.includes('updated');
    // Nothing says that the controllers should notice its loss, so it may well be unwatched on purpose.
    const isLeftAlone =
      !isKept && evidence.length === 0 && !isWatched(child, trial) && !isInUse(child, trial);
    if (isLeftAlone || ignoredBy(trial.setting.options).includes(object.kind)) {
      trial.struck(`${called(object)} was left alone, as the controllers need not keep it.`);
      return trial.end();
    }
    const siblings = () =>
      [...childrenOf(trial).values()].filter((each) => each.object.kind === object.kind).length;
    const before = siblings();
    await trial.actor.delete(kind, object);
    trial.struck(`Then someone deleted ${called(object)}.`);
    const reconciled = trial.controllers.some((controller) => controller.for.kind === object.kind);
    // A missing Secret stops whatever mounts it, so the controllers must at least notice; see `judgeRepair`.
    const mayStayAway = object.kind === 'Secret' ? isRecordOfThePast(child) : isMadeOnce(child);
    if (reconciled || mayStayAway) trial.goal = 'doubtful';
    await judgeRepair(strike, object, {
      text: 'It was not created again.',
      isKept,
      // Its successor may have a generated name.
      isRepaired: () => childrenOf(trial).has(variant) || siblings() >= before,
    });
  },
};

export const editChild: Fault = {
  suits: childrenAtTheirLastRest,
  async inject(strike) {
    const { trial } = strike;
    const child = childOf(strike);
    const { object } = child;
    const writesToIt = () =>
      [...trial.points.all.values()].filter(
        ({ type, request }) => type === 'write' && addresses(request!, child.kind, object),
      ).length;
    const writesBefore = writesToIt();
    const edit = await editSomeField(trial, child);
    if (!edit) {
      trial.struck(`Then someone tried to edit ${called(object)}, but it has no field that can be changed.`);
      return trial.end();
    }
    const pointer = toPointer(edit.path);
    trial.struck(`Then someone changed ${pointer} of ${called(object)}.`);
    // An invariant about the child's contents would fail for the edit itself.
    trial.invariantsWaived = true;
    if (isMadeOnce(child) || !(edit.evidence || isWatched(child, trial))) trial.goal = 'doubtful';
    // An apply rightly leaves the edited item beside its own, or is refused for it. So it is enough that they try.
    if (edit.mayBeKey) trial.goal = 'lost';
    await judgeRepair(strike, object, {
      text:
        edit.evidence === 'outdated'
          ? 'It still had the value of an earlier spec, and was not put right.'
          : 'It was not put back.',
      pointer,
      isKept: edit.evidence !== undefined,
      isRepaired: () =>
        child.gone ||
        valueAt(child.object, edit.path) !== edit.value ||
        (edit.mayBeKey && writesToIt() > writesBefore),
    });
  },
};

/**
 * Each child is struck once, since each strike costs a run. That is at the last rest at which the child exists, when
 * the most steps have affected it.
 */
function childrenAtTheirLastRest({ type, step }: Point, { rests }: Recording): string[] {
  if (type !== 'rest') return [];
  return rests[step]!.children.filter(
    (name) => !rests.slice(step + 1).some((later) => later!.children.includes(name)),
  );
}

function childOf({ trial, variant }: Strike): Entry {
  const child = childrenOf(trial).get(variant);
  if (!child) throw new Error('its child was not there');
  return child;
}

interface Damage {
  readonly text: string;
  /** The field that was edited. Another fault that leaves it wrong has met the same bug. */
  readonly pointer?: string;
  /** Whether it is plain, without a restart, that the controllers mean to keep the child as it was. */
  readonly isKept: boolean;
  isRepaired(): boolean;
}

/** Ends the run: later steps might repair the child in passing, or fail for want of it. */
async function judgeRepair(strike: Strike, object: KubeObject, damage: Damage): Promise<void> {
  const { trial, point } = strike;
  const { ledger } = trial;
  const ownerIsGoing = () =>
    ledger.isOrphan(object) ||
    object.metadata.ownerReferences!.some(
      ({ uid }) => ledger.entries.get(uid)?.object.metadata.deletionTimestamp,
    );
  const unrepaired = () => Promise.resolve(!damage.isRepaired() && !ownerIsGoing());
  const subjects = [called(object), ...(damage.pointer ? [`${called(object)} ${damage.pointer}`] : [])];
  const fail = (cause: string, why: string) =>
    trial.fail({
      check: 'drift',
      text: `${damage.text} ${why}`,
      symptoms: [cause, ...subjects.map((subject) => anonymous(subject, trial))],
      hint: `If it is left alone on purpose, add '${object.kind}' to \`compare.ignore\`.`,
    });
  // A step may have marked the child as ready, or stored its uid. Nobody will do that again after the repair.
  const goalIsAsked = point.step === stepCount(trial) && !ledger.isScripted(object);

  const { changes } = trial.writeChecker;
  trial.writeChecker.expectWrites();
  await restAndCheck(trial);
  const timeBefore = trial.clock.now();
  const stays = await waitUntil(trial, unrepaired, MAX_JUMPS);
  // Once deadlines have passed, the goal may have expired for reasons of its own.
  if (trial.clock.now() - timeBefore > 60_000) trial.goal = 'doubtful';
  // A new password would lock everyone out, so a controller may rightly report the loss and do no more.
  if (stays && object.kind === 'Secret' && trial.writeChecker.changes > changes) trial.goal = 'doubtful';
  if (stays) {
    await restart(trial, `${called(object)} stays as it is`);
    if (!(await passDeadlinesUntil(trial, unrepaired, 1))) {
      fail(
        `unwatched ${object.kind}`,
        `A restart did it, so nothing had woken the controller. List ${object.kind} in \`owns\`, or use ctx.applyChild.`,
      );
    } else if (damage.isKept) {
      fail(
        'skipped',
        'Nor did a restart do it. Look for an early return that skips the child, or code that only creates it.',
      );
    }
  }
  if (!trial.signal.aborted && goalIsAsked && !(await isAsBefore(strike, object))) await judgeGoal(trial);
  if (trial.problem?.check === 'settled') {
    const hint = `If that is intended, add '${object.kind}' to \`compare.ignore\`.`;
    trial.problem = { ...trial.problem, hint };
  }
  trial.end();
}

/**
 * Whether the objects are again as they were before the fault. Then `settled` is not asked again: it may count the
 * calls to a fake, and would fail merely because the repair took one more reconcile. The child's body is compared too,
 * because a snapshot leaves out a Service's address.
 */
async function isAsBefore({ trial, point, variant }: Strike, original: KubeObject): Promise<boolean> {
  const repaired = childrenOf(trial).get(variant)?.object;
  if (!repaired || !sameJson(bodyOf(repaired), bodyOf(original))) return false;
  const [before, now] = [trial.recording.rests[point.step]!.snapshot, await snapshotOf(trial)];
  return isDeepStrictEqual(treeAt(before, ['objects']), treeAt(now, ['objects']));
}
