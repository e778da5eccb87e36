// Faults that make the caches stale. A real watch never reorders events, so these only delay them or force a relist.
import { sleep } from '../../../util/wait.ts';
import type { Point } from '../run/points.ts';
import { canBeHurried, type Recording } from '../run/recording.ts';
import type { Fault, Trial } from '../run/trial.ts';
import { isWrite } from './where.ts';

/** Bounded, since a cache that is polled, or whose kind is not served, never gets a watch. */
const MAX_WAIT_FOR_WATCHES_MS = 2000;

export const watchLag: Fault = {
  history: 'late',
  splitsSteps: true,
  suits(point, undisturbed) {
    const resource = laggingAt(point, undisturbed);
    // Holding back a watch that nobody has would change nothing.
    return resource !== undefined && undisturbed.watched.has(resource);
  },
  inject({ trial, point }) {
    const resource = laggingAt(trial.plan!.point, trial.setting.undisturbed!)!;
    holdBack(trial, resource, point.step);
    trial.struck(`From then on the watch of ${resource} lagged, until the controllers were idle.`);
  },
};

/** One cache stays in the past while the others follow the steps, so a handler meets a mix that never existed. */
export const longLag: Fault = {
  history: 'skipped',
  splitsSteps: true,
  suits: (point, undisturbed) => [...longLagsAt(point, undisturbed).keys()],
  inject({ trial, variant }) {
    const { resource, throughStep } = longLagsAt(trial.plan!.point, trial.setting.undisturbed!).get(variant)!;
    holdBack(trial, resource, throughStep);
    trial.struck(`From then on the watch of ${resource} lagged, while the scenario went on.`);
  },
};

export const relist: Fault = {
  history: 'late',
  suits: (point) => isWrite(point) || point.type === 'step',
  inject({ trial, point }) {
    dropEvents(trial, point.step);
    trial.struck('The watches missed what followed, then expired, and the caches listed again.');
  },
};

export const missedStep: Fault = {
  history: 'skipped',
  suits: ({ type, step }, undisturbed) => type === 'step' && canBeHurried(undisturbed, step + 1),
  inject({ trial, point }) {
    dropEvents(trial, point.step + 1);
    trial.struck(
      'The watches missed it and the next step, then expired, so the state in between was never seen.',
    );
  },
};

function laggingAt(point: Point, { steps }: Recording): string | undefined {
  if (isWrite(point)) return point.request!.resource;
  // If a step writes two resources, the first one lags, since the second tends to refer to it, as a spec to a Secret.
  const [first, second] = new Set(point.type === 'step' ? steps.get(point.step)!.writes : []);
  return second && first;
}

/**
 * The lags to try from this point, by the name of their variant. Each lasts until the last step. If an object is
 * finalized before that, a second variant ends there: a finalizer that trusts a stale cache leaves something behind,
 * and a later step could hide that by using it again.
 */
function longLagsAt(point: Point, undisturbed: Recording) {
  const last = undisturbed.steps.size;
  const finalizing = [...undisturbed.points.values()].find(
    ({ step, reconcile }) => step > point.step && step < last && reconcile?.object.metadata.deletionTimestamp,
  );
  const lags = new Map<string, { resource: string; throughStep: number }>();
  for (const resource of longLaggingAt(point, undisturbed)) {
    const name = point.type === 'step' ? resource : '';
    lags.set(name, { resource, throughStep: last });
    if (finalizing)
      lags.set(`${name} until step ${finalizing.step}`.trim(), { resource, throughStep: finalizing.step });
  }
  return lags;
}

function longLaggingAt({ type, step, resource }: Point, { ledger, watched, steps }: Recording): string[] {
  if (type === 'stand-in') return watched.has(resource!) && step < steps.size ? [resource!] : [];
  if (type !== 'step') return [];
  // A cache shows the controllers their own writes at once, so only other writers' can be late.
  const foreign = ledger.writes.filter(({ writer, step: at }) => writer !== 'controllers' && at >= step);
  const lagsBehindAnother = (each: string) =>
    step < steps.size || foreign.some((write) => write.resource !== each && watched.has(write.resource));
  // A lag that begins before a step in which the resource is not written equals one that begins after it.
  return [...watched].filter(
    (each) =>
      foreign.some((write) => write.resource === each && write.step === step) && lagsBehindAnother(each),
  );
}

function holdBack(trial: Trial, resource: string, throughStep: number): void {
  const watches = trial.process.proxy.watches({ resource });
  watches.pause();
  trial.process.lagging = (plural) => plural === resource;
  trial.lag = { throughStep, end: () => watches.resume() };
}

function dropEvents(trial: Trial, throughStep: number): void {
  const watches = trial.process.proxy.watches();
  watches.pause();
  trial.process.lagging = () => true;
  trial.lag = {
    throughStep,
    async end() {
      // A short run can get here between a cache's list and its watch, which would then deliver all that it missed.
      const deadline = performance.now() + MAX_WAIT_FOR_WATCHES_MS;
      while (watches.open < trial.process.watched().length && performance.now() < deadline) await sleep(5);
      watches.expire();
      watches.resume();
    },
  };
}
