// The verdict after the last step: does `settled` hold, and is the state that of the undisturbed run?
import type { Trial } from '../run/trial.ts';
import { failAtRest, passDeadlinesUntil, restart, sentence, waitUntil } from './at-rest.ts';
import { COMPARISON, compareWithUndisturbed } from './comparison.ts';

/** A fault may cost a few rounds of polling. Further ahead, things expire, and states differ for that reason. */
const MAX_JUMPS_TO_CONVERGE = 10;

export async function judgeGoal(trial: Trial): Promise<void> {
  if (await isExcused(trial)) return;
  const miss = await waitUntil(trial, () => missedGoal(trial));
  // The fault may have struck only now, at a request that follows a deadline.
  if (!miss || (await isExcused(trial))) return;
  const text = `The controllers came to rest, but ${miss}${lastErrors(trial)}${neverCalled(trial)}`;
  if (trial.goal !== 'doubtful') return failAtRest(trial, 'settled', text);

  // The fault may have put the goal out of reach. If a fresh process gets there, it has not.
  await restart(trial, 'the goal is not reached');
  if (await passDeadlinesUntil(trial, () => missedGoal(trial))) return;
  const verdict = 'A restart did reach the goal, so a wake-up was lost or stale state was kept.';
  trial.fail({ check: 'settled', text: `${text} ${verdict}` });
}

/** Fails the run unless its state becomes what the undisturbed run's was at that rest. */
export async function judgeState(trial: Trial, rest: number, text: string): Promise<void> {
  const differing = async () => {
    const comparison = await compareWithUndisturbed(trial, rest);
    return comparison.differences.length > 0 ? comparison : undefined;
  };
  // What is reported is the first look, since the deadlines that were then passed may have changed more.
  const first = await differing();
  if (first && (await waitUntil(trial, differing, MAX_JUMPS_TO_CONVERGE)))
    trial.fail({ check: COMPARISON, text: `${text}${lastErrors(trial)}`, ...first });
}

/** How `settled` fails, if it does. */
export async function missedGoal(trial: Trial): Promise<string | undefined> {
  trial.client.forget();
  try {
    const verdict = await trial.call(trial.setting.options.settled);
    if (verdict) return undefined;
    if (verdict !== undefined) return `settled returned ${JSON.stringify(verdict)}.`;
    const { missing } = trial.client.usage;
    return missing
      ? `settled returned undefined, as there is no ${missing}.`
      : 'settled returned undefined (a field that it returns is unset, or it only asserts and should end with `return true`).';
  } catch (error) {
    return `settled threw: ${sentence(error)}`;
  }
}

/**
 * Whether `settled` need not hold, because the fault has destroyed something that the goal needs. It must still hold if
 * all the scenario's objects are gone and it is known to hold on an empty namespace: a failure then means that the
 * controllers have left something behind.
 */
async function isExcused(trial: Trial): Promise<boolean> {
  return trial.goal === 'lost' && !(trial.setting.settledWhenEmpty && (await isEmpty(trial)));
}

/**
 * Whether the scenario's objects are all gone, and nothing is terminating. Without kube-controller-manager, a claim or
 * a Namespace can stay terminating through no fault of the controllers.
 */
async function isEmpty({ ledger, actor, pod }: Trial): Promise<boolean> {
  await actor.refreshLedger();
  const scripted = ledger.scripted().filter(({ object }) => object.metadata.uid !== pod?.uid);
  return !ledger.live().some((entry) => entry.object.metadata.deletionTimestamp || scripted.includes(entry));
}

function lastErrors({ process }: Trial): string {
  return process
    .pending()
    .filter(({ error }) => error !== undefined)
    .slice(0, 3)
    .map(({ controller, key, error }) => ` ${controller} last failed on ${key}: ${sentence(error)}`)
    .join('');
}

function neverCalled({ points, controllers, ledger }: Trial): string {
  if ([...points.all.values()].some(({ reconcile }) => reconcile)) return '';
  const astray = controllers.find(
    ({ namespace: own = '*' }) => ![own].flat().some((each) => each === '*' || ledger.namespaces.has(each)),
  );
  const fix = astray
    ? `${astray.name} watches ${String(astray.namespace)}, and not the run's namespace. Build it with the one that \`controllers\` is given`
    : 'Check that arrange creates an object that a controller selects';
  return ` No handler was ever called. ${fix}.`;
}
