import type { ExploreOptions, FaultName, SkippedRun } from './contract.ts';
import { EDIT_CHECKS, FAULT_NAMES, faults } from './faults/all.ts';
import type { Point } from './run/points.ts';
import type { Recording } from './run/recording.ts';
import type { Plan } from './run/trial.ts';

export const UNDISTURBED = { fault: 'none', request: '', replay: 'none' } as const;

/**
 * These faults are tried even at a write that changed nothing: what matters to them is the moment, and not the request.
 */
const STRIKE_A_MOMENT: readonly FaultName[] = ['crash', 'early-step'];

/**
 * Whether this is a repeat of a write, and changed nothing. Most faults skip those, or a handler that sends the same
 * apply in every reconcile would cost a dozen runs for each reconcile.
 */
function isIdleRepeat({ changedNothing, nth = 1 }: Point): boolean {
  return changedNothing === true && nth > 1;
}

/** One plan for each fault and each point that it suits. The faults take turns, so a small budget tries each of them. */
export function choosePlans(undisturbed: Recording, options: ExploreOptions): Plan[] {
  const {
    replay,
    checkEdits,
    faults: wanted = FAULT_NAMES.filter((name) => !EDIT_CHECKS.includes(name)),
  } = options;
  if (replay === UNDISTURBED.replay) return [];
  const names = replay ? FAULT_NAMES : new Set([...wanted, ...(checkEdits ? EDIT_CHECKS : [])]);
  const plans = [...names]
    .flatMap((name) => {
      const fault = faults[name];
      return [...undisturbed.points.values()]
        .filter((point) => !isIdleRepeat(point) || STRIKE_A_MOMENT.includes(name))
        .flatMap((point) => {
          const suits = fault.suits(point, undisturbed);
          return (suits === true ? [''] : suits || []).map((variant) => ({ name, fault, point, variant }));
        })
        .map((plan, turn) => ({ plan, turn }));
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ plan }) => plan)
    .filter((plan) => !replay || labelOf(plan).replay === replay);
  if (plans.length > 0) return plans;
  throw new Error(
    replay
      ? `explore: this scenario has no run '${replay}'. If the controller's requests have changed, explore it again.`
      : 'explore: the controllers did nothing that these faults could disturb. Check that arrange creates an object ' +
          'that they select, in the given namespace, and that other clients use the given kubeconfig.',
  );
}

export function labelOf({ name, point, variant }: Plan): Omit<SkippedRun, 'reason'> {
  const detail = variant && ` (${variant})`;
  return { fault: name, request: `${point.what}${detail}`, replay: `${name} @ ${point.id}${detail}` };
}
