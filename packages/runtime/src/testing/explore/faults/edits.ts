// `checkEdits`: what a controller makes of a spec should not depend on the specs that came before it.
import { messageOf } from '../../../model/errors.ts';
import { mergePatchBetween } from '../../../util/json.ts';
import type { KubeObject } from '../../../model/objects.ts';
import { restAndCheck } from '../checks/at-rest.ts';
import { judgeState } from '../checks/goal.ts';
import { bodyOf, type Edit, type Recording } from '../run/recording.ts';
import { called } from '../run/requests.ts';
import { startProcess } from '../run/start-process.ts';
import { hurryStep } from '../run/steps.ts';
import type { Fault, Trial } from '../run/trial.ts';

const editsAt = ({ steps }: Recording, step: number) => steps.get(step)?.edits ?? [];

/** The steps up to an edit are taken before the controllers start, so they meet the object as if it were created so. */
export const createdAsEdited: Fault = {
  history: 'rewritten',
  suits: ({ type }, undisturbed) =>
    type === 'start' &&
    [...undisturbed.steps.keys()]
      .filter((step) => editsAt(undisturbed, step).length > 0)
      .map((step) => `step ${step}`),

  async inject({ trial, variant }) {
    const last = Number(variant.split(' ')[1]);
    while (trial.ledger.step < last) await takeWithoutControllers(trial);
    trial.struck(
      `The controllers started only after ${variant}, as if the objects had been created that way.`,
    );
    await startProcess(trial);
    await restAndCheck(trial);
    await judgeState(trial, last, 'The result is not what the edits led to in the undisturbed run.');
    trial.end();
  },
};

/**
 * Not a fault to try, but a yardstick for those that hurry steps. The controllers start only after the step that
 * `variant` numbers, so they have a clean slate and a current view, and the scenario then goes on as usual.
 */
export const lateStart: Fault = {
  suits: () => false,
  async inject({ trial, variant }) {
    while (trial.ledger.step < Number(variant)) await takeWithoutControllers(trial);
    trial.struck(`The controllers started only after step ${variant}.`);
  },
};

export const undo: Fault = {
  history: 'rewritten',
  // A step that also creates or deletes something is not undone by taking its edits back.
  suits: ({ type, step }, undisturbed) =>
    type === 'rest' &&
    editsAt(undisturbed, step).length > 0 &&
    editsAt(undisturbed, step).length === undisturbed.steps.get(step)!.writes.length,

  async inject({ trial, point: { step } }) {
    const edits = editsAt(trial.recording, step);
    await trial.process.exclusively(async () => {
      for (const { kind, before, after } of edits) {
        await trial.actor.merge(kind, after, patchBetween(after, before)).catch((error: unknown) => {
          throw new Error(`the server does not let the edit be undone. ${messageOf(error)}`);
        });
      }
    });
    trial.struck(`Then the edit of ${edits.map(({ after }) => called(after)).join(' and ')} was undone.`);
    trial.writeChecker.expectWrites();
    await restAndCheck(trial);
    await judgeState(trial, step - 1, 'The state did not return to what it was before the edit.');
    trial.end();
  },
};

/**
 * Takes the next step before any controller has run. A step that first asserts on their work fails here, and then the
 * edits that it made in the undisturbed run are repeated in its place.
 */
async function takeWithoutControllers(trial: Trial): Promise<void> {
  const undisturbed = trial.setting.undisturbed!;
  const number = trial.ledger.step + 1;
  const { edits, writes } = undisturbed.steps.get(number)!;
  const result = await hurryStep(trial);
  if (result === 'taken') return;
  if (result === 'astray' || edits.length < writes.length)
    throw new Error(`step ${number} cannot be taken before the controllers have run`);
  trial.ledger.step = number;
  const inThisRun = (edit: Edit) =>
    JSON.parse(JSON.stringify(edit).replaceAll(undisturbed.namespace, trial.namespace)) as Edit;
  for (const { kind, before, after } of edits.map(inThisRun))
    await trial.actor.merge(kind, after, patchBetween(before, after));
}

function patchBetween(from: KubeObject, to: KubeObject): object {
  return mergePatchBetween(bodyOf(from), bodyOf(to)) as object;
}
