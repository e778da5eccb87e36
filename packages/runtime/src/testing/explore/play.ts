import { messageOf } from '../../model/errors.ts';
import { kinds } from '../../model/kinds.ts';
import { abortable, settlesWithin, sleep } from '../../util/wait.ts';
import type { World } from './contract.ts';
import { comeToRest, isDeadline, passTime, timers } from './pace.ts';
import { lackingPermission } from './permissions.ts';
import { ScenarioClient } from './scenario-client.ts';
import type { Trial } from './trial.ts';

const RUN_TIMEOUT_MS = 60_000;
const EMPTY_VERDICT_MS = 5000;
/** Real time for what the explorer cannot see, such as a trigger from a fake's own timer. */
const GRACE = { times: 5, ms: 100 };
/** The first deadlines are met exactly. Then the jumps double, so that polling reaches a year ahead. */
const JUMPS = { exact: 20, doubling: 25 };

/** Plays the scenario once, and leaves the verdict in `trial`. */
export class Play {
  /** Before each step: how far off the nearest deadline was. */
  readonly deadlinesMs: number[] = [];
  namespacesAtStart = 0;
  readonly #trial: Trial;
  readonly #world: World;
  readonly #undisturbed: Play | undefined;

  constructor(trial: Trial, undisturbed?: Play) {
    const { namespace, caller, ledger, setting, plan } = trial;
    const client = new ScenarioClient(caller, ledger, setting.install);
    this.#trial = trial;
    this.#undisturbed = undisturbed;
    this.#world = { client, namespace, fault: plan?.fault ?? 'none' };
  }

  async run(): Promise<void> {
    const trial = this.#trial;
    let timeout;
    try {
      await this.#arrange();
      this.namespacesAtStart = trial.ledger.namespaces.size;
      await trial.startProcess();
      timeout = setTimeout(() => trial.fail(this.#restless()), RUN_TIMEOUT_MS);
      if (await this.#takeSteps()) await this.#judgeGoal();
    } finally {
      clearTimeout(timeout);
      await trial.close();
    }
  }

  /** In place of `run`: starts no controller, and asks `settled` with the scenario's objects removed again. */
  async settlesWhenEmpty(): Promise<boolean> {
    const trial = this.#trial;
    try {
      await this.#arrange();
      for (const { kind, object } of trial.ledger.scripted()) await trial.outsider.destroy(kind, object);
      const verdict = this.#missedGoal();
      // It may wait for a handler, and none will come.
      return (await settlesWithin(verdict, EMPTY_VERDICT_MS)) && !(await verdict);
    } finally {
      await trial.close();
    }
  }

  async #arrange(): Promise<void> {
    const { namespace, setting } = this.#trial;
    await this.#world.client.create(kinds.Namespace, { metadata: { name: namespace } });
    await Promise.all((setting.options.crds ?? []).map(setting.install));
    await this.#call(setting.options.arrange);
  }

  /** Resolves to whether the scenario got to its end. */
  async #takeSteps(): Promise<boolean> {
    const trial = this.#trial;
    for (const [index, step] of (trial.setting.options.steps ?? []).entries()) {
      // A fault may have cost a requeue that the undisturbed run did not need. The step must not get ahead of it.
      await this.#rest(trial.clock.now() + (this.#undisturbed?.deadlinesMs[index] ?? 0) / 2);
      if (trial.signal.aborted) return false;
      this.deadlinesMs.push((timers(trial).find(isDeadline)?.dueAt ?? Infinity) - trial.clock.now());
      trial.referee.expectWrites();
      try {
        await trial.process.exclusively(async () => {
          const point = trial.points.step(index + 1);
          const before = trial.ledger.written.length;
          await trial.reach(point);
          trial.note(point.what);
          await this.#call(step);
          point.resources = [...new Set(trial.ledger.written.slice(before))];
        });
      } catch (error) {
        if (!trial.plan && !trial.signal.aborted) throw error;
        if (trial.goal === 'reachable') trial.fail(`Step ${index + 1} then failed: ${messageOf(error)}`);
        else await this.#rest();
        return false;
      }
    }
    await this.#rest();
    return true;
  }

  async #judgeGoal(): Promise<void> {
    const trial = this.#trial;
    if (trial.goal === 'lost') {
      // What then keeps the goal away is something that the controllers have left behind.
      if (!trial.setting.settledWhenEmpty || !(await this.#isEmpty())) return;
      trial.goal = 'reachable';
    }
    let miss = await this.#pursueGoal();
    for (let i = 0; miss && i < GRACE.times && !trial.signal.aborted; i++) {
      await sleep(GRACE.ms);
      trial.process.distrustCaches();
      await this.#rest();
      miss = await this.#missedGoal();
    }
    if (!miss || trial.signal.aborted) return;
    const problem = `The controllers came to rest, but ${miss}${this.#lastErrors()}${this.#neverCalled()}`;
    if (trial.goal === 'reachable') return trial.fail(problem);

    // The fault may have put the goal out of reach. If a fresh process gets there, it has not.
    trial.note('the goal is not reached; restarting, to see if it can be');
    trial.process.crash();
    await this.#rest();
    if (!(await this.#pursueGoal()))
      trial.fail(`${problem} A restart did reach the goal, so a wake-up was lost or stale state was kept.`);
  }

  /** Without a controller manager a claim or a Namespace stays terminating, which is nobody's fault. */
  async #isEmpty(): Promise<boolean> {
    const { ledger, outsider } = this.#trial;
    const scripted = ledger.scripted();
    for (const entry of ledger.entries.values()) {
      const live = await outsider.read(entry.kind, entry.object.metadata);
      if (live && (live.metadata.deletionTimestamp || scripted.includes(entry))) return false;
    }
    return true;
  }

  /** Passes deadlines until the goal is reached. Resolves to how it is missed, if it is. */
  async #pursueGoal(): Promise<string | undefined> {
    const trial = this.#trial;
    for (let jumps = 0; ; jumps++) {
      const miss = await this.#missedGoal();
      const [next] = timers(trial);
      if (!miss || !next || trial.signal.aborted || jumps === JUMPS.exact + JUMPS.doubling) return miss;
      const leapMs = jumps < JUMPS.exact ? 0 : 1000 * 2 ** (jumps - JUMPS.exact);
      trial.referee.expectWrites();
      passTime(trial, Math.max(next.dueAt, trial.clock.now() + leapMs));
      await this.#rest();
    }
  }

  async #missedGoal(): Promise<string | undefined> {
    try {
      const verdict = await this.#call(this.#trial.setting.options.settled);
      const hint = verdict === undefined ? ' (if it only asserts, end it with `return true`)' : '';
      return verdict ? undefined : `settled returned ${JSON.stringify(verdict)}${hint}.`;
    } catch (error) {
      return `settled threw: ${sentence(error)}`;
    }
  }

  async #rest(horizon?: number): Promise<void> {
    const trial = this.#trial;
    await comeToRest(trial, horizon);
    if (trial.signal.aborted) return;
    const forbidden = trial.setting.options.checkPermissions && lackingPermission(trial);
    if (forbidden) return trial.fail(forbidden);
    if (trial.finalizersSkipped) return;
    for (const [name, invariant] of Object.entries(trial.setting.options.invariants ?? {})) {
      try {
        const verdict = await this.#call(invariant);
        if (!verdict && verdict !== undefined) trial.fail(`The invariant "${name}" does not hold.`);
      } catch (error) {
        trial.fail(`The invariant "${name}" does not hold: ${sentence(error)}`);
      }
    }
  }

  async #call(hook: (world: World) => unknown): Promise<unknown> {
    const { clock, signal } = this.#trial;
    return abortable(Promise.resolve(clock.showTo(() => hook(this.#world))), signal);
  }

  #lastErrors(): string {
    const failing = this.#trial.process.pending().filter(({ error }) => error !== undefined);
    return failing
      .slice(0, 3)
      .map(({ controller, key, error }) => ` ${controller} last failed on ${key}: ${sentence(error)}`)
      .join('');
  }

  #neverCalled(): string {
    const { points, controllers, ledger } = this.#trial;
    if ([...points.all.values()].some(({ job }) => job)) return '';
    const astray = controllers.find(
      ({ namespace: own = '*' }) => ![own].flat().some((each) => each === '*' || ledger.namespaces.has(each)),
    );
    const fix = astray
      ? `${astray.name} watches ${String(astray.namespace)}, and not the run's namespace. Build it with the one that \`controllers\` is given`
      : 'Check that arrange creates an object that a controller selects';
    return ` No handler was ever called. ${fix}.`;
  }

  #restless(): string {
    const running = this.#trial.process.pending().filter(({ state }) => state === 'running');
    const who = running.map(({ controller, key }) => ` ${controller} is still running for ${key}.`);
    return `The controllers did not come to rest in ${RUN_TIMEOUT_MS / 1000} seconds.${who.join('')}`;
  }
}

function sentence(error: unknown): string {
  return messageOf(error).replace(/\.?$/, '.');
}
