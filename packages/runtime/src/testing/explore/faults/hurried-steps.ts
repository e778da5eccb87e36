// Faults in which the scenario does not wait for the controllers, as real users do not.
import { canBeHurried } from '../run/recording.ts';
import { hurryStep, performStep } from '../run/steps.ts';
import type { Fault, Trial } from '../run/trial.ts';
import { isEffect, justAfter, letItHappen } from './where.ts';

/** The watches deliver both steps' events, and the queue makes one reconcile of them. */
export const mergedSteps: Fault = {
  history: 'skipped',
  suits: ({ type, step }, undisturbed) => type === 'step' && canBeHurried(undisturbed, step + 1),
  async inject({ trial }) {
    trial.struck('The next step followed before any handler had run.');
    await performStep(trial);
    await hurryOrEnd(trial);
  },
};

/** The work for one step is half done when the next arrives, which may well take the first one back. */
export const earlyStep: Fault = {
  history: 'skipped',
  suits: (point, undisturbed) => isEffect(point) && canBeHurried(undisturbed, point.step + 1),
  async inject(strike) {
    const { trial, point } = strike;
    await letItHappen(strike);
    trial.struck(
      `The scenario took step ${point.step + 1} ${justAfter(point)}, without waiting for the rest.`,
    );
    await hurryOrEnd(trial);
    // Otherwise chance would decide whether the rest of this reconcile sees the step.
    await trial.process.cachesCaughtUp();
  },
};

/** If the step has to wait after all, the run is the undisturbed one over again, and need not go on. */
async function hurryOrEnd(trial: Trial): Promise<void> {
  if (trial.setting.waitingSteps.has(trial.ledger.step + 1) || (await hurryStep(trial)) !== 'taken')
    trial.end();
}
