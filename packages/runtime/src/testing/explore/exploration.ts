// Decides which runs are made, how many at a time, and which of their results can be believed.
import { Baseline } from './checks/baseline.ts';
import { COMPARISON, compareWithUndisturbed } from './checks/comparison.ts';
import type { ExploreProgress, ExploreReport, SkippedRun } from './contract.ts';
import { lateStart } from './faults/edits.ts';
import { choosePlans, labelOf, UNDISTURBED } from './plans.ts';
import { haveSameSymptom, toFindings, type Failure } from './report/findings.ts';
import { ScenarioRunner } from './run/scenario-runner.ts';
import type { Problem, Setting, Variation } from './run/setting.ts';
import { Trial, type Plan } from './run/trial.ts';

/** Timing decides whether some requests are made at all, so a fault gets a few chances to meet its point. */
const ATTEMPTS = 3;
const SIDE_BY_SIDE = 4;
/** With fewer runs there is little time to gain, and finding out that they share state would cost more. */
const MIN_RUNS_SIDE_BY_SIDE = 24;
/** Several, so that a value with few possibilities, such as a zone picked at random, is seen to vary too. */
const VARIATIONS: readonly Variation[] = [
  { passOver: Infinity },
  { passOver: 1 },
  { passOver: 2 },
  {},
  {},
  { needlessReconciles: true },
];

/** The checks that the scenario's author has written. */
const ASSERTION = /^(settled|step |invariant )/;

type Result = { readonly failure?: Failure; readonly skipped?: SkippedRun; readonly timedOut?: boolean };

export async function runExploration(
  setting: Setting,
  onProgress: (progress: ExploreProgress) => void,
): Promise<ExploreReport> {
  const began = performance.now();
  const first = new Trial(setting);
  const runner = new ScenarioRunner(first);
  await runner.run();
  if (!setting.clusterWide && first.ledger.namespaces.size > runner.namespacesAtStart)
    return runExploration({ ...setting, clusterWide: true }, onProgress);
  if (first.problem)
    return { runs: 1, complete: false, findings: toFindings([failureOf(first)]), skipped: [] };

  const undisturbed = first.recording;
  const plans = choosePlans(undisturbed, setting.options);
  const mayEmpty = !setting.options.steps?.length && plans.some(({ name }) => name.includes('delete'));
  const settledWhenEmpty = mayEmpty && (await new ScenarioRunner(new Trial(setting)).isSettledWhenEmpty());
  const baseline = new Baseline(undisturbed.rests.map((rest) => rest?.snapshot));
  const concurrency = setting.options.concurrency ?? defaultConcurrency(first, plans);
  const shared = { ...setting, undisturbed, baseline, settledWhenEmpty };
  return new Exploration(shared, plans, concurrency, began, onProgress).run();
}

/** Each run has a namespace of its own. Anything else that they use, they would share. */
function defaultConcurrency(
  { setting, usesFakes, ledger, namespace, controllers }: Trial,
  plans: Plan[],
): number {
  const { externalState, budget } = setting.options;
  const leavesNamespace =
    controllers.some((controller) => controller.namespace === '*' || !controller.for.namespaced) ||
    [...ledger.entries.values()].some(
      ({ object: { metadata } }) => (metadata.namespace ?? metadata.name) !== namespace,
    );
  const isSmall = Math.min(plans.length, budget?.runs ?? Infinity) < MIN_RUNS_SIDE_BY_SIDE;
  return externalState || usesFakes || leavesNamespace || isSmall ? 1 : SIDE_BY_SIDE;
}

/**
 * A scenario's functions may share variables from run to run, and nothing shows that beforehand. So a run that goes
 * wrong beside others is repeated alone. If it then passes, the runs were disturbing each other, and may as well have
 * hidden a bug from each other: all are made again, one at a time.
 */
class Exploration {
  readonly #setting: Setting;
  readonly #plans: readonly Plan[];
  readonly #began: number;
  readonly #onProgress: (progress: ExploreProgress) => void;
  readonly #results = new Map<Plan, Result>();
  /** By step: which check fails if the controllers start only after it. */
  readonly #lateStarts = new Map<number, string | undefined>();
  #concurrency: number;
  #variationsTried = 0;

  constructor(
    setting: Setting,
    plans: readonly Plan[],
    concurrency: number,
    began: number,
    onProgress: (progress: ExploreProgress) => void,
  ) {
    this.#setting = setting;
    this.#plans = plans;
    this.#concurrency = concurrency;
    this.#began = began;
    this.#onProgress = onProgress;
  }

  async run(): Promise<ExploreReport> {
    this.#showProgress();
    while (this.#next([])) {
      const crowded = this.#concurrency > 1;
      for (const [plan, trial] of await this.#runUntilInDoubt()) {
        if (crowded && this.#concurrency === 1) break;
        await this.#resolveDoubt(plan, trial, crowded);
      }
    }
    const results = this.#plans.map(
      (plan): Result => this.#results.get(plan) ?? { skipped: { ...labelOf(plan), reason: 'budget' } },
    );
    return {
      runs: this.#runs(),
      complete: this.#results.size === this.#plans.length && !results.some(({ timedOut }) => timedOut),
      findings: toFindings(this.#failures()),
      skipped: results.flatMap(({ skipped }) => skipped ?? []),
    };
  }

  /** The first plan that has no result and is not under way, if the budget allows another run. */
  #next(underWay: readonly Plan[]): Plan | undefined {
    const { runs = Infinity, timeMs = Infinity } = this.#setting.options.budget ?? {};
    if (this.#runs() + underWay.length >= runs || performance.now() - this.#began >= timeMs) return undefined;
    return this.#plans.find((plan) => !this.#results.has(plan) && !underWay.includes(plan));
  }

  /** Resolves, once none is running, to the runs that need a second look. One that threw has no trial. */
  async #runUntilInDoubt(): Promise<Map<Plan, Trial | undefined>> {
    const doubtful = new Map<Plan, Trial | undefined>();
    const underWay = new Set<Plan>();
    const work = async () => {
      for (let plan; doubtful.size === 0 && (plan = this.#next([...underWay]));) {
        underWay.add(plan);
        const playing = this.#play(plan);
        const trial = await (this.#concurrency > 1 ? playing.catch(() => undefined) : playing);
        underWay.delete(plan);
        if (trial && this.#isBeyondDoubt(trial)) this.#record(plan, trial);
        else doubtful.set(plan, trial);
      }
    };
    await Promise.all(Array.from({ length: this.#concurrency }, work));
    return doubtful;
  }

  /** Whether the run needs no second look: it passed, or it failed in the same way as a failure already confirmed. */
  #isBeyondDoubt({ plan, problem, faultDescription, obstacle }: Trial): boolean {
    if (!problem) return faultDescription !== undefined && obstacle === undefined;
    if (problem.check === COMPARISON && this.#variationsTried < VARIATIONS.length) return false;
    // Such a run may yet be excused; see `#unlessItCountsSteps`.
    if (plan!.fault.history === 'skipped' && !problem.differences?.length) return false;
    return this.#failures().some((failure) => haveSameSymptom(failure.problem, problem));
  }

  async #resolveDoubt(plan: Plan, first: Trial | undefined, crowded: boolean): Promise<void> {
    let trial = first && !crowded ? first : await this.#play(plan);
    for (let n = 1; n < ATTEMPTS && !trial.faultDescription && !trial.problem && !trial.obstacle; n++)
      trial = await this.#play(plan);

    const failedInCrowd = crowded && (!first || (first.problem && first.problem.check !== COMPARISON));
    if (failedInCrowd && !trial.problem && this.#setting.options.concurrency === undefined) {
      this.#concurrency = 1;
      this.#results.clear();
    }
    // A hang may be a pause of the machine, so it counts only if it comes again with twice the time.
    if (trial.problem && trial.timedOut) trial = await this.#play(plan, 2);
    if (trial.problem?.check === COMPARISON) trial = await this.#confirmDifference(plan, trial);
    if (trial.problem?.differences && trial.problem.check !== COMPARISON)
      trial.problem = await this.#explain(trial, trial.problem);
    if (trial.problem && plan.fault.history === 'skipped')
      trial.problem = await this.#unlessItCountsSteps(plan, trial, trial.problem);
    this.#record(plan, trial);
  }

  /**
   * Says what differs in a run that failed an assertion of the scenario. That may excuse it: `settled` or a step may
   * count three revisions after three specs, and a controller that was shown only two of them rightly has two.
   */
  async #explain(trial: Trial, problem: Problem): Promise<Problem | undefined> {
    if (!trial.compared) return problem;
    const { rest, snapshot } = trial.compared;
    // One more sample is enough to keep random values out of the message.
    if (problem.differences?.length) await this.#learnWhatVaries(1);
    const { lacksOnlyHistory, ...comparison } = await compareWithUndisturbed(trial, rest, snapshot);
    return lacksOnlyHistory && /^(settled|step )/.test(problem.check)
      ? undefined
      : { ...problem, ...comparison };
  }

  /**
   * Drops a failure that no controller could avoid. An assertion may expect some effect of every step that the explorer
   * cannot see, such as one call to a fake for each. A controller that never saw a step cannot have that effect. To
   * tell, the scenario is run with controllers that start only after the hurried steps. If the same assertion fails
   * there too, and nothing else differs, the failure is dropped.
   */
  async #unlessItCountsSteps(plan: Plan, trial: Trial, problem: Problem): Promise<Problem | undefined> {
    if (!ASSERTION.test(problem.check) || problem.differences?.length) return problem;
    const { ledger, recording } = trial;
    const steps = Array.from({ length: ledger.step }, (_, i) => i + 1);
    const hurried = steps.findLast((step) => !recording.rests[step - 1]);
    if (hurried === undefined) return problem;
    if (!this.#lateStarts.has(hurried)) {
      const point = this.#setting.undisturbed!.points.get('start')!;
      const late = await this.#play({ name: plan.name, fault: lateStart, point, variant: String(hurried) });
      this.#lateStarts.set(hurried, late.problem?.check);
    }
    if (this.#lateStarts.get(hurried) === problem.check) return undefined;
    const hint = `If the check holds only when each step is dealt with in turn, let it pass when its \`fault\` is '${plan.name}'.`;
    return { ...problem, hint };
  }

  /** A difference may be chance. It counts only if no undisturbed run shows it, and the fault causes it twice. */
  async #confirmDifference(plan: Plan, first: Trial): Promise<Trial> {
    await this.#learnWhatVaries(VARIATIONS.length);
    let previous = first;
    // The first may have stopped at a difference that has now been explained, and so not have reached the real one.
    for (let n = 0; n < 2; n++) {
      const trial = await this.#play(plan);
      if (trial.problem?.check !== COMPARISON || haveSameSymptom(trial.problem, previous.problem!))
        return trial;
      previous = trial;
    }
    previous.problem = undefined;
    return previous;
  }

  /** Makes more undisturbed runs. That waits for the first difference, since most scenarios never show one. */
  async #learnWhatVaries(variations: number): Promise<void> {
    while (this.#variationsTried < variations) {
      const variation = VARIATIONS[this.#variationsTried++]!;
      const trial = new Trial(this.#setting, undefined, variation);
      // A scenario may count on the first run's order. Then this run has nothing to teach, and is no finding either.
      const passed = await new ScenarioRunner(trial).run().then(
        () => !trial.problem,
        () => false,
      );
      if (passed && !variation.needlessReconciles)
        this.#setting.baseline!.addSample(trial.recording.rests.map((rest) => rest?.snapshot));
    }
  }

  async #play(plan: Plan, timeFactor = 1): Promise<Trial> {
    const trial = new Trial(
      { ...this.#setting, runTimeoutMs: this.#setting.runTimeoutMs * timeFactor },
      plan,
    );
    await new ScenarioRunner(trial).run();
    return trial;
  }

  #record(plan: Plan, trial: Trial): void {
    const { problem, faultDescription, obstacle, timedOut } = trial;
    const reason = obstacle ?? (faultDescription ? undefined : 'the request did not come again');
    if (problem) this.#results.set(plan, { failure: failureOf(trial) });
    else this.#results.set(plan, reason ? { skipped: { ...labelOf(plan), reason }, timedOut } : {});
    this.#showProgress();
  }

  #failures(): Failure[] {
    return this.#plans.flatMap((plan) => this.#results.get(plan)?.failure ?? []);
  }

  #runs(): number {
    return 1 + [...this.#results.values()].filter(({ skipped }) => !skipped).length;
  }

  #showProgress(): void {
    const runs = this.#runs();
    this.#onProgress({
      runs,
      planned: runs + this.#plans.length - this.#results.size,
      findings: toFindings(this.#failures()).length,
      elapsedMs: performance.now() - this.#began,
    });
  }
}

function failureOf({ plan, faultDescription, problem, trace, points }: Trial): Failure {
  if (!plan || !faultDescription) return { ...UNDISTURBED, problem: problem!, trace };
  return {
    ...labelOf(plan),
    problem: problem!,
    trace,
    faultDescription,
    point: points.all.get(plan.point.id),
  };
}
