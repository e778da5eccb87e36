import { messageOf } from '../../../model/errors.ts';
import { kinds } from '../../../model/kinds.ts';
import { referenceTo } from '../../../model/objects.ts';
import { settlesWithin } from '../../../util/wait.ts';
import { failAtRest, restAndCheck } from '../checks/at-rest.ts';
import { COMPARISON, compareWithUndisturbed, isCompared, snapshotOf } from '../checks/comparison.ts';
import { judgeGoal, judgeState, missedGoal } from '../checks/goal.ts';
import { childrenOf } from './children.ts';
import { isDeadline, timers } from './rest.ts';
import { startProcess } from './start-process.ts';
import { canOutrunLag, hurryStep, performStep, stepCount } from './steps.ts';
import { limitTime } from './time-limit.ts';
import type { Trial } from './trial.ts';

const EMPTY_VERDICT_MS = 5000;
const SIDECAR_POD = { spec: { containers: [{ name: 'app', image: 'app' }] } };

/** Plays the scenario once, and leaves the verdict in the trial. */
export class ScenarioRunner {
  namespacesAtStart = 0;
  readonly #trial: Trial;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  async run(): Promise<void> {
    const trial = this.#trial;
    try {
      await this.#arrange();
      limitTime(trial);
      await trial.reach(trial.points.start());
      this.namespacesAtStart = trial.ledger.namespaces.size;
      if (!trial.signal.aborted) await startProcess(trial);
      while (!trial.signal.aborted && trial.ledger.step < stepCount(trial)) await this.#nextStep();
      if (!trial.signal.aborted) await this.#finish();
    } catch (error) {
      // Ending a run rejects whichever of the scenario's functions it was waiting for.
      if (!trial.signal.aborted) throw error;
    } finally {
      await trial.close();
    }
  }

  /** In place of `run`: starts no controller, and asks `settled` with the scenario's objects removed again. */
  async isSettledWhenEmpty(): Promise<boolean> {
    const trial = this.#trial;
    try {
      await this.#arrange();
      for (const { kind, object } of trial.ledger.scripted())
        if (object.metadata.uid !== trial.pod?.uid) await trial.actor.destroy(kind, object);
      const verdict = missedGoal(trial);
      // It may wait for a handler, and none will come.
      return (await settlesWithin(verdict, EMPTY_VERDICT_MS)) && !(await verdict);
    } finally {
      await trial.close();
    }
  }

  async #arrange(): Promise<void> {
    const trial = this.#trial;
    const { namespace, client } = trial;
    const { sidecar, arrange } = trial.setting.options;
    await client.create(kinds.Namespace, { metadata: { name: namespace } });
    if (sidecar) {
      const { metadata, ...fields } = sidecar === true ? { metadata: {} } : sidecar;
      const manifest = { ...SIDECAR_POD, ...fields, metadata: { name: 'sidecar', ...metadata, namespace } };
      trial.pod = referenceTo(await client.create(kinds.Pod, manifest));
    }
    await trial.call(arrange);
  }

  /** Returns early whenever a fault has taken the step meanwhile, or has to end first. The caller then asks again. */
  async #nextStep(): Promise<void> {
    const trial = this.#trial;
    const { ledger } = trial;
    const taken = ledger.step;
    // After a fault, the controllers may need a requeue that the undisturbed run did not. So the requeues that are due
    // well before the undisturbed run's next one are passed before the step is taken.
    const deadlineMs = trial.setting.undisturbed?.rests[taken]?.deadlineMs ?? 0;
    await restAndCheck(trial, trial.clock.now() + deadlineMs / 2);
    if (trial.signal.aborted || ledger.step > taken) return;

    if (trial.lag) {
      const result = (await canOutrunLag(trial))
        ? await trial.process.exclusively(() => hurryStep(trial))
        : 'refused';
      if (result === 'refused') trial.lag.throughStep = taken;
      if (result === 'astray') trial.end();
      return;
    }
    await this.#recordRest();
    await this.#compareOnTheWay();
    await trial.reach(trial.points.rest());
    if (trial.signal.aborted) return;

    try {
      await trial.process.exclusively(async () => {
        ledger.step++;
        await trial.reach(trial.points.step());
        if (ledger.step === taken + 1 && !trial.signal.aborted) await performStep(trial);
        // This variation reorders the handlers, and can do so only among those that are already waiting for the lock.
        if (trial.variation?.passOver) await trial.process.cachesCaughtUp();
      });
    } catch (error) {
      if (!trial.plan) throw error;
      const text = `Step ${taken + 1} then failed: ${messageOf(error)}`;
      if (trial.goal === 'reachable') await failAtRest(trial, `step ${taken + 1}`, text, taken);
      else await restAndCheck(trial);
      trial.end();
    }
  }

  async #finish(): Promise<void> {
    const trial = this.#trial;
    await restAndCheck(trial);
    if (!trial.signal.aborted) await judgeGoal(trial);
    if (trial.afterGoal && !trial.signal.aborted) {
      await trial.afterGoal();
      await restAndCheck(trial);
      if (!trial.signal.aborted) await judgeGoal(trial);
    }
    if (!trial.signal.aborted && isCompared(trial))
      await judgeState(
        trial,
        stepCount(trial),
        "`settled` holds, but the end state is not the undisturbed run's.",
      );
    if (trial.signal.aborted) return;
    await this.#recordRest();
    await trial.reach(trial.points.rest());
  }

  async #recordRest(): Promise<void> {
    const trial = this.#trial;
    const { ledger, clock } = trial;
    const snapshot = await snapshotOf(trial);
    const deadlineMs = (timers(trial).find(isDeadline)?.dueAt ?? Infinity) - clock.now();
    trial.recording.rests[ledger.step] = { snapshot, deadlineMs, children: [...childrenOf(trial).keys()] };

    if (!trial.variation?.needlessReconciles) return;
    for (const { object } of ledger.live()) trial.triggers.next(object.metadata);
    await restAndCheck(trial);
    trial.setting.baseline!.addNeedlessReconcile(snapshot, await snapshotOf(trial), deadlineMs < Infinity);
  }

  /**
   * A later step can hide damage, above all one that deletes everything. But while either run still waits for a
   * deadline, a difference may only be work that is yet to come.
   */
  async #compareOnTheWay(): Promise<void> {
    const trial = this.#trial;
    const { step } = trial.ledger;
    const waiting =
      timers(trial).length > 0 || trial.setting.undisturbed?.rests[step]!.deadlineMs !== Infinity;
    if (!isCompared(trial) || waiting) return;
    const comparison = await compareWithUndisturbed(trial, step, trial.recording.rests[step]!.snapshot);
    const text = `The controllers came to rest before step ${step + 1}, but not in the undisturbed run's state.`;
    if (comparison.differences.length > 0) trial.fail({ check: COMPARISON, text, ...comparison });
  }
}
